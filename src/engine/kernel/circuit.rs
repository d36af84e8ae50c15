//! The interface between the circuits and the inner loops of the engines.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A group of cells with one bit for each cell: a vector of words, or a single `bool`.
pub trait Bits:
    'static
    + Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
}

impl<V> Bits for V where
    V: 'static
        + Copy
        + BitAnd<Output = V>
        + BitOr<Output = V>
        + BitXor<Output = V>
        + Not<Output = V>
{
}

/// A rule in two stages. The first stage combines a cell with its left and right neighbours. The
/// second stage combines the results of three rows.
///
/// The result of the first stage is used for three rows, so work in that stage is done a third as
/// often. Every method must be `#[inline(always)]`, or it is compiled without the vector
/// instructions. The large circuits omit that attribute in a debug build, which would otherwise
/// take minutes longer to compile.
pub trait Circuit<V: Bits> {
    /// The result of the first stage, for a cell and its left and right neighbours.
    type Row: Row<V>;

    /// If this is true, callers should use [`Circuit::next_four`], because this circuit takes as
    /// long for one or two rows as for four.
    const TAKES_FOUR_ROWS: bool = false;

    fn row(left: V, cell: V, right: V) -> Self::Row;

    /// Returns the next state of the middle row. The three rows are given from the top down.
    fn next(&self, rows: [Self::Row; 3]) -> V;

    /// Returns the next state of the middle two of four rows. Their neighbourhoods have two rows in
    /// common, so a circuit may have a way to share gates between them.
    #[inline(always)]
    fn next_pair(&self, [above, upper, lower, below]: [Self::Row; 4]) -> [V; 2] {
        [self.next([above, upper, lower]), self.next([upper, lower, below])]
    }

    /// Returns the next state of the middle four of six rows.
    #[inline(always)]
    fn next_four(&self, [above, a, b, c, d, below]: [Self::Row; 6]) -> [V; 4] {
        let [next_a, next_b] = self.next_pair([above, a, b, c]);
        let [next_c, next_d] = self.next_pair([b, c, d, below]);
        [next_a, next_b, next_c, next_d]
    }
}

/// The vectors that the first stage of a [`Circuit`] produces.
pub trait Row<V>: Copy {
    /// Applies a function to each vector.
    fn each(self, function: impl Fn(V) -> V) -> Self;
}

impl<V: Copy> Row<V> for [V; 3] {
    #[inline(always)]
    fn each(self, function: impl Fn(V) -> V) -> Self {
        [function(self[0]), function(self[1]), function(self[2])]
    }
}

/// Two vectors that go through the same gates.
#[derive(Clone, Copy)]
pub struct Pair<V>(pub V, pub V);

macro_rules! gate_of_a_pair {
    ($gate:ident, $method:ident) => {
        impl<V: Bits> $gate for Pair<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    };
}
gate_of_a_pair!(BitAnd, bitand);
gate_of_a_pair!(BitOr, bitor);
gate_of_a_pair!(BitXor, bitxor);

impl<V: Bits> Not for Pair<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}
