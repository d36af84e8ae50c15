//! A rule as a circuit of logic gates, so that one instruction serves a whole vector of cells.
//!
//! Every cell is first added to its left and right neighbours, giving a two-bit [`Sum`] that the
//! rows above and below use too. A [`Circuit`] then turns the sums of three rows into the next
//! generation. It makes two rows at a time, because they share two of their three rows.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Rule;

/// Many cells side by side: a word, or a vector of words.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V> Bits for V where
    V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>
{
}

/// A cell, and how many of it and its left and right neighbours are live.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    cell: V,
    low: V,
    high: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub fn of(left: V, cell: V, right: V) -> Self {
        let (low, high) = add(left, right, cell);
        Self { cell, low, high }
    }
}

#[inline(always)]
fn add<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

pub trait Circuit<V: Bits> {
    /// The next state of `cell`, which belongs to `a` or to `b`. Row `x` is the third of the three.
    /// What depends on `a` and `b` alone is shared, once two calls are inlined side by side.
    fn next(&self, a: Sum<V>, b: Sum<V>, x: Sum<V>, cell: V) -> V;

    /// The next state of the middle one of three rows.
    #[inline(always)]
    fn next_row(&self, [above, middle, below]: [Sum<V>; 3]) -> V {
        self.next(middle, below, above, middle.cell)
    }

    /// The next state of the middle two of four rows.
    #[inline(always)]
    fn next_pair(&self, [above, a, b, below]: [Sum<V>; 4]) -> [V; 2] {
        [self.next_row([above, a, b]), self.next(a, b, below, b.cell)]
    }
}

/// Evaluates `$body` with the best vector instructions, and the circuit of an optional polynomial.
macro_rules! with_circuit {
    ($level:expr, $polynomial:expr, |$simd:ident, $circuit:ident| $body:expr) => {
        match $polynomial {
            None => fearless_simd::dispatch!($level, $simd => {
                let $circuit = &$crate::engine::kernel::Conway;
                $body
            }),
            Some(polynomial) => fearless_simd::dispatch!($level, $simd => {
                let $circuit = &polynomial.spread(fearless_simd::SimdFrom::simd_from($simd, 0));
                $body
            }),
        }
    };
}
pub(super) use with_circuit;

/// B3/S23 in 12 gates a cell, and 5 for the sum.
pub struct Conway;

impl<V: Bits> Circuit<V> for Conway {
    #[inline(always)]
    fn next(&self, a: Sum<V>, b: Sum<V>, x: Sum<V>, cell: V) -> V {
        let (p, q, r) = (a.low ^ b.low, a.high ^ b.high, a.high & b.high);
        let s = b.low ^ q;
        let t = p | (b.low ^ x.low);
        ((t | s) ^ r) & !(q ^ x.high ^ t) & (cell | (p ^ x.low))
    }
}

/// Any rule, as a polynomial over XOR and AND in the cell and the four bits of its 3 × 3 total.
///
/// It has a term for each even total, 0 to 8: the product of the bits of that total, times some
/// function of the cell and the lowest bit. There are only eight such functions and their
/// opposites, so all eight are made, and each term picks its own.
#[derive(Clone, Copy)]
pub struct Polynomial<V> {
    picks: [u8; 5],
    opposites: [V; 5],
}

impl Polynomial<bool> {
    /// Conway's rule has a better circuit of its own.
    pub fn unless_conway(rule: Rule) -> Option<Self> {
        (rule != Rule::CONWAY).then(|| Self::of(rule))
    }

    fn of(rule: Rule) -> Self {
        let next = |total: u8, cell: u8| rule.next(cell == 1, total.saturating_sub(cell));
        let coefficient = |total: u8, cell: u8| {
            let subsets = (0..=total).filter(|part| part & !total == 0);
            subsets
                .fold(false, |sum, part| (0..=cell).fold(sum, |sum, cell| sum ^ next(part, cell)))
        };
        let pick =
            |even| (1..4).map(|i| u8::from(coefficient(even + i % 2, i / 2)) << (i - 1)).sum();
        let evens = [0, 2, 4, 6, 8];
        Self { picks: evens.map(pick), opposites: evens.map(|even| coefficient(even, 0)) }
    }

    #[inline(always)]
    pub fn spread<V: Bits>(&self, zeros: V) -> Polynomial<V> {
        let mut opposites = [zeros; 5];
        for (wide, &bit) in opposites.iter_mut().zip(&self.opposites) {
            *wide = if bit { !zeros } else { zeros };
        }
        Polynomial { picks: self.picks, opposites }
    }
}

impl<V: Bits> Polynomial<V> {
    #[inline(always)]
    fn term(&self, index: usize, functions: &[V; 8]) -> V {
        functions[usize::from(self.picks[index] % 8)] ^ self.opposites[index]
    }
}

impl<V: Bits> Circuit<V> for Polynomial<V> {
    #[inline(always)]
    fn next(&self, a: Sum<V>, b: Sum<V>, x: Sum<V>, cell: V) -> V {
        let (ones, carry) = add(a.low, b.low, x.low);
        let (twos, fours) = add(a.high, b.high, x.high);
        let (twos, carry) = (twos ^ carry, twos & carry);
        let (fours, eights) = (fours ^ carry, fours & carry);
        let (both, odd) = (ones & cell, ones ^ cell);
        let f = &[both & odd, ones, cell, odd, both, both ^ ones, both ^ cell, both ^ odd];
        let below_four = self.term(0, f) ^ (twos & self.term(1, f));
        let from_four = self.term(2, f) ^ (twos & self.term(3, f));
        below_four ^ (fours & from_four) ^ (eights & self.term(4, f))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_rule, seeded};

    fn check(circuit: &impl Circuit<bool>, rule: Rule) {
        for cells in 0_u16..512 {
            let cell = |index: u16| cells >> index & 1 == 1;
            let [above, own, below] = [0, 3, 6].map(|i| Sum::of(cell(i), cell(i + 1), cell(i + 2)));
            let expected = rule.next(cell(4), (cells & !(1 << 4)).count_ones() as u8);
            assert_eq!(circuit.next_pair([above, own, below, own])[0], expected, "{cells:09b}");
            assert_eq!(circuit.next_pair([own, above, own, below])[1], expected, "{cells:09b}");
        }
    }

    #[test]
    fn conways_circuit_is_right_in_all_512_neighbourhoods() {
        check(&Conway, Rule::CONWAY);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn so_is_the_polynomial_of_any_rule(rule in any_rule()) {
            check(&Polynomial::of(rule), rule);
        }
    }
}
