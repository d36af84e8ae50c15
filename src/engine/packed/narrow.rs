//! Specks: changes so narrow that they and their halo fit in one word, as a glider's do.
//!
//! A window is at least a vector wide, most of which a glider would waste. So each speck gets one
//! lane, a column of words cut out at whatever bit suits it, and a vector of them is stepped at
//! once. Specks may overlap each other and the windows, since all compute the same cells.

use fearless_simd::prelude::*;

use super::activity::Change;
use super::plan::Pass;
use super::strips;
use crate::cells::Bitmap;
use crate::engine::kernel::{Circuit, with_circuit};

/// The specks of one pass, and their new cells.
pub struct Specks {
    specks: Vec<Change>,
    /// For each speck in turn, a word for each row within its reach.
    words: Vec<u64>,
}

/// A change reaches `depth` cells, and what it reaches needs a halo of as many again.
pub fn is_speck(Change { rows, columns }: &Change, pass: &Pass) -> bool {
    let margin = 2 * pass.depth;
    let is_inside = rows.start.min(columns.start) >= margin
        && rows.end + margin <= pass.rows
        && columns.end + margin <= pass.columns;
    is_inside && rows.len().max(columns.len()) + 2 * margin <= 64
}

impl Specks {
    /// In words times steps, like [`Pass::cost`].
    pub fn cost(&self, pass: &Pass) -> usize {
        2 * self.words.len() * (pass.depth + 8)
    }

    pub fn advance(specks: Vec<Change>, grid: &Bitmap, pass: &Pass) -> Self {
        let mut words = Vec::new();
        for batch in specks.chunks(pass.lanes) {
            with_circuit!(pass.level, pass.kernel, |simd, circuit| advance(
                simd, circuit, batch, grid, pass, &mut words
            ));
        }
        Self { specks, words }
    }

    pub fn paste(self, grid: &mut Bitmap, pass: &Pass, changed: &mut Vec<Change>) {
        let (mut words, depth) = (self.words.into_iter(), pass.depth);
        for Change { rows, columns } in self.specks {
            let (left, within_reach) =
                (columns.start - 2 * depth, ((1 << (columns.len() + 2 * depth)) - 1) << depth);
            let (mut first, mut last, mut flipped) = (usize::MAX, 0, 0);
            for (row, new) in (rows.start - depth..rows.end + depth).zip(&mut words) {
                let flips = (new ^ grid.word_at(row, left)) & within_reach;
                if flips != 0 {
                    grid.flip_word_at(row, left, flips);
                    (first, last, flipped) = (first.min(row), row, flipped | flips);
                }
            }
            changed.extend(flipped.checked_ilog2().map(|highest| Change {
                rows: first..last + 1,
                columns: left + flipped.trailing_zeros() as usize..left + highest as usize + 1,
            }));
        }
    }
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    batch: &[Change],
    grid: &Bitmap,
    pass: &Pass,
    words: &mut Vec<u64>,
) {
    const MOST_LANES: usize = 8;
    let (lanes, depth, mut strip) = (S::u64s::LEN, pass.depth, [0; 64 * MOST_LANES]);
    let mut height = 0;
    for (lane, Change { rows, columns }) in batch.iter().enumerate() {
        height = height.max(rows.len() + 4 * depth);
        for (row, slots) in
            (rows.start - 2 * depth..rows.end + 2 * depth).zip(strip.chunks_exact_mut(lanes))
        {
            slots[lane] = grid.word_at(row, columns.start - 2 * depth);
        }
    }
    for step in 0..depth {
        strips::step_lanes(simd, circuit, &mut strip[step * lanes..(height - step) * lanes]);
    }
    for (lane, speck) in batch.iter().enumerate() {
        words.extend((depth..speck.rows.len() + 3 * depth).map(|row| strip[row * lanes + lane]));
    }
}
