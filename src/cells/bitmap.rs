//! A rectangle of cells at one bit each.

use std::ops::Range;
use std::slice::ChunksExact;

use fearless_simd::{Level as InstructionSet, dispatch};

use super::Buffer;
use crate::error::{Error, NoMemory, Result};
use crate::limits;
use crate::region::{Point, Region};

/// Each row starts a new word, with its leftmost cell in the lowest bit. The bits past the last
/// column are always zero.
#[derive(Clone)]
pub struct Bitmap {
    /// `top` and `left` are the row and column of the first cell on the plane.
    top: i64,
    left: i64,
    rows: usize,
    columns: usize,
    words: Buffer<u64>,
}

/// The overlap between a bitmap and 64 cells of one row that start at some point of the plane.
struct Overlap {
    /// `row` and `column` locate, within the bitmap, the first of the 64 cells that is on it.
    row: usize,
    column: usize,
    /// How many of the 64 cells lie to the left of the bitmap.
    skipped: u32,
}

/// Fails if a bitmap of this size would have no cells, or would exceed the limits.
pub fn check_size(rows: u64, columns: u64) -> Result<()> {
    if rows == 0 || columns == 0 {
        return Err(Error::invalid(format!("a board of {rows} × {columns} has no cells"))
            .advise("a board needs at least one row and one column"));
    }
    if !limits::fits(rows, columns) {
        return Err(Error::too_large(format!("a board of {rows} × {columns} is too large"))
            .advise(format!(
                "a finite board holds at most 2^{} cells, and {} on a side",
                limits::CELLS.ilog2(),
                limits::SIDE
            )));
    }
    Ok(())
}

impl Bitmap {
    /// Returns a bitmap of dead cells that covers `region`.
    pub fn dead(region: Region) -> Result<Self> {
        check_size(region.rows(), region.columns())?;
        let rows = region.rows() as usize;
        let columns = region.columns() as usize;
        let words = Buffer::zeroed(rows * columns.div_ceil(64))?;
        Ok(Self { top: region.top, left: region.left, rows, columns, words })
    }

    /// Returns a bitmap at row 0, column 0, made of whole rows that are already packed.
    pub fn from_words(columns: usize, words: Buffer<u64>) -> Self {
        let words_per_row = columns.div_ceil(64);
        debug_assert!(words.len().is_multiple_of(words_per_row));
        Self { top: 0, left: 0, rows: words.len() / words_per_row, columns, words }
    }

    pub fn move_to(&mut self, top: i64, left: i64) {
        self.top = top;
        self.left = left;
    }

    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        Ok(Self { words: self.words.try_clone()?, ..*self })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn region(&self) -> Region {
        Region {
            top: self.top,
            left: self.left,
            bottom: self.top + (self.rows - 1) as i64,
            right: self.left + (self.columns - 1) as i64,
        }
    }

    pub fn words_per_row(&self) -> usize {
        self.columns.div_ceil(64)
    }

    /// Returns a mask of the bits in the last word of a row that hold cells.
    pub fn last_word_mask(&self) -> u64 {
        let spare_bits = self.words_per_row() * 64 - self.columns;
        u64::MAX >> spare_bits
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn rows_in(&self, rows: Range<usize>) -> ChunksExact<'_, u64> {
        self.words[self.word_range(rows)].chunks_exact(self.words_per_row())
    }

    #[inline]
    pub fn rows_mut(&mut self, rows: Range<usize>) -> &mut [u64] {
        let range = self.word_range(rows);
        &mut self.words[range]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[self.word_range(row..row + 1)]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        self.rows_mut(row..row + 1)
    }

    #[inline]
    fn word_range(&self, rows: Range<usize>) -> Range<usize> {
        rows.start * self.words_per_row()..rows.end * self.words_per_row()
    }

    /// Returns the number of rows and the number of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// The row and column of every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (rows, columns) = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    #[inline]
    pub fn is_live(&self, (row, column): (usize, usize)) -> bool {
        debug_assert!(column < self.columns);
        self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, (row, column): (usize, usize), live: bool) {
        debug_assert!(column < self.columns);
        let word = &mut self.row_mut(row)[column / 64];
        let bit = 1 << (column % 64);
        *word = if live { *word | bit } else { *word & !bit };
    }

    /// Makes the live cells dead, and the dead ones live.
    pub fn invert(&mut self) {
        let mask = self.last_word_mask();
        for row in 0..self.rows {
            let words = self.row_mut(row);
            words.iter_mut().for_each(|word| *word = !*word);
            words[words.len() - 1] &= mask;
        }
    }

    /// Drops every column outside `kept`. This works in place, without a copy of the bitmap.
    pub fn keep_columns(&mut self, kept: Range<usize>) {
        let words = kept.len().div_ceil(64);
        for (row, word) in (0..self.rows).flat_map(|row| (0..words).map(move |word| (row, word))) {
            let past_the_end = (64 * (word + 1)).saturating_sub(kept.len());
            let bits = self.word_at(row, kept.start + 64 * word) & u64::MAX >> past_the_end;
            self.words[row * words + word] = bits;
        }
        self.words.truncate(self.rows * words);
        self.columns = kept.len();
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
    pub fn flip_word_at_point(&mut self, point: Point, bits: u64) {
        if let Some(Overlap { row, column, skipped }) = self.overlap(point) {
            let past_the_right_side = 64_usize.saturating_sub(self.columns - column);
            let on_bitmap = u64::MAX >> past_the_right_side;
            self.flip_word_at(row, column, (bits >> skipped) & on_bitmap);
        }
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
pub(super) fn count_ones(words: &[u64]) -> u64 {
    let mut ones = 0;
    for word in words {
        ones += u64::from(word.count_ones());
    }
    ones
}
