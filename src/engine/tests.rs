//! Forces every short cut to run on small boards, and compares the results with the naive stepper.

use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;
use proptest::sample::select;

use super::Stepper;
use super::hashlife::{HashLife, Limits};
use super::instruction_set::InstructionSet;
use super::kernel::Kernel;
use super::settings::Settings;
use super::threads::Threads;
use super::work::Work;
use crate::board::Space;
use crate::cells::{Plane, Tile};
use crate::testing::{Live, any_rule, instruction_sets, naive, naive_cycle, seeded};
use crate::{Board, Edges, ErrorKind, Rule};

const GLIDER: &str = "bo$2bo$3o!";
const SPACESHIP: &str = "b4o$o3bo$4bo$o2bo!";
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

/// The length of a turn that never ends.
const NEVER: u64 = u64::MAX;

/// A stepper on which the packed and the tiled engine take turns, whatever work they do.
struct Turns {
    stepper: Stepper,
    /// The minimum number of steps in a turn.
    length: u64,
    steps_of_this_turn: u64,
}

impl Turns {
    fn new(board: &Board, settings: &Settings, length: u64) -> Self {
        let stepper = Stepper::with_settings(board.clone(), without_choices(settings.clone()));
        Self { stepper, length, steps_of_this_turn: 0 }
    }

    /// Takes the steps of each request, and returns the live cells.
    fn advance(&mut self, requests: &[u64]) -> Live {
        for mut remaining in requests.iter().copied() {
            while remaining > 0 {
                if self.steps_of_this_turn >= self.length {
                    hand_over(&mut self.stepper);
                    self.steps_of_this_turn = 0;
                }
                let steps = advance_once(&mut self.stepper, remaining);
                self.steps_of_this_turn += steps;
                remaining -= steps;
            }
        }
        self.stepper.board().live_cells().collect()
    }
}

/// Takes as many of `max_steps` steps as an engine takes at one time, and returns that number.
fn advance_once(stepper: &mut Stepper, max_steps: u64) -> u64 {
    let start = stepper.board().generation();
    let stop_after_a_step = &mut |done| if done > 0 { Break(()) } else { Continue(()) };
    assert_eq!(
        stepper.run(max_steps, u64::MAX, stop_after_a_step).unwrap_err().kind(),
        ErrorKind::Stopped
    );
    stepper.board().generation() - start
}

/// Moves the board from the packed engine to the tiled engine, or back.
fn hand_over(Stepper { board, settings, finite, open, .. }: &mut Stepper) {
    match &mut board.space {
        Space::Finite(bitmap, _) => finite.as_mut().unwrap().hand_over(bitmap, settings),
        Space::Open(plane) => open.as_mut().unwrap().driver.hand_over(plane, settings),
    }
}

/// Moves an open pattern to HashLife, or back.
fn change_engine(Stepper { board, settings, open, .. }: &mut Stepper) {
    let Space::Open(plane) = &mut board.space else { panic!("the board is finite") };
    open.as_mut().unwrap().change_engine(plane, settings).unwrap();
}

/// Returns settings under which a board stays in its engine for as long as it fits there.
fn without_choices(settings: Settings) -> Settings {
    Settings { allows_handovers: false, first_interval: Work::MAX, ..settings }
}

/// The usual settings, except that not even the smallest job goes to the plain stepper.
fn fast_engines() -> Settings {
    Settings { max_plain_updates: 0, ..Settings::DEFAULT }
}

