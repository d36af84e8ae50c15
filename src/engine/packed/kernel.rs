//! The inner loop: one step of a window, a strip at a time.
//!
//! A strip is the same vector of every row. Walking down three adjacent strips keeps the sums of
//! the rows above in registers, so a vector of cells costs three loads, the circuit, and one store.
//! The result overwrites the left strip, which nothing needs any more and which is in the cache
//! already. So after a step every strip has moved one place to the left, and the list is rotated.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::interleave::Seam;
use crate::engine::logic::{Circuit, Sum};

/// Advances `rows`, reading one more row on each side. The first and last strips are spare.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    strips: &mut [&mut [u64]],
    rows: Range<usize>,
) {
    let lanes = S::u64s::LEN;
    let read = (rows.start - 1) * lanes..(rows.end + 1) * lanes;
    fill_spares(simd, strips, read.clone());
    for index in 0..strips.len() - 2 {
        if let [left, middle, right, ..] = &mut strips[index..] {
            walk(
                simd,
                circuit,
                &mut left[read.clone()],
                &middle[read.clone()],
                &right[read.clone()],
            );
        }
    }
    strips.rotate_right(1);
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

#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    left: &mut [u64],
    middle: &[u64],
    right: &[u64],
) {
    let lanes = S::u64s::LEN;
    let (middle, right) = (&middle[..left.len()], &right[..left.len()]);
    let (mut above, mut upper) =
        (sum(simd, [left, middle, right], 0), sum(simd, [left, middle, right], 1));
    let (mut left, mut middle, mut right) = (&mut left[lanes..], &middle[lanes..], &right[lanes..]);
    while left.len() >= 3 * lanes && middle.len() >= 3 * lanes && right.len() >= 3 * lanes {
        let (lower, below) =
            (sum(simd, [left, middle, right], 1), sum(simd, [left, middle, right], 2));
        let [first, second] = circuit.next_pair([above, upper, lower, below]);
        first.store_slice(&mut left[..lanes]);
        second.store_slice(&mut left[lanes..2 * lanes]);
        (above, upper) = (lower, below);
        (left, middle, right) = (&mut left[2 * lanes..], &middle[2 * lanes..], &right[2 * lanes..]);
    }
    if left.len() == 2 * lanes {
        let lower = sum(simd, [left, middle, right], 1);
        circuit.next_row([above, upper, lower]).store_slice(&mut left[..lanes]);
    }
}

#[inline(always)]
fn sum<S: Simd>(simd: S, [left, middle, right]: [&[u64]; 3], row: usize) -> Sum<S::u64s> {
    let at = row * S::u64s::LEN..(row + 1) * S::u64s::LEN;
    Sum::of(
        S::u64s::from_slice(simd, &left[at.clone()]),
        S::u64s::from_slice(simd, &middle[at.clone()]),
        S::u64s::from_slice(simd, &right[at]),
    )
}
