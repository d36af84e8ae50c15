//! One window's pass: cut it out of the grid, step it in a scratch buffer, and keep the middle.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::halo::Surroundings;
use super::interleave::{Spot, deal, gather, locate};
use super::patch::Patch;
use super::plan::{Pass, Window};
use super::strips;
use crate::cells::Bitmap;
use crate::engine::kernel::{Circuit, with_circuit};
use crate::error::NoMemory;

thread_local! {
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

pub fn advance(grid: &Bitmap, pass: &Pass, patch: &mut Patch) -> Result<(), NoMemory> {
    let (&Pass { level, kernel, lanes, depth, .. }, Patch { window, words }) = (pass, patch);
    let around = Surroundings::of(window, grid, pass);
    let (height, area) = (around.height, around.area.clone());
    let steps = Steps { depth, height, area, guard: guard(window, pass) };
    SCRATCH.with_borrow_mut(|scratch| {
        let vectors = window.width / lanes;
        let strips = &mut carve(scratch, vectors + 2, height * lanes)?;
        deal(level, around, &mut strips[1..=vectors]);
        with_circuit!(level, kernel, |simd, circuit| steps.take(simd, circuit, strips));
        gather(level, &strips[1..=vectors], steps.area, words);
        Ok(())
    })
}

/// The first column past a dead edge. Killing it after each step keeps out all beyond it.
fn guard(window: &Window, pass: &Pass) -> Option<Spot> {
    let column = pass.columns + 64 * window.margin - 64 * window.area.words.start;
    let is_in_window = !pass.wrap && column < 64 * window.width;
    is_in_window.then(|| locate(column, window.width / pass.lanes, pass.lanes))
}

struct Steps {
    depth: usize,
    height: usize,
    area: Range<usize>,
    guard: Option<Spot>,
}

impl Steps {
    /// Each step leaves out one more row of the halo, which can no longer reach the area.
    #[inline(always)]
    fn take<S: Simd>(&self, simd: S, circuit: &impl Circuit<S::u64s>, strips: &mut [&mut [u64]]) {
        let (lanes, Range { start, end }) = (S::u64s::LEN, self.area.clone());
        for steps_left in (0..self.depth).rev() {
            let rows =
                start.saturating_sub(steps_left).max(1)..(end + steps_left).min(self.height - 1);
            strips::step(simd, circuit, strips, rows.clone());
            if let Some(Spot { vector, lane, bit }) = self.guard {
                let mut keep = S::u64s::splat(simd, !0);
                keep[lane] = !(1 << bit);
                for words in
                    strips[1 + vector][rows.start * lanes..rows.end * lanes].chunks_exact_mut(lanes)
                {
                    (S::u64s::from_slice(simd, words) & keep).store_slice(words);
                }
            }
        }
    }
}

/// Cuts `count` strips from the scratch buffer, aligned to cache lines. Each is an odd number of
/// lines long, or the same row of every strip would compete for one place in the cache.
fn carve(scratch: &mut Vec<u64>, count: usize, words: usize) -> Result<Vec<&mut [u64]>, NoMemory> {
    const LINE: usize = 8;
    let stride = (words.div_ceil(LINE) | 1) * LINE;
    let missing = (count * stride + LINE).saturating_sub(scratch.len());
    scratch.try_reserve(missing)?;
    scratch.resize(scratch.len() + missing, 0);
    let start = scratch.as_ptr().align_offset(8 * LINE).min(LINE);
    Ok(scratch[start..].chunks_exact_mut(stride).take(count).collect())
}
