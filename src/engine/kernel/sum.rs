//! The sum of three adjacent cells, which is all that a circuit needs from a row if its rule only
//! counts the live neighbours.

use super::circuit::{Bits, Row};

/// A cell, and the number of live cells among that cell and its left and right neighbours. The
/// number is `low + 2 × high`.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub(super) cell: V,
    pub(super) low: V,
    pub(super) high: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub(super) fn of(left: V, cell: V, right: V) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some((low, high)) = super::ternary::add([left, right, cell]) {
            return Self { cell, low, high };
        }
        let (low, high) = add(left, right, cell);
        Self { cell, low, high }
    }

    #[inline(always)]
    pub(super) fn of_two(cell: V, neighbour: V) -> Self {
        Self { cell, low: cell ^ neighbour, high: cell & neighbour }
    }
}

impl<V: Bits> Row<V> for Sum<V> {
    #[inline(always)]
    fn each(self, function: impl Fn(V) -> V) -> Self {
        Self { cell: function(self.cell), low: function(self.low), high: function(self.high) }
    }
}

/// Returns the low and the high bit of `a + b + c`. This is a full adder, of 5 gates.
#[inline(always)]
fn add<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// Returns the four bits of the total of three rows, the lowest first. If two calls have the same
/// `common` rows, the compiler adds those rows only once.
#[inline(always)]
pub fn total<V: Bits>(common: [Sum<V>; 2], third: Sum<V>) -> [V; 4] {
    let [a, b] = common;
    let (ones, twos_of_lows) = add(a.low, b.low, third.low);
    let (twos_of_highs, fours_of_highs) = add(a.high, b.high, third.high);
    let carry = twos_of_highs & twos_of_lows;
    [ones, twos_of_highs ^ twos_of_lows, fours_of_highs ^ carry, fours_of_highs & carry]
}
