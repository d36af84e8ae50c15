//! Choosing the copy of a loop that was compiled for this processor.
//!
//! The engines use only logic gates and shifts, for which SSE4.2 adds nothing to SSE2. So they have
//! their own [`dispatch`] macro, which compiles no copy for SSE4.2. That shortens the build.

/// Which vector instructions to use: SSE2, AVX2, NEON and so on.
pub type InstructionSet = fearless_simd::Level;

/// Evaluates `$body`, compiled for the given instruction set. In `$body`, `$simd` is the token that
/// is needed to make vectors of that instruction set.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($instruction_set:expr, $simd:pat => $body:expr) => {{
        let set: fearless_simd::Level = $instruction_set;
        match (set.as_avx512(), set.as_avx2(), set.as_sse2()) {
            (Some(avx512), _, _) => dispatch!(@with avx512, $simd => $body),
            (_, Some(avx2), _) => dispatch!(@with avx2, $simd => $body),
            (_, _, Some(sse2)) => dispatch!(@with sse2, $simd => $body),
            // The tests also run the portable code that other processors get.
            #[cfg(test)]
            _ => dispatch!(@with fearless_simd::Fallback::new(), $simd => $body),
            #[cfg(not(test))]
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
    }};
    (@with $token:expr, $simd:pat => $body:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(token, #[inline(always)] || $body)
    }};
}
#[cfg(target_arch = "x86_64")]
pub(super) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(super) use fearless_simd::dispatch;
