//! Interleaved columns: a layout in which a cell's neighbours need no shifting.
//!
//! In a packed row, finding the left and right neighbours of a vector of cells takes six
//! instructions. So in a row of `N` vectors, column `x` is moved to vector `x % N`. The neighbours
//! of a cell are then the same bit of the next vector and the one before, and only the first and
//! last vectors have to be shifted to meet each other.
//!
//! Think of a vector as fields of `N` bits. The same field of all `N` vectors forms a square of
//! `N × N` bits. Interleaving transposes each such square, so interleaving twice restores the row.
//! The `N` columns that were field `f` of vector `v` end up one in each vector, at bit `v` of field
//! `f`.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::halo::WindowRows;
use super::vectors::MAX_VECTORS;
use crate::engine::instruction_set::{InstructionSet, dispatch};

/// Calls a function with the number of strips as a constant, so that a row stays in registers.
macro_rules! unrolled {
    ($instruction_set:expr, $strips:expr, $function:ident($($argument:expr),*)) => {
        match $strips.len() {
            1 => dispatch!($instruction_set, simd => $function::<_, 1>(simd, $($argument),*)),
            2 => dispatch!($instruction_set, simd => $function::<_, 2>(simd, $($argument),*)),
            4 => dispatch!($instruction_set, simd => $function::<_, 4>(simd, $($argument),*)),
            8 => dispatch!($instruction_set, simd => $function::<_, 8>(simd, $($argument),*)),
            16 => dispatch!($instruction_set, simd => $function::<_, 16>(simd, $($argument),*)),
            count => {
                debug_assert_eq!(count, MAX_VECTORS);
                dispatch!($instruction_set, simd => $function::<_, 32>(simd, $($argument),*))
            }
        }
    };
}

/// Interleaves each row, and puts one of its vectors in each strip.
pub fn interleave(
    instruction_set: InstructionSet,
    rows: WindowRows<'_>,
    strips: &mut [&mut [u64]],
) {
    unrolled!(instruction_set, strips, interleave_rows(rows, strips));
}

/// Copies these rows from the strips into `words`, with their columns in the natural order.
pub fn deinterleave(
    instruction_set: InstructionSet,
    strips: &[&mut [u64]],
    rows: Range<usize>,
    words: &mut [u64],
) {
    unrolled!(instruction_set, strips, deinterleave_rows(strips, rows, words));
}

#[inline(always)]
fn interleave_rows<S: Simd, const N: usize>(
    simd: S,
    mut rows: WindowRows<'_>,
    strips: &mut [&mut [u64]],
) {
    let lanes = S::u64s::LEN;
    let strips = &mut strips[..N];
    for row in 0..rows.height {
        let words = &rows.row(row)[..N * lanes];
        let mut vectors = [S::u64s::splat(simd, 0); N];
        for index in 0..N {
            vectors[index] = S::u64s::from_slice(simd, &words[index * lanes..][..lanes]);
        }
        transpose::<S, N>(&mut vectors);
        for index in 0..N {
            vectors[index].store_slice(&mut strips[index][row * lanes..(row + 1) * lanes]);
        }
    }
}

#[inline(always)]
fn deinterleave_rows<S: Simd, const N: usize>(
    simd: S,
    strips: &[&mut [u64]],
    rows: Range<usize>,
    words: &mut [u64],
) {
    let lanes = S::u64s::LEN;
    let strips = &strips[..N];
    for (row, words) in rows.zip(words.chunks_exact_mut(N * lanes)) {
        let mut vectors = [S::u64s::splat(simd, 0); N];
        for index in 0..N {
            vectors[index] =
                S::u64s::from_slice(simd, &strips[index][row * lanes..(row + 1) * lanes]);
        }
        transpose::<S, N>(&mut vectors);
        for index in 0..N {
            vectors[index].store_slice(&mut words[index * lanes..][..lanes]);
        }
    }
}

