//! Short cut: a rule that counts only six or four neighbours. It runs as a Life-like rule in which
//! the other neighbours are treated as dead.

use super::circuit::{Bits, Circuit};
use super::polynomial::Polynomial;
use super::sum::Sum;
use crate::Rule;
use crate::rule::Neighbours;

#[derive(Clone, Copy)]
pub struct Fewer<V> {
    polynomial: Polynomial<V>,
    /// All ones if the north-west and south-east neighbours are counted, and otherwise all zeros.
    /// The other two corners are never counted.
    is_hexagonal: V,
}

impl Fewer<bool> {
    pub(super) fn of(rule: Rule) -> Self {
        let is_hexagonal = rule.neighbours() == Neighbours::Hexagonal;
        Self { polynomial: Polynomial::of(rule), is_hexagonal }
    }

    /// Returns a copy of this circuit that works on a vector of cells.
    #[inline(always)]
    pub fn splat<V: Bits>(&self, zeros: V) -> Fewer<V> {
        let is_hexagonal = if self.is_hexagonal { !zeros } else { zeros };
        Fewer { polynomial: self.polynomial.splat(zeros), is_hexagonal }
    }
}

impl<V: Bits> Circuit<V> for Fewer<V> {
    type Row = [V; 3];

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, [[nw, north, _], [west, cell, east], [_, south, se]]: [[V; 3]; 3]) -> V {
        let above = Sum::of_two(north, nw & self.is_hexagonal);
        let below = Sum::of_two(south, se & self.is_hexagonal);
        self.polynomial.next([above, Sum::of(west, cell, east), below])
    }
}
