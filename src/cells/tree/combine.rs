//! Combining two trees cell by cell. The cost depends on the number of distinct squares.
//!
//! Cropping and setting cells are combinations too, with a tree that holds one solid rectangle.

use std::ops::Range;

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree, quadrant_corner};
use crate::error::NoMemory;
use crate::region::Region;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Or,
    ExclusiveOr,
    And,
    AndNot,
}

impl Tree {
    /// Returns the cells that are live in one tree and dead in the other.
    pub fn difference(&self, other: &Self) -> Result<Self, NoMemory> {
        self.combined(other, Operation::ExclusiveOr)
    }

    /// Returns the cells that are live in either tree.
    pub fn union(&self, other: &Self) -> Result<Self, NoMemory> {
        self.combined(other, Operation::Or)
    }

    /// Returns the cells of `region`, in their place.
    pub fn cropped(&self, region: Region) -> Result<Self, NoMemory> {
        let mut cropped = self.rectangle(region)?;
        cropped.combine(self, Operation::And)?;
        Ok(cropped)
    }

    /// Makes every cell of `region` live or dead.
    pub fn fill(&mut self, region: Region, live: bool) -> Result<(), NoMemory> {
        while !self.covers(region) {
            self.expand()?;
        }
        self.combine(&self.rectangle(region)?, if live { Operation::Or } else { Operation::AndNot })
    }

    fn covers(&self, region: Region) -> bool {
        let (top, left) = self.corner();
        let side = 1 << self.level;
        [region.corner(), region.far_corner()].iter().all(|(row, column)| {
            (top..top + side).contains(row) && (left..left + side).contains(column)
        })
    }

    /// Returns the combination of two trees of any levels. The operation must be commutative.
    fn combined(&self, other: &Self, operation: Operation) -> Result<Self, NoMemory> {
        let (smaller, larger) =
            if self.level < other.level { (self, other) } else { (other, self) };
        let mut copy = smaller.shifted((0, 0))?;
        while copy.level < larger.level {
            copy.expand()?;
        }
        copy.combine(larger, operation)?;
        Ok(copy)
    }

    /// Replaces this tree with its combination with `other`, which must have the same level.
    fn combine(&mut self, other: &Self, operation: Operation) -> Result<(), NoMemory> {
        debug_assert_eq!(self.level, other.level);
        let cache = HashMap::default();
        let mut combiner = Combiner { own: &mut self.store, other: &other.store, operation, cache };
        self.root = combiner.combine(self.root, other.root, self.level)?;
        self.shrink()
    }

    /// Returns a tree of the same level as this one, in which just the cells of `region` are live.
    fn rectangle(&self, region: Region) -> Result<Self, NoMemory> {
        let (top, left) = self.corner();
        let rows = i128::from(region.top) - top..i128::from(region.bottom) + 1 - top;
        let columns = i128::from(region.left) - left..i128::from(region.right) + 1 - left;
        let mut store = Store::default();
        let root = solid(&mut store, (self.level, rows, columns), &mut HashMap::default())?;
        Ok(Self { store, root, level: self.level })
    }
}

struct Combiner<'a> {
    /// The store of the first operand. The results are added to this store too.
    own: &'a mut Store,
    other: &'a Store,
    operation: Operation,
    cache: HashMap<(Id, Id), Id>,
}

impl Combiner<'_> {
    fn combine(&mut self, own: Id, other: Id, level: u32) -> Result<Id, NoMemory> {
        match (self.operation, own, other) {
            (Operation::And, _, Id::EMPTY) => return Ok(Id::EMPTY),
            (Operation::And | Operation::AndNot, Id::EMPTY, _) | (_, _, Id::EMPTY) => {
                return Ok(own);
            }
            (_, _, _) => {}
        }
        if level == Leaf::LEVEL {
            let (own, other) = (self.own.leaf(own), self.other.leaf(other));
            let leaf = Leaf::from_rows(|row| match self.operation {
                Operation::Or => own.row(row) | other.row(row),
                Operation::ExclusiveOr => own.row(row) ^ other.row(row),
                Operation::And => own.row(row) & other.row(row),
                Operation::AndNot => own.row(row) & !other.row(row),
            });
            return self.own.add_leaf(leaf);
        }
        if let Some(&result) = self.cache.get(&(own, other)) {
            return Ok(result);
        }
        let mut quadrants = self.own.quadrants(own);
        for (quadrant, other) in quadrants.iter_mut().zip(self.other.quadrants(other)) {
            *quadrant = self.combine(*quadrant, other, level - 1)?;
        }
        self.own.join_and_cache(quadrants, (own, other), &mut self.cache)
    }
}

/// The level of a square, and ranges of rows and columns that count from its top left corner.
type Solid = (u32, Range<i128>, Range<i128>);

/// Returns the square in which the rectangle of these rows and columns is live. The ranges may
/// reach beyond the square.
fn solid(
    store: &mut Store,
    (level, rows, columns): Solid,
    cache: &mut HashMap<Solid, Id>,
) -> Result<Id, NoMemory> {
    let [rows, columns] =
        [rows, columns].map(|range| range.start.max(0)..range.end.min(1 << level));
    if rows.is_empty() || columns.is_empty() {
        return Ok(Id::EMPTY);
    }
    if level == Leaf::LEVEL {
        let bits = ((1_u32 << columns.end) - (1 << columns.start)) as u16;
        let row = |row| if rows.contains(&(row as i128)) { bits } else { 0 };
        return store.add_leaf(Leaf::from_rows(row));
    }
    let key = (level, rows.clone(), columns.clone());
    if let Some(&square) = cache.get(&key) {
        return Ok(square);
    }
    let mut quadrants = [Id::EMPTY; 4];
    for (index, quadrant) in quadrants.iter_mut().enumerate() {
        let (down, right) = quadrant_corner((0, 0), level, index);
        let rows = rows.start - down..rows.end - down;
        let columns = columns.start - right..columns.end - right;
        *quadrant = solid(store, (level - 1, rows, columns), cache)?;
    }
    store.join_and_cache(quadrants, key, cache)
}
