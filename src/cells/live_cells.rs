//! Reading live cells, however they are stored.

use std::borrow::Cow;

use super::{Bitmap, Id, Leaf, Tree, tree};
use crate::error::{NoMemory, Result};
use crate::region::{Point, Region};

/// A view of a set of live cells.
#[derive(Clone, Copy)]
pub enum LiveCells<'a> {
    Bitmap(&'a Bitmap),
    Tree(&'a Tree),
}

/// Adjacent live cells of one row.
#[derive(Clone, Copy)]
pub struct Run {
    pub row: i64,
    pub column: i64,
    pub length: u32,
}

impl<'a> LiveCells<'a> {
    pub fn population(self) -> u128 {
        match self {
            Self::Bitmap(bitmap) => bitmap.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn bounding_box(self) -> Option<Region> {
        match self {
            Self::Bitmap(bitmap) => bitmap.bounding_box(),
            // No tree that reaches past 64 bits is ever kept.
            Self::Tree(tree) => tree.bounding_box().ok().flatten(),
        }
    }

    pub fn is_live(self, row: i64, column: i64) -> bool {
        match self {
            Self::Bitmap(bitmap) => bitmap.bits_at((row.into(), column.into())) & 1 == 1,
            Self::Tree(tree) => {
                tree.leaves(Region::cell(row, column)).any(|((top, left), leaf)| {
                    let bits = leaf.row((i128::from(row) - top) as usize);
                    bits >> (i128::from(column) - left) & 1 == 1
                })
            }
        }
    }

    /// A bitmap gives its cells row by row, and a tree leaf by leaf.
    pub fn iter(self) -> impl Iterator<Item = (i64, i64)> {
        let words: Box<dyn Iterator<Item = (Point, u64)>> = match self {
            Self::Bitmap(bitmap) => Box::new(bitmap.live_words(Region::PLANE)),
            Self::Tree(tree) => Box::new(tree.live_words(Region::PLANE)),
        };
        words.flat_map(|(at, bits)| runs(at, bits)).flat_map(|run| {
            (0..run.length).map(move |offset| (run.row, run.column + i64::from(offset)))
        })
    }

    /// Visits the live cells in reading order. A long run may come in several pieces.
    pub fn for_each_run(self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let mut visit_word = |at, bits| runs(at, bits).try_for_each(&mut visit);
        match self {
            Self::Bitmap(bitmap) => {
                bitmap.live_words(Region::PLANE).try_for_each(|(at, bits)| visit_word(at, bits))
            }
            Self::Tree(tree) => tree.for_each_word(&mut visit_word),
        }
    }

    /// Visits pieces that hold every live cell of `region` once, with their corners and
    /// populations. A piece is at most 2^`level` cells on a side.
    pub fn for_each_piece(self, region: Region, level: u32, mut visit: impl FnMut(Point, u128)) {
        if let (Self::Tree(tree), Leaf::LEVEL..) = (self, level) {
            return tree.for_each_square(region, level, visit);
        }
        let width = 1 << level.min(6);
        self.for_each_word_near(region, |(row, column), bits| {
            for offset in (0..64).step_by(width).take_while(|offset| bits >> offset != 0) {
                let piece = bits >> offset << (64 - width);
                visit((row, column + offset as i128), piece.count_ones().into());
            }
        });
    }

    /// The cells of `region`, and no others.
    pub fn crop(self, region: Region) -> Result<Bitmap> {
        let mut cropped = Bitmap::dead(region)?;
        self.for_each_word_near(region, |at, bits| cropped.flip(at, bits));
        Ok(cropped)
    }

    /// Visits words that hold every live cell of `region` once, each with its leftmost cell.
    fn for_each_word_near(self, region: Region, mut visit: impl FnMut(Point, u64)) {
        match self {
            Self::Bitmap(bitmap) => {
                bitmap.live_words(region).for_each(|(at, bits)| visit(at, bits))
            }
            Self::Tree(tree) => tree.live_words(region).for_each(|(at, bits)| visit(at, bits)),
        }
    }

    /// The cells as a tree, moved by `shift`.
    pub fn to_tree(self, shift: Point) -> Result<Cow<'a, Tree>, NoMemory> {
        Ok(match self {
            Self::Bitmap(bitmap) => Cow::Owned(tree::bitmap_to_tree(bitmap, shift)?),
            Self::Tree(tree) if shift == (0, 0) => Cow::Borrowed(tree),
            Self::Tree(tree) => Cow::Owned(tree.shifted(shift)?),
        })
    }

    /// The cells that are live either here or in `other` moved by `shift`, but not in both.
    pub fn difference(self, other: Self, shift: Point) -> Result<Tree, NoMemory> {
        self.to_tree((0, 0))?.difference(&*other.to_tree(shift)?)
    }

    /// Whether `other`, moved by `shift`, has exactly these live cells.
    pub fn matches(self, other: Self, shift: Point) -> Result<bool, NoMemory> {
        match (self, other) {
            (Self::Bitmap(a), Self::Bitmap(b)) if shift == (0, 0) && a.region() == b.region() => {
                Ok(a.words() == b.words())
            }
            _ => Ok(self.difference(other, shift)?.root == Id::EMPTY),
        }
    }
}

/// The runs of a word whose lowest bit is the cell at `(row, column)`.
pub fn runs((row, column): Point, mut bits: u64) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let length = (bits >> start).trailing_ones();
        bits &= bits.wrapping_add(1 << start);
        Some(Run { row: row as i64, column: (column + i128::from(start)) as i64, length })
    })
}
