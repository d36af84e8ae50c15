//! Moving a tree. The cost depends on the number of distinct squares, not of cells.

use foldhash::HashMap;

use super::{Id, Leaf, Quadrants, Store, Tree, quadrant_corner, quadrant_index, two_by_two};
use crate::error::NoMemory;
use crate::region::Point;

impl Tree {
    /// Returns a copy moved by `shift`, in a store that holds nothing else.
    pub fn shifted(&self, shift: Point) -> Result<Self, NoMemory> {
        let distance = shift.0.abs().max(shift.1.abs());
        let half_side = (1 << (self.level - 1)) + distance;
        let level = (2 * half_side as u128).next_power_of_two().ilog2();
        let mut store = Store::default();
        let root = self.copy_into(&mut store, level, shift)?;
        let mut moved = Self { store, root, level };
        moved.shrink()?;
        Ok(moved)
    }

    /// Builds a root of `level` in another store, with these cells moved `down` and to the `right`,
    /// and returns that root.
    fn copy_into(
        &self,
        store: &mut Store,
        level: u32,
        (down, right): Point,
    ) -> Result<Id, NoMemory> {
        debug_assert!(level >= self.level);
        // Both roots have the same centre, so the new one sticks out equally on every side.
        let margin = (1 << (level - 1)) - (1 << (self.level - 1));
        let mut shifter = Shifter { from: self, into: store, cache: HashMap::default() };
        shifter.copy_large((-margin - down, -margin - right), level)
    }
}

/// Cuts squares out of a tree at any offset. Such a square overlaps at most four of the tree's own
/// squares of the same level, and depends on nothing else. So the result for each distinct group of
/// four is computed once and cached.
struct Shifter<'a> {
    from: &'a Tree,
    into: &'a mut Store,
    /// The offset is not part of the key, because it is the same for every square of a level.
    cache: HashMap<Quadrants, Id>,
}

impl Shifter<'_> {
    /// Copies a square that is at least as large as the root. `(top, left)` counts from the root's
    /// corner.
    fn copy_large(&mut self, (top, left): Point, level: u32) -> Result<Id, NoMemory> {
        let side = 1 << level;
        let root_side = 1 << self.from.level;
        let overlaps_root = |start: i128| start + side > 0 && start < root_side;
        if !overlaps_root(top) || !overlaps_root(left) {
            return Ok(Id::EMPTY);
        }
        if level == self.from.level {
            // `four` is the 2 × 2 block that the square overlaps: the root and three empty squares.
            // If the square starts above the root, the root is in the south half of the block. If
            // it starts to the left of the root, the root is in the east half.
            let mut four = [Id::EMPTY; 4];
            four[quadrant_index(top < 0, left < 0)] = self.from.root;
            return self.copy_from_four(four, (top, left), level);
        }
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            *quadrant = self.copy_large(quadrant_corner((top, left), level, index), level - 1)?;
        }
        self.into.join(quadrants)
    }

    /// Copies a square out of a 2 × 2 block of squares of the same level. The square starts at
    /// `offset`, modulo its side, from the corner of the block.
    fn copy_from_four(
        &mut self,
        four: Quadrants,
        offset: Point,
        level: u32,
    ) -> Result<Id, NoMemory> {
        let side = 1 << level;
        let down = offset.0 & (side - 1);
        let right = offset.1 & (side - 1);
        // Squares that the copy does not overlap are made empty, so that equal cases have equal
        // cache keys.
        let [nw, ne, sw, se] = four;
        let four = match (down, right) {
            (0, 0) => [nw, Id::EMPTY, Id::EMPTY, Id::EMPTY],
            (0, _) => [nw, ne, Id::EMPTY, Id::EMPTY],
            (_, 0) => [nw, Id::EMPTY, sw, Id::EMPTY],
            (_, _) => [nw, ne, sw, se],
        };
        if four == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        if level == Leaf::LEVEL {
            let leaves = four.map(|leaf| *self.from.store.leaf(leaf));
            return self.into.add_leaf(Leaf::within(leaves, down as usize, right as usize));
        }
        if let Some(&copy) = self.cache.get(&four) {
            return Ok(copy);
        }
        let sixteenths = self.from.store.sixteenths(four);
        let first_row = usize::from(down >= side / 2);
        let first_column = usize::from(right >= side / 2);
        let mut quadrants = [Id::EMPTY; 4];
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let overlapped =
                two_by_two(&sixteenths, first_row + index / 2, first_column + index % 2);
            *quadrant = self.copy_from_four(overlapped, offset, level - 1)?;
        }
        self.into.join_and_cache(quadrants, four, &mut self.cache)
    }
}
