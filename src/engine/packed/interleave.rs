//! Interleaved columns: a layout in which a cell's neighbours need no shifting.
//!
//! In a packed row, finding the left and right neighbours of a vector of cells takes six
//! instructions. So a row of `N` vectors is dealt out like cards, column `x` going to vector
//! `x % N`. The neighbours of a cell are then the same bit of the next vector and the one before,
//! and only the first and last vectors have to be shifted to meet each other.
//!
//! Dealing is a transposition of `N × N` blocks of bits, which is its own inverse. It leaves the
//! group of `N` columns that was field `f` of vector `v` in bit `v` of field `f`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::halo::Surroundings;

/// Calls a function with the number of strips as a constant, so that a row stays in registers.
macro_rules! unrolled {
    ($level:expr, $strips:expr, $function:ident($($argument:expr),*)) => {
        match $strips.len() {
            1 => dispatch!($level, simd => $function::<_, 1>(simd, $($argument),*)),
            2 => dispatch!($level, simd => $function::<_, 2>(simd, $($argument),*)),
            4 => dispatch!($level, simd => $function::<_, 4>(simd, $($argument),*)),
            8 => dispatch!($level, simd => $function::<_, 8>(simd, $($argument),*)),
            16 => dispatch!($level, simd => $function::<_, 16>(simd, $($argument),*)),
            _ => dispatch!($level, simd => $function::<_, 32>(simd, $($argument),*)),
        }
    };
}

/// Deals each row out to the strips.
pub fn deal(level: Level, rows: Surroundings<'_>, strips: &mut [&mut [u64]]) {
    unrolled!(level, strips, deal_rows(rows, strips));
}

/// Gathers these rows from the strips into `words`, in their natural order.
pub fn gather(level: Level, strips: &[&mut [u64]], rows: Range<usize>, words: &mut [u64]) {
    unrolled!(level, strips, gather_rows(strips, rows, words));
}

#[inline(always)]
fn deal_rows<S: Simd, const N: usize>(
    simd: S,
    mut rows: Surroundings<'_>,
    strips: &mut [&mut [u64]],
) {
    let (lanes, strips) = (S::u64s::LEN, &mut strips[..N]);
    for row in 0..rows.height {
        let (words, mut vectors) = (&rows.row(row)[..N * lanes], [S::u64s::splat(simd, 0); N]);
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
fn gather_rows<S: Simd, const N: usize>(
    simd: S,
    strips: &[&mut [u64]],
    rows: Range<usize>,
    words: &mut [u64],
) {
    let (lanes, strips) = (S::u64s::LEN, &strips[..N]);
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

#[inline(always)]
fn transpose<S: Simd, const N: usize>(row: &mut [S::u64s; N]) {
    swap_blocks::<S, N, 16>(row, 0x0000_ffff_0000_ffff);
    swap_blocks::<S, N, 8>(row, 0x00ff_00ff_00ff_00ff);
    swap_blocks::<S, N, 4>(row, 0x0f0f_0f0f_0f0f_0f0f);
    swap_blocks::<S, N, 2>(row, 0x3333_3333_3333_3333);
    swap_blocks::<S, N, 1>(row, 0x5555_5555_5555_5555);
}

#[inline(always)]
fn swap_blocks<S: Simd, const N: usize, const SIDE: usize>(row: &mut [S::u64s; N], low: u64) {
    for pair in 0..if SIDE < N { N / 2 } else { 0 } {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let differing = ((row[upper] >> SIDE as u32) ^ row[upper + SIDE]) & low;
        row[upper + SIDE] ^= differing;
        row[upper] ^= differing << SIDE as u32;
    }
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub vector: usize,
    pub lane: usize,
    pub bit: usize,
}

/// Where a column ends up in a row of so many vectors.
pub fn locate(column: usize, vectors: usize, lanes: usize) -> Spot {
    let (natural, within) = (column / (64 * lanes), column % (64 * lanes));
    let bit = within - within % vectors + natural;
    Spot { vector: column % vectors, lane: bit / 64, bit: bit % 64 }
}

/// Makes the vector before the first out of the last, and the one after the last out of the first.
/// Each field moves to the next; the one that falls off comes back at the other end, one bit on.
/// Dead cells come in at the two ends of the row.
#[derive(Clone, Copy)]
pub struct Seam<S: Simd> {
    field: S::u64s,
    west_shift: S::u64s,
    west_mask: S::u64s,
    east_shift: S::u64s,
    east_mask: S::u64s,
}

impl<S: Simd> Seam<S> {
    #[inline(always)]
    pub fn new(simd: S, vectors: usize) -> Self {
        let (field, last) = (vectors as u64, S::u64s::LEN - 1);
        let (lowest, highest) = ((1 << field) - 1, !0 << (64 - field));
        let all = |value| S::u64s::splat(simd, value);
        let mut seam = Self {
            field: all(field),
            west_shift: all(64 - field),
            west_mask: all(lowest),
            east_shift: all(64 - field),
            east_mask: all(highest),
        };
        (seam.west_shift[0], seam.west_mask[0]) = (63 - field, lowest & !1);
        (seam.east_shift[last], seam.east_mask[last]) = (63 - field, highest & (!0 >> 1));
        seam
    }

    #[inline(always)]
    pub fn before_first(&self, last: S::u64s) -> S::u64s {
        (last << self.field)
            | ((last.rotate_elements_right::<1>() >> self.west_shift) & self.west_mask)
    }

    #[inline(always)]
    pub fn after_last(&self, first: S::u64s) -> S::u64s {
        (first >> self.field)
            | ((first.rotate_elements_left::<1>() << self.east_shift) & self.east_mask)
    }
}
