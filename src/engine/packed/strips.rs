//! The inner loop: one step of a window, a strip at a time.
//!
//! A strip is the same vector of every row. Walking down three adjacent strips keeps the sums of
//! the rows above in registers, so a vector of cells costs three loads, the circuit, and one store.
//! The result overwrites the left strip, which nothing needs any more and which is in the cache
//! already. So after a step every strip has moved one place to the left, and the list is rotated.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::interleave::Seam;
use crate::engine::kernel::{Circuit, Sum};

/// Advances `rows`, reading one more row on each side. The first and last strips are spare.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    strips: &mut [&mut [u64]],
    rows: Range<usize>,
) {
    let read = (rows.start - 1) * S::u64s::LEN..(rows.end + 1) * S::u64s::LEN;
    if let [_, only, _] = strips {
        return walk(simd, circuit, &mut only[read], Seam::new(simd, 1));
    }
    fill_spares(simd, strips, read.clone());
    for index in 0..strips.len() - 2 {
        if let [left, middle, right, ..] = &mut strips[index..] {
            let others = [&middle[read.clone()], &right[read.clone()]];
            walk(simd, circuit, &mut left[read.clone()], others);
        }
    }
    strips.rotate_right(1);
}

/// Advances all but the first and last rows of a strip whose lanes have nothing to do with each other.
#[inline(always)]
pub fn step_lanes<S: Simd>(simd: S, circuit: &impl Circuit<S::u64s>, strip: &mut [u64]) {
    walk(simd, circuit, strip, Lanes);
}

#[inline(always)]
fn fill_spares<S: Simd>(simd: S, strips: &mut [&mut [u64]], words: Range<usize>) {
    let [west, inner @ .., east] = strips else { return };
    let (lanes, seam) = (S::u64s::LEN, Seam::new(simd, inner.len()));
    let (first, last) = (&inner[0][words.clone()], &inner[inner.len() - 1][words.clone()]);
    for (from, to) in last.chunks_exact(lanes).zip(west[words.clone()].chunks_exact_mut(lanes)) {
        seam.before_first(S::u64s::from_slice(simd, from)).store_slice(to);
    }
    for (from, to) in first.chunks_exact(lanes).zip(east[words].chunks_exact_mut(lanes)) {
        seam.after_last(S::u64s::from_slice(simd, from)).store_slice(to);
    }
}

/// Overwrites all but the first and last rows of `strip`, two at a time.
#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    strip: &mut [u64],
    others: impl Others<S>,
) {
    let (lanes, others) = (S::u64s::LEN, others.cut(0..strip.len()));
    let (mut above, mut upper) = (others.sum(simd, strip, 0), others.sum(simd, strip, 1));
    let mut start = lanes;
    while let Some(rows) = strip.get_mut(start..start + 3 * lanes) {
        let others = others.cut(start..start + 3 * lanes);
        let (lower, below) = (others.sum(simd, rows, 1), others.sum(simd, rows, 2));
        let [first, second] = circuit.next_pair([above, upper, lower, below]);
        first.store_slice(&mut rows[..lanes]);
        second.store_slice(&mut rows[lanes..2 * lanes]);
        (above, upper, start) = (lower, below, start + 2 * lanes);
    }
    if let Some(rows) = strip.get_mut(start..start + 2 * lanes) {
        let lower = others.cut(start..start + 2 * lanes).sum(simd, rows, 1);
        circuit.next_row([above, upper, lower]).store_slice(&mut rows[..lanes]);
    }
}

/// Where the other two vectors of a sum come from.
trait Others<S: Simd>: Copy {
    fn sum(&self, simd: S, strip: &[u64], row: usize) -> Sum<S::u64s>;

    #[inline(always)]
    fn cut(self, _words: Range<usize>) -> Self {
        self
    }
}

/// The two strips to the right.
impl<S: Simd> Others<S> for [&[u64]; 2] {
    #[inline(always)]
    fn sum(&self, simd: S, left: &[u64], row: usize) -> Sum<S::u64s> {
        Sum::of(load(simd, left, row), load(simd, self[0], row), load(simd, self[1], row))
    }

    #[inline(always)]
    fn cut(self, words: Range<usize>) -> Self {
        [&self[0][words.clone()], &self[1][words]]
    }
}

/// A window one vector wide is its own neighbour, and is stepped where it lies.
impl<S: Simd> Others<S> for Seam<S> {
    #[inline(always)]
    fn sum(&self, simd: S, only: &[u64], row: usize) -> Sum<S::u64s> {
        let cells = load(simd, only, row);
        Sum::of(self.before_first(cells), cells, self.after_last(cells))
    }
}

#[derive(Clone, Copy)]
struct Lanes;

impl<S: Simd> Others<S> for Lanes {
    #[inline(always)]
    fn sum(&self, simd: S, strip: &[u64], row: usize) -> Sum<S::u64s> {
        let cells = load(simd, strip, row);
        Sum::of(cells << 1, cells, cells >> 1)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, strip: &[u64], row: usize) -> S::u64s {
    S::u64s::from_slice(simd, &strip[row * S::u64s::LEN..(row + 1) * S::u64s::LEN])
}
