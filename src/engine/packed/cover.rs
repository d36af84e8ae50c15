//! Covers the blocks that are due with a few rectangles.
//!
//! Every rectangle pays for a halo, so one that takes in some settled blocks is often cheaper than
//! two that fit exactly. A sweep down the board extends a rectangle wherever that is so. Rectangles
//! may overlap, since both then compute the same cells.

use super::activity::Blocks;
use super::plan::{Area, Pass};

/// Only the nearest areas above are worth extending. Trying all would make the sweep quadratic.
const AREAS_TO_TRY: usize = 2;

/// `due` is in reading order.
pub fn cover(pass: &Pass, due: Vec<Blocks>) -> Vec<Area> {
    let mut finished = Vec::new();
    // These reach down to the sweep, and may yet be extended.
    let mut unfinished = Vec::<Area>::new();
    for row_of_blocks in due.chunk_by(|a, b| a.block_row == b.block_row) {
        let top = row_of_blocks[0].block_row * pass.block_rows;
        let rows = top..pass.board.rows.min(top + pass.block_rows);
        finished.extend(unfinished.extract_if(.., |area| area.rows.end < top));
        unfinished.sort_unstable_by_key(|area| area.words.start);

        // The areas from the rows above that are not wholly to the left of the blocks in hand.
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

    // The sweep sees only pairs, and so can miss that one area round everything is cheaper still.
    match Area::around(&finished) {
        Some(whole) if pass.cost([&whole]) <= pass.cost(&finished) => vec![whole],
        Some(_) | None => finished,
    }
}

fn is_cheaper_joined(a: &Area, b: &Area, pass: &Pass) -> bool {
    pass.cost([&a.union(b)]) <= pass.cost([a, b])
}
