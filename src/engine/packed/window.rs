//! One window's pass: cut it out of the bitmap, step it in a scratch buffer, and keep the middle.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::halo::WindowRows;
use super::interleave::{BitPosition, deinterleave, interleave};
use super::patch::Patch;
use super::plan::Pass;
use super::strips;
use super::vectors::VectorWidth;
use crate::cells::Bitmap;
use crate::engine::kernel::{Circuit, with_circuit};
use crate::error::NoMemory;

thread_local! {
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

const WORDS_IN_A_CACHE_LINE: usize = 8;

/// Fills the patch with its area, as it will be at the end of the pass.
pub fn advance(bitmap: &Bitmap, pass: &Pass, patch: &mut Patch) -> Result<(), NoMemory> {
    let rows = WindowRows::of(&patch.window, bitmap, pass);
    let VectorWidth { instruction_set, lanes } = pass.vectors_for(&patch.window);
    let vectors = patch.window.width / lanes;
    let steps = Steps {
        depth: pass.depth,
        height: rows.height,
        area: rows.area.clone(),
        dead_column: rows.dead_column.map(|column| BitPosition::of(column, vectors, lanes)),
    };
    SCRATCH.with_borrow_mut(|scratch| {
        // There is a spare strip at each end.
        let strips = &mut aligned_strips(scratch, vectors + 2, rows.height * lanes)?;
        interleave(instruction_set, rows, &mut strips[1..=vectors]);
        with_circuit!(instruction_set, pass.kernel, |simd, circuit| {
            steps.take(simd, circuit, strips)
        });
        deinterleave(instruction_set, &strips[1..=vectors], steps.area, &mut patch.words);
        Ok(())
    })
}

struct Steps {
    depth: usize,
    height: usize,
    area: Range<usize>,
    dead_column: Option<BitPosition>,
}

impl Steps {
    #[inline(always)]
    fn take<S: Simd>(&self, simd: S, circuit: &impl Circuit<S::u64s>, strips: &mut [&mut [u64]]) {
        for steps_to_come in (0..self.depth).rev() {
            // Only rows that can still affect the area are stepped. The first and last rows of the
            // window are never stepped, which keeps the row beyond a dead edge dead.
            let top = self.area.start.saturating_sub(steps_to_come).max(1);
            let bottom = (self.area.end + steps_to_come).min(self.height - 1);
            strips::step(simd, circuit, strips, top..bottom);
            // The column beyond a dead right edge is cleared after every step, so that the cells to
            // its right cannot affect the board.
            if let Some(column) = self.dead_column {
                kill(simd, &mut strips[1..], column, top..bottom);
            }
        }
    }
}

#[inline(always)]
fn kill<S: Simd>(simd: S, strips: &mut [&mut [u64]], column: BitPosition, rows: Range<usize>) {
    let lanes = S::u64s::LEN;
    let mut keep = S::u64s::splat(simd, !0);
    keep[column.lane] = !(1 << column.bit);
    let strip = &mut strips[column.vector][rows.start * lanes..rows.end * lanes];
    for words in strip.chunks_exact_mut(lanes) {
        (S::u64s::from_slice(simd, words) & keep).store_slice(words);
    }
}

/// Cuts `count` strips from the scratch buffer, aligned to cache lines. Each strip is an odd number
/// of cache lines long. Otherwise the same row of every strip would compete for one place in the
/// cache.
fn aligned_strips(
    scratch: &mut Vec<u64>,
    count: usize,
    min_words: usize,
) -> Result<Vec<&mut [u64]>, NoMemory> {
    let lines = min_words.div_ceil(WORDS_IN_A_CACHE_LINE) | 1;
    let words = lines * WORDS_IN_A_CACHE_LINE;
    let missing = (count * words + WORDS_IN_A_CACHE_LINE).saturating_sub(scratch.len());
    scratch.try_reserve(missing)?;
    scratch.resize(scratch.len() + missing, 0);
    // `align_offset` is allowed to fail. The strips are then unaligned, which is slower but
    // correct.
    let line_bytes = WORDS_IN_A_CACHE_LINE * size_of::<u64>();
    let start = scratch.as_ptr().align_offset(line_bytes).min(WORDS_IN_A_CACHE_LINE);
    Ok(scratch[start..].chunks_exact_mut(words).take(count).collect())
}
