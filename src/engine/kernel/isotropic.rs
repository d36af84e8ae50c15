//! Short cut: an isotropic rule, which gives the same result for a neighbourhood however it is
//! rotated or mirrored.
//!
//! A cell's *sides* are its north, south, west and east neighbours. Each neighbourhood is first
//! mirrored until its live sides come as early as they can in that order. For example, a single
//! live side always becomes the north. That leaves 6 of the 16 combinations of sides, so only 6
//! [`CornerRule`]s need to be computed.

use super::circuit::{Bits, Circuit};
use super::corners::{CornerRule, Corners, choose};
use crate::Rule;

/// The rule for the corners, for each of the six combinations of live sides.
#[derive(Clone, Copy)]
pub struct Isotropic {
    none: CornerRule,
    one: CornerRule,
    opposite: CornerRule,
    adjacent: CornerRule,
    three: CornerRule,
    all: CornerRule,
}

impl Isotropic {
    pub(super) fn of(rule: Rule) -> Self {
        Self {
            none: CornerRule::of(rule, [false, false, false, false]),
            one: CornerRule::of(rule, [true, false, false, false]),
            opposite: CornerRule::of(rule, [true, true, false, false]),
            adjacent: CornerRule::of(rule, [true, false, true, false]),
            three: CornerRule::of(rule, [true, true, true, false]),
            all: CornerRule::of(rule, [true, true, true, true]),
        }
    }
}

impl<V: Bits> Circuit<V> for Isotropic {
    type Row = [V; 3];

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, [[nw, north, ne], [west, cell, east], [sw, south, se]]: [[V; 3]; 3]) -> V {
        // Mirror top and bottom where the south is live.
        let (nw, sw) = swap_where(south, nw, sw);
        let (ne, se) = swap_where(south, ne, se);
        let (north, south) = (north | south, north & south);

        // Mirror left and right where the east is live.
        let (nw, ne) = swap_where(east, nw, ne);
        let (sw, se) = swap_where(east, sw, se);
        let (west, east) = (west | east, west & east);

        // Mirror in the diagonal where north and south are both dead, or west and east are both
        // live.
        let (ne, sw) = swap_where(!north | east, ne, sw);
        let (north, west) = (north | west, north & west);
        let (south, east) = (south | east, south & east);

        let corners = &Corners::of(cell, [nw, ne, sw, se]);
        let at_most_one = choose(north, self.one.apply(corners), self.none.apply(corners));
        let without_west = choose(south, self.opposite.apply(corners), at_most_one);
        let at_least_three = choose(east, self.all.apply(corners), self.three.apply(corners));
        let with_west = choose(south, at_least_three, self.adjacent.apply(corners));
        choose(west, with_west, without_west)
    }
}

#[inline(always)]
fn swap_where<V: Bits>(condition: V, a: V, b: V) -> (V, V) {
    let change = condition & (a ^ b);
    (a ^ change, b ^ change)
}
