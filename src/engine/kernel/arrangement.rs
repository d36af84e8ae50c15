//! The tests that tell how many neighbours are live, and how they are arranged.
//!
//! Hensel's notation has a letter for each arrangement of one to four neighbours, whichever way it
//! is turned or mirrored. Once the number of live neighbours is known, a few gates distinguish one
//! arrangement from the others.

use super::circuit::Bits;
use super::sum::{Sum, total};

/// The neighbours of a cell, and the four bits of their count.
pub struct Around<V> {
    /// The eight neighbours, clockwise from the north.
    ring: [V; 8],
    count: [V; 4],
}

impl<V: Bits> Around<V> {
    #[inline(always)]
    pub fn of([[nw, n, ne], [w, _, e], [sw, s, se]]: [[V; 3]; 3]) -> Self {
        let count = total([Sum::of(nw, n, ne), Sum::of(sw, s, se)], Sum::of_two(w, e));
        Self { ring: [n, ne, e, se, s, sw, w, nw], count }
    }

    /// Returns the next state of the cell under Conway's rule.
    #[inline(always)]
    pub fn conway(&self, cell: V) -> V {
        let [ones, twos, fours, _] = self.count;
        twos & !fours & (ones | cell)
    }

    #[inline(always)]
    fn has(&self, count: u8) -> V {
        let [ones, twos, fours, eights] = self.count;
        match count {
            0 => !(ones | twos | fours | eights),
            1 => ones & !(twos | fours),
            2 => twos & !(ones | fours),
            3 => ones & twos & !fours,
            4 => fours & !(ones | twos),
            5 => fours & ones & !twos,
            6 => fours & twos & !ones,
            7 => fours & twos & ones,
            _ => eights,
        }
    }

    /// Swaps the live and the dead neighbours, and updates their count. The highest bit of the
    /// count is left as it is, since no test of an arrangement reads it.
    #[inline(always)]
    fn invert(&mut self) {
        for neighbour in &mut self.ring {
            *neighbour = !*neighbour;
        }
        let [ones, twos, fours, eights] = self.count;
        self.count = [ones, twos ^ ones, fours ^ (ones | twos), eights];
    }
}

/// Defines [`Test`] from a table. Each arrangement is given by its number of live neighbours, and
/// an expression. The test matches if the count is right, and the expression is true in at least
/// one of the four rotations of the neighbourhood.
macro_rules! tests {
    (
        counts { $($whole:ident: $number:literal),* }
        neighbours $ring:tt
        $($name:ident: $count:literal, $expression:expr;)*
    ) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Test {
            $($whole,)*
            $($name,)*
            /// This test never matches. It swaps live and dead neighbours for the tests that follow
            /// it, so that counts of five, six and seven become three, two and one.
            Invert,
        }

        impl Test {
            pub const COUNTS: &[Self] = &[$(Self::$whole),*];
            pub const ARRANGEMENTS: &[Self] = &[$(Self::$name),*];

            #[inline(always)]
            #[expect(unused_variables, reason = "an expression names only the neighbours that it needs")]
            pub fn apply<V: Bits>(self, around: &mut Around<V>) -> V {
                let [a, b, c, d, e, f, g, h] = around.ring;
                match self {
                    $(Self::$whole => around.has($number),)*
                    $(Self::$name => {
                        let first = { let $ring = [a, b, c, d, e, f, g, h]; $expression };
                        let second = { let $ring = [c, d, e, f, g, h, a, b]; $expression };
                        let third = { let $ring = [e, f, g, h, a, b, c, d]; $expression };
                        let fourth = { let $ring = [g, h, a, b, c, d, e, f]; $expression };
                        around.has($count) & ((first | third) | (second | fourth))
                    })*
                    Self::Invert => {
                        around.invert();
                        a & !a
                    }
                }
            }
        }
    };
}

tests! {
    counts { Zero: 0, One: 1, Two: 2, Three: 3, Four: 4, Five: 5, Six: 6, Seven: 7, Eight: 8 }
    neighbours [n, ne, e, se, s, sw, w, nw]
    OneC: 1, ne;
    OneE: 1, n;
    TwoA: 2, n & (ne | nw);
    TwoC: 2, ne & nw;
    TwoE: 2, n & e;
    TwoI: 2, n & s;
    TwoK: 2, n & (se | sw);
    TwoN: 2, ne & sw;
    ThreeA: 3, n & ne & e;
    ThreeC: 3, ne & sw & se;
    ThreeE: 3, n & s & e;
    ThreeI: 3, nw & n & ne;
    ThreeJ: 3, n & e & (nw | se);
    ThreeK: 3, n & e & sw;
    ThreeN: 3, nw & ne & (e | w);
    ThreeQ: 3, ne & sw & (n | e);
    ThreeR: 3, n & s & (ne | nw);
    ThreeY: 3, n & se & sw;
    FourA: 4, n & ne & e & (nw | se);
    FourC: 4, (ne & sw) & (se & nw);
    FourE: 4, (n & s) & (e & w);
    FourI: 4, (w & e) & nw & ne;
    FourJ: 4, n & s & e & (nw | sw);
    FourK: 4, n & e & sw & (nw | se);
    FourN: 4, nw & n & ne & (se | sw);
    FourQ: 4, ne & sw & n & e;
    FourR: 4, n & s & e & (ne | se);
    FourT: 4, n & s & nw & ne;
    FourW: 4, nw & se & n & e;
    FourY: 4, nw & ne & s & (se | sw);
    FourZ: 4, n & s & ((ne & sw) | (nw & se));
}
