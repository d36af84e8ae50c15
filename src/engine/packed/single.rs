//! A pass of one step, for which interleaving would not pay.
//!
//! The columns stay in their natural order, and a cell's neighbours are found by shifting.

use fearless_simd::prelude::*;

use super::halo::Surroundings;
use crate::engine::logic::{Circuit, Sum};

/// Fills `next` with the rows between the first and the last, one step on.
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuit: &impl Circuit<S::u64s>,
    mut rows: Surroundings<'_>,
    next: &mut [u64],
) {
    let (lanes, width) = (S::u64s::LEN, rows.row(0).len());
    let (mut above, mut middle) =
        (Vec::with_capacity(width / lanes), Vec::with_capacity(width / lanes));
    for (row, sums) in [&mut above, &mut middle].into_iter().enumerate() {
        let words = rows.row(row);
        for start in (0..width).step_by(lanes) {
            sums.push(sum(simd, words, start));
        }
    }
    for (row, next) in (2..rows.height).zip(next.chunks_exact_mut(width)) {
        let (words, sums) = (rows.row(row), above.iter_mut().zip(&middle));
        for (index, (next, (above, &middle))) in next.chunks_exact_mut(lanes).zip(sums).enumerate()
        {
            let below = sum(simd, words, index * lanes);
            circuit.next_row([*above, middle, below]).store_slice(next);
            *above = below;
        }
        std::mem::swap(&mut above, &mut middle);
    }
}

#[inline(always)]
fn sum<S: Simd>(simd: S, words: &[u64], start: usize) -> Sum<S::u64s> {
    let end = start + S::u64s::LEN;
    let cells = S::u64s::from_slice(simd, &words[start..end]);
    let before = match start {
        0 => cells.shift_elements_right::<1>(0),
        _ => S::u64s::from_slice(simd, &words[start - 1..end - 1]),
    };
    let after = match words.get(start + 1..end + 1) {
        None => cells.shift_elements_left::<1>(0),
        Some(words) => S::u64s::from_slice(simd, words),
    };
    Sum::of(cells << 1 | before >> 63, cells, cells >> 1 | after << 63)
}
