//! Published lifespans, the naive stepper, and patterns whose fate follows from how they are built.

use proptest::prelude::*;
use proptest::sample::select;

use super::FateKind::{Ash, Dies, Grows, Oscillator, Spaceship, Still};
use super::*;
use crate::Region;
use crate::testing::{any_rule, naive, naive_cycle, seeded};

const BLOCK: &str = "2o$2o!";
/// These go down and to the right, up and to the left, and to the right.
const GLIDER: &str = "bo$2bo$3o!";
const OPPOSITE_GLIDER: &str = "3o$o$bo!";
const LIGHTWEIGHT: &str = "b4o$o3bo$4bo$o2bo!";
/// It goes left at c/7.
const LOAFER: &str = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!";
const TUMBLER: &str = "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!";
const GUN: &str = include_str!("../../../fixtures/gun.txt");

/// Returns an open board with all these patterns. The two numbers are the row and the column of the
/// top left corner of a pattern's bounding box.
fn together(patterns: &[(&str, i64, i64)]) -> Board {
    let cells = patterns.iter().flat_map(|&(text, down, right)| {
        let board: Board = text.parse().unwrap();
        let Region { top, left, .. } = board.bounding_box().unwrap();
        let place = |(row, column)| (row - top + down, column - left + right);
        board.live_cells().map(place).collect::<Vec<_>>()
    });
    Board::open(cells).unwrap()
}

fn identify(board: &Board, steps: u64) -> Option<Fate> {
    Stepper::new(board.clone()).identify(steps).unwrap()
}

/// The kind, the lifespan, the period and the ships.
fn fate_of(patterns: &[(&str, i64, i64)]) -> (FateKind, u64, u64, Option<u64>) {
    let fate = identify(&together(patterns), 1_000_000).unwrap();
    (fate.kind, fate.lifespan, fate.period, fate.ships)
}

#[test]
fn the_published_lifespans() {
    for (pattern, kind, lifespan, population, gliders) in [
        ("6bo$2o$bo3b3o!", Dies, 130, 0, 0),
        ("ob2o$3o$bo!", Ash, 148, 28, 2),
        ("3o$obo$obo!", Oscillator, 173, 55, 0),
        ("b2o$2o$bo!", Ash, 1103, 116, 6),
        ("bo$3bo$2o2b3o!", Ash, 5206, 633, 13),
        ("o3b3o$3o2bo$bo!", Ash, 17331, 1744, 40),
    ] {
        let board = pattern.parse().unwrap();
        let fate = identify(&board, 1_000_000).unwrap();
        let found = (fate.kind, fate.lifespan, fate.population, fate.ships);
        assert_eq!(found, (kind, lifespan, population, Some(gliders)));
        assert_eq!(identify(&board, lifespan), None);
    }
}

#[test]
fn a_glider_on_its_way_to_a_block_has_not_settled() {
    let near = together(&[(GLIDER, 0, 0), (BLOCK, 10, 10)]);
    let (start, 1, (0, 0)) = naive_cycle(&near, 300).unwrap() else { panic!("it must hit") };
    let far = [(GLIDER, 0, 0), (BLOCK, 100_010, 100_010)];
    assert_eq!(identify(&together(&far), 400_000), None);
    assert_eq!(fate_of(&far).1, start + 400_000);

    let missed = [(GLIDER, 0, 0), (BLOCK, 1 << 40, 30 + (1 << 40))];
    assert_eq!(fate_of(&missed), (Ash, 0, 1, Some(1)));
}

#[test]
fn ships_that_will_meet_have_not_settled() {
    for ships in [
        [(GLIDER, 0, 0), (OPPOSITE_GLIDER, 5000, 5001)],
        [(LOAFER, 0, 0), ("4o$o3bo$o$bo2bo!", 2, 4000)],
    ] {
        assert_eq!(identify(&together(&ships), 9000), None);
    }
    assert_eq!(fate_of(&[(OPPOSITE_GLIDER, 0, 0), (GLIDER, 9, 9)]), (Ash, 0, 1, Some(2)));
    assert_eq!(fate_of(&[(LOAFER, 0, 0), (TUMBLER, 0, 30)]), (Ash, 0, 14, Some(1)));
}

