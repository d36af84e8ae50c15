//! Every short cut, forced onto small boards and held to the naive stepper.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;

use super::Stepper;
use super::growing::Growing;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::packed::Packed;
use super::settings::{Settings, Switching};
use super::threads::Threads;
use crate::board::Space;
use crate::cells::Plane;
use crate::testing::{Live, any_rule, instruction_sets, naive, naive_cycle, seeded};
use crate::topology::Topology;
use crate::{Board, Edges, Rule};

const GLIDER: &str = "bo$2bo$3o!";
const OSCILLATORS: [(u64, &str); 5] = [
    (2, "3o!"),
    (
        3,
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    (5, "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    (15, "2bo4bo$2ob4ob2o$2bo4bo!"),
    (30, "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
];

fn placed(pattern: &str, (top, left): (i64, i64)) -> Vec<(i64, i64)> {
    pattern
        .parse::<Board>()
        .unwrap()
        .live_cells()
        .map(|(row, column)| (top + row, left + column))
        .collect()
}

fn turned(cell: (i64, i64), quarter_turns: u32) -> (i64, i64) {
    (0..quarter_turns).fold(cell, |(row, column), _| (column, -row))
}

fn with(mut board: Board, rule: Rule, edges: Edges) -> Board {
    board.set_rule(rule);
    board.set_edges(edges).unwrap();
    board
}

fn stepped(board: &Board, settings: &Settings, requests: &[u64]) -> Live {
    let mut stepper = Stepper::with_settings(board.clone(), settings.clone());
    for &steps in requests {
        stepper.advance(steps).unwrap();
    }
    stepper.board().live_cells().collect()
}

fn mostly_conway() -> impl Strategy<Value = Rule> {
    prop_oneof![Just(Rule::CONWAY), any_rule()]
}

fn finite_edges() -> impl Strategy<Value = Edges> {
    select(&[Edges::Dead, Edges::Wrap][..])
}

fn tiny_settings(depth: usize, window_rows: usize, tile_rows: usize, threads: usize) -> Settings {
    let threads = Threads::of(NonZeroUsize::new(threads).unwrap());
    Settings {
        depth,
        window_rows,
        tile_rows,
        threads,
        shallow_depth: depth.div_ceil(3),
        work_to_waste_ratio: 1,
        window_words: 4,
        work_per_thread: 1,
        first_snapshot: 1,
        ..Settings::default()
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_instruction_set_on_widths_around_the_vector_sizes(
        rows in select(&[1_u64, 2, 3, 4, 9][..]),
        near in select(&[3_u64, 64, 128, 256, 512, 1024, 2048, 2900, 4096, 4352][..]),
        offset in 0..5_u64,
        steps in 0..6_u64,
        rule in mostly_conway(),
        edges in finite_edges(),
        seed: u64,
    ) {
        let board = with(Board::random(rows, near + offset - 2, 0.4, seed).unwrap(), rule, edges);
        let expected = naive(&board, steps);
        for instruction_set in instruction_sets() {
            let settings = Settings { instruction_set, ..Settings::default() };
            prop_assert!(stepped(&board, &settings, &[steps]) == expected, "{:?}", instruction_set);
        }
    }

    #[test]
    fn any_cut_into_windows_tiles_and_threads(
        (rows, columns) in (1..40_u64, 1..400_u64),
        (depth, threads) in (prop_oneof![1..4_usize, 4..=64_usize], 1..4_usize),
        (window_rows, tile_rows) in (1..12_usize, 1..9_usize),
        requests in prop::collection::vec(0..70_u64, 1..4),
        density in select(&[0.03, 0.1, 0.5][..]),
        rule in mostly_conway(),
        edges in finite_edges(),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, density, seed).unwrap(), rule, edges);
        let settings = tiny_settings(depth, window_rows, tile_rows, threads);
        prop_assert!(stepped(&board, &settings, &requests) == naive(&board, requests.iter().sum()));
    }

    #[test]
    fn each_open_engine_alone(
        (rows, columns) in (1..24_u64, 1..24_u64),
        steps in 0..50_u64,
        rule in mostly_conway().prop_filter("no B0", |rule| !rule.fills_empty_space()),
        instruction_set in select(instruction_sets()),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, 0.4, seed).unwrap(), rule, Edges::Open);
        let expected = naive(&board, steps);
        let settings = Settings { instruction_set, ..Settings::default() };
        let kernel = Kernel::compile(rule);
        prop_assert!(by_hashlife(&board, kernel, steps, &settings) == expected);
        prop_assert!(by_growing(&board, kernel, steps, &settings) == expected);
    }

    #[test]
    fn the_open_engines_hand_over_to_each_other(
        (rows, columns) in (1..24_u64, 1..24_u64),
        steps in 1..12_u64,
        rule in mostly_conway().prop_filter("no B0", |rule| !rule.fills_empty_space()),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, 0.4, seed).unwrap(), rule, Edges::Open);
        let settings = Settings { switching: Switching::AfterSteps(steps), ..Settings::default() };
        let mut stepper = Stepper::with_settings(board.clone(), settings);
        let mut by_hashlife = Vec::new();
        for done in 1..=3 {
            stepper.advance(steps).unwrap();
            by_hashlife.push(is_a_tree(stepper.board()));
            let cells: Live = stepper.board().live_cells().collect();
            prop_assert!(cells == naive(&board, done * steps));
        }
        // Whichever engine began, there was a handover each way.
        prop_assert!(by_hashlife == [false, true, false] || by_hashlife == [true, false, true]);
    }
}

