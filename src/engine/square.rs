//! One step of 32 × 32 cells, which four vectors hold, without touching memory.
//!
//! The vectors are the four arrays of a [`Square`]. What comes in at the sides is wrong, and gets
//! one cell further with each step.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::kernel::Circuit;
use super::work::Work;
use crate::cells::Square;

pub type Vectors<S> = [u32x8<S>; 4];

/// Its 16 words, and the shifts that a window does without.
pub const WORK_OF_A_STEP: Work = 20;

#[inline(always)]
pub fn step<S: Simd, C: Circuit<u32x8<S>>>(circuit: &C, vectors: Vectors<S>) -> Vectors<S> {
    let a = row::<S, C>(vectors[0]);
    let b = row::<S, C>(vectors[1]);
    let c = row::<S, C>(vectors[2]);
    let d = row::<S, C>(vectors[3]);
    // Above row 4 is row 3, which is one lane earlier in the last vector. Below is the converse.
    let above = row::<S, C>(vectors[3].shift_elements_right::<1>(0));
    let below = row::<S, C>(vectors[0].shift_elements_left::<1>(0));
    let [next_a, next_b] = circuit.next_pair([above, a, b, c]);
    let [next_c, next_d] = circuit.next_pair([b, c, d, below]);
    [next_a, next_b, next_c, next_d]
}

/// The leftmost cell is the lowest bit, so shifting up brings each cell its left neighbour.
#[inline(always)]
fn row<S: Simd, C: Circuit<u32x8<S>>>(cells: u32x8<S>) -> C::Row {
    C::row(cells << 1, cells, cells >> 1)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, Square([a, b, c, d]): &Square) -> Vectors<S> {
    [(*a).simd_into(simd), (*b).simd_into(simd), (*c).simd_into(simd), (*d).simd_into(simd)]
}

#[inline(always)]
pub fn store<S: Simd>([a, b, c, d]: Vectors<S>) -> Square {
    Square([a.into(), b.into(), c.into(), d.into()])
}

/// The cells that are live in both.
#[inline(always)]
pub fn both<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}
