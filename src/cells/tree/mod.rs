//! The open plane as a quadtree in which equal squares are shared, and ways to walk it.

mod builder;
mod compare;
mod convert;
mod interner;
mod leaf;
mod long_run;
mod store;
mod summary;

pub use builder::TreeBuilder;
pub use convert::bitmap_to_tree;
pub use leaf::Leaf;
pub use store::{Id, Marks, Quadrants, Store, two_by_two};

use crate::cells::try_push;
use crate::error::{NoMemory, Result};
use crate::region::{Point, Region};

/// A square of 2^`level` cells on a side, centred on [`Tree::CENTRE`].
#[derive(Clone)]
pub struct Tree {
    pub store: Store,
    pub root: Id,
    pub level: u32,
}

impl Tree {
    /// The top left cell of the root's south-east quadrant. It is where the macrocell format has
    /// it.
    pub const CENTRE: Point = (1, 0);
    /// The root is never a leaf.
    pub const LEAST_LEVEL: u32 = Leaf::LEVEL + 1;

    pub fn empty() -> Self {
        Self { store: Store::default(), root: Id::EMPTY, level: Self::LEAST_LEVEL }
    }

    pub fn corner(&self) -> Point {
        let half = 1 << (self.level - 1);
        (Self::CENTRE.0 - half, Self::CENTRE.1 - half)
    }

    /// Doubles the side, adding dead cells all round.
    pub fn expand(&mut self) -> Result<(), NoMemory> {
        let mut quadrants = self.store.quadrants(self.root);
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            let mut padded = [Id::EMPTY; 4];
            padded[3 - index] = *quadrant;
            *quadrant = self.store.join(padded)?;
        }
        self.root = self.store.join(quadrants)?;
        self.level += 1;
        Ok(())
    }

    /// Halves the side for as long as no live cell is lost, which makes the tree canonical.
    pub fn shrink(&mut self) -> Result<(), NoMemory> {
        while self.level > Self::LEAST_LEVEL {
            let squares = self.store.sixteenths(self.store.quadrants(self.root));
            let mut rim = (0..4).flat_map(|i| [(0, i), (3, i), (i, 0), (i, 3)]);
            if rim.any(|(row, column)| squares[row][column] != Id::EMPTY) {
                break;
            }
            self.root = self.store.centre(self.root, self.level)?;
            self.level -= 1;
        }
        Ok(())
    }

    /// The live squares of `level` that touch `region`, each with its corner. A root below that
    /// level comes as its quadrants.
    pub fn squares(&self, region: Region, level: u32) -> impl Iterator<Item = (Point, Id, u32)> {
        let level = level.min(self.level - 1);
        let mut stack = vec![(self.corner(), self.root, self.level)];
        std::iter::from_fn(move || {
            loop {
                let square @ (corner, id, height) = stack.pop()?;
                if id == Id::EMPTY || !touches(region, corner, height) {
                    continue;
                }
                if height == level {
                    return Some(square);
                }
                for (index, quadrant) in self.store.quadrants(id).into_iter().enumerate().rev() {
                    stack.push((quadrant_corner(corner, height, index), quadrant, height - 1));
                }
            }
        })
    }

    pub fn leaves(&self, region: Region) -> impl Iterator<Item = (Point, &Leaf)> {
        self.squares(region, Leaf::LEVEL).map(|(corner, id, _)| (corner, self.store.leaf(id)))
    }

    /// The rows of the leaves that touch `region`, each with its leftmost cell.
    pub fn live_words(&self, region: Region) -> impl Iterator<Item = (Point, u64)> {
        self.leaves(region).flat_map(|((top, left), leaf)| {
            let rows = (0..Leaf::SIDE).filter(|&row| leaf.row(row) != 0);
            rows.map(move |row| ((top + row as i128, left), leaf.row(row).into()))
        })
    }

    /// Like [`Tree::live_words`] for the whole plane, but in reading order.
    pub fn for_each_word(&self, visit: &mut impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
        let (top, left) = self.corner();
        self.scan(top, self.level, &[(left, self.root)], visit)
    }

    /// Reads a band of squares that stand side by side: first all their upper halves.
    fn scan(
        &self,
        top: i128,
        level: u32,
        band: &[(i128, Id)],
        visit: &mut impl FnMut(Point, u64) -> Result<()>,
    ) -> Result<()> {
        if level == Leaf::LEVEL {
            return (0..Leaf::SIDE).try_for_each(|row| {
                band.iter().try_for_each(|&(left, leaf)| {
                    visit((top + row as i128, left), self.store.leaf(leaf).row(row).into())
                })
            });
        }
        let half = 1 << (level - 1);
        for (top, west) in [(top, 0), (top + half, 2)] {
            let mut halves = Vec::new();
            for &(left, node) in band {
                let quadrants = self.store.quadrants(node);
                for square in [(left, quadrants[west]), (left + half, quadrants[west + 1])] {
                    if square.1 != Id::EMPTY {
                        try_push(&mut halves, square)?;
                    }
                }
            }
            if !halves.is_empty() {
                self.scan(top, level - 1, &halves, visit)?;
            }
        }
        Ok(())
    }
}

/// The corner of quadrant `index` of the square of `level` at `(top, left)`.
pub fn quadrant_corner((top, left): Point, level: u32, index: usize) -> Point {
    let half = 1 << (level - 1);
    (top + half * (index as i128 / 2), left + half * (index as i128 % 2))
}

fn touches(region: Region, (top, left): Point, level: u32) -> bool {
    let overlap = |start: i128, first: i64, last: i64| {
        start <= last.into() && start + (1 << level) > first.into()
    };
    overlap(top, region.top, region.bottom) && overlap(left, region.left, region.right)
}