/// Each open engine leaves the cells in its own form, which shows which took the last step.
fn is_a_tree(board: &Board) -> bool {
    matches!(board.space, Space::Open(Plane::Tree(_)))
}

fn by_hashlife(board: &Board, kernel: Kernel, mut steps: u64, settings: &Settings) -> Live {
    let mut tree = board.cells().to_tree((0, 0)).unwrap().into_owned();
    let mut hashlife = HashLife::new(kernel, settings);
    while steps > 0 {
        steps -= hashlife.advance_some(&mut tree, steps, settings, &mut || true).unwrap();
    }
    Plane::Tree(tree).cells().iter().collect()
}

fn by_growing(board: &Board, kernel: Kernel, mut steps: u64, settings: &Settings) -> Live {
    let mut plane = Plane::Tree(board.cells().to_tree((0, 0)).unwrap().into_owned());
    let mut growing = Growing::new(kernel);
    while steps > 0 {
        steps -= growing.advance_some(&mut plane, steps, settings).unwrap().unwrap();
    }
    plane.cells().iter().collect()
}

#[test]
fn every_depth_with_every_remainder() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let board = with(Board::random(20, 200, 0.4, 7).unwrap(), Rule::CONWAY, edges);
        let expected: Vec<Live> = (0..128).map(|steps| naive(&board, steps)).collect();
        for depth in 1..=64 {
            let settings = tiny_settings(depth, 7, 4, 1);
            for (steps, expected) in (0..).zip(&expected).skip(depth).take(depth) {
                assert!(stepped(&board, &settings, &[steps]) == *expected, "{steps} at {depth}");
            }
        }
    }
}

#[test]
fn light_speed_crosses_a_whole_halo() {
    for edges in [Edges::Dead, Edges::Wrap] {
        for column in [0, 63, 64, 127, 128, 191, 192, 320, 388] {
            let board =
                with(Board::new(135, 389, [(2, column)]).unwrap(), "B1/S1".parse().unwrap(), edges);
            assert!(stepped(&board, &tiny_settings(64, 40, 1, 1), &[128]) == naive(&board, 128));
        }
    }
}