#[test]
fn ships_that_fly_together_are_counted_one_by_one() {
    assert_eq!(fate_of(&[(GLIDER, 0, 0), (GLIDER, 5, 5)]), (Spaceship, 0, 4, Some(2)));
    let abreast = [(LIGHTWEIGHT, 0, 0), (LIGHTWEIGHT, 8, 0), (LIGHTWEIGHT, 0, 9), (BLOCK, 0, -9)];
    assert_eq!(fate_of(&abreast), (Ash, 0, 1, Some(3)));
    assert_eq!(fate_of(&[(LOAFER, 0, 0)]), (Spaceship, 0, 7, Some(1)));
}

#[test]
fn a_ship_with_a_tagalong_does_not_hide_the_ships_beside_it() {
    // The Schick engine is two lightweight spaceships and a tail that cannot fly without them.
    const SCHICK_ENGINE: &str =
        "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!";
    const WESTWARD: &str = "bo2bo$o$o3bo$4o!";
    let mut fleet = together(&[(SCHICK_ENGINE, 0, 0), (WESTWARD, 15, 0), (WESTWARD, -8, 0)]);
    for _ in 0..12 {
        let fate = Stepper::new(fleet.clone()).identify(1000).unwrap().unwrap();
        assert_eq!((fate.kind, fate.period, fate.ships), (Spaceship, 12, Some(3)));
        fleet.advance(1).unwrap();
    }
}

#[test]
fn a_gun_grows_unless_its_gliders_are_stopped() {
    assert_eq!(fate_of(&[(GUN, 0, 0)]), (Grows, 0, 30, None));
    // Other objects on the plane have their own lifespans and periods.
    let with_diehard = [(GUN, 0, 0), ("6bo$2o$bo3b3o!", -100, 0), (OPPOSITE_GLIDER, 0, -99)];
    assert_eq!(fate_of(&with_diehard), (Grows, 130, 30, None));
    assert_eq!(fate_of(&[(GUN, 0, 0), (TUMBLER, -30, 0)]), (Grows, 0, 210, None));

    let gun = identify(&together(&[(GUN, 0, 0)]), 1_000_000).unwrap();
    assert_eq!((gun.growth, gun.source_shift), (5, Some((0, 0))));

    // This block is in the stream's way.
    let stopped = together(&[(GUN, 0, 0), (BLOCK, 10_000, 10_014)]);
    assert_eq!(identify(&stopped, 30_000), None);
}

/// Returns the first generation from which Gosper's gun grows steadily, by the naive stepper, and that
/// population. It gains 5 cells every 30 steps, and after 60 steps each cell is in its place again or
/// has moved as a ship does. Returns `None` unless that has held for 200 steps by the end.
fn start_of_steady_growth(mut board: Board, steps: usize) -> Option<(u64, u128)> {
    let mut generations = Vec::new();
    for _ in 0..steps {
        generations.push(naive(&board, 0));
        board = Board::open(naive(&board, 1)).unwrap();
    }
    let moves = [(0, 0), (15, 15), (15, -15), (-15, 15), (-15, -15), (0, 30), (0, -30)];
    let is_steady = |at: usize| {
        let lasts = |&(row, column): &(i64, i64)| {
            moves
                .iter()
                .any(|(down, right)| generations[at + 60].contains(&(row + down, column + right)))
        };
        generations[at].len() + 5 == generations[at + 30].len() && generations[at].iter().all(lasts)
    };
    let start = (0..steps - 60).rfind(|&at| !is_steady(at)).map_or(0, |at| at + 1);
    (start + 260 < steps).then(|| (start as u64, generations[start].len() as u128))
}

