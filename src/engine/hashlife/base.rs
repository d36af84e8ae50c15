//! Where the recursion ends: four leaves are 32 rows of 32 cells, which four vectors hold and the
//! ordinary circuit steps, without touching memory.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u16x16, u32x8};

use crate::cells::Leaf;
use crate::engine::kernel::{Circuit, Kernel, with_circuit};

/// The middle 16 × 16 cells after at most 8 steps.
pub fn future(level: Level, kernel: &Kernel, leaves: [&Leaf; 4], steps: u32) -> Leaf {
    with_circuit!(level, kernel, |simd, circuit| run(simd, circuit, leaves, steps))
}

/// Vector `k` holds rows `k`, `k + 4`, `k + 8` and so on.
#[inline(always)]
fn run<S: Simd, C: Circuit<u32x8<S>>>(
    simd: S,
    circuit: &C,
    [nw, ne, sw, se]: [&Leaf; 4],
    steps: u32,
) -> Leaf {
    let (north, south) = (side_by_side(simd, nw, ne), side_by_side(simd, sw, se));
    let ((a, b), (c, d)) = (halves(simd, north.0, south.0), halves(simd, north.1, south.1));
    let mut rows = [a, b, c, d];
    for _ in 0..steps {
        let [a, b, c, d] = [
            row::<S, C>(rows[0]),
            row::<S, C>(rows[1]),
            row::<S, C>(rows[2]),
            row::<S, C>(rows[3]),
        ];
        let above = row::<S, C>(rows[3].rotate_elements_right::<1>());
        let below = row::<S, C>(rows[0].rotate_elements_left::<1>());
        let ([a, b], [c, d]) =
            (circuit.next_pair([above, a, b, c]), circuit.next_pair([b, c, d, below]));
        rows = [a, b, c, d];
    }
    let mut middle = Leaf::default();
    for (hand, rows) in middle.0.chunks_exact_mut(4).zip(rows) {
        for (slot, row) in hand.iter_mut().zip(&rows.as_slice()[2..6]) {
            *slot = (row >> 8) as u16;
        }
    }
    middle
}

#[inline(always)]
fn side_by_side<S: Simd>(simd: S, west: &Leaf, east: &Leaf) -> (u32x8<S>, u32x8<S>) {
    let (first, second) =
        u16x16::from_slice(simd, &west.0).interleave(u16x16::from_slice(simd, &east.0));
    (first.bitcast(), second.bitcast())
}

/// The first halves of both, and then the second halves.
#[inline(always)]
fn halves<S: Simd>(simd: S, north: u32x8<S>, south: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let (north, south) = (simd.split_u32x8(north), simd.split_u32x8(south));
    (simd.combine_u32x4(north.0, south.0), simd.combine_u32x4(north.1, south.1))
}

#[inline(always)]
fn row<S: Simd, C: Circuit<u32x8<S>>>(rows: u32x8<S>) -> C::Row {
    C::row(rows << 1, rows, rows >> 1)
}