#[test]
fn a_glider_wakes_settled_tiles_from_each_side_and_corner() {
    let spaceship = "b4o$o3bo$4bo$o2bo!";
    for (ship, start) in [(GLIDER, (-28, -28)), (spaceship, (-1, -50))] {
        for turn in 0..4 {
            let turned = |cell| turned(cell, turn);
            let cells =
                [placed(ship, start), placed("2o$2o!", (0, 0)), placed("3o!", (5, 4))].concat();
            let board =
                Board::new(128, 256, cells.into_iter().map(turned).map(|(r, c)| (r + 64, c + 128)))
                    .unwrap();
            let expected = naive(&board, 150);
            assert!(
                !placed("2o$2o!", (0, 0))
                    .into_iter()
                    .all(|c| expected.contains(&(turned(c).0 + 64, turned(c).1 + 128))),
                "it must hit"
            );
            for depth in [2, 6, 30] {
                assert!(stepped(&board, &tiny_settings(depth, 16, 4, 1), &[150]) == expected);
            }
        }
    }
}

#[test]
fn scattered_gliders_meet_with_every_instruction_set() {
    for (seed, instruction_set) in (0..).zip(instruction_sets()) {
        let seeds = Board::random(150, 400, 0.0007, seed).unwrap();
        let cells = seeds.live_cells().zip((0..4).cycle()).flat_map(|((top, left), turn)| {
            let glider = placed(GLIDER, (0, 0)).into_iter().map(move |cell| turned(cell, turn));
            glider.map(move |(row, column)| {
                ((top + row).rem_euclid(150), (left + column).rem_euclid(400))
            })
        });
        let board = Board::new(150, 400, cells).unwrap();
        for edges in [Edges::Dead, Edges::Wrap] {
            let board = with(board.clone(), Rule::CONWAY, edges);
            let expected = naive(&board, 200);
            for depth in [1, 5, 12, 15] {
                let settings = Settings { instruction_set, ..tiny_settings(depth, 64, 2, 1) };
                assert!(
                    stepped(&board, &settings, &[200]) == expected,
                    "{instruction_set:?} at {depth}"
                );
            }
        }
    }
}

#[test]
fn a_glider_goes_round_a_sparse_torus() {
    let board =
        with(Board::new(70, 333, placed(GLIDER, (60, 320))).unwrap(), Rule::CONWAY, Edges::Wrap);
    for (depth, steps) in [(4, 400), (60, 1_000_000_000_000_i64)] {
        let moved = placed(GLIDER, (60 + steps / 4, 320 + steps / 4));
        let expected: Live =
            moved.into_iter().map(|(row, column)| (row % 70, column % 333)).collect();
        assert_eq!(stepped(&board, &tiny_settings(depth, 64, 4, 1), &[steps as u64]), expected);
    }
}

#[test]
fn oscillators_keep_their_phase_when_skipped() {
    for (period, pattern) in OSCILLATORS {
        let board = Board::new(40, 200, placed(pattern, (12, 55))).unwrap();
        let start: Live = board.live_cells().collect();
        assert_eq!((1..).find(|&steps| naive(&board, steps) == start), Some(period));
        for depth in [1, 2, 7, 30, 60] {
            for steps in [61, 1_000_000_007, u64::MAX] {
                assert_eq!(
                    stepped(&board, &tiny_settings(depth, 8, 4, 1), &[steps]),
                    naive(&board, steps % period)
                );
            }
        }
    }
}

#[test]
fn a_cycle_that_starts_late() {
    let cells = [placed(GLIDER, (0, 0)), placed(OSCILLATORS[3].1, (8, 90))].concat();
    let board = Board::new(100, 110, cells).unwrap();
    let (start, period, _) = naive_cycle(&board, 500).unwrap();
    assert!(start > 380 && period == 15);
    let expected = naive(&board, start + (1_000_000_000_000 - start) % period);
    assert_eq!(stepped(&board, &tiny_settings(7, 32, 8, 1), &[1_000_000_000_000]), expected);
}

