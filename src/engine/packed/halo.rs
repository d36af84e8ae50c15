//! What a window sees, beyond the edges of the board too: dead cells, or the far side of a torus.

use std::ops::Range;

use super::plan::{Pass, Window};
use crate::cells::Bitmap;

/// The rows of a window and its halo. Beyond a dead edge there is just one, which stays dead.
pub struct Surroundings<'a> {
    pub height: usize,
    /// The rows that are not halo.
    pub area: Range<usize>,
    words: &'a [u64],
    pass: &'a Pass,
    top: isize,
    first_word: isize,
    buffer: Vec<u64>,
}

impl<'a> Surroundings<'a> {
    pub fn of(window: &Window, grid: &'a Bitmap, pass: &'a Pass) -> Self {
        let rows = &window.area.rows;
        let halo = |room: usize| if pass.wrap { pass.depth } else { pass.depth.min(room + 1) };
        let (above, below) = (halo(rows.start), halo(pass.rows - rows.end));
        Self {
            height: above + rows.len() + below,
            area: above..above + rows.len(),
            words: grid.words(),
            pass,
            top: rows.start as isize - above as isize,
            first_word: window.area.words.start as isize - window.margin as isize,
            buffer: vec![0; window.width],
        }
    }

    /// Beyond a dead right edge this may give anything, since the guard column is all that counts.
    #[inline]
    pub fn row(&mut self, row: usize) -> &[u64] {
        let (Pass { rows, columns, words, wrap, .. }, first) = (self.pass, self.first_word);
        let (row, width) = (self.top + row as isize, self.buffer.len());
        let plain_words = if *wrap || columns % 64 == 0 { columns / 64 } else { usize::MAX };
        if (row as usize) < *rows
            && first >= 0
            && first as usize + width <= plain_words
            && let Some(words) = self.words[row as usize * words + first as usize..].get(..width)
        {
            return words;
        }
        self.piece_together(row)
    }

    fn piece_together(&mut self, row: isize) -> &[u64] {
        let (&Pass { rows, columns, words, wrap, .. }, first) = (self.pass, self.first_word);
        if !wrap && row as usize >= rows {
            self.buffer.fill(0);
            return &self.buffer;
        }
        let row = if (row as usize) < rows { row } else { row.rem_euclid(rows as isize) };
        let row = &self.words[row as usize * words..][..words];
        let (skip, inside) = (usize::from(first < 0), &row[first.max(0) as usize..]);
        let length = inside.len().min(self.buffer.len() - skip);
        self.buffer[skip..][..length].copy_from_slice(&inside[..length]);
        for index in [-1, columns as isize / 64, words as isize] {
            if let (true, Some(slot)) = (wrap, self.buffer.get_mut((index - first) as usize)) {
                *slot = wrapped_word(row, columns, index);
            }
        }
        &self.buffer
    }
}

/// Word `index` of a row that repeats without end.
fn wrapped_word(row: &[u64], columns: usize, index: isize) -> u64 {
    let (mut word, mut filled) = (0, 0);
    let mut column = (index * 64).rem_euclid(columns as isize) as usize;
    while filled < 64 {
        let length = (64 - column % 64).min(columns - column);
        word |= row[column / 64] >> (column % 64) << filled;
        (filled, column) =
            (filled + length, if column + length == columns { 0 } else { column + length });
    }
    word
}
