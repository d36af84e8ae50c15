//! Facts about a whole tree, at a cost that follows its distinct squares and not its cells.

use foldhash::HashMap;

use super::quadrant_corner;
use super::{Id, Leaf, Store, Tree};
use crate::error::Result;
use crate::region::{Point, Region};

/// A fact about a square that follows from the same fact about its quadrants.
trait Fact: Copy {
    const OF_NOTHING: Self;
    fn of_leaf(leaf: &Leaf) -> Self;
    /// Takes in a quadrant whose corner is at `offset`.
    fn with(self, quadrant: Self, offset: Point) -> Self;
}

fn survey<F: Fact>(store: &Store, id: Id, level: u32, known: &mut HashMap<Id, F>) -> F {
    if id == Id::EMPTY {
        return F::OF_NOTHING;
    }
    if level == Leaf::LEVEL {
        return F::of_leaf(store.leaf(id));
    }
    if let Some(&fact) = known.get(&id) {
        return fact;
    }
    let mut fact = F::OF_NOTHING;
    for (index, quadrant) in store.quadrants(id).into_iter().enumerate() {
        let offset = quadrant_corner((0, 0), level, index);
        fact = fact.with(survey(store, quadrant, level - 1, known), offset);
    }
    if known.try_reserve(1).is_ok() {
        known.insert(id, fact);
    }
    fact
}

impl Tree {
    fn survey<F: Fact>(&self) -> F {
        survey(&self.store, self.root, self.level, &mut HashMap::default())
    }

    pub fn population(&self) -> u128 {
        self.survey::<Population>().0
    }

    /// Fails if a live cell is out of reach of 64-bit coordinates.
    pub fn bounding_box(&self) -> Result<Option<Region>> {
        let Bounds(Some(((top, left), (bottom, right)))) = self.survey() else { return Ok(None) };
        let (row, column) = self.corner();
        Region::sized((row + top, column + left), bottom - top + 1, right - left + 1).map(Some)
    }

    /// A hash of the live cells as seen from `origin`, and so the same for a moved copy.
    pub fn fingerprint(&self, origin: Point) -> u64 {
        let (top, left) = self.corner();
        Fingerprint::OF_NOTHING.with(self.survey(), (top - origin.0, left - origin.1)).0
    }

    /// Visits the corner and population of each of [`Tree::squares`].
    pub fn for_each_square(&self, region: Region, level: u32, mut visit: impl FnMut(Point, u128)) {
        let mut known = HashMap::default();
        for (corner, id, level) in self.squares(region, level) {
            visit(corner, survey::<Population>(&self.store, id, level, &mut known).0);
        }
    }
}

#[derive(Clone, Copy)]
struct Population(u128);

impl Fact for Population {
    const OF_NOTHING: Self = Self(0);

    fn of_leaf(leaf: &Leaf) -> Self {
        Self(leaf.population().into())
    }

    fn with(self, quadrant: Self, _: Point) -> Self {
        Self(self.0.saturating_add(quadrant.0))
    }
}

/// The top left and bottom right corners of the live cells.
#[derive(Clone, Copy)]
struct Bounds(Option<(Point, Point)>);

impl Fact for Bounds {
    const OF_NOTHING: Self = Self(None);

    fn of_leaf(leaf: &Leaf) -> Self {
        let rows = (0..Leaf::SIDE).fold(0, |rows, row| rows | u16::from(leaf.row(row) != 0) << row);
        let columns = leaf.0.iter().fold(0, |columns, row| columns | row);
        let first = (rows.trailing_zeros().into(), columns.trailing_zeros().into());
        Self(Some((first, (rows.ilog2().into(), columns.ilog2().into()))))
    }

    fn with(self, quadrant: Self, (down, right): Point) -> Self {
        let Some((first, last)) = quadrant.0 else { return self };
        let (first, last) = ((first.0 + down, first.1 + right), (last.0 + down, last.1 + right));
        let (low, high) = self.0.unwrap_or((first, last));
        let low = (low.0.min(first.0), low.1.min(first.1));
        Self(Some((low, (high.0.max(last.0), high.1.max(last.1)))))
    }
}

/// The sum of `ROW^row × COLUMN^column` over the live cells, modulo 2^64. Moving the cells
/// multiplies it by a known power, which is what lets it ignore position.
#[derive(Clone, Copy)]
struct Fingerprint(u64);

impl Fingerprint {
    const ROW: u64 = 0x9e37_79b9_7f4a_7c15;
    const COLUMN: u64 = 0xd134_2543_de82_ef93;
}

impl Fact for Fingerprint {
    const OF_NOTHING: Self = Self(0);

    fn of_leaf(leaf: &Leaf) -> Self {
        let powers = const { powers(Self::COLUMN) };
        Self((0..Leaf::SIDE).rev().fold(0, |sum: u64, row| {
            let (mut sum, mut bits) = (sum.wrapping_mul(Self::ROW), leaf.row(row));
            while bits != 0 {
                sum = sum.wrapping_add(powers[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
            sum
        }))
    }

    fn with(self, quadrant: Self, (down, right): Point) -> Self {
        let weight = power(Self::ROW, down as u64).wrapping_mul(power(Self::COLUMN, right as u64));
        Self(self.0.wrapping_add(quadrant.0.wrapping_mul(weight)))
    }
}

const fn powers(base: u64) -> [u64; Leaf::SIDE] {
    let (mut powers, mut exponent) = ([0; Leaf::SIDE], 0);
    while exponent < Leaf::SIDE {
        powers[exponent] = power(base, exponent as u64);
        exponent += 1;
    }
    powers
}

/// An odd base to the power 2^64 is 1, so a negative exponent may be passed wrapped.
const fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result: u64 = 1;
    while exponent != 0 {
        if exponent & 1 == 1 {
            result = result.wrapping_mul(base);
        }
        (base, exponent) = (base.wrapping_mul(base), exponent >> 1);
    }
    result
}