/// Returns settings that use only the packed engine, with small windows and blocks.
fn tiny_settings(depth: usize, window_rows: usize, block_rows: usize, threads: usize) -> Settings {
    let threads = Threads::of(threads);
    Settings {
        depth,
        window_rows,
        block_rows,
        threads,
        allows_handovers: false,
        window_words: 4,
        work_per_thread: 1,
        first_snapshot: 1,
        ..fast_engines()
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
            let settings = Settings { instruction_set: Some(instruction_set), ..fast_engines() };
            prop_assert!(stepped(&board, &settings, &[steps]) == expected, "{:?}", instruction_set);
        }
    }

    #[test]
    fn the_plain_stepper_takes_tiny_jobs_until_a_fast_engine_has_started(
        (rows, columns) in (1..6_u64, 1..9_u64),
        requests in prop::collection::vec(prop_oneof![0..3_u64, 0..300_u64], 1..6),
        rule in mostly_conway(),
        edges in finite_edges(),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, 0.4, seed)?, rule, edges);
        let mut stepper = Stepper::new(board.clone());
        let mut are_all_tiny = true;
        for &steps in &requests {
            stepper.advance(steps)?;
            are_all_tiny &= rows * columns * steps <= Settings::DEFAULT.max_plain_updates;
            prop_assert_eq!(stepper.finite.is_none(), are_all_tiny);
        }
        let expected = naive(&board, requests.iter().sum());
        prop_assert!(stepper.board().live_cells().collect::<Live>() == expected);
    }

    #[test]
    fn any_cut_into_windows_blocks_and_threads(
        (rows, columns) in (1..40_u64, 1..400_u64),
        (depth, threads) in (prop_oneof![1..4_usize, 4..=64_usize], 1..4_usize),
        (window_rows, block_rows) in (1..12_usize, 1..9_usize),
        requests in prop::collection::vec(0..70_u64, 1..4),
        density in select(&[0.03, 0.1, 0.5][..]),
        rule in mostly_conway(),
        edges in finite_edges(),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, density, seed).unwrap(), rule, edges);
        let settings = tiny_settings(depth, window_rows, block_rows, threads);
        prop_assert!(stepped(&board, &settings, &requests) == naive(&board, requests.iter().sum()));
    }

    #[test]
    fn twisted_edges_in_each_engine_under_any_rule(
        rows in prop_oneof![1..12_u64, 22..80_u64],
        columns in prop_oneof![1..12_u64, 22..80_u64, 62..67_u64, 510..515_u64],
        surface in select(&["Tw+1,h", "Tw-5,h", "Tw,h+2", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sw"][..]),
        (depth, turn) in select(vec![(1, NEVER), (7, NEVER), (64, NEVER), (4, 4), (9, 30)]),
        requests in prop::collection::vec(prop_oneof![1..4_u64, 60..70_u64], 1..3),
        density in select(&[0.07, 0.4][..]),
        rule in mostly_conway(),
        instruction_set in select(instruction_sets()),
        seed: u64,
    ) {
        let (rows, columns) = if surface == "Sw" { (1 + columns % 150, 1 + columns % 150) } else { (rows, columns) };
        let mut board = with(Board::random(rows, columns, density, seed)?, rule, Edges::Dead);
        board.set_surface(surface.replace('w', &columns.to_string()).replace('h', &rows.to_string()).parse()?)?;
        let settings = Settings { instruction_set: Some(instruction_set), ..tiny_settings(depth, 9, 4, 2) };
        prop_assert!(Turns::new(&board, &settings, turn).advance(&requests) == naive(&board, requests.iter().sum()));
    }

    #[test]
    fn each_open_engine_alone(
        (rows, columns) in (1..24_u64, 1..24_u64),
        steps in 0..50_u64,
        rule in open_rule(),
        instruction_set in select(instruction_sets()),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, 0.4, seed).unwrap(), rule, Edges::Open);
        let expected = naive(&board, steps);
        let settings = Settings { instruction_set: Some(instruction_set), ..fast_engines() };
        let kernel = &Kernel::compile(rule);
        prop_assert!(by_hashlife(&board, kernel, steps, &settings) == expected);
        prop_assert!(Turns::new(&board, &settings, NEVER).advance(&[steps]) == expected);
    }

    #[test]
    fn the_open_engines_hand_over_to_each_other(
        (rows, columns) in (1..24_u64, 1..24_u64),
        steps in 1..=4_u64,
        rule in open_rule(),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, 0.4, seed).unwrap(), rule, Edges::Open);
        let mut stepper = Stepper::with_settings(board.clone(), without_choices(fast_engines()));
        let mut forms = Vec::new();
        for switch in [hand_over, hand_over, change_engine, change_engine, hand_over, hand_over] {
            for _ in 0..2 {
                stepper.advance(steps).unwrap();
                let cells: Live = stepper.board().live_cells().collect();
                prop_assert!(cells == naive(&board, stepper.board().generation()));
            }
            forms.push(form(stepper.board()));
            switch(&mut stepper);
        }
        use Form::{Bitmap, Tiles, Tree};
        prop_assert_eq!(forms, [Tiles, Bitmap, Tiles, Tree, Tiles, Bitmap]);
    }

    #[test]
    fn tiles_on_a_finite_board_of_any_size(
        (rows, columns) in (1..90_u64, 1..90_u64),
        turn in select(&[1, 7, 200][..]),
        requests in prop::collection::vec(0..30_u64, 1..5),
        density in select(&[0.1, 0.5][..]),
        rule in mostly_conway(),
        edges in finite_edges(),
        instruction_set in select(instruction_sets()),
        seed: u64,
    ) {
        let board = with(Board::random(rows, columns, density, seed).unwrap(), rule, edges);
        let settings = Settings { instruction_set: Some(instruction_set), depth: turn as usize % 64, ..fast_engines() };
        let mut turns = Turns::new(&board, &settings, turn);
        // The tiles take over at the end of the first turn.
        let mut expected = board;
        for steps in [turn].into_iter().chain(requests) {
            let cells = naive(&expected, steps);
            prop_assert!(turns.advance(&[steps]) == cells);
            expected = with(Board::new(rows, columns, cells).unwrap(), rule, edges);
        }
    }

    /// A random rule has no gliders, so there it is a soup that spreads over the sides of the tile.
    #[test]
    fn anything_crosses_each_side_and_corner_of_a_tile_with_every_remainder(
        pattern in prop_oneof![Just(GLIDER), Just(SPACESHIP), "[bo]{4}\\$[bo]{4}\\$[bo]{4}o!".prop_map(|rle| &*rle.leak())],
        quarter_turns in 0..4_u32,
        (top, left) in (near_a_side_of_a_tile(), near_a_side_of_a_tile()),
        rule in open_rule(),
        instruction_set in select(instruction_sets()),
    ) {
        let cells = placed(pattern, (0, 0)).into_iter().map(|cell| turned(cell, quarter_turns));
        let board = Board::open(cells.map(|(row, column)| (top + row, left + column))).unwrap();
        let board = with(board, rule, Edges::Open);
        let settings = without_choices(Settings { instruction_set: Some(instruction_set), ..fast_engines() });
        for steps in 24..28 {
            let expected = naive(&board, steps);
            for requests in [&[steps][..], &[steps - 20, 20], &[3; 9][..]] {
                if requests.iter().sum::<u64>() == steps {
                    prop_assert!(stepped(&board, &settings, requests) == expected);
                }
            }
        }
    }
}

