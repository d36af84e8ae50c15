//! Reading live cells, however they are stored.

use std::borrow::Cow;

use super::{Bitmap, Id, Tiles, Tree};
use crate::error::{NoMemory, Result};
use crate::region::{Point, Region};

/// A view of a set of live cells.
#[derive(Clone, Copy)]
pub enum LiveCells<'a> {
    Bitmap(&'a Bitmap),
    Tiles(&'a Tiles),
    Tree(&'a Tree),
}

/// Adjacent live cells of one row.
#[derive(Clone, Copy)]
pub struct Run {
    pub row: i64,
    pub column: i64,
    pub length: u32,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        (0..self.length).map(move |offset| (self.row, self.column + i64::from(offset)))
    }
}

impl<'a> LiveCells<'a> {
    pub fn population(self) -> u128 {
        match self {
            Self::Bitmap(bitmap) => bitmap.population().into(),
            Self::Tiles(tiles) => tiles.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn bounding_box(self) -> Option<Region> {
        match self {
            Self::Bitmap(bitmap) => bitmap.bounding_box(),
            Self::Tiles(tiles) => tiles.bounding_box(),
            // The error cannot occur, because a tree that reaches beyond 64-bit coordinates is
            // never kept.
            Self::Tree(tree) => tree.bounding_box().ok().flatten(),
        }
    }

    pub fn is_live(self, row: i64, column: i64) -> bool {
        match self {
            Self::Bitmap(bitmap) => bitmap.word_at_point((row.into(), column.into())) & 1 == 1,
            Self::Tiles(tiles) => tiles.is_live(row, column),
            Self::Tree(tree) => tree.is_live(row, column),
        }
    }

    /// Returns every live cell. A bitmap gives its cells row by row. Tiles and trees give them
    /// square by square.
    pub fn iter(self) -> impl Iterator<Item = (i64, i64)> {
        self.live_words(Region::PLANE).flat_map(|(at, bits)| runs(at, bits)).flat_map(Run::cells)
    }

    /// Returns words that contain every live cell of `region` exactly once, and may contain cells
    /// outside it. Each word comes with the position of its leftmost cell.
    pub fn live_words(self, region: Region) -> Box<dyn Iterator<Item = (Point, u64)> + 'a> {
        match self {
            Self::Bitmap(bitmap) => Box::new(bitmap.live_words(region)),
            Self::Tiles(tiles) => Box::new(tiles.live_words(region)),
            Self::Tree(tree) => Box::new(tree.live_words(region)),
        }
    }

    /// Visits the live cells in reading order. A long run may come in several pieces.
    pub fn for_each_run(self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let mut visit_word = |at, bits| runs(at, bits).try_for_each(&mut visit);
        match self {
            Self::Bitmap(bitmap) => {
                bitmap.live_words(Region::PLANE).try_for_each(|(at, bits)| visit_word(at, bits))
            }
            Self::Tiles(tiles) => tiles.for_each_word(&mut visit_word),
            Self::Tree(tree) => tree.for_each_word(&mut visit_word),
        }
    }

    /// Splits the cells into pieces of at most 2^`zoom` cells on a side, and calls `visit` with the
    /// top left corner and the population of each piece. Every live cell of `region` is in exactly
    /// one piece.
    #[cfg(feature = "cli")]
    pub fn for_each_piece(self, region: Region, zoom: u32, mut visit: impl FnMut(Point, u128)) {
        if let Self::Tree(tree) = self
            && self.has_coarse_pieces(zoom)
        {
            return tree.for_each_square(region, zoom, visit);
        }
        // Otherwise a piece is a part of one word, which ends where its block ends.
        let side = 1_i128 << zoom;
        for ((row, mut column), mut bits) in self.live_words(region) {
            while bits != 0 {
                column += i128::from(bits.trailing_zeros());
                bits >>= bits.trailing_zeros();
                let width =
                    (side - ((column - i128::from(region.left)) & (side - 1))).min(64) as u32;
                visit((row, column), (bits << (64 - width)).count_ones().into());
                (column, bits) = (column + i128::from(width), bits.unbounded_shr(width));
            }
        }
    }

    /// Whether a [piece](Self::for_each_piece) may reach beyond the block in which it starts.
    #[cfg(feature = "cli")]
    pub fn has_coarse_pieces(self, zoom: u32) -> bool {
        matches!(self, Self::Tree(_)) && zoom >= super::Leaf::LEVEL
    }

    /// Returns the cells of `region` as a bitmap. Fails if no bitmap can have that size.
    pub fn crop(self, region: Region) -> Result<Bitmap> {
        let mut cropped = Bitmap::dead(region)?;
        self.live_words(region).for_each(|(at, bits)| cropped.flip_word_at_point(at, bits));
        Ok(cropped)
    }

    /// Returns the cells of `region` as a tree. The region may have any size.
    pub fn crop_to_tree(self, region: Region) -> Result<Tree, NoMemory> {
        match self {
            Self::Tree(tree) => tree.cropped(region),
            Self::Bitmap(_) | Self::Tiles(_) => {
                Tree::of(self.live_words(region), (0, 0))?.cropped(region)
            }
        }
    }

    /// Returns the cells as a tree, moved by `shift`.
    pub fn to_tree(self, shift: Point) -> Result<Cow<'a, Tree>, NoMemory> {
        Ok(match self {
            Self::Bitmap(_) | Self::Tiles(_) => {
                Cow::Owned(Tree::of(self.live_words(Region::PLANE), shift)?)
            }
            Self::Tree(tree) if shift == (0, 0) => Cow::Borrowed(tree),
            Self::Tree(tree) => Cow::Owned(tree.shifted(shift)?),
        })
    }

    /// Returns the cells that are live either here or in `other` moved by `shift`, but not in both.
    pub fn difference(self, other: Self, shift: Point) -> Result<Tree, NoMemory> {
        let here = self.to_tree((0, 0))?;
        let moved = other.to_tree(shift)?;
        here.difference(&moved)
    }

    /// Whether `other`, moved by `shift`, has exactly these live cells.
    pub fn matches(self, other: Self, shift: Point) -> Result<bool, NoMemory> {
        if let (Self::Bitmap(here), Self::Bitmap(other)) = (self, other)
            && shift == (0, 0)
            && here.region() == other.region()
        {
            return Ok(here.words() == other.words());
        }
        if let (Self::Tiles(here), Self::Tiles(other)) = (self, other)
            && shift == (0, 0)
            && here.ships.is_empty()
            && other.ships.is_empty()
        {
            return Ok(here.has_the_tiles_of(other) && other.has_the_tiles_of(here));
        }
        Ok(self.difference(other, shift)?.root == Id::EMPTY)
    }
}

/// Returns the runs of live cells in a word whose lowest bit is the cell at `(row, column)`.
fn runs((row, column): Point, mut bits: u64) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let start = bits.trailing_zeros();
        let length = (bits >> start).trailing_ones();
        // Adding 1 at the start of the run carries through the whole run, and so clears its bits.
        bits &= bits.wrapping_add(1 << start);
        Some(Run { row: row as i64, column: (column + i128::from(start)) as i64, length })
    })
}
