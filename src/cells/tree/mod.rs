//! The open plane as a quadtree in which equal squares are shared, and ways to walk it.
//!
//! A *square* of *level* n has 2^n cells on a side. The smallest is a [`Leaf`]. Any larger one is a
//! *node*, made of four *quadrants* of the level below. A [`Store`] holds each distinct square
//! once, under an [`Id`]. A [`Tree`] is a store and one of its squares, the root.

mod builder;
mod combine;
mod interner;
mod leaf;
mod reflect;
mod shift;
mod store;
mod summary;

pub use builder::TreeBuilder;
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

/// A square at its place on the plane.
#[derive(Clone, Copy)]
struct PlacedSquare {
    id: Id,
    level: u32,
    corner: Point,
}

impl Tree {
    /// The top left cell of the root's south-east quadrant. The macrocell format puts that cell at
    /// this position.
    pub const CENTRE: Point = (1, 0);
    /// The root is never a leaf.
    pub const MIN_LEVEL: u32 = Leaf::LEVEL + 1;

    pub fn empty() -> Self {
        Self { store: Store::default(), root: Id::EMPTY, level: Self::MIN_LEVEL }
    }

    /// The top left cell of the root.
    pub fn corner(&self) -> Point {
        let half = 1 << (self.level - 1);
        (Self::CENTRE.0 - half, Self::CENTRE.1 - half)
    }

    /// Doubles the side of the root, by adding dead cells on every side.
    pub fn expand(&mut self) -> Result<(), NoMemory> {
        let mut quadrants = self.store.quadrants(self.root);
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            // Each quadrant becomes the opposite corner of a new, larger quadrant, and so stays at
            // the centre. For example, the old north-west quadrant is the south-east corner of the
            // new one.
            let mut padded = [Id::EMPTY; 4];
            padded[3 - index] = *quadrant;
            *quadrant = self.store.join(padded)?;
        }
        self.root = self.store.join(quadrants)?;
        self.level += 1;
        Ok(())
    }

    /// Halves the side of the root for as long as no live cell is lost. Equal patterns then have
    /// roots of the same level.
    pub fn shrink(&mut self) -> Result<(), NoMemory> {
        while self.level > Self::MIN_LEVEL && self.fits_in_middle_half() {
            self.root = self.store.centre(self.root, self.level)?;
            self.level -= 1;
        }
        Ok(())
    }

    fn fits_in_middle_half(&self) -> bool {
        let squares = self.store.sixteenths(self.store.quadrants(self.root));
        let mut border = (0..4).flat_map(|i| [(0, i), (3, i), (i, 0), (i, 3)]);
        border.all(|(row, column)| squares[row][column] == Id::EMPTY)
    }

    pub fn is_live(&self, row: i64, column: i64) -> bool {
        let Some(((top, left), leaf)) = self.leaves(Region::cell(row, column)).next() else {
            return false;
        };
        let bits = leaf.row((i128::from(row) - top) as usize);
        bits >> (i128::from(column) - left) & 1 == 1
    }

    /// Returns the non-empty squares of `level` that overlap `region`. If the root is no larger
    /// than such a square, its quadrants are returned instead.
    fn squares(&self, region: Region, level: u32) -> impl Iterator<Item = PlacedSquare> {
        let level = level.min(self.level - 1);
        let mut stack =
            vec![PlacedSquare { id: self.root, level: self.level, corner: self.corner() }];
        std::iter::from_fn(move || {
            while let Some(square) = stack.pop() {
                if square.id == Id::EMPTY || !square.touches(region) {
                    continue;
                }
                if square.level == level {
                    return Some(square);
                }
                // In reverse, so that the north-west quadrant is the first to come off the stack.
                for (index, id) in self.store.quadrants(square.id).into_iter().enumerate().rev() {
                    let corner = quadrant_corner(square.corner, square.level, index);
                    stack.push(PlacedSquare { id, level: square.level - 1, corner });
                }
            }
            None
        })
    }

    /// Returns the non-empty leaves that overlap `region`, each with its top left corner.
    fn leaves(&self, region: Region) -> impl Iterator<Item = (Point, &Leaf)> {
        self.squares(region, Leaf::LEVEL).map(|square| (square.corner, self.store.leaf(square.id)))
    }

    /// Returns the number of non-empty leaves on the plane, counting every copy of a shared leaf.
    /// The count stops at `max_count`.
    pub fn count_leaves(&self, max_count: usize) -> usize {
        self.squares(Region::PLANE, Leaf::LEVEL).take(max_count).count()
    }

    /// Returns the non-empty rows of the leaves that overlap `region`, each with the position of
    /// its leftmost cell.
    pub fn live_words(&self, region: Region) -> impl Iterator<Item = (Point, u64)> {
        self.leaves(region).flat_map(|((top, left), leaf)| {
            let rows = (0..Leaf::SIDE).filter(|&row| leaf.row(row) != 0);
            rows.map(move |row| ((top + row as i128, left), leaf.row(row).into()))
        })
    }

    /// Like [`Tree::live_words`] for the whole plane, but in reading order.
    pub fn for_each_word(&self, visit: &mut impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
        let (top, left) = self.corner();
        self.visit_band(top, self.level, &[(left, self.root)], visit)
    }

    /// Visits the words of a band in reading order. A band lists the squares of one level that have
    /// the same top row, from west to east, each with its left column. The upper halves of all
    /// these squares are visited before their lower halves.
    fn visit_band(
        &self,
        top: i128,
        level: u32,
        band: &[(i128, Id)],
        visit: &mut impl FnMut(Point, u64) -> Result<()>,
    ) -> Result<()> {
        if level == Leaf::LEVEL {
            for row in 0..Leaf::SIDE {
                for &(left, leaf) in band {
                    visit((top + row as i128, left), self.store.leaf(leaf).row(row).into())?;
                }
            }
            return Ok(());
        }
        let half = 1 << (level - 1);
        for (top, [west, east]) in [(top, NORTH_QUADRANTS), (top + half, SOUTH_QUADRANTS)] {
            let mut half_band = Vec::new();
            for &(left, node) in band {
                let quadrants = self.store.quadrants(node);
                for (left, id) in [(left, quadrants[west]), (left + half, quadrants[east])] {
                    if id != Id::EMPTY {
                        try_push(&mut half_band, (left, id))?;
                    }
                }
            }
            if !half_band.is_empty() {
                self.visit_band(top, level - 1, &half_band, visit)?;
            }
        }
        Ok(())
    }
}

impl PlacedSquare {
    fn touches(self, region: Region) -> bool {
        let (top, left) = self.corner;
        let side = 1 << self.level;
        top <= region.bottom.into()
            && left <= region.right.into()
            && top + side > region.top.into()
            && left + side > region.left.into()
    }
}

/// Indices into [`Quadrants`], west before east.
const NORTH_QUADRANTS: [usize; 2] = [0, 1];
const SOUTH_QUADRANTS: [usize; 2] = [2, 3];

/// Returns an index into [`Quadrants`].
fn quadrant_index(is_south: bool, is_east: bool) -> usize {
    2 * usize::from(is_south) + usize::from(is_east)
}

/// Returns the top left corner of quadrant `index` of the square of `level` at `(top, left)`.
fn quadrant_corner((top, left): Point, level: u32, index: usize) -> Point {
    let half = 1 << (level - 1);
    (top + half * (index as i128 / 2), left + half * (index as i128 % 2))
}
