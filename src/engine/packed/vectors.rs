//! The widths of vector that windows are stepped in. A window is at least a vector wide, so a
//! narrow window would leave most of a wide vector empty.

use fearless_simd::prelude::*;

use crate::engine::instruction_set::{InstructionSet, dispatch};

/// The maximum number of vectors in a row of a window. [Interleaving](super::interleave) a row of
/// `N` vectors uses fields of `N` bits, and needs at least two fields in a 64-bit word.
pub const MAX_VECTORS: usize = 32;

#[derive(Clone, Copy)]
pub struct VectorWidth {
    pub instruction_set: InstructionSet,
    /// The number of words in a vector.
    pub lanes: usize,
}

impl VectorWidth {
    pub fn of(instruction_set: InstructionSet) -> Self {
        Self { instruction_set, lanes: dispatch!(instruction_set, simd => lanes(simd)) }
    }

    /// Returns the vectors for a narrow window. AVX2 replaces AVX-512, whose instructions take
    /// longer. Other instruction sets are unchanged, because vectors narrower than AVX2 would gain
    /// nothing.
    pub fn narrowed(self) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.instruction_set.as_avx2() {
            return Self::of(avx2.level());
        }
        self
    }
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}
