//! Building an open pattern from live cells that come in any order.
//!
//! The pattern becomes a tree, unless its cells come in reading order and turn out to be dense.
//! Such a pattern is a soup, and the engines need a soup as a bitmap. Building a tree first and
//! then converting it would take longer than reading the text.

use super::tree::TreeBuilder;
use super::{Bitmap, Plane, try_push};
use crate::error::{Error, NoMemory, Result};
use crate::limits;
use crate::region::{Point, Region};

/// A run of at least this length is added to the finished tree as a rectangle, and not leaf by
/// leaf. Such a run crosses a thousand leaves. Setting all those leaves costs more than adding a
/// rectangle, which only has to handle the two ends of the run at each level of the tree. That
/// holds even for the tallest tree.
const LONG_RUN: u64 = 1 << 14;

/// The maximum length of `in_order`. This many words take 100 MB, and hold a soup of 16384 × 16384.
/// A larger pattern becomes a tree.
const MAX_WORDS_IN_ORDER: usize = 1 << 22;
/// The minimum number of non-zero words for a bitmap. A smaller pattern is quick in any form.
const MIN_WORDS_OF_A_SOUP: usize = 256;

#[derive(Default)]
pub struct PlaneBuilder {
    /// The words so far, for as long as they come in reading order. When a word comes out of order,
    /// or this list is full, they all move to `tree`.
    in_order: Vec<Word>,
    tree: TreeBuilder,
    /// The word that is being filled. Runs mostly come in reading order, so collecting the runs of
    /// one word here saves most look-ups.
    pending: Word,
    long_runs: Vec<Region>,
    /// The sum of the lengths of the runs so far.
    listed_cells: u64,
    has_grown: bool,
}

/// 64 cells of one row.
#[derive(Clone, Copy, Default)]
struct Word {
    row: i64,
    /// The column of the lowest bit, which is a multiple of 64.
    left: i64,
    bits: u64,
}

impl PlaneBuilder {
    /// Brings `length` cells of one row to life, starting at `start`.
    #[inline]
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<()> {
        self.listed_cells = self.listed_cells.saturating_add(length);
        if length > limits::SIDE || self.listed_cells > limits::LISTED_CELLS {
            return Err(too_many_cells());
        }
        let run = Region::sized(start, 1, length.into())?;
        if length >= LONG_RUN {
            self.has_grown = true;
            return Ok(try_push(&mut self.long_runs, run)?);
        }
        for first in (run.left..=run.right).step_by(64) {
            let cells = (run.right - first + 1).min(64);
            self.gather(run.top, first, u64::MAX >> (64 - cells))?;
        }
        Ok(())
    }

    /// Brings to life the cells that are set in a word, whose lowest bit is at `start`.
    #[inline]
    pub fn add_word(&mut self, start: Point, bits: u64) -> Result<()> {
        let listed_cells = self.listed_cells + u64::from(bits.count_ones());
        if listed_cells > limits::LISTED_CELLS {
            return Err(too_many_cells());
        }
        let cells = Region::sized(start, 1, (u64::BITS - bits.leading_zeros()).into())?;
        self.gather(cells.top, cells.left, bits)?;
        self.listed_cells = listed_cells;
        Ok(())
    }

    /// Returns whether a dead cell has become live since the last call. The cells of the pending
    /// word are not counted yet, and a long run always counts as growth.
    pub fn has_grown(&mut self) -> bool {
        std::mem::take(&mut self.has_grown)
    }

    /// Adds `bits`, whose lowest bit is at `row` and `column`, to the pending word. The set bits
    /// must all lie on the plane.
    #[inline]
    fn gather(&mut self, row: i64, column: i64, bits: u64) -> Result<(), NoMemory> {
        let left = column & !63;
        if row != self.pending.row || left != self.pending.left {
            self.flush()?;
            self.pending = Word { row, left, bits: 0 };
        }
        let two_words = u128::from(bits) << (column & 63);
        self.pending.bits |= two_words as u64;
        if let bits @ 1.. = (two_words >> 64) as u64 {
            self.flush()?;
            self.pending = Word { row, left: left + 64, bits };
        }
        Ok(())
    }

