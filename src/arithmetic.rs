//! Divisors and multiples, for periods and speeds, and the bits of a mask.

/// Returns the largest number that divides both `a` and `b`.
pub fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Returns the smallest multiple of both `a` and `b`, or `u64::MAX` if that multiple is too large
/// for 64 bits.
pub fn least_common_multiple(a: u64, b: u64) -> u64 {
    (a / greatest_common_divisor(a, b)).saturating_mul(b)
}

/// Returns each prime as often as it divides the number, so 12 gives 2, 2 and 3.
pub fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    if number > 1 {
        factors.push(number);
    }
    factors
}

/// Returns the indices of the bits that are set, from the lowest up.
#[inline(always)]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    (0..mask.count_ones()).map(move |_| {
        let index = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        index
    })
}
