//! The part of a rule that remains once the four neighbours at a cell's sides are known. It can be
//! any function of the cell and its four corner neighbours.
//!
//! That function is a polynomial in five cells, in which XOR adds and AND multiplies. Horner's rule
//! factors out three of the cells. That leaves eight expressions, called *brackets*, each of which
//! is a function of the other two cells. There are only 16 such functions, so all 16 are computed,
//! and each bracket selects one by its index.

use std::array::from_fn;

use super::circuit::Bits;
use crate::Rule;

/// For each bracket, an index into [`Corners::functions`].
#[derive(Clone, Copy)]
pub struct CornerRule([u8; 8]);

/// A cell and the neighbours at its corners, ready for any number of [`CornerRule`]s.
pub struct Corners<V> {
    /// Every XOR of these four terms: 1, `nw`, `se` and `nw & se`. Bits 0 to 3 of the index say
    /// which of these terms are included.
    functions: [V; 16],
    cell: V,
    ne: V,
    sw: V,
}

impl CornerRule {
    pub fn of(rule: Rule, [north, south, west, east]: [bool; 4]) -> Self {
        let result = |cells: usize| {
            let [nw, se, cell, ne, sw] = from_fn(|bit| cells >> bit & 1 == 1);
            rule.next_for([[nw, north, ne], [west, cell, east], [sw, south, se]])
        };
        // To find whether a product of cells is in the polynomial, make each subset of those cells
        // live in turn, and XOR the rule's results. The product is included if that gives 1.
        let mut products: [bool; 32] = from_fn(result);
        for cell in (0..5).map(|bit| 1 << bit) {
            for cells in (0..32).filter(|cells| cells & cell != 0) {
                products[cells] ^= products[cells ^ cell];
            }
        }
        Self(from_fn(|bracket| (0..4).map(|i| u8::from(products[4 * bracket + i]) << i).sum()))
    }

    #[inline(always)]
    pub fn apply<V: Bits>(&self, corners: &Corners<V>) -> V {
        let Corners { cell, ne, sw, .. } = *corners;
        let mut brackets = [cell; 8];
        for (bracket, function) in brackets.iter_mut().zip(&self.0) {
            // The remainder changes nothing, but removes a bounds check from the inner loop.
            *bracket = corners.functions[usize::from(function % 16)];
        }
        let [a, b, c, d, e, f, g, h] = brackets;
        let without_sw = (a ^ (cell & b)) ^ (ne & (c ^ (cell & d)));
        let with_sw = (e ^ (cell & f)) ^ (ne & (g ^ (cell & h)));
        without_sw ^ (sw & with_sw)
    }
}

impl<V: Bits> Corners<V> {
    #[inline(always)]
    pub fn of(cell: V, [nw, ne, sw, se]: [V; 4]) -> Self {
        let never = cell & !cell;
        let terms = [!never, nw, se, nw & se];
        let mut functions = [never; 16];
        for index in 1..16_usize {
            let lowest_term = terms[index.trailing_zeros() as usize];
            functions[index] = functions[index & (index - 1)] ^ lowest_term;
        }
        Self { functions, cell, ne, sw }
    }
}

/// Returns the bits of `then` where `condition` is set, and the bits of `otherwise` elsewhere.
#[inline(always)]
pub fn choose<V: Bits>(condition: V, then: V, otherwise: V) -> V {
    (condition & then) | (!condition & otherwise)
}