    /// Moves the pending word to `in_order` or to the tree.
    fn flush(&mut self) -> Result<(), NoMemory> {
        let word = std::mem::take(&mut self.pending);
        if word.bits == 0 {
            return Ok(());
        }
        let is_in_order = self.in_order.last().is_none_or(|last| last.start() < word.start());
        if is_in_order && self.tree.is_empty() && self.in_order.len() < MAX_WORDS_IN_ORDER {
            self.has_grown = true;
            return try_push(&mut self.in_order, word);
        }
        self.move_to_tree()?;
        self.has_grown |= self.tree.add_word(word.start(), word.bits)?;
        Ok(())
    }

    fn move_to_tree(&mut self) -> Result<(), NoMemory> {
        for word in self.in_order.drain(..) {
            self.tree.add_word(word.start(), word.bits)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Plane> {
        self.flush()?;
        if let Some(region) = self.region_of_a_soup() {
            let mut bitmap = Bitmap::dead(region)?;
            for Word { row, left, bits } in self.in_order {
                bitmap.row_mut((row - region.top) as usize)[(left - region.left) as usize / 64] =
                    bits;
            }
            return Ok(Plane::Bitmap(bitmap));
        }
        self.move_to_tree()?;
        let mut tree = self.tree.finish()?;
        for run in self.long_runs {
            tree.fill(run, true)?;
        }
        Ok(Plane::Tree(tree))
    }

    /// Returns the bounding box of the cells, widened to whole words, if the pattern should become
    /// a bitmap. For that, the words must be in reading order, and at least half of the words in
    /// the box must have a live cell. Otherwise returns `None`.
    fn region_of_a_soup(&self) -> Option<Region> {
        let words = self.in_order.iter();
        let region = words.map(Word::region).reduce(Region::union)?;
        let is_dense = region.area() / 64 <= 2 * self.in_order.len() as u128;
        let is_a_soup = is_dense && self.in_order.len() >= MIN_WORDS_OF_A_SOUP;
        let fits = is_a_soup && limits::fits(region.rows(), region.columns());
        (fits && self.long_runs.is_empty()).then_some(region)
    }
}

impl Word {
    fn start(&self) -> Point {
        (self.row.into(), self.left.into())
    }

    fn region(&self) -> Region {
        Region { top: self.row, left: self.left, bottom: self.row, right: self.left + 63 }
    }
}

#[cold]
fn too_many_cells() -> Error {
    Error::too_large("there are too many live cells").advise(format!(
        "this format holds at most 2^{} live cells, and {} in one run; macrocell holds more",
        limits::LISTED_CELLS.ilog2(),
        limits::SIDE
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Live, soup};

    #[test]
    fn only_a_soup_in_reading_order_becomes_a_bitmap() {
        let mut bitmap = soup(100, 300, 1);
        bitmap.move_to(-7, -70);
        let soup: Vec<_> = Plane::Bitmap(bitmap).cells().iter().collect();
        let backwards = soup.iter().rev().copied().collect();
        let and = |cell| [&soup[..], &[cell]].concat();
        for (cells, is_a_soup) in [
            (soup.clone(), true),
            (and((93, 0)), true),
            (and((0, 300)), false),
            (and((i64::MAX, i64::MAX)), false),
            (soup[..100].to_vec(), false),
            (backwards, false),
        ] {
            let mut builder = PlaneBuilder::default();
            for &(row, column) in &cells {
                builder.add_run((row.into(), column.into()), 1).unwrap();
            }
            let plane = builder.finish().unwrap();
            assert_eq!(matches!(plane, Plane::Bitmap(_)), is_a_soup);
            assert!(plane.cells().iter().collect::<Live>() == Live::from_iter(cells));
        }
    }
}
