//! The base case of the recursion: four leaves form a square of 32 × 32 cells, which is [stepped in
//! registers](square).

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};

use crate::cells::{Leaf, Square};
use crate::engine::instruction_set::{InstructionSet, dispatch};
use crate::engine::kernel::Kernel;
use crate::engine::square::{self, Vectors};

/// The distance from each side of the square to its middle 16 × 16 cells. This is also the maximum
/// number of steps after which the middle is still correct.
const BORDER: usize = Leaf::SIDE / 2;

/// Returns the middle 16 × 16 cells of four leaves after `steps` steps. `steps` is at most 8.
pub fn future(
    instruction_set: InstructionSet,
    kernel: &Kernel,
    leaves: [&Leaf; 4],
    steps: u32,
) -> Leaf {
    debug_assert!(steps as usize <= BORDER);
    let square = dispatch!(instruction_set, simd => square::store(load(simd, leaves)));
    let mut squares = [square];
    square::advance(instruction_set, kernel, &mut squares, steps as usize);
    middle(&squares[0])
}

#[inline(always)]
fn load<S: Simd>(simd: S, [nw, ne, sw, se]: [&Leaf; 4]) -> Vectors<S> {
    let north = side_by_side(simd, nw, ne);
    let south = side_by_side(simd, sw, se);
    let (a, b) = halves(simd, north.0, south.0);
    let (c, d) = halves(simd, north.1, south.1);
    [a, b, c, d]
}

/// Joins two leaves into 16 rows of 32 cells. The rows stay in the order in which a leaf stores
/// them.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, west: &Leaf, east: &Leaf) -> (u32x8<S>, u32x8<S>) {
    let west = u16x16::from_slice(simd, &west.0);
    let east = u16x16::from_slice(simd, &east.0);
    let (first, second) = west.interleave(east);
    (first.bitcast(), second.bitcast())
}

/// Returns a vector of the first halves of `north` and `south`, and a vector of their second
/// halves.
#[inline(always)]
fn halves<S: Simd>(simd: S, north: u32x8<S>, south: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let north = simd.split_u32x8(north);
    let south = simd.split_u32x8(south);
    (simd.combine_u32x4(north.0, south.0), simd.combine_u32x4(north.1, south.1))
}

fn middle(square: &Square) -> Leaf {
    let mut leaf = Leaf::default();
    for (slots, rows) in leaf.0.chunks_exact_mut(4).zip(&square.0) {
        let middle_rows = &rows[BORDER / 4..][..4];
        for (slot, row) in slots.iter_mut().zip(middle_rows) {
            *slot = (row >> BORDER) as u16;
        }
    }
    leaf
}
