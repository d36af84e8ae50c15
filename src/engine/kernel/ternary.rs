//! Short cut: AVX-512 has an instruction for any function of three bits, so a full adder needs only
//! two instructions. The compiler would use four, because it merges at most two gates into one.

use std::any::Any;
use std::arch::x86_64::{_mm256_ternarylogic_epi32, _mm512_ternarylogic_epi64};

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, kernel, u32x8, u32x16, u64x8};

/// These are truth tables. Bit `4a + 2b + c` of a table is the result for the inputs `a`, `b`, `c`.
const IS_ODD: i32 = 0b1001_0110;
const IS_MAJORITY: i32 = 0b1110_1000;

/// Returns the low and the high bit of the sum, or `None` if `V` is not an AVX-512 vector. The type
/// is checked at compile time.
#[inline(always)]
pub fn add<V: Any + Copy>(bits: [V; 3]) -> Option<(V, V)> {
    if let Some(bits) = cast::<[u64x8<Avx512>; 3]>(bits) {
        return cast(add_512_bits(bits[0].simd, bits));
    }
    if let Some([a, b, c]) = cast::<[u32x16<Avx512>; 3]>(bits) {
        let (low, high) = add_512_bits(a.simd, [a.bitcast(), b.bitcast(), c.bitcast()]);
        return cast::<(V, V)>((low.bitcast::<u32x16<_>>(), high.bitcast::<u32x16<_>>()));
    }
    let bits = cast::<[u32x8<Avx512>; 3]>(bits)?;
    cast(add_256_bits(bits[0].simd, bits))
}

/// Returns `value` if its type is `T`, and otherwise `None`.
#[inline(always)]
fn cast<T: Any + Copy>(value: impl Any) -> Option<T> {
    (&value as &dyn Any).downcast_ref().copied()
}

kernel!(
    #[inline(always)]
    fn add_512_bits(simd: Avx512, bits: [u64x8<Avx512>; 3]) -> (u64x8<Avx512>, u64x8<Avx512>) {
        let [a, b, c] = bits;
        let low = _mm512_ternarylogic_epi64::<IS_ODD>(a.into(), b.into(), c.into());
        let high = _mm512_ternarylogic_epi64::<IS_MAJORITY>(a.into(), b.into(), c.into());
        (low.simd_into(simd), high.simd_into(simd))
    }
);

kernel!(
    #[inline(always)]
    fn add_256_bits(simd: Avx512, bits: [u32x8<Avx512>; 3]) -> (u32x8<Avx512>, u32x8<Avx512>) {
        let [a, b, c] = bits;
        let low = _mm256_ternarylogic_epi32::<IS_ODD>(a.into(), b.into(), c.into());
        let high = _mm256_ternarylogic_epi32::<IS_MAJORITY>(a.into(), b.into(), c.into());
        (low.simd_into(simd), high.simd_into(simd))
    }
);
