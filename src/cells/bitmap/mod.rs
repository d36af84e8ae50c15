//! A rectangle of cells at one bit each.

mod words;

use std::ops::Range;
use std::slice::ChunksExact;

use super::Buffer;
use crate::error::{Error, NoMemory, Result};
use crate::limits;
use crate::region::Region;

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
}
