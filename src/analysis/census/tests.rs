//! Censuses that are published, or that follow from how a pattern is built.

use proptest::prelude::*;
use proptest::sample::select;

use crate::testing::{Live, naive, seeded};
use crate::{Board, Edges, ErrorKind, Pattern, Remains, Stepper};

fn census(board: Board) -> String {
    let objects = Stepper::new(board).census(100_000).unwrap();
    let Some(objects) = objects else { return "unsettled".to_owned() };
    objects.iter().map(|(code, count)| format!("{code}:{count}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn objects_are_told_apart_only_if_each_stands_alone() {
    for (pattern, expected) in [
        ("3o$bo!", "xp2_7:4"),
        ("2ob2o$2ob2o!", "xs4_33:2"),
        ("2o$o2bo$2b2o!", "xs6_39c:1"),
        // The table needs the block, though the block does not need the table.
        ("2o$2o2$4o$o2bo!", "xs10_32qr:1"),
        ("bo$2bo$3o3$6bo$7bo$5b3o!", "xq4_153:2"),
        ("2ob2ob2ob2o$2ob2ob2ob2o2$2ob2ob2ob2o$2ob2ob2ob2o2$2ob2ob2ob2o$2ob2ob2ob2o!", "xs4_33:12"),
        // This is the same block and table, beside a long row of blocks.
        ("xs46_rq23zmmzddzrrzmmzddz33", "xs10_32qr:1 xs4_33:9"),
        ("o!", ""),
    ] {
        assert_eq!(census(pattern.parse().unwrap()), expected, "{pattern}");
    }
}

#[test]
fn the_published_ash_of_the_r_pentomino() {
    let expected = "xp2_7:4 xq4_153:6 xs4_33:8 xs5_253:1 xs6_356:1 xs6_696:4 xs7_2596:1";
    assert_eq!(census(Board::pattern("R-pentomino").unwrap()), expected);
}

#[test]
fn each_classic_object_is_one_and_its_code_gives_it_back() {
    for pattern in Pattern::all() {
        let board = Board::pattern(pattern.name()).unwrap();
        let fate = Stepper::new(board.clone()).identify(100_000).unwrap().unwrap();
        let Some(code) = fate.apgcode.filter(|_| fate.lifespan == 0) else { continue };
        // These two are groups of four objects.
        if matches!(pattern.name(), "traffic light" | "honey farm") {
            assert!(matches!(census(board).as_str(), "xp2_7:4" | "xs6_696:4"));
            continue;
        }
        assert_eq!(census(board), format!("{code}:1"));
        let decoded = Board::pattern(&code).unwrap();
        assert_eq!(naive(&decoded, fate.period).len() as u128, decoded.population());
        assert_eq!(census(decoded), format!("{code}:1"));
    }
}

#[test]
fn a_pattern_that_settles_after_the_bound_has_no_census() {
    // The published lifespan is 1103, and the period is 2.
    let stepper = Stepper::new(Board::pattern("R-pentomino").unwrap());
    let settles = |steps| stepper.census(steps).unwrap().is_some();
    assert_eq!([1000, 1104, 2000].map(settles), [false, false, true]);
}

#[test]
fn what_has_no_objects_is_unsettled_or_refused() {
    let gun = Stepper::new(Board::pattern("gun").unwrap());
    assert_eq!((gun.census(10_000).unwrap(), gun.remains(10_000).unwrap()), (None, Remains::Grows));
    let mut finite = Board::pattern("block").unwrap();
    finite.set_edges(Edges::Dead).unwrap();
    for board in [finite, "x = 1, y = 1, rule = B2/S34H\no!".parse().unwrap()] {
        let error = Stepper::new(board).census(10).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn large_clusters_are_split() {
    let mut pulsars = Board::pattern("pulsar").unwrap();
    for at in [12, 24] {
        pulsars.place(&Board::pattern("pulsar").unwrap(), at, at).unwrap();
    }
    assert_eq!(census(pulsars), "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401:3");
    let eight = Board::pattern("xs50_okcxmqy039czxiu0oo0253z39czxc93z352").unwrap();
    assert_eq!(Stepper::new(eight).census(100).unwrap().unwrap().values().sum::<u64>(), 8);
}

/// Returns the cells of the first six generations, after which all the objects below repeat.
fn generations(board: &Board) -> Vec<Live> {
    (0..=6).map(|steps| naive(board, steps)).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn objects_that_lie_close_but_do_not_interact_are_counted_as_themselves(
        tries in prop::collection::vec(
            (
                select(&["block", "beehive", "boat", "snake", "carrier", "eater", "blinker",
                    "beacon", "toad", "block on table", "dead spark coil", "pulsar"][..]),
                0..4,
                (0..24_i64, 0..24_i64),
            ),
            250,
        ),
    ) {
        let mut board = Board::open([])?;
        let mut all = generations(&board);
        let mut expected = std::collections::BTreeMap::new();
        for (name, turns, (row, column)) in tries {
            let mut object = Board::pattern(name)?;
            object.rotate(turns)?;
            let object = Board::open(object.live_cells().map(|cell| (cell.0 + row, cell.1 + column)))?;
            let own = generations(&object);
            let touches = all.iter().zip(&own).flat_map(|(all, own)| own.iter().map(move |cell| (all, cell)))
                .any(|(all, cell)| (0..9).any(|at| all.contains(&(cell.0 + at / 3 - 1, cell.1 + at % 3 - 1))));
            let apart: Vec<Live> = all.iter().zip(&own).map(|(all, own)| all | own).collect();
            let both = Board::open(apart[0].iter().copied())?;
            if !touches && generations(&both) == apart {
                let code = Stepper::new(object).identify(100)?.unwrap().apgcode.unwrap();
                *expected.entry(code).or_default() += 1;
                (board, all) = (both, apart);
            }
        }
        prop_assert!(expected.values().sum::<u64>() >= 10);
        prop_assert_eq!(Stepper::new(board).census(100)?, Some(expected));
    }
}
