//! A rectangle of cells at one bit each.

use std::ops::Range;
use std::slice::ChunksExact;

use fearless_simd::{Level, dispatch};

use super::Buffer;
use crate::error::{Error, NoMemory, Result};
use crate::limits;
use crate::region::{Point, Region};

/// Each row starts a new word, with its leftmost cell in the lowest bit. The bits past the last
/// column are always zero.
#[derive(Clone)]
pub struct Bitmap {
    top: i64,
    left: i64,
    rows: usize,
    columns: usize,
    words: Buffer<u64>,
}

pub fn check_size(rows: u64, columns: u64) -> Result<()> {
    if rows == 0 || columns == 0 {
        return Err(Error::invalid(format!("a board of {rows} × {columns} has no cells"))
            .advise("a board needs at least one row and one column"));
    }
    if rows.max(columns) > limits::SIDE || rows * columns > limits::CELLS {
        let (cells, side) = (limits::CELLS.ilog2(), limits::SIDE);
        return Err(Error::too_large(format!("a board of {rows} × {columns} is too large"))
            .advise(format!(
                "a finite board holds at most 2^{cells} cells, and {side} on a side"
            )));
    }
    Ok(())
}

impl Bitmap {
    pub fn dead(region: Region) -> Result<Self> {
        check_size(region.rows(), region.columns())?;
        let (rows, columns) = (region.rows() as usize, region.columns() as usize);
        let words = Buffer::zeroed(rows * columns.div_ceil(64))?;
        Ok(Self { top: region.top, left: region.left, rows, columns, words })
    }

    pub fn from_words(columns: usize, words: Buffer<u64>) -> Self {
        Self { top: 0, left: 0, rows: words.len() / columns.div_ceil(64), columns, words }
    }

    pub fn move_to(&mut self, top: i64, left: i64) {
        (self.top, self.left) = (top, left);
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
        let Self { top, left, .. } = *self;
        let (bottom, right) = (top + (self.rows - 1) as i64, left + (self.columns - 1) as i64);
        Region { top, left, bottom, right }
    }

    pub fn words_per_row(&self) -> usize {
        self.columns.div_ceil(64)
    }

    /// The bits of a row's last word that are cells.
    pub fn last_word_mask(&self) -> u64 {
        !0 >> (self.words_per_row() * 64 - self.columns)
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn rows_in(&self, rows: Range<usize>) -> ChunksExact<'_, u64> {
        self.words[self.span(rows)].chunks_exact(self.words_per_row())
    }

    #[inline]
    pub fn rows_mut(&mut self, rows: Range<usize>) -> &mut [u64] {
        let span = self.span(rows);
        &mut self.words[span]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[self.span(row..row + 1)]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        self.rows_mut(row..row + 1)
    }

    #[inline]
    fn span(&self, rows: Range<usize>) -> Range<usize> {
        rows.start * self.words_per_row()..rows.end * self.words_per_row()
    }

    /// The rows and the columns.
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
        self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, (row, column): (usize, usize), live: bool) {
        let word = &mut self.row_mut(row)[column / 64];
        let bit = 1 << (column % 64);
        *word = if live { *word | bit } else { *word & !bit };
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

    /// The 64 cells that start at a row and column of the bitmap.
    #[inline]
    pub fn word_at(&self, row: usize, column: usize) -> u64 {
        let words = &self.row(row)[column / 64..];
        let both = u128::from(words.get(1).copied().unwrap_or(0)) << 64 | u128::from(words[0]);
        (both >> (column % 64)) as u64
    }

    /// Flips those of the same cells that are set in `bits`, which must all be on the bitmap.
    #[inline]
    pub fn flip_word_at(&mut self, row: usize, column: usize, bits: u64) {
        let (words, both) =
            (&mut self.row_mut(row)[column / 64..], u128::from(bits) << (column % 64));
        words
            .iter_mut()
            .zip([both as u64, (both >> 64) as u64])
            .for_each(|(word, bits)| *word ^= bits);
    }

    /// Like [`Bitmap::word_at`] for a point of the plane, which may lie anywhere.
    #[inline]
    pub fn bits_at(&self, point: Point) -> u64 {
        self.locate(point).map_or(0, |(row, column, outside)| self.word_at(row, column) << outside)
    }

    /// Like [`Bitmap::flip_word_at`] for a point of the plane. Cells off the bitmap are passed over.
    pub fn flip(&mut self, point: Point, bits: u64) {
        if let Some((row, column, outside)) = self.locate(point) {
            let on_grid = !0 >> 64_usize.saturating_sub(self.columns - column);
            self.flip_word_at(row, column, bits >> outside & on_grid);
        }
    }

    /// Of the 64 cells from a point: the first that is on the bitmap, and how many come before it.
    #[inline]
    fn locate(&self, (row, column): Point) -> Option<(usize, usize, u32)> {
        let (row, column) = (row - i128::from(self.top), column - i128::from(self.left));
        let near =
            (0..self.rows as i128).contains(&row) && (-63..self.columns as i128).contains(&column);
        near.then_some((row as usize, column.max(0) as usize, (-column).max(0) as u32))
    }

    /// The live words in the rows of `region`, in reading order, each with its leftmost cell.
    pub fn live_words(&self, region: Region) -> impl Iterator<Item = (Point, u64)> {
        let (top, left) = self.region().corner();
        let index = |row: i128| (row - top).clamp(0, self.rows as i128) as usize;
        (index(region.top.into())..index(i128::from(region.bottom) + 1)).flat_map(move |row| {
            let live = self.row(row).iter().enumerate().filter(|&(_, &bits)| bits != 0);
            live.map(move |(index, &bits)| ((top + row as i128, left + 64 * index as i128), bits))
        })
    }

    pub fn population(&self) -> u64 {
        dispatch!(Level::new(), _ => count_ones(&self.words))
    }

    pub fn bounding_box(&self) -> Option<Region> {
        let spans = (0..self.rows).filter_map(|row| {
            let (words, row) = (self.row(row), self.top + row as i64);
            let first = words.iter().position(|&word| word != 0)?;
            let last = words.iter().rposition(|&word| word != 0)?;
            let column = |index: usize, bit: u32| self.left + (64 * index + bit as usize) as i64;
            let left = column(first, words[first].trailing_zeros());
            Some(Region { top: row, left, bottom: row, right: column(last, words[last].ilog2()) })
        });
        spans.reduce(Region::union)
    }
}

#[inline(always)]
fn count_ones(words: &[u64]) -> u64 {
    let mut ones = 0;
    for word in words {
        ones += u64::from(word.count_ones());
    }
    ones
}