#[test]
fn a_gun_has_not_settled_until_it_has_lost_its_last_glider() {
    for (ship, down, right) in
        [("o2bo$4bo$o3bo$b4o!", 108, -85), (OPPOSITE_GLIDER, 38, 46), (OPPOSITE_GLIDER, 82, 100)]
    {
        let board = Board::open(
            Board::pattern("gun")
                .unwrap()
                .live_cells()
                .chain(together(&[(ship, down, right)]).live_cells()),
        )
        .unwrap();
        let fate = identify(&board, 1_000_000).unwrap();
        assert_eq!(Some((fate.lifespan, fate.population)), start_of_steady_growth(board, 900));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_gun_settles_when_its_growth_becomes_steady(
        (ship, (down, right)) in select(&[(OPPOSITE_GLIDER, (1, 1)), (LIGHTWEIGHT, (1, -1))][..]),
        (distance, aside) in (35..90_i64, 2..24_i64),
    ) {
        let board = together(&[(GUN, 0, 0), (ship, down * distance, right * distance + aside)]);
        let fate = identify(&board, 1_000_000);
        let expected = start_of_steady_growth(board.clone(), 900);
        // The ship may destroy the gun. Such a case is not counted among the 40.
        prop_assume!(expected.is_some());
        let with_less = Stepper::new(board).max_memory(8 << 20).identify(200_000)?;
        prop_assert_eq!(&with_less, &fate);
        let found = fate.map(|fate| (fate.kind, fate.period, fate.lifespan, fate.population));
        prop_assert_eq!(found, expected.map(|(start, cells)| (Grows, 30, start, cells)));
    }
}

#[test]
fn a_classic_gun_is_named_at_any_age_and_in_any_orientation_but_only_alone() {
    let mut gun = together(&[(GUN, 0, 0)]);
    gun.advance(217).unwrap();
    gun.rotate(1).unwrap();
    assert_eq!(identify(&gun, 1_000_000).unwrap().name, Some("Gosper glider gun"));
    assert_eq!(identify(&together(&[(GUN, 0, 0), (BLOCK, -9, 0)]), 1_000_000).unwrap().name, None);
}

#[test]
fn many_ships_in_two_directions_are_counted_unless_two_of_them_will_meet() {
    let fleet = |ship, top: i64| {
        (0..900).map(move |index: i64| (ship, top + index / 30 * 20, top + index % 30 * 20))
    };
    let mut ships: Vec<_> = fleet(GLIDER, 1000).chain(fleet(OPPOSITE_GLIDER, 0)).collect();
    assert_eq!(fate_of(&ships), (Ash, 0, 1, Some(1800)));
    ships.push((OPPOSITE_GLIDER, 101_000, 101_580));
    assert_eq!(identify(&together(&ships), 2000), None);
}

#[test]
fn puffers_grow_as_the_naive_stepper_says() {
    // The periods and speeds of the block-laying switch engine and the puffer train are published.
    for (pattern, period, speed) in [
        ("6bo$4bob2o$4bobo$4bo$2bo$obo!", 288, (1, 12)),
        ("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!", 420, (1, 2)),
    ] {
        let mut board: Board = pattern.parse().unwrap();
        let fate = identify(&board, 1_000_000).unwrap();
        assert!(fate.kind == Grows && period % fate.period == 0, "{fate:?}");
        let (down, right) = fate.source_shift.unwrap();
        assert_eq!(down.abs().max(right.abs()) * speed.1, fate.period as i64 * speed.0);
        board.advance(fate.lifespan).unwrap();
        assert_eq!(board.population(), fate.population);
        board.advance(1000 * fate.period - 1).unwrap();
        assert_eq!(naive(&board, 1).len() as u128, fate.population + 1000 * fate.growth);
    }
}

/// Returns one more than the last generation, up to `steps`, in which the patterns together are not
/// just what each of them would be alone, by the naive stepper.
fn end_of_interaction(patterns: &[(&str, i64, i64)], steps: u64) -> u64 {
    let step = |board: &Board| Board::open(naive(board, 1)).unwrap();
    let mut parts: Vec<Board> = patterns.iter().map(|&part| together(&[part])).collect();
    let (mut whole, mut end) = (together(patterns), 0);
    for generation in 1..=steps {
        (whole, parts) = (step(&whole), parts.iter().map(step).collect());
        if whole != Board::open(parts.iter().flat_map(Board::live_cells)).unwrap() {
            end = generation + 1;
        }
    }
    end
}

#[test]
fn ships_that_touch_and_part_unharmed_have_a_lifespan() {
    for distance in [210, 211, 212, 1010] {
        let ships = [("3b2o$bo4bo$o$o5bo$6o!", 0, distance), ("b6o$o5bo$6bo$o4bo$2b2o!", 10, 0)];
        let expected = end_of_interaction(&ships, distance as u64 + 50);
        assert!(distance != 210 || expected > 211);
        assert_eq!(fate_of(&ships), (Ash, expected, 1, Some(2)), "{distance}");
    }
}

#[test]
fn a_ship_that_passes_a_distant_block_is_not_traced_all_the_way() {
    let board = together(&[(LIGHTWEIGHT, 0, 0), (BLOCK, 8, 1 << 26)]);
    let fate = Stepper::new(board).limit_work().identify(1 << 50).unwrap().unwrap();
    assert_eq!((fate.kind, fate.lifespan), (Ash, 0));
}

#[test]
fn ash_of_many_periods_needs_no_common_period() {
    const COPPERHEAD: &str = "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!";
    let parts = [(LOAFER, 0, -100), (COPPERHEAD, -100, 0), (GLIDER, 100, 100), (TUMBLER, 0, 0)];
    let fate = identify(&together(&parts), 200).unwrap();
    assert_eq!((fate.kind, fate.lifespan, fate.period, fate.ships), (Ash, 0, 14, Some(3)));
}

#[test]
fn a_search_with_limited_work_gives_up_on_chaos() {
    let mut seeds: Board = "2o$2bo!".parse().unwrap();
    seeds.set_rule("B2/S".parse().unwrap());
    let mut stepper = Stepper::new(seeds).limit_work();
    stepper.work_for_a_search /= 100;
    assert_eq!(stepper.identify(1_000_000).unwrap_err().kind(), ErrorKind::GaveUp);
    assert_eq!(stepper.identify(10).unwrap(), None);
}

#[test]
fn a_still_life_has_an_apgcode_unless_it_is_vast() {
    // Standing up, the second block is in the second and third rows of the second strip.
    for (gap, code) in [(2, "xs8_33w33"), (3, "xs8_33x33"), (4, "xs8_33z66")] {
        let fate = identify(&together(&[(BLOCK, 0, 0), (BLOCK, 0, 2 + gap)]), 10).unwrap();
        assert_eq!((fate.kind, fate.apgcode.as_deref()), (Still, Some(code)));
    }
    let vast = identify(&together(&[(BLOCK, 0, 0), (BLOCK, 0, 1 << 50)]), 10).unwrap();
    assert_eq!((vast.kind, vast.apgcode), (Still, None));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_repeats_does_so_as_the_naive_stepper_says(
        (rows, columns) in (1..9_u64, 1..9_u64),
        rule in prop_oneof![4 => Just(Rule::CONWAY), 1 => any_rule()],
        edges in select(&[Edges::Dead, Edges::Wrap, Edges::Open][..]),
        seed: u64,
    ) {
        let mut board = Board::random(rows, columns, 0.4, seed)?;
        board.set_rule(if edges == Edges::Open { Rule::CONWAY } else { rule });
        board.set_edges(edges)?;
        let fate = identify(&board, 300).filter(|fate| fate.kind != Ash);
        let cycle = fate.as_ref().map(|fate| (fate.lifespan, fate.period, fate.shift));
        prop_assert_eq!(cycle, naive_cycle(&board, 300));
        if let Some(fate) = fate {
            prop_assert_eq!(fate.population, naive(&board, fate.lifespan).len() as u128);
        }
    }

    /// Whether the objects collide or only just miss, the population must stay as the proof
    /// predicts.
    #[test]
    fn a_glider_and_whatever_lies_near_its_way(
        target in select(&[BLOCK, "3o!", OPPOSITE_GLIDER, GLIDER, LIGHTWEIGHT, TUMBLER][..]),
        (distance, aside) in (20..400_i64, -16..16_i64),
    ) {
        let board = together(&[(GLIDER, 0, 0), (target, distance, distance + aside)]);
        let fate = identify(&board, 1_000_000).unwrap();
        let mut stepper = Stepper::new(board);
        stepper.advance(fate.lifespan)?;
        prop_assert_eq!(stepper.board().population(), fate.population);
        stepper.advance(840 << 20)?;
        prop_assert_eq!(stepper.board().population(), fate.population);
    }
}

#[test]
fn the_lifespan_does_not_depend_on_the_bound() {
    // By the naive stepper, two ships are alone at generation 3, and brush against each other at 4.
    let mut domino: Board = "o$o!".parse().unwrap();
    domino.set_rule("B2/S".parse().unwrap());
    assert_eq!([3, 4, 5, 6].map(|steps| naive(&domino, steps).len()), [8, 14, 8, 8]);
    for steps in [50, 100, 101, 1000, 1_000_000] {
        assert_eq!(identify(&domino, steps).unwrap().lifespan, 5);
    }
}

#[test]
fn little_memory_and_the_end_of_the_plane() {
    let gun = Stepper::new(together(&[(GUN, 0, 0)])).max_memory(1 << 20);
    assert_eq!(gun.identify(1_000_000).unwrap().unwrap().kind, Grows);
    assert_eq!(fate_of(&[(GLIDER, i64::MAX - 50_000, 0)]), (Spaceship, 0, 4, None));
}
