//! The inner loop: one step of a window, a strip at a time.
//!
//! A *strip* holds one vector from each row, at the same position in every row. The loop goes down
//! three adjacent strips and keeps the rows above in registers, so a vector of cells costs three
//! loads, the circuit, and one store. The result overwrites the left strip, which is no longer
//! needed and is already in the cache. After a step every strip has therefore moved one place to
//! the left, and the list is rotated to move them back.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::interleave::RowEnds;
use crate::engine::kernel::Circuit;

/// Advances `rows`, reading one more row on each side. The first and last strips are spare: they
/// are working space, and hold none of the window's own cells.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    strips: &mut [&mut [u64]],
    rows: Range<usize>,
) {
    let read = (rows.start - 1) * S::u64s::LEN..(rows.end + 1) * S::u64s::LEN;
    if let [_, only, _] = strips {
        return step_strip(simd, circuit, &mut only[read], RowEnds::new(simd, 1));
    }
    fill_spares(simd, strips, read.clone());
    for index in 0..strips.len() - 2 {
        if let [left, middle, right, ..] = &mut strips[index..] {
            let source = Adjacent { middle: &middle[read.clone()], right: &right[read.clone()] };
            step_strip(simd, circuit, &mut left[read.clone()], source);
        }
    }
    strips.rotate_right(1);
}

/// Fills the two spare strips, with the left neighbours of the first strip of cells and the right
/// neighbours of the last.
#[inline(always)]
fn fill_spares<S: Simd>(simd: S, strips: &mut [&mut [u64]], words: Range<usize>) {
    let [before, inner @ .., after] = strips else { return };
    let lanes = S::u64s::LEN;
    let ends = RowEnds::new(simd, inner.len());
    let first = &inner[0][words.clone()];
    let last = &inner[inner.len() - 1][words.clone()];
    for (from, to) in last.chunks_exact(lanes).zip(before[words.clone()].chunks_exact_mut(lanes)) {
        ends.before_first(S::u64s::from_slice(simd, from)).store_slice(to);
    }
    for (from, to) in first.chunks_exact(lanes).zip(after[words].chunks_exact_mut(lanes)) {
        ends.after_last(S::u64s::from_slice(simd, from)).store_slice(to);
    }
}

/// Overwrites all but the first and last rows of `strip`, two at a time.
#[inline(always)]
fn step_strip<S: Simd, C: Circuit<S::u64s>>(
    simd: S,
    circuit: &C,
    strip: &mut [u64],
    source: impl RowSource<S>,
) {
    let lanes = S::u64s::LEN;
    // When the slices are known to have the same length, the compiler drops the bounds checks, both
    // here and below.
    let source = source.slice(0..strip.len());
    let mut above = source.row::<C>(simd, strip, 0);
    let mut upper = source.row::<C>(simd, strip, 1);
    if C::TAKES_FOUR_ROWS {
        return step_by_fours(simd, circuit, strip, source, [above, upper]);
    }
    let mut start = lanes;
    while let Some(rows) = strip.get_mut(start..start + 3 * lanes) {
        let source = source.slice(start..start + 3 * lanes);
        let lower = source.row::<C>(simd, rows, 1);
        let below = source.row::<C>(simd, rows, 2);
        let [next_upper, next_lower] = circuit.next_pair([above, upper, lower, below]);
        next_upper.store_slice(&mut rows[..lanes]);
        next_lower.store_slice(&mut rows[lanes..2 * lanes]);
        above = lower;
        upper = below;
        start += 2 * lanes;
    }
    // If the number of rows is odd, one row remains.
    if let Some(rows) = strip.get_mut(start..start + 2 * lanes) {
        let lower = source.slice(start..start + 2 * lanes).row::<C>(simd, rows, 1);
        circuit.next([above, upper, lower]).store_slice(&mut rows[..lanes]);
    }
}

/// Overwrites all but the first and last rows of `strip`, four at a time. `top` holds the first two
/// rows.
#[inline(always)]
fn step_by_fours<S: Simd, C: Circuit<S::u64s>>(
    simd: S,
    circuit: &C,
    strip: &mut [u64],
    source: impl RowSource<S>,
    top: [C::Row; 2],
) {
    let lanes = S::u64s::LEN;
    let last = strip.len() / lanes - 1;
    let mut rows = [top[0], top[0], top[0], top[0], top[0], top[1]];
    for first in (1..last).step_by(4) {
        (rows[0], rows[1]) = (rows[4], rows[5]);
        // At the end of the strip the last row is repeated, and those results are dropped.
        for (slot, row) in rows[2..].iter_mut().zip(first + 1..) {
            *slot = source.row::<C>(simd, strip, row.min(last));
        }
        for (next, row) in circuit.next_four(rows).into_iter().zip(first..last) {
            next.store_slice(&mut strip[row * lanes..][..lanes]);
        }
    }
}

/// Supplies the cells of a row, with their left and right neighbours. `strip` is the strip that is
/// being overwritten.
trait RowSource<S: Simd>: Copy {
    fn row<C: Circuit<S::u64s>>(&self, simd: S, strip: &[u64], row: usize) -> C::Row;

    /// Returns the source for this range of words of the strip.
    #[inline(always)]
    fn slice(self, _words: Range<usize>) -> Self {
        self
    }
}

/// The source for three adjacent strips. The left strip is the one that is being overwritten.
#[derive(Clone, Copy)]
struct Adjacent<'a> {
    middle: &'a [u64],
    right: &'a [u64],
}

impl<S: Simd> RowSource<S> for Adjacent<'_> {
    #[inline(always)]
    fn row<C: Circuit<S::u64s>>(&self, simd: S, left: &[u64], row: usize) -> C::Row {
        C::row(load(simd, left, row), load(simd, self.middle, row), load(simd, self.right, row))
    }

    #[inline(always)]
    fn slice(self, words: Range<usize>) -> Self {
        Self { middle: &self.middle[words.clone()], right: &self.right[words] }
    }
}

/// Supplies the rows of a window that is one vector wide. Such a window has only one strip, so the
/// left and right neighbours come from shifting the row's own vector. The result overwrites the
/// same strip.
impl<S: Simd> RowSource<S> for RowEnds<S> {
    #[inline(always)]
    fn row<C: Circuit<S::u64s>>(&self, simd: S, only: &[u64], row: usize) -> C::Row {
        let cells = load(simd, only, row);
        C::row(self.before_first(cells), cells, self.after_last(cells))
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, strip: &[u64], row: usize) -> S::u64s {
    S::u64s::from_slice(simd, &strip[row * S::u64s::LEN..(row + 1) * S::u64s::LEN])
}
