//! Interleaved columns: a layout in which a cell's neighbours need no shifting.
//!
//! In a packed row, finding the left and right neighbours of a vector of cells takes six
//! instructions. So a row of `N` vectors is dealt out like cards, column `x` going to vector
//! `x % N`. The neighbours of a cell are then the same bit of the next vector and the one before,
//! and only the first and last vectors have to be shifted to meet each other.
//!
//! Dealing is a transposition of `N × N` blocks of bits, which is its own inverse. It leaves the
//! group of `N` columns that was field `f` of vector `v` in bit `v` of field `f`.

use fearless_simd::prelude::*;

#[inline(always)]
pub fn transpose<S: Simd, const N: usize>(row: &mut [S::u64s; N]) {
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

/// Where a column of a row of `vectors` vectors ends up: the vector, the lane and the bit.
pub fn locate(column: usize, vectors: usize, lanes: usize) -> (usize, usize, usize) {
    let (natural, within) = (column / (64 * lanes), column % (64 * lanes));
    let bit = within - within % vectors + natural;
    (column % vectors, bit / 64, bit % 64)
}

/// Makes the vector before the first out of the last, and the one after the last out of the first.
/// Each field moves to the next; the one that falls off comes back at the other end, one bit on.
/// Dead cells come in at the two ends of the row.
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
