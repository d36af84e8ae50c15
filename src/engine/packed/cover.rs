//! Covers the blocks that are due (that the next pass must step) with a few rectangles.
//!
//! Every rectangle needs a halo of extra cells around it, so one rectangle that includes some
//! settled blocks is often cheaper than two that fit exactly. A sweep down the board extends a
//! rectangle wherever that is cheaper. Rectangles may overlap, because both then compute the same
//! cells.

use super::activity::Blocks;
use super::plan::{Area, Pass};

/// Only the nearest areas above are worth extending. Trying all would make the sweep quadratic.
const AREAS_TO_TRY: usize = 2;

/// Returns areas that cover the `due` blocks, which must be in reading order.
pub fn cover(pass: &Pass, due: Vec<Blocks>) -> Vec<Area> {
    let mut finished = Vec::new();
    // These areas reach down to the current row of blocks, and may still be extended.
    let mut unfinished = Vec::<Area>::new();
    for row_of_blocks in due.chunk_by(|a, b| a.block_row == b.block_row) {
        let top = row_of_blocks[0].block_row * pass.block_rows;
        let rows = top..pass.board.rows.min(top + pass.block_rows);
        finished.extend(unfinished.extract_if(.., |area| area.rows.end < top));
        unfinished.sort_unstable_by_key(|area| area.words.start);

        // The areas from the rows above that are not wholly to the left of the current blocks.
        let mut candidates = 0..unfinished.len();
        for blocks in row_of_blocks {
            let new = Area { rows: rows.clone(), words: blocks.words.clone() };
            while !candidates.is_empty()
                && unfinished[candidates.start].words.end <= new.words.start
            {
                candidates.start += 1;
            }
            let mut nearest = unfinished[candidates.clone()].iter_mut().take(AREAS_TO_TRY);
            match nearest.find(|area| is_cheaper_joined(area, &new, pass)) {
                Some(area) => *area = area.union(&new),
                None => unfinished.push(new),
            }
        }
    }
    finished.append(&mut unfinished);

    // The sweep compares only pairs of areas, so it can miss that one area around everything is
    // even cheaper.
    match Area::around(&finished) {
        Some(whole) if pass.cost([&whole]) <= pass.cost(&finished) => vec![whole],
        Some(_) | None => finished,
    }
}

fn is_cheaper_joined(a: &Area, b: &Area, pass: &Pass) -> bool {
    pass.cost([&a.union(b)]) <= pass.cost([a, b])
}