/// Generates an offset that is usually near a side of a tile, and sometimes in the middle of a
/// tile.
fn near_a_side_of_a_tile() -> impl Strategy<Value = i64> {
    prop_oneof![3 => -6..6_i64, 1 => Just(Tile::SIDE as i64 / 2)]
}

fn open_rule() -> impl Strategy<Value = Rule> {
    mostly_conway().prop_filter("no B0", |rule| !rule.fills_empty_space())
}

/// Each engine leaves an open pattern in its own form, which shows which of them has it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Bitmap,
    Tiles,
    Tree,
}

fn form(board: &Board) -> Form {
    match board.space {
        Space::Finite(..) | Space::Open(Plane::Bitmap(_)) => Form::Bitmap,
        Space::Open(Plane::Tiles(_)) => Form::Tiles,
        Space::Open(Plane::Tree(_)) => Form::Tree,
    }
}

/// Returns the forms that the cells take during a run, and the final board. The form is checked
/// each time the run reports progress.
fn path(board: &Board, settings: &Settings, steps: u64) -> (Vec<Form>, Board) {
    let mut stepper = Stepper::with_settings(board.clone(), settings.clone());
    let mut forms = Vec::new();
    while let remaining @ 1.. = steps - stepper.board().generation() {
        advance_once(&mut stepper, remaining);
        let is_tiled = stepper.finite.as_ref().is_some_and(|finite| finite.tiled.is_some());
        forms.push(if is_tiled { Form::Tiles } else { form(stepper.board()) });
    }
    forms.dedup();
    (forms, stepper.into_board())
}

fn by_hashlife(board: &Board, kernel: &Kernel, mut steps: u64, settings: &Settings) -> Live {
    let mut tree = board.cells().to_tree((0, 0)).unwrap().into_owned();
    let mut hashlife = HashLife::new(kernel, settings);
    while steps > 0 {
        let limits = &mut Limits { work: u64::MAX, keep_going: &mut || true };
        steps -= hashlife.advance_some(&mut tree, steps, settings, limits).unwrap().steps;
    }
    Plane::Tree(tree).cells().iter().collect()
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
fn a_glider_wakes_settled_blocks_from_each_side_and_corner() {
    for (ship, start) in [(GLIDER, (-28, -28)), (SPACESHIP, (-1, -50))] {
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
            for (depth, allows_handovers) in [(1, false), (12, false), (5, true)] {
                let settings = Settings {
                    instruction_set: Some(instruction_set),
                    allows_handovers,
                    ..tiny_settings(depth, 64, 2, 1)
                };
                assert!(
                    stepped(&board, &settings, &[200]) == expected,
                    "{instruction_set:?} at {depth}"
                );
            }
        }
    }
}

