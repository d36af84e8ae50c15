//! Turning, flipping, placing and cropping, against the same done to a list of cells.

use std::collections::BTreeSet;

use life_step::{Board, Edges, Region};
use proptest::prelude::*;

type Live = BTreeSet<(i64, i64)>;

fn live(board: &Board) -> Live {
    board.live_cells().collect()
}

/// Finite, or open in each of the forms that reading and stepping leave it in.
fn any_board() -> impl Strategy<Value = Board> {
    (1..140_u64, 1..140_u64, 0..4, any::<u64>()).prop_map(|(rows, columns, form, seed)| {
        let mut board = Board::random(rows, columns, 0.3, seed).unwrap();
        match form {
            0 => {}
            1 => {
                board = Board::open(
                    board.live_cells().map(|(row, column)| (row - (1 << 50), column + 77)),
                )
                .unwrap()
            }
            _ => board.set_edges(Edges::Open).unwrap(),
        }
        board.advance(u64::from(form == 3)).unwrap();
        board
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn turns_and_flips_keep_the_top_left_corner(board in any_board(), way in 0..5) {
        let Region { top, left, bottom, right } = board.extent();
        let expected: Live = board.live_cells().map(|(row, column)| match way {
            0 => (row, left + (right - column)),
            1 => (top + (column - left), left + (bottom - row)),
            2 => (top + (bottom - row), left + (right - column)),
            3 => (top + (right - column), left + (row - top)),
            _ => (top + (bottom - row), column),
        }).collect();
        let mut board = board;
        match way {
            0 => board.flip_left_right()?,
            4 => board.flip_up_down()?,
            quarter_turns => board.rotate(quarter_turns)?,
        }
        prop_assert!(live(&board) == expected);
    }

    #[test]
    fn placing_adds_cells_or_changes_nothing(
        mut board in any_board(),
        other in any_board(),
        (row, column) in (-2..30_i64, -2..30_i64),
    ) {
        let Region { top, left, .. } = other.extent();
        let placed: Live = other.live_cells().map(|(r, c)| (r - top + row, c - left + column)).collect();
        let whole = board.extent();
        let is_on_board = |&(r, c): &(i64, i64)| (0..=whole.bottom).contains(&r) && (0..=whole.right).contains(&c);
        let fits = board.edges() == Edges::Open || placed.iter().all(is_on_board);
        let expected = if fits { &live(&board) | &placed } else { live(&board) };
        prop_assert_eq!(board.place(&other, row, column).is_ok(), fits);
        prop_assert!(live(&board) == expected);
    }

    #[test]
    fn cropping_keeps_just_the_region(
        board in any_board(),
        (down, across, rows, columns) in (-20..90_i64, -20..90_i64, 0..99_i64, 0..99_i64),
    ) {
        let (top, left) = (board.extent().top + down, board.extent().left + across);
        let region = Region { top, left, bottom: top + rows, right: left + columns };
        let mut expected = live(&board);
        expected.retain(|(r, c)| (top..=region.bottom).contains(r) && (left..=region.right).contains(c));
        let mut cropped = board.crop(region)?;
        if board.edges() == Edges::Open {
            prop_assert!(live(&cropped) == expected);
            cropped.set_edges(Edges::Dead)?;
        }
        let from_the_corner = expected.iter().map(|(r, c)| (r - top, c - left));
        let mut expected = Board::new(region.rows(), region.columns(), from_the_corner)?;
        expected.set_generation(board.generation());
        prop_assert_eq!(cropped, expected);
    }
}

#[test]
fn a_vast_pattern_is_never_taken_cell_by_cell() {
    // Blocks in every 8 × 8 cells of 2^40 × 2^40.
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let mut board: Board = format!("[M2]\n**$**$\n{}", levels.collect::<String>()).parse().unwrap();
    let blocks = 1 << 74;
    let Region { top, left, .. } = board.extent();
    board.rotate(1).unwrap();
    board.flip_up_down().unwrap();
    board.place(&board.clone(), top + 4, left + 3).unwrap();
    assert_eq!(board.population(), 8 * blocks);
    let half = Region { top: top + 1, left, bottom: top + (1 << 39), right: i64::MAX };
    assert_eq!(board.crop(half).unwrap().population(), 4 * blocks);
}

#[test]
fn nothing_is_turned_or_placed_off_the_plane() {
    let edge = Board::open([(i64::MAX, 0), (i64::MAX, 9)]).unwrap();
    let mut board = edge.clone();
    assert!(board.rotate(1).is_err() && board.place(&edge, 0, i64::MAX).is_err());
    assert_eq!(board, edge);
}

#[test]
fn edges_turn_with_the_cells() {
    for surface in ["T8+6,5", "T8,5-2", "K8*,5", "K8,5*", "C8,5"] {
        for turn in [|board: &mut Board| board.rotate(1), Board::flip_left_right] {
            let mut turned_first = Board::random(5, 8, 0.4, 3).unwrap();
            turned_first.set_surface(surface.parse().unwrap()).unwrap();
            let mut stepped_first = turned_first.clone();
            turn(&mut turned_first).unwrap();
            turned_first.advance(3).unwrap();
            stepped_first.advance(3).unwrap();
            turn(&mut stepped_first).unwrap();
            assert_eq!(turned_first, stepped_first, "{surface}");
        }
    }
}
