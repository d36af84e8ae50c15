//! A pass of one step, for which interleaving would not pay.
//!
//! The columns stay in their natural order, and a cell's neighbours are found by shifting.

use fearless_simd::prelude::*;

use super::halo::Surroundings;
use crate::engine::kernel::{Circuit, Sum};

/// Fills `next` with the rows between the first and the last, one step on.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    mut rows: Surroundings<'_>,
    next: &mut [u64],
) {
    let (lanes, width, zeros) = (S::u64s::LEN, rows.row(0).len(), S::u64s::splat(simd, 0));
    let mut sums = vec![Sum::of(zeros, zeros, zeros); 3 * width / lanes];
    let (mut above, rest) = sums.split_at_mut(width / lanes);
    let (mut middle, mut below) = rest.split_at_mut(width / lanes);
    sum_row(simd, rows.row(0), above);
    sum_row(simd, rows.row(1), middle);
    for (row, next) in (2..rows.height).zip(next.chunks_exact_mut(width)) {
        sum_row(simd, rows.row(row), below);
        for (next, ((a, b), c)) in
            next.chunks_exact_mut(lanes).zip(above.iter().zip(&*middle).zip(&*below))
        {
            circuit.next_row([*a, *b, *c]).store_slice(next);
        }
        (above, middle, below) = (middle, below, above);
    }
}

#[inline(always)]
fn sum_row<S: Simd>(simd: S, words: &[u64], sums: &mut [Sum<S::u64s>]) {
    let lanes = S::u64s::LEN;
    for (index, start) in [(0, 0), (sums.len() - 1, words.len() - lanes)] {
        let cells = S::u64s::from_slice(simd, &words[start..start + lanes]);
        let word = |index: usize| words.get(index).copied().unwrap_or(0);
        let before = cells.shift_elements_right::<1>(word(start.wrapping_sub(1)));
        sums[index] = sum::<S>(before, cells, cells.shift_elements_left::<1>(word(start + lanes)));
    }
    for (words, slot) in words[lanes - 1..].windows(lanes + 2).step_by(lanes).zip(&mut sums[1..]) {
        let before = S::u64s::from_slice(simd, &words[..lanes]);
        let after = S::u64s::from_slice(simd, &words[2..]);
        *slot = sum::<S>(before, S::u64s::from_slice(simd, &words[1..=lanes]), after);
    }
}

/// `before` and `after` hold the words on either side of each word of `cells`.
#[inline(always)]
fn sum<S: Simd>(before: S::u64s, cells: S::u64s, after: S::u64s) -> Sum<S::u64s> {
    Sum::of(cells << 1 | before >> 63, cells, cells >> 1 | after << 63)
}
