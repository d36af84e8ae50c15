//! Any Life-like rule, in about 30 gates a cell in addition to the [`Sum`] of a row.
//!
//! The next state depends on five bits: the cell, and the `ones`, `twos`, `fours` and `eights` of
//! the total of all nine cells. Every function of bits is a polynomial in which XOR adds and AND
//! multiplies. Since the total is at most 9, this polynomial has a term for each even total, 0 to
//! 8:
//!
//! ```text
//! f0 ^ (twos & f2) ^ (fours & f4) ^ (fours & twos & f6) ^ (eights & f8)
//! ```
//!
//! Each factor `f` is some function of `ones` and the cell. There are only 16 such functions:
//! eight, and their opposites. So those eight are computed, and each term selects one by its index,
//! and inverts it if necessary. No gate depends on the rule.

use super::circuit::{Bits, Circuit};
use super::sum::{Sum, total};
use crate::Rule;

const EVEN_TOTALS: [u8; 5] = [0, 2, 4, 6, 8];

/// The factor of each of the [`EVEN_TOTALS`].
#[derive(Clone, Copy)]
pub struct Polynomial<V> {
    /// An index into [`functions_of`].
    functions: [u8; 5],
    /// For each factor, this is all ones if the function that `functions` selects must be inverted,
    /// and otherwise all zeros.
    inverted: [V; 5],
}

impl Polynomial<bool> {
    pub(super) fn of(rule: Rule) -> Self {
        let function = |even: u8| {
            let has_ones = coefficient(rule, even + 1, false);
            let has_cell = coefficient(rule, even, true);
            let has_both = coefficient(rule, even + 1, true);
            u8::from(has_ones) | u8::from(has_cell) << 1 | u8::from(has_both) << 2
        };
        Self {
            functions: EVEN_TOTALS.map(function),
            inverted: EVEN_TOTALS.map(|even| coefficient(rule, even, false)),
        }
    }

    /// Returns a copy of this polynomial that works on a vector of cells.
    #[inline(always)]
    pub fn splat<V: Bits>(&self, zeros: V) -> Polynomial<V> {
        let mut inverted = [zeros; 5];
        for (vector, &bit) in inverted.iter_mut().zip(&self.inverted) {
            *vector = if bit { !zeros } else { zeros };
        }
        Polynomial { functions: self.functions, inverted }
    }
}

/// Returns whether the polynomial contains the product of the set bits of `total`, times the cell
/// if `with_cell`. For a total of 6, that product is `fours & twos`. The answer is the XOR of the
/// rule's results over every subset of those bits.
fn coefficient(rule: Rule, total: u8, with_cell: bool) -> bool {
    let mut coefficient = false;
    for subset in (0..=total).filter(|subset| subset & !total == 0) {
        coefficient ^= rule.next(false, subset);
        if with_cell {
            // A live cell with a total of 0 cannot happen, so any result will do for it.
            coefficient ^= rule.next(true, subset.saturating_sub(1));
        }
    }
    coefficient
}

/// Returns every XOR of `ones`, `cell` and their product. Bits 0, 1 and 2 of the index say which of
/// these terms are included.
#[inline(always)]
fn functions_of<V: Bits>(ones: V, cell: V) -> [V; 8] {
    let both = ones & cell;
    let just_one = ones ^ cell;
    let never = both & just_one;
    [never, ones, cell, just_one, both, both ^ ones, both ^ cell, both ^ just_one]
}

impl<V: Bits> Polynomial<V> {
    #[inline(always)]
    fn next_state(&self, cell: V, common: [Sum<V>; 2], third: Sum<V>) -> V {
        let [ones, twos, fours, eights] = total(common, third);
        let functions = &functions_of(ones, cell);
        let below_four = self.factor(0, functions) ^ (twos & self.factor(2, functions));
        let from_four = self.factor(4, functions) ^ (twos & self.factor(6, functions));
        below_four ^ (fours & from_four) ^ (eights & self.factor(8, functions))
    }

    #[inline(always)]
    fn factor(&self, even_total: usize, functions: &[V; 8]) -> V {
        let term = even_total / 2;
        // The remainder changes nothing, but removes a bounds check from the inner loop.
        functions[usize::from(self.functions[term] % 8)] ^ self.inverted[term]
    }
}

impl<V: Bits> Circuit<V> for Polynomial<V> {
    type Row = Sum<V>;

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> Sum<V> {
        Sum::of(left, cell, right)
    }

    #[inline(always)]
    fn next(&self, [above, middle, below]: [Sum<V>; 3]) -> V {
        self.next_state(middle.cell, [middle, below], above)
    }

    /// The two shared rows come first in both calls, so the compiler adds them only once.
    #[inline(always)]
    fn next_pair(&self, [above, upper, lower, below]: [Sum<V>; 4]) -> [V; 2] {
        let common = [upper, lower];
        [self.next_state(upper.cell, common, above), self.next_state(lower.cell, common, below)]
    }
}