/// A square is transposed by swapping two opposite quarters, and then transposing each quarter.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(vectors: &mut [S::u64s; N]) {
    swap_blocks::<S, N, 16>(vectors, 0x0000_ffff_0000_ffff);
    swap_blocks::<S, N, 8>(vectors, 0x00ff_00ff_00ff_00ff);
    swap_blocks::<S, N, 4>(vectors, 0x0f0f_0f0f_0f0f_0f0f);
    swap_blocks::<S, N, 2>(vectors, 0x3333_3333_3333_3333);
    swap_blocks::<S, N, 1>(vectors, 0x5555_5555_5555_5555);
}

/// Swaps two opposite quarters in each square of side `2 × SIDE`. `low` is a mask of the lower
/// `SIDE` columns of each square.
#[inline(always)]
fn swap_blocks<S: Simd, const N: usize, const SIDE: usize>(vectors: &mut [S::u64s; N], low: u64) {
    if SIDE >= N {
        return;
    }
    for pair in 0..N / 2 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let lower = upper + SIDE;
        let differing = ((vectors[upper] >> SIDE as u32) ^ vectors[lower]) & low;
        vectors[lower] ^= differing;
        vectors[upper] ^= differing << SIDE as u32;
    }
}

/// A place in an interleaved row.
#[derive(Clone, Copy)]
pub struct BitPosition {
    pub vector: usize,
    pub lane: usize,
    pub bit: usize,
}

impl BitPosition {
    /// Returns the position of a column in an interleaved row of `vectors` vectors.
    pub fn of(column: usize, vectors: usize, lanes: usize) -> Self {
        let old_vector = column / (64 * lanes);
        let old_bit = column % (64 * lanes);
        let start_of_field = old_bit - old_bit % vectors;
        let bit = start_of_field + old_vector;
        Self { vector: column % vectors, lane: bit / 64, bit: bit % 64 }
    }
}

/// Computes the neighbours at the ends of an interleaved row. The left neighbours of the first
/// vector come from the last vector, and the right neighbours of the last vector come from the
/// first.
///
/// Each field moves by one position: up for the left neighbours, and down for the right neighbours.
/// The field that leaves the vector comes back at the other end, shifted by one bit. Dead cells
/// enter at the two ends of the row.
#[derive(Clone, Copy)]
pub struct RowEnds<S: Simd> {
    field_bits: S::u64s,
    /// The shift and the mask for the field that each lane receives from the lane before it.
    before_shift: S::u64s,
    before_mask: S::u64s,
    /// The shift and the mask for the field that each lane receives from the lane after it.
    after_shift: S::u64s,
    after_mask: S::u64s,
}

impl<S: Simd> RowEnds<S> {
    #[inline(always)]
    pub fn new(simd: S, vectors: usize) -> Self {
        let field_bits = vectors as u64;
        let lowest_field = (1 << field_bits) - 1;
        let highest_field = !0 << (64 - field_bits);
        let splat = |value| S::u64s::splat(simd, value);
        let mut ends = Self {
            field_bits: splat(field_bits),
            before_shift: splat(64 - field_bits),
            before_mask: splat(lowest_field),
            after_shift: splat(64 - field_bits),
            after_mask: splat(highest_field),
        };
        // The lanes at the two ends get the field that left the vector, and a dead cell.
        let last = S::u64s::LEN - 1;
        ends.before_shift[0] = 63 - field_bits;
        ends.before_mask[0] = lowest_field & !1;
        ends.after_shift[last] = 63 - field_bits;
        ends.after_mask[last] = highest_field & (!0 >> 1);
        // Hide the values from the compiler. If it knew that all lanes but one are equal, it would
        // handle that one lane separately, which is slower.
        std::hint::black_box(ends)
    }

    #[inline(always)]
    pub fn before_first(&self, last: S::u64s) -> S::u64s {
        let carried = (last.rotate_elements_right::<1>() >> self.before_shift) & self.before_mask;
        (last << self.field_bits) | carried
    }

    #[inline(always)]
    pub fn after_last(&self, first: S::u64s) -> S::u64s {
        let carried = (first.rotate_elements_left::<1>() << self.after_shift) & self.after_mask;
        (first >> self.field_bits) | carried
    }
}
