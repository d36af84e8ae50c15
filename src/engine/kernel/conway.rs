//! B3/S23 in 17 gates a cell: 5 for the [`Sum`] of a row, and 12 here.
//!
//! Take the total of all nine cells, the middle one included. The middle cell is live in the next
//! step if the total is 3, or if it is 4 and the cell is live now. So the total must be 3 or 4, and
//! then either it is odd or the cell is live.
//!
//! The total is never computed. Each row's sum has two bits. Let `L` be the number of rows whose
//! low bit is set, and `H` the number whose high bit is set. The total is then `L + 2H`, which is
//! odd when `L` is odd. The total is 3 or 4 in just these cases:
//!
//! | The low bits | `L`    | `H` must be |
//! |--------------|--------|-------------|
//! | are mixed    | 1 or 2 | 1           |
//! | are all set  | 3      | 0           |
//! | are all zero | 0      | 2           |
//!
//! That is tested in two halves. First, `H` must be odd exactly when the low bits are mixed. That
//! leaves two possible values of `H`. Second, the twos bit of `H` must be right. The high bits of
//! two rows, `a` and `b`, are then enough to tell:
//!
//! - If the low bits are mixed, `H` is 1 or 3. It is 1 unless both high bits are set.
//! - If not, `H` is 0 or 2. It is 2 when one high bit is set or both are, which is `one ^ both`.
//!   `H` must be 2 exactly when the low bits are zero. The low bits are all equal to `b.low`, so
//!   the test is `b.low ^ one ^ both`.
//!
//! Both cases end in `^ both`, so together they are `(mixed | (b.low ^ one)) ^ both`.

use super::circuit::{Bits, Circuit};
use super::sum::Sum;

pub struct Conway;

impl<V: Bits> Circuit<V> for Conway {
    type Row = Sum<V>;

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> Sum<V> {
        Sum::of(left, cell, right)
    }

    #[inline(always)]
    fn next(&self, [above, middle, below]: [Sum<V>; 3]) -> V {
        next_state(middle.cell, [middle, below], above)
    }

    /// The order of a sum does not matter, so the two shared rows can come first in both calls.
    #[inline(always)]
    fn next_pair(&self, [above, upper, lower, below]: [Sum<V>; 4]) -> [V; 2] {
        let common = [upper, lower];
        [next_state(upper.cell, common, above), next_state(lower.cell, common, below)]
    }
}

#[inline(always)]
fn next_state<V: Bits>(cell: V, [a, b]: [Sum<V>; 2], third: Sum<V>) -> V {
    // These 4 gates do not read the third row, so they are computed only once for a pair of rows.
    let one_low = a.low ^ b.low;
    let one_high = a.high ^ b.high;
    let both_high = a.high & b.high;
    let low_unlike_one_high = b.low ^ one_high;

    // These 10 gates are computed for each row. A NOT is free, as part of an AND-NOT.
    let lows_are_mixed = one_low | (b.low ^ third.low);
    let twos_bit_is_right = (lows_are_mixed | low_unlike_one_high) ^ both_high;
    let highs_are_odd = one_high ^ third.high;
    let parity_is_right = !(highs_are_odd ^ lows_are_mixed);
    let total_is_3_or_4 = twos_bit_is_right & parity_is_right;
    let total_is_odd = one_low ^ third.low;
    total_is_3_or_4 & (cell | total_is_odd)
}
