//! Changes so narrow that they and their halo fit in one word, as a glider's do.
//!
//! A window is at least a vector wide, most of which a glider would waste. So each narrow area gets
//! one lane, a column of words cut out at whatever bit suits it, and a vector of them is stepped at
//! once. They may overlap each other and the windows, since all compute the same cells.
//!
//! ```text
//! │ halo  │ area: what the change can reach │ halo  │
//! │ depth │  depth  │   change    │  depth  │ depth │   at most 64 cells, across and down
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;

use super::activity::Change;
use super::plan::Pass;
use super::strips;
use crate::cells::Bitmap;
use crate::engine::kernel::{Circuit, with_circuit};

/// The narrow areas of one pass, and their new cells.
pub struct NarrowAreas {
    changes: Vec<Change>,
    /// For each area in turn, a word for each of its rows.
    words: Vec<u64>,
}

/// The width of a word. The height has the same limit, so that a strip fits on the stack.
const MOST_SIDE: usize = 64;
/// The words in the widest vector, that of AVX-512.
const MOST_LANES: usize = 8;
/// A row costs about this many words of a window, with its halo and the lanes that lie idle.
const COST_OF_A_ROW: usize = 2;
/// Cutting a word out at any bit and pasting it back costs about this many steps.
const STEPS_OF_OVERHEAD: usize = 8;

/// Changes near an edge are left to the windows, so nothing here need know what lies beyond one.
pub fn is_narrow(change: &Change, pass: &Pass) -> bool {
    let border = 2 * pass.depth;
    let side = change.rows.len().max(change.columns.len());
    side + 2 * border <= MOST_SIDE && change.distance_to_edges(pass) >= border
}

impl NarrowAreas {
    pub fn advance(changes: Vec<Change>, bitmap: &Bitmap, pass: &Pass) -> Self {
        let mut words = Vec::new();
        for one_for_each_lane in changes.chunks(pass.lanes) {
            with_circuit!(pass.instruction_set, &pass.kernel, |simd, circuit| {
                advance_lanes(simd, circuit, one_for_each_lane, bitmap, pass.depth, &mut words)
            });
        }
        Self { changes, words }
    }

    /// In words times steps, like [`Pass::cost`].
    pub fn cost(&self, pass: &Pass) -> usize {
        self.words.len() * COST_OF_A_ROW * (pass.depth + STEPS_OF_OVERHEAD)
    }

    /// Adds to `changed` whatever a window or another area has not pasted already.
    pub fn paste(&self, bitmap: &mut Bitmap, pass: &Pass, changed: &mut Vec<Change>) {
        let mut rest = self.words.as_slice();
        for change in &self.changes {
            let words;
            (words, rest) = rest.split_at(widen(&change.rows, pass.depth).len());
            changed.extend(paste_area(change, words, bitmap, pass.depth));
        }
    }
}

#[inline(always)]
fn advance_lanes<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    changes: &[Change],
    bitmap: &Bitmap,
    depth: usize,
    words: &mut Vec<u64>,
) {
    let lanes = S::u64s::LEN;
    debug_assert!(changes.len() <= lanes && lanes <= MOST_LANES);
    let mut strip = [0; MOST_SIDE * MOST_LANES];
    let mut height = 0;
    for (lane, change) in changes.iter().enumerate() {
        let rows = widen(&change.rows, 2 * depth);
        let left = change.columns.start - 2 * depth;
        height = height.max(rows.len());
        for (row, vector) in rows.zip(strip.chunks_exact_mut(lanes)) {
            vector[lane] = bitmap.word_at(row, left);
        }
    }
    // Each step leaves out one more row of the halo, which can no longer reach the area.
    for step in 0..depth {
        strips::step_lanes(simd, circuit, &mut strip[step * lanes..(height - step) * lanes]);
    }
    for (lane, change) in changes.iter().enumerate() {
        let area = depth..depth + widen(&change.rows, depth).len();
        words.extend(area.map(|row| strip[row * lanes + lane]));
    }
}

/// Pastes the area round a change, and gives the rectangle round the cells that this flipped.
fn paste_area(change: &Change, words: &[u64], bitmap: &mut Bitmap, depth: usize) -> Option<Change> {
    let left = change.columns.start - 2 * depth;
    let not_halo = ((1 << widen(&change.columns, depth).len()) - 1) << depth;
    let mut top = None;
    let mut bottom = 0;
    let mut flipped_columns = 0;
    for (row, new) in widen(&change.rows, depth).zip(words) {
        let flipped = (new ^ bitmap.word_at(row, left)) & not_halo;
        if flipped != 0 {
            bitmap.flip_word_at(row, left, flipped);
            top.get_or_insert(row);
            bottom = row;
            flipped_columns |= flipped;
        }
    }
    let rows = top?..bottom + 1;
    let leftmost = left + flipped_columns.trailing_zeros() as usize;
    let rightmost = left + flipped_columns.ilog2() as usize;
    Some(Change { rows, columns: leftmost..rightmost + 1 })
}

#[inline(always)]
fn widen(range: &Range<usize>, each_way: usize) -> Range<usize> {
    range.start - each_way..range.end + each_way
}
