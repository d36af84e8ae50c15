//! The table of the mistakes that are tried on every wrong answer.
//!
//! A mistake in counting neighbours can be diagnosed without an entry here, since its
//! [weights](super::infer) can be inferred. An entry lets the judge find it on a board that is too
//! small for inference.

use super::kind::Kind;
use super::models::{Beyond, Counted, Indexing, Model, Offsets, Sides, Writes};
use super::weights;
use crate::Edges;

const BOTH: [bool; 2] = [false, true];

/// Returns the mistakes, with the likelier ones first.
pub fn all() -> impl Iterator<Item = Kind> {
    use Kind::{Always, ExtraStep, Inverted, MissingStep, OnlyFirstStep, Transposed};
    let of_the_board =
        [MissingStep, ExtraStep, OnlyFirstStep, Always(false), Always(true), Inverted, Transposed];
    let mut models =
        [in_place(1), at_the_edges(), of_the_sides(), in_counting(), in_storing()].concat();
    // On a small board this mistake kills the whole border, as several likelier mistakes do.
    models.push(Model::LiveBeyond);
    let neighbours = weights::offsets().filter(|&offset| offset != (0, 0));
    models.extend(neighbours.map(|missed| Model::Counts(Counted::AllBut(missed))));
    let edges = [Edges::Wrap, Edges::Dead].map(Kind::Edges);
    of_the_board.into_iter().chain(edges).chain(models.into_iter().map(Kind::Program))
}

fn at_the_edges() -> Vec<Model> {
    use Beyond::{Clamp, Dead, Wrap, WrapBefore};
    let beyond = [(Dead, Wrap), (Wrap, Dead), (WrapBefore, WrapBefore), (Clamp, Clamp)];
    let beyond = beyond.map(|(rows, columns)| Indexing::Beyond(rows, columns));
    let others = [Indexing::ClampedToOthers, Indexing::Flat];
    beyond.into_iter().chain(others).map(Model::Indexes).collect()
}

/// Returns the off-by-one mistakes, such as a loop that never updates the last row.
fn of_the_sides() -> Vec<Model> {
    let mistakes = |sides| {
        let skips = BOTH.map(|keeps_cells| Model::Skips { sides, keeps_cells });
        let blind = BOTH.map(|subtracts_itself| Indexing::Blind { sides, subtracts_itself });
        skips.into_iter().chain(blind.map(Model::Indexes))
    };
    Sides::ALL.into_iter().flat_map(mistakes).collect()
}

fn in_counting() -> Vec<Model> {
    let mut models = Vec::new();
    for offsets in [Offsets::OnlyOfRow, Offsets::OnlyOfColumn, Offsets::OfRowTwice] {
        let mistyped =
            BOTH.map(|checks_neighbour| Indexing::Mistyped { offsets, checks_neighbour });
        models.extend(mistyped.map(Model::Indexes));
    }
    let counted = [Counted::WithItself, Counted::Straight, Counted::Diagonal, Counted::ShortLoops];
    models.extend(counted.map(Model::Counts));
    models.extend(BOTH.map(|is_reset_for_rows| Model::KeepsCount { is_reset_for_rows }));
    models
}

/// Returns the ways to update a board in place, from step number `from` on.
fn in_place(from: u64) -> Vec<Model> {
    BOTH.map(|is_by_columns| Model::InPlace { is_by_columns, from }).to_vec()
}

fn in_storing() -> Vec<Model> {
    let shared = |is_input| BOTH.map(|keeps_live| Model::SharesRows { is_input, keeps_live });
    let stale = |writes, starts_as_copy, swaps| Model::Stale { writes, starts_as_copy, swaps };
    let stale = [
        stale(Writes::Live, false, true),
        stale(Writes::Live, false, false),
        stale(Writes::Changed, true, true),
        stale(Writes::UnlessStillLive, true, true),
        stale(Writes::UnlessStillDead, false, true),
        stale(Writes::UnlessStillDead, true, true),
    ];
    let copies = [Model::CopiesEachRow];
    [&copies[..], &shared(false), &shared(true), &in_place(2), &stale].concat()
}
