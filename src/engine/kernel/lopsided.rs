//! A rule that no reflection or rotation leaves the same. Rules that only count cannot tell whether
//! an engine has mixed up left and right, or above and below, so the tests run this one too.

use super::{Bits, Circuit};

pub struct Lopsided;

impl<V: Bits> Circuit<V> for Lopsided {
    type Row = [V; 3];

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[inline(always)]
    fn next(&self, [[north_west, _, _], [_, cell, east], [_, south, _]]: [[V; 3]; 3]) -> V {
        north_west ^ (east & !cell) ^ (south & cell)
    }
}
