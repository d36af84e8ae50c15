//! Summaries of a whole tree. The cost depends on the number of distinct squares, not of cells.

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree, quadrant_corner};
use crate::error::Result;
use crate::region::{Point, Region};

impl Tree {
    pub fn population(&self) -> u128 {
        self.summary::<Population>().0
    }

    /// Returns the smallest region that contains every live cell, or `None` if no cell is live.
    /// Fails if a live cell lies beyond 64-bit coordinates.
    pub fn bounding_box(&self) -> Result<Option<Region>> {
        let Some(live) = self.summary::<Option<BoundingBox>>() else { return Ok(None) };
        let live = live.shifted(self.corner());
        let rows = live.bottom - live.top + 1;
        let columns = live.right - live.left + 1;
        Region::sized((live.top, live.left), rows, columns).map(Some)
    }

    /// Returns the top left corner of the bounding box, even if it lies beyond 64-bit coordinates.
    /// Returns `None` if no cell is live.
    pub fn live_corner(&self) -> Option<Point> {
        let live = self.summary::<Option<BoundingBox>>()?.shifted(self.corner());
        Some((live.top, live.left))
    }

    /// Returns a hash of the positions of the live cells relative to `origin`. A moved copy has the
    /// same hash if its origin is moved with it.
    pub fn fingerprint(&self, origin: Point) -> u64 {
        let (top, left) = self.corner();
        self.summary::<Fingerprint>().shifted((top - origin.0, left - origin.1)).0
    }

    /// Calls `visit` with the top left corner and the population of each square that
    /// [`Tree::squares`] returns.
    #[cfg(feature = "cli")]
    pub fn for_each_square(&self, region: Region, level: u32, mut visit: impl FnMut(Point, u128)) {
        let mut cache = HashMap::default();
        for square in self.squares(region, level) {
            let Population(population) =
                summarise(&self.store, square.id, square.level, &mut cache);
            visit(square.corner, population);
        }
    }

    /// Returns the number of distinct squares above the leaves, each of which a summary visits once.
    pub fn distinct_nodes(&self) -> usize {
        let mut cache = HashMap::<Id, Population>::default();
        summarise(&self.store, self.root, self.level, &mut cache);
        cache.len()
    }

    fn summary<S: Summary>(&self) -> S {
        summarise(&self.store, self.root, self.level, &mut HashMap::default())
    }
}

/// A property of a square that follows from the same property of its quadrants. Positions count
/// from the square's own corner, so equal squares have equal summaries.
trait Summary: Copy {
    const OF_EMPTY: Self;

    /// Returns the summary of a leaf, which must have a live cell.
    fn of_leaf(leaf: &Leaf) -> Self;

    /// Returns this summary combined with the summary of a quadrant whose corner is at `offset`.
    fn with(self, quadrant: Self, offset: Point) -> Self;
}

fn summarise<S: Summary>(store: &Store, id: Id, level: u32, cache: &mut HashMap<Id, S>) -> S {
    if id == Id::EMPTY {
        return S::OF_EMPTY;
    }
    if level == Leaf::LEVEL {
        return S::of_leaf(store.leaf(id));
    }
    if let Some(&summary) = cache.get(&id) {
        return summary;
    }
    let mut summary = S::OF_EMPTY;
    for (index, quadrant) in store.quadrants(id).into_iter().enumerate() {
        let offset = quadrant_corner((0, 0), level, index);
        summary = summary.with(summarise(store, quadrant, level - 1, cache), offset);
    }
    // If there is no memory to cache the summary, it is simply computed again when needed.
    if cache.try_reserve(1).is_ok() {
        cache.insert(id, summary);
    }
    summary
}

#[derive(Clone, Copy)]
struct Population(u128);

impl Summary for Population {
    const OF_EMPTY: Self = Self(0);

    fn of_leaf(leaf: &Leaf) -> Self {
        Self(leaf.population().into())
    }

    fn with(self, quadrant: Self, _: Point) -> Self {
        Self(self.0.saturating_add(quadrant.0))
    }
}

/// Like a [`Region`] around the live cells, but wide enough for a tree that reaches beyond 64-bit
/// coordinates.
#[derive(Clone, Copy)]
struct BoundingBox {
    top: i128,
    left: i128,
    bottom: i128,
    right: i128,
}

impl BoundingBox {
    fn shifted(self, (down, right): Point) -> Self {
        Self {
            top: self.top + down,
            left: self.left + right,
            bottom: self.bottom + down,
            right: self.right + right,
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }
}

impl Summary for Option<BoundingBox> {
    const OF_EMPTY: Self = None;

    fn of_leaf(leaf: &Leaf) -> Self {
        let mut live_rows: u16 = 0;
        let mut live_columns: u16 = 0;
        for row in 0..Leaf::SIDE {
            live_rows |= u16::from(leaf.row(row) != 0) << row;
            live_columns |= leaf.row(row);
        }
        Some(BoundingBox {
            top: live_rows.trailing_zeros().into(),
            left: live_columns.trailing_zeros().into(),
            bottom: live_rows.ilog2().into(),
            right: live_columns.ilog2().into(),
        })
    }

    fn with(self, quadrant: Self, offset: Point) -> Self {
        let Some(quadrant) = quadrant else { return self };
        let quadrant = quadrant.shifted(offset);
        Some(self.map_or(quadrant, |so_far| so_far.union(quadrant)))
    }
}

/// The sum of `ROW_BASE^row × COLUMN_BASE^column` over the live cells, modulo 2^64. Moving the
/// cells multiplies the sum by known powers of the two bases, so the effect of their position can
/// be removed.
#[derive(Clone, Copy)]
struct Fingerprint(u64);

impl Fingerprint {
    // Any two numbers with well mixed bits would do, if each is 3 or 5 modulo 8. The powers of such
    // a number repeat only after 2^62, which is the longest possible period modulo 2^64.
    const ROW_BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    const COLUMN_BASE: u64 = 0xd134_2543_de82_ef93;

    fn shifted(self, (down, right): Point) -> Self {
        let row_factor = power(Self::ROW_BASE, down as u64);
        let column_factor = power(Self::COLUMN_BASE, right as u64);
        Self(self.0.wrapping_mul(row_factor).wrapping_mul(column_factor))
    }
}

impl Summary for Fingerprint {
    const OF_EMPTY: Self = Self(0);

    fn of_leaf(leaf: &Leaf) -> Self {
        let column_powers = const { first_powers(Self::COLUMN_BASE) };
        let mut sum: u64 = 0;
        // Horner's rule, from the bottom row up: each multiplication moves the rows that are
        // already in the sum down by one.
        for row in (0..Leaf::SIDE).rev() {
            sum = sum.wrapping_mul(Self::ROW_BASE);
            let mut bits = leaf.row(row);
            while bits != 0 {
                sum = sum.wrapping_add(column_powers[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
        Self(sum)
    }

    fn with(self, quadrant: Self, offset: Point) -> Self {
        Self(self.0.wrapping_add(quadrant.shifted(offset).0))
    }
}

const fn first_powers(base: u64) -> [u64; Leaf::SIDE] {
    let mut powers = [0; Leaf::SIDE];
    let mut exponent = 0;
    while exponent < Leaf::SIDE {
        powers[exponent] = power(base, exponent as u64);
        exponent += 1;
    }
    powers
}

/// Returns `base^exponent` modulo 2^64. An odd base to the power 2^64 is 1, so a negative exponent
/// may be passed as its wrapped `u64` value.
const fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result: u64 = 1;
    while exponent != 0 {
        if exponent & 1 == 1 {
            result = result.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    result
}