#[test]
fn gliders_wake_what_has_settled_across_every_seam_and_corner() {
    for surface in ["T200+7,200", "T200,200-9", "K200*,200", "K200,200*+1", "C200,200", "S200"] {
        let gliders = (0..4).flat_map(|turn| {
            let cells = [
                placed(GLIDER, (80, 82)),
                placed(GLIDER, (75, 30 + 9 * turn)),
                placed("2o$2o!", (-97, 40)),
            ];
            cells.concat().into_iter().map(move |cell| turned(cell, turn as u32))
        });
        let mut board =
            Board::new(200, 200, gliders.map(|(row, column)| (row + 100, column + 100))).unwrap();
        board.set_surface(surface.parse().unwrap()).unwrap();
        let expected = naive(&board, 240);
        for (depth, turn) in [(12, NEVER), (60, 60)] {
            let mut turns = Turns::new(&board, &tiny_settings(depth, 16, 4, 1), turn);
            assert!(turns.advance(&[240]) == expected, "{surface} at {depth}");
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
        assert_eq!(stepped(&board, &Settings::DEFAULT, &[steps as u64]), expected);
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
    let roomy = fast_engines();
    let cramped = Settings { max_memory: 300_000, ..fast_engines() };
    let expected = naive(&board, 2099);
    assert!(
        expected.iter().any(|&(row, _)| row.abs() > 400),
        "a glider must outrun the first bitmap"
    );
    for turn in [NEVER, 1, 1000] {
        assert!(Turns::new(&board, &roomy, turn).advance(&[2099]) == expected);
    }
    assert!(by_hashlife(&board, &Kernel::Conway, 2099, &roomy) == expected);
    assert!(by_hashlife(&board, &Kernel::Conway, 2099, &cramped) == expected);
    assert!(stepped(&board, &cramped, &[2099]) == expected);
}

#[test]
fn counted_work_takes_each_kind_of_pattern_to_its_engine() {
    use Form::{Bitmap, Tiles, Tree};
    // The work of a window depends on the instruction set and the number of threads.
    let instruction_set = InstructionSet::fallback();
    let settings = Settings {
        instruction_set: Some(instruction_set),
        threads: Threads::of(1),
        ..fast_engines()
    };
    let open = |text: &str| text.parse::<Board>().unwrap();
    let soup = |edges| with(Board::random(600, 600, 0.5, 1).unwrap(), Rule::CONWAY, edges);
    let explosion = with(open("2o$2bo!"), "B2/S".parse().unwrap(), Edges::Open);
    let pulsars = (0..400).flat_map(|at| placed(OSCILLATORS[1].1, (at / 20 * 20, at % 20 * 20)));
    let glider_and_pulsars = pulsars.chain(placed(GLIDER, (450, 450)));
    for (board, steps, expected) in [
        // Its gliders are lifted, and then the tiles repeat.
        (open("b2o$2o$bo!"), 1 << 40, &[Tiles][..]),
        (Board::pattern("gosper-glider-gun").unwrap(), 1 << 40, &[Tiles, Tree]),
        (explosion, 1500, &[Tiles, Bitmap]),
        // This fills the plane, so it takes ever more work to copy for a trial.
        (
            with(open("o!"), "B12345678/S012345678".parse().unwrap(), Edges::Open),
            1 << 16,
            &[Tiles, Tree],
        ),
        // This is dense, but changes only at its rim.
        (
            with(
                Board::random(32, 32, 0.5, 1).unwrap(),
                "B3/S012345678".parse().unwrap(),
                Edges::Open,
            ),
            3000,
            &[Tiles],
        ),
        (soup(Edges::Open), 3000, &[Bitmap, Tiles]),
        (soup(Edges::Dead), 5000, &[Bitmap, Tiles]),
    ] {
        assert_eq!(path(&board, &settings, steps).0, expected, "{board:?}");
    }

    // Period 3 has settled only for the packed engine, which cannot know that. So the tiles give up.
    // They wait twice as long for each new turn, which leaves them only a few.
    let board = Board::new(2000, 2000, glider_and_pulsars).unwrap();
    let forms = path(&board, &settings, 2000).0;
    assert!(forms.starts_with(&[Bitmap, Tiles, Bitmap]) && forms.len() <= 10, "{forms:?}");
}

#[test]
fn a_long_series_of_short_requests_reaches_hashlife() {
    let rule = "B12345678/S012345678".parse().unwrap();
    let mut stepper =
        Stepper::with_settings(with("o!".parse().unwrap(), rule, Edges::Open), fast_engines())
            .expect_steps(1_000_000);
    (0..32).for_each(|_| stepper.advance(128).unwrap());
    assert_eq!(form(stepper.board()), Form::Tree);
    // The pattern is a full square that grows by a cell on each side at each step.
    assert_eq!(stepper.board().population(), (2 * 32 * 128 + 1_u128).pow(2));
}

#[test]
fn chaos_leaves_hashlife() {
    // Copies of one seed make a regular pattern, until their explosions meet.
    let seeds = (0..64).flat_map(|at| placed("2o$2bo!", (at / 8 * 32 + 8, at % 8 * 32 + 8)));
    let board = with(Board::open(seeds).unwrap(), "B2/S".parse().unwrap(), Edges::Open);
    let (forms, _) = path(&board, &Settings::DEFAULT, 1024);
    assert_eq!(forms, [Form::Tree, Form::Tiles, Form::Bitmap]);
}

#[test]
fn a_pattern_that_outgrows_its_memory_goes_over_to_another_form() {
    use Form::{Bitmap, Tiles, Tree};
    let within = |max_memory| without_choices(Settings { max_memory, ..fast_engines() });

    // This fills a square at the speed of light. There is memory for 600 tiles, and then for one
    // bitmap but not for the next.
    let square =
        with(Board::open([(0, 0)]).unwrap(), "B12345678/S012345678".parse().unwrap(), Edges::Open);
    let (forms, end) = path(&square, &within(480_000), 700);
    assert_eq!(forms, [Tiles, Bitmap, Tree]);
    assert_eq!((end.extent().size(), end.population()), ((1401, 1401), 1401 * 1401));

    // These gliders start in a bitmap, because their board is large enough to count as dense.
    let gliders_that_part = [placed("3o$o$bo!", (0, 0)), placed(GLIDER, (190, 190))].concat();
    let board = with(Board::new(200, 200, gliders_that_part).unwrap(), Rule::CONWAY, Edges::Open);
    let (forms, end) = path(&board, &within(262_500), 2000);
    assert_eq!(forms, [Bitmap, Tiles]);
    assert_eq!(end.live_cells().collect::<Live>(), naive(&board, 2000));
}

#[test]
fn tiles_that_a_glider_has_left_are_removed() {
    let settings = Settings { first_interval: Work::MAX, ..fast_engines() };
    let (_, end) = path(&GLIDER.parse().unwrap(), &settings, 100_000);
    assert_eq!(
        end.live_cells().collect::<Live>(),
        placed(GLIDER, (25_000, 25_000)).into_iter().collect()
    );
    let Space::Open(Plane::Tiles(tiles)) = end.space else { panic!("it left the tiles") };
    assert!(tiles.strip_limit() < 40);
}

#[test]
fn a_memory_limit_that_is_set_during_a_run_is_obeyed() {
    let mut stepper = Stepper::new(Board::pattern("gosper-glider-gun").unwrap());
    stepper.advance(1 << 30).unwrap();
    let error = stepper.max_memory(1000).advance(1 << 60).unwrap_err();
    assert_eq!(error.remedy(), Some(crate::Remedy::AllowMoreMemory));
}

fn lifted_ships(stepper: &Stepper) -> usize {
    let Space::Open(Plane::Tiles(tiles)) = &stepper.board.space else {
        panic!("it left the tiles")
    };
    tiles.ships.len()
}

/// Steps a pattern in tiles, and compares every way of reading it with the naive stepper after each
/// request. Returns the number of lifted ships after each.
fn fly(mut expected: Board, settings: Settings, requests: impl Iterator<Item = u64>) -> Vec<usize> {
    let rule = expected.rule();
    let mut stepper = Stepper::with_settings(expected.clone(), without_choices(settings));
    let check = |steps| {
        stepper.advance(steps).unwrap();
        let (board, cells) = (stepper.board(), naive(&expected, steps));
        expected = with(Board::open(cells.iter().copied()).unwrap(), rule, Edges::Open);
        assert!(board.live_cells().collect::<Live>() == cells, "at {}", board.generation());
        assert!(cells.iter().all(|&(row, column)| board.is_live(row, column)));
        assert_eq!(
            (board.population(), board.extent()),
            (expected.population(), expected.extent())
        );
        let mut in_order = Vec::new();
        board
            .cells()
            .for_each_run(|run| {
                in_order.extend(run.cells());
                Ok(())
            })
            .unwrap();
        assert!(in_order.iter().eq(&cells));
        lifted_ships(&stepper)
    };
    requests.map(check).collect()
}

#[test]
fn a_ship_is_put_back_when_something_grows_into_its_path() {
    // Each ship starts on a path that is clear. Under B2/S, both it and the blob move at light speed.
    let replicator = [placed("b3o$o$o$o!", (0, 0)), placed(SPACESHIP, (70, -120))].concat();
    let blob = [placed("2o$2bo!", (0, 0)), placed("bo$o$o$bo!", (60, 200))].concat();
    let soup = [placed("b2o$2o$bo!", (0, 0)), placed(SPACESHIP, (32, -250))].concat();
    for (cells, rule, steps) in
        [(replicator, "B36/S23", 400), (blob, "B2/S", 160), (soup, "B3/S23", 700)]
    {
        let board = with(Board::open(cells).unwrap(), rule.parse().unwrap(), Edges::Open);
        let lifted = fly(board, fast_engines(), std::iter::repeat_n(20, steps / 20));
        assert!(!lifted.is_sorted(), "{rule}: no ship was put back in {lifted:?}");
    }
}

#[test]
fn ships_that_will_meet_are_not_lifted() {
    let cells = [placed(GLIDER, (0, 0)), placed("3o$o$bo!", (90, 91))].concat();
    let lifted = fly(Board::open(cells).unwrap(), fast_engines(), std::iter::repeat_n(20, 8));
    assert_eq!(lifted, [0; 8]);
    let cells = [placed(GLIDER, (0, 0)), placed("3o$o$bo!", (90, 191))].concat();
    assert_eq!(fly(Board::open(cells).unwrap(), fast_engines(), [100, 1].into_iter()), [2, 2]);
}

#[test]
fn a_lifted_ship_does_not_outlive_its_rule_or_the_plane() {
    let mut board: Board = GLIDER.parse().unwrap();
    board.advance(100).unwrap();
    board.set_rule("B3/S".parse().unwrap());
    assert_eq!(stepped(&board, &Settings::DEFAULT, &[3]), naive(&board, 3));

    let far = i64::MAX / 2;
    let mut stepper = Stepper::new(Board::open(placed(SPACESHIP, (0, far - 9))).unwrap());
    stepper.advance(1 << 62).unwrap();
    assert_eq!(stepper.board().extent().left, far - 9 + (1 << 61));
    assert_eq!(stepper.advance(1 << 63).unwrap_err().kind(), ErrorKind::TooLarge);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn ships_among_soups_and_still_lifes_with_any_requests(
        things in prop::collection::vec(
            (
                select(&[GLIDER, GLIDER, SPACESHIP, "2o$2o!", "3o!", "b2o$2o$bo!", OSCILLATORS[1].1][..]),
                0..4_u32,
                // Row 192 is the end of a strip.
                (130..250_i64, 0..120_i64),
            ),
            2..8,
        ),
        requests in prop::collection::vec(prop_oneof![1..9_u64, 20..60_u64], 14),
        rule in select(&["B3/S23", "B36/S23", "B3/S2-i34q"][..]),
        instruction_set in select(instruction_sets()),
    ) {
        let cells = things.into_iter().flat_map(|(pattern, turns, (top, left))| {
            let cells = placed(pattern, (0, 0)).into_iter().map(move |cell| turned(cell, turns));
            cells.map(move |(row, column)| (top + row, left + column))
        });
        let board = with(Board::open(cells)?, rule.parse()?, Edges::Open);
        fly(board, Settings { instruction_set: Some(instruction_set), ..fast_engines() }, requests.into_iter());
    }
}
