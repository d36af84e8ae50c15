//! Any rule at all: a [`CornerRule`] for each of the 16 ways that the four sides can be.

use std::array::from_fn;

use super::circuit::{Bits, Circuit};
use super::corners::{CornerRule, Corners, choose};
use crate::Rule;

/// The bits of the index are north, south, west and east, from the highest.
#[derive(Clone, Copy)]
pub struct Table([CornerRule; 16]);

impl Table {
    pub(super) fn of(rule: Rule) -> Self {
        Self(from_fn(|sides| CornerRule::of(rule, [8, 4, 2, 1].map(|side| sides & side != 0))))
    }
}

impl<V: Bits> Circuit<V> for Table {
    type Row = [V; 3];

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, [[nw, north, ne], [west, cell, east], [sw, south, se]]: [[V; 3]; 3]) -> V {
        let corners = &Corners::of(cell, [nw, ne, sw, se]);
        let mut results = [cell; 4];
        for (result, [neither, just_east, just_west, both]) in
            results.iter_mut().zip(self.0.as_chunks().0)
        {
            let without_west = choose(east, just_east.apply(corners), neither.apply(corners));
            let with_west = choose(east, both.apply(corners), just_west.apply(corners));
            *result = choose(west, with_west, without_west);
        }
        let [neither, just_south, just_north, both] = results;
        choose(north, choose(south, both, just_north), choose(south, just_south, neither))
    }
}
