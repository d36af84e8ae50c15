//! Censuses that are published, or that follow from how a pattern is built.

use crate::testing::naive;
use crate::{Board, Edges, ErrorKind, Pattern, Stepper};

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
        // The same block and table, and a row of blocks that is too long for every grouping to be tried.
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
    assert_eq!(census(Board::pattern("gun").unwrap()), "unsettled");
    let mut finite = Board::pattern("block").unwrap();
    finite.set_edges(Edges::Dead).unwrap();
    for board in [finite, "x = 1, y = 1, rule = B2/S34H\no!".parse().unwrap()] {
        let error = Stepper::new(board).census(10).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
}
