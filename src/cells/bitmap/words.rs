//! Reading and changing a bitmap 64 cells at a time.

use fearless_simd::{Level as InstructionSet, dispatch};

use super::Bitmap;
use crate::region::{Point, Region};

/// The overlap between a bitmap and 64 cells of one row that start at some point of the plane.
struct Overlap {
    /// `row` and `column` locate, within the bitmap, the first of the 64 cells that is on it.
    row: usize,
    column: usize,
    /// How many of the 64 cells lie to the left of the bitmap.
    skipped: u32,
}

impl Bitmap {
    /// Makes the live cells dead, and the dead ones live.
    pub fn invert(&mut self) {
        let mask = self.last_word_mask();
        for row in 0..self.rows {
            let words = self.row_mut(row);
            words.iter_mut().for_each(|word| *word = !*word);
            words[words.len() - 1] &= mask;
        }
    }

    /// Sets every word, in reading order.
    pub fn fill(&mut self, mut word: impl FnMut() -> u64) {
        let mask = self.last_word_mask();
        for row in 0..self.rows {
            let words = self.row_mut(row);
            words.fill_with(&mut word);
            words[words.len() - 1] &= mask;
        }
    }

    /// Returns the 64 cells that start at a row and column of the bitmap.
    #[inline]
    pub fn word_at(&self, row: usize, column: usize) -> u64 {
        let words = &self.row(row)[column / 64..];
        let next = words.get(1).copied().unwrap_or(0);
        let two_words = u128::from(next) << 64 | u128::from(words[0]);
        (two_words >> (column % 64)) as u64
    }

    /// Flips the cells whose bits are set in `bits`. The lowest bit is the cell at `row` and
    /// `column`. Every flipped cell must be on the bitmap.
    #[inline]
    pub fn flip_word_at(&mut self, row: usize, column: usize, bits: u64) {
        debug_assert!(column + (64 - bits.leading_zeros() as usize) <= self.columns);
        let words = &mut self.row_mut(row)[column / 64..];
        let two_words = u128::from(bits) << (column % 64);
        words[0] ^= two_words as u64;
        if let Some(next) = words.get_mut(1) {
            *next ^= (two_words >> 64) as u64;
        }
    }

    /// Returns the 64 cells that start at any point of the plane. Cells outside the bitmap are
    /// dead.
    #[inline]
    pub fn word_at_point(&self, point: Point) -> u64 {
        match self.overlap(point) {
            Some(Overlap { row, column, skipped }) => self.word_at(row, column) << skipped,
            None => 0,
        }
    }

    /// Like [`Bitmap::flip_word_at`] for a point of the plane. Cells off the bitmap are ignored.
    #[inline]
    pub fn flip_word_at_point(&mut self, point: Point, bits: u64) {
        if let Some(Overlap { row, column, skipped }) = self.overlap(point) {
            let past_the_right_side = 64_usize.saturating_sub(self.columns - column);
            let on_bitmap = u64::MAX >> past_the_right_side;
            self.flip_word_at(row, column, (bits >> skipped) & on_bitmap);
        }
    }

    /// Brings to life the cells that are set in a word. Cells off the bitmap are ignored.
    #[inline]
    pub fn add_word(&mut self, point: Point, bits: u64) {
        self.flip_word_at_point(point, bits & !self.word_at_point(point));
    }

    #[inline]
    fn overlap(&self, (row, column): Point) -> Option<Overlap> {
        let row = row - i128::from(self.top);
        let column = column - i128::from(self.left);
        if !(0..self.rows as i128).contains(&row) || !(-63..self.columns as i128).contains(&column)
        {
            return None;
        }
        Some(Overlap {
            row: row as usize,
            column: column.max(0) as usize,
            skipped: (-column).max(0) as u32,
        })
    }

    /// Returns the non-zero words in the rows of `region`, in reading order. Each word comes with
    /// the position of its leftmost cell.
    pub fn live_words(&self, region: Region) -> impl Iterator<Item = (Point, u64)> {
        let (top, left) = self.region().corner();
        let own_row = |row: i128| (row - top).clamp(0, self.rows as i128) as usize;
        let rows = own_row(region.top.into())..own_row(i128::from(region.bottom) + 1);
        rows.flat_map(move |row| {
            let live = self.row(row).iter().enumerate().filter(|&(_, &bits)| bits != 0);
            live.map(move |(index, &bits)| ((top + row as i128, left + 64 * index as i128), bits))
        })
    }

    pub fn population(&self) -> u64 {
        // Not every x86-64 CPU has the instruction that counts bits, so it is selected at run time.
        dispatch!(InstructionSet::new(), _ => count_ones(&self.words))
    }

    pub fn bounding_box(&self) -> Option<Region> {
        (0..self.rows).filter_map(|row| self.bounding_box_of_row(row)).reduce(Region::union)
    }

    fn bounding_box_of_row(&self, row: usize) -> Option<Region> {
        let words = self.row(row);
        let first_word = words.iter().position(|&word| word != 0)?;
        let last_word = words.iter().rposition(|&word| word != 0)?;
        let first_column = 64 * first_word + words[first_word].trailing_zeros() as usize;
        let last_column = 64 * last_word + words[last_word].ilog2() as usize;
        Some(Region {
            top: self.top + row as i64,
            left: self.left + first_column as i64,
            bottom: self.top + row as i64,
            right: self.left + last_column as i64,
        })
    }
}

/// Counts the set bits. This is a plain loop, so that it is always inlined and therefore compiled
/// for the caller's instruction set.
#[inline(always)]
fn count_ones(words: &[u64]) -> u64 {
    let mut ones = 0;
    for word in words {
        ones += u64::from(word.count_ones());
    }
    ones
}