#[test]
fn the_open_engines_agree_through_growth_and_garbage_collection() {
    let board = with(Board::random(64, 64, 0.4, 3).unwrap(), Rule::CONWAY, Edges::Open);
    let roomy = Settings::default();
    let cramped = Settings { max_memory: 300_000, ..Settings::default() };
    let expected = by_growing(&board, Kernel::Conway, 4099, &roomy);
    assert!(
        expected.iter().any(|&(row, _)| row.abs() > 600),
        "a glider must outrun the first bitmap"
    );
    assert!(by_hashlife(&board, Kernel::Conway, 4099, &roomy) == expected);
    assert!(by_hashlife(&board, Kernel::Conway, 4099, &cramped) == expected);
    assert!(stepped(&board, &cramped, &[4099]) == expected);
}

#[test]
fn a_pattern_too_large_for_its_bitmap_goes_over_to_hashlife() {
    let gliders_that_part = [placed("3o$o$bo!", (0, 0)), placed(GLIDER, (9, 9))].concat();
    let board = with(Board::new(12, 12, gliders_that_part).unwrap(), Rule::CONWAY, Edges::Open);
    // There is memory for the first bitmap but not for the second, and no other reason to change.
    let never = Switching::AfterSteps(u64::MAX);
    let settings = Settings { max_memory: 400_000, switching: never, ..Settings::default() };
    let mut stepper = Stepper::with_settings(board.clone(), settings);
    stepper.advance(100).unwrap();
    assert!(!is_a_tree(stepper.board()));
    stepper.advance(1900).unwrap();
    assert!(is_a_tree(stepper.board()));
    assert_eq!(stepper.board().live_cells().collect::<Live>(), naive(&board, 2000));
}

/// [`Kernel::Lopsided`] a cell at a time, on a torus of this size or else on the open plane.
fn naive_lopsided(board: &Board, torus: Option<(i64, i64)>, steps: u64) -> Live {
    let at = |row: i64, column: i64| match torus {
        Some((rows, columns)) => (row.rem_euclid(rows), column.rem_euclid(columns)),
        None => (row, column),
    };
    let mut live: Live = board.live_cells().collect();
    for _ in 0..steps {
        let is_live = |row, column| live.contains(&at(row, column));
        let is_live_next = |&(row, column): &(i64, i64)| {
            let (down, right) = if is_live(row, column) { (1, 0) } else { (0, 1) };
            is_live(row - 1, column - 1) ^ is_live(row + down, column + right)
        };
        let may_live = |&(row, column): &(i64, i64)| {
            [at(row, column), at(row + 1, column + 1), at(row, column - 1)]
        };
        live = live.iter().flat_map(may_live).filter(is_live_next).collect();
    }
    live
}

#[test]
fn every_engine_tells_left_from_right_and_above_from_below() {
    let kernel = Kernel::Lopsided;
    for instruction_set in instruction_sets() {
        let settings = Settings { instruction_set, ..Settings::default() };

        // Windows of one vector and of several, with an odd and an even number of rows.
        for (rows, columns) in [(7, 5), (8, 700)] {
            let board = Board::random(rows, columns, 0.4, 1).unwrap();
            let mut bitmap = board.cells().crop(board.extent()).unwrap();
            Packed::new(kernel, Topology::Torus).pass(&mut bitmap, 5, &settings).unwrap();
            let cells: Live = Plane::Bitmap(bitmap).cells().iter().collect();
            assert!(cells == naive_lopsided(&board, Some((rows as i64, columns as i64)), 5));
        }

        // For so few steps this is a narrow area on a bitmap, and a few leaves in a tree.
        let board = Board::random(9, 9, 0.4, 1).unwrap();
        let expected = naive_lopsided(&board, None, 7);
        assert!(!expected.is_empty());
        assert_eq!(by_growing(&board, kernel, 7, &settings), expected);
        assert_eq!(by_hashlife(&board, kernel, 7, &settings), expected);
    }
}
