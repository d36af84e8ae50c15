//! Steps squares of 32 × 32 cells. A square stays in four vector registers while it is stepped.
//!
//! The vectors are the four arrays of a [`Square`]. The cells outside a square are not known, so
//! its outermost cells become wrong, and the error moves one cell inwards with each step.
//!
//! The tiled engine and HashLife both call [`advance`], and know nothing else of the rule. So this
//! small loop is the only part of those engines that is compiled separately for each kernel.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::instruction_set::InstructionSet;
use super::kernel::{Bits, Circuit, Kernel, Row, with_circuit};
use super::work::Work;
use crate::cells::Square;

pub type Vectors<S> = [u32x8<S>; 4];

/// The work of one step of a square. A square has 16 words, and needs some shifts that the packed
/// engine does not need.
pub const WORK_OF_A_STEP: Work = 20;

/// Takes `steps` steps on each square.
pub fn advance(
    instruction_set: InstructionSet,
    kernel: &Kernel,
    squares: &mut [Square],
    steps: usize,
) {
    #[cfg(target_arch = "x86_64")]
    let squares = advance_pairs(instruction_set, kernel, squares, steps);
    with_circuit!(instruction_set, *kernel, |simd, circuit| {
        for square in squares {
            let mut vectors = load(simd, square);
            for _ in 0..steps {
                vectors = step(circuit, vectors);
            }
            *square = store(vectors);
        }
    })
}

/// Short cut: a vector of AVX-512 has room for two squares, one above the other. They affect each
/// other only in their outermost rows, which are wrong anyway. Returns the squares that are left.
///
/// This is compiled only for Conway's rule, because each further copy of a circuit slows the build.
#[cfg(target_arch = "x86_64")]
fn advance_pairs<'a>(
    instruction_set: InstructionSet,
    kernel: &Kernel,
    squares: &'a mut [Square],
    steps: usize,
) -> &'a mut [Square] {
    let (Some(simd), Kernel::Conway, 2..) = (instruction_set.as_avx512(), kernel, squares.len())
    else {
        return squares;
    };
    let (pairs, rest) = squares.as_chunks_mut();
    simd.vectorize(
        #[inline(always)]
        || {
            for [upper, lower] in pairs {
                let ([a, b, c, d], [e, f, g, h]) = (load(simd, upper), load(simd, lower));
                let mut vectors = [a.combine(e), b.combine(f), c.combine(g), d.combine(h)];
                for _ in 0..steps {
                    vectors = step(&super::kernel::Conway, vectors);
                }
                for (k, vector) in vectors.into_iter().enumerate() {
                    let (first, second) = vector.split();
                    (upper.0[k], lower.0[k]) = (first.into(), second.into());
                }
            }
        },
    );
    rest
}

#[inline(always)]
fn step<S: Simd, V: SimdInt<S, Element = u32> + Bits, C: Circuit<V>>(
    circuit: &C,
    vectors: [V; 4],
) -> [V; 4] {
    let a = row::<S, V, C>(vectors[0]);
    let b = row::<S, V, C>(vectors[1]);
    let c = row::<S, V, C>(vectors[2]);
    let d = row::<S, V, C>(vectors[3]);
    // Row `r` is in lane `r / 4` of vector `r % 4`. So the rows above the first vector are in the
    // last vector, one lane earlier. The rows below the last vector are in the first vector, one
    // lane later. Moving the results of the first stage takes fewer instructions than repeating it.
    let above = d.each(
        #[inline(always)]
        |bits| bits.shift_elements_right::<1>(0),
    );
    let below = a.each(
        #[inline(always)]
        |bits| bits.shift_elements_left::<1>(0),
    );
    circuit.next_four([above, a, b, c, d, below])
}

/// Runs the first stage of the circuit, which combines each cell with its left and right
/// neighbours, on a vector of rows. The leftmost cell is the lowest bit, so `cells << 1` holds the
/// left neighbour of each cell.
#[inline(always)]
fn row<S: Simd, V: SimdInt<S, Element = u32> + Bits, C: Circuit<V>>(cells: V) -> C::Row {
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
