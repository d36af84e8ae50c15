//! Any rule at all, as a polynomial in its nine cells, in which XOR adds and AND multiplies.
//!
//! There are 512 products of cells, and a rule is the sum of some of them. Horner's rule takes seven
//! of the cells out of brackets, which leaves 128 functions of the left and the right neighbour.
//! There are only 16 such functions, so all those are made and each bracket picks its own.
//!
//! The brackets come in four quarters, by which of the north-east and the south-west they are
//! multiplied with. A hexagonal or von Neumann rule looks at neither, so it has only the first.

use std::array::from_fn;

use super::{Bits, Circuit};
use crate::Rule;
use crate::rule::Neighbourhood;

#[derive(Clone, Copy)]
pub struct Table {
    quarters: [[Bracket; 32]; 4],
    /// The rest are empty.
    count: usize,
}

/// Four bits, which say whether it holds 1, the left neighbour, the right one, and their product.
/// They are the high bits, where the processor can use them as an offset without a shift.
#[derive(Clone, Copy)]
struct Bracket(u8);

/// The cells by their bits in the number of a [`Neighbourhood`], from the innermost to the outermost:
/// west and east; north, the cell, south, north-west and south-east; north-east and south-west.
const ORDER: [usize; 9] = [5, 3, 7, 4, 1, 8, 0, 6, 2];

impl Table {
    pub(super) fn of(rule: Rule) -> Self {
        let holds = products(rule);
        let bracket = |index: usize| {
            Bracket((0..4).map(|term| u8::from(holds[4 * index + term]) << (4 + term)).sum())
        };
        let quarters = from_fn(|quarter| from_fn(|index| bracket(32 * quarter + index)));
        let last = holds.iter().rposition(|&is_held| is_held).unwrap_or(0);
        Self { quarters, count: last / (Neighbourhood::COUNT / 4) + 1 }
    }

    pub(super) fn quarters(&self) -> usize {
        self.count
    }
}

/// For each set of cells, a bit for each in [`ORDER`], whether the polynomial holds their product.
/// That is the XOR of the rule's results over every subset of them.
fn products(rule: Rule) -> [bool; Neighbourhood::COUNT] {
    let number = |cells: usize| (0..9).map(|bit| (cells >> bit & 1) << ORDER[bit]).sum();
    let mut holds = from_fn(|cells| rule.apply(Neighbourhood::numbered(number(cells))));
    for cell in (0..9).map(|bit| 1 << bit) {
        for cells in (0..Neighbourhood::COUNT).filter(|cells| cells & cell != 0) {
            holds[cells] ^= holds[cells ^ cell];
        }
    }
    holds
}

impl<V: Bits> Circuit<V> for Table {
    type Row = [V; 3];

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[inline(always)]
    fn next(&self, [[nw, north, ne], [west, cell, east], [sw, south, se]]: [[V; 3]; 3]) -> V {
        let functions = &functions_of(west, east);
        let factors = [!functions[0], ne, sw, ne & sw];
        let mut result = functions[0];
        for (brackets, factor) in self.quarters[..self.count].iter().zip(factors) {
            macro_rules! horner {
                ($first:expr;) => { functions[usize::from(brackets[$first].0 >> 4)] };
                ($first:expr; $cell:ident $half:literal $($rest:tt)*) => {
                    horner!($first; $($rest)*) ^ ($cell & horner!($first + $half; $($rest)*))
                };
            }
            result = result ^ (factor & horner!(0; se 16 nw 8 south 4 cell 2 north 1));
        }
        result
    }

    /// To look a bracket up takes longer than its gates, so that is done once for both rows.
    #[inline(always)]
    fn next_pair(&self, [above, upper, lower, below]: [[V; 3]; 4]) -> [V; 2] {
        let rows = [Pair::zip(above, upper), Pair::zip(upper, lower), Pair::zip(lower, below)];
        let Pair(upper, lower) = self.next(rows);
        [upper, lower]
    }
}

/// Every XOR of 1, `a`, `b` and their product. Bits 0 to 3 of the index say which are in it.
#[inline(always)]
fn functions_of<V: Bits>(a: V, b: V) -> [V; 16] {
    let never = a & !a;
    let terms = [!never, a, b, a & b];
    let mut all = [never; 16];
    for index in 1..16_usize {
        all[index] = all[index & (index - 1)] ^ terms[index.trailing_zeros() as usize];
    }
    all
}

/// Two vectors that act as one.
#[derive(Clone, Copy)]
struct Pair<V>(V, V);

impl<V: Bits> Pair<V> {
    #[inline(always)]
    fn zip(first: [V; 3], second: [V; 3]) -> [Self; 3] {
        [Self(first[0], second[0]), Self(first[1], second[1]), Self(first[2], second[2])]
    }
}

macro_rules! gate_for_a_pair {
    ($gate:ident, $method:ident $(, $other:ident)?) => {
        impl<V: Bits> std::ops::$gate for Pair<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
            }
        }
    };
}
gate_for_a_pair!(BitAnd, bitand, other);
gate_for_a_pair!(BitOr, bitor, other);
gate_for_a_pair!(BitXor, bitxor, other);
gate_for_a_pair!(Not, not);
