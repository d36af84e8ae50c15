//! Reads the rows of a window and its halo, the border of extra cells that is stepped with it.
//! Beyond an edge, the halo holds either dead cells or another part of the board.

use std::ops::Range;

use super::plan::{Pass, Window};
use crate::cells::Bitmap;
use crate::topology::Topology;

/// The rows of a window, including the halo, counted from the top of the halo.
pub struct WindowRows<'a> {
    pub height: usize,
    /// The rows that are not halo.
    pub area: Range<usize>,
    /// The first column past a dead right edge, counted from the left of the window. `None` if the
    /// window has no such column. The column is dead in every row, but the columns beyond it may
    /// hold anything.
    pub dead_column: Option<usize>,
    bitmap: &'a Bitmap,
    pass: &'a Pass,
    /// The first row and the first word of the window on the bitmap. Either may be negative.
    top: isize,
    first_word: isize,
    /// Whether a row is just a slice of the bitmap's words.
    is_contiguous: bool,
    /// Short cut: whether each row is joined to itself at its ends, as on a torus.
    rows_wrap: bool,
    /// The buffer in which a row is assembled, if the row is not contiguous.
    buffer: Vec<u64>,
}

impl<'a> WindowRows<'a> {
    pub fn of(window: &Window, bitmap: &'a Bitmap, pass: &'a Pass) -> Self {
        let rows = &window.area.rows;
        // Beyond a dead edge only one row of halo is needed, because that row stays dead.
        let halo = |rows_to_edge: usize| {
            if pass.board.has_dead_edges() { pass.depth.min(rows_to_edge + 1) } else { pass.depth }
        };
        let (above, below) = (halo(rows.start), halo(bitmap.rows() - rows.end));

        let first_word = window.first_word();
        let columns = 64 * first_word..64 * (first_word + window.width as isize);
        let right_edge = bitmap.columns() as isize;
        let crosses_right_edge = columns.end > right_edge;
        let crosses_dead_edge = crosses_right_edge && pass.board.has_dead_edges();
        // The unused bits at the end of a row are zero. If there are any, they serve as the dead
        // column, and the window may continue into the words of the next row.
        let may_run_on = crosses_dead_edge && right_edge % 64 != 0;
        Self {
            height: above + rows.len() + below,
            area: above..above + rows.len(),
            dead_column: crosses_dead_edge.then(|| (right_edge - columns.start) as usize),
            bitmap,
            pass,
            top: rows.start as isize - above as isize,
            first_word,
            is_contiguous: columns.start >= 0 && (!crosses_right_edge || may_run_on),
            rows_wrap: pass.board.topology.joins_each_row_to_itself(),
            buffer: vec![0; window.width],
        }
    }

    #[inline]
    pub fn row(&mut self, row: usize) -> &[u64] {
        let (board, row) = (self.pass.board, self.top + row as isize);
        let row = if (0..board.rows as isize).contains(&row) {
            row as usize
        } else if board.topology == Topology::Torus {
            row.rem_euclid(board.rows as isize) as usize
        } else {
            return self.beyond_the_board(row);
        };
        if self.is_contiguous {
            let start = row * self.pass.words_per_row + self.first_word as usize;
            // Near the end of the bitmap, there may be too few words left for this slice.
            if let Some(words) = self.bitmap.words().get(start..start + self.buffer.len()) {
                return words;
            }
        }
        self.assemble(row)
    }

    fn assemble(&mut self, row: usize) -> &[u64] {
        let (board, words) = (self.pass.board, self.bitmap.row(row));
        let on_bitmap = &words[self.first_word.max(0) as usize..];
        let slots = &mut self.buffer[usize::from(self.first_word < 0)..];
        let length = on_bitmap.len().min(slots.len());
        slots[..length].copy_from_slice(&on_bitmap[..length]);
        // The rest of the buffer is never written, and so is dead.
        if board.has_dead_edges() {
            return &self.buffer;
        }
        // A halo is at most 64 columns wide, so only three words can hold cells from beyond an
        // edge: the word before the row, the word in which the row ends, and the word after the
        // row.
        for word in [-1, board.columns as isize / 64, words.len() as isize] {
            if let Some(index) = usize::try_from(word - self.first_word)
                .ok()
                .filter(|&index| index < self.buffer.len())
            {
                self.buffer[index] = if self.rows_wrap {
                    word_of_a_wrapped_row(words, board.columns, word)
                } else {
                    self.word(row as isize, word)
                };
            }
        }
        &self.buffer
    }

    fn beyond_the_board(&mut self, row: isize) -> &[u64] {
        self.buffer.fill(0);
        if !self.pass.board.has_dead_edges() {
            for (index, word) in (0..self.buffer.len()).zip(self.first_word..) {
                self.buffer[index] = self.word(row, word);
            }
        }
        &self.buffer
    }

    /// Returns a word of the unfolded board, which continues beyond the edges. Columns that are too
    /// far away to affect the board in this pass are left dead.
    fn word(&self, row: isize, word: isize) -> u64 {
        let (board, depth) = (self.pass.board, self.pass.depth as isize);
        let columns = (64 * word).max(-depth)..(64 * word + 64).min(board.columns as isize + depth);
        let skipped = columns.start - 64 * word;
        board.word(self.bitmap, row, columns) << skipped
    }
}

/// Returns word `index` of a row that repeats without end.
fn word_of_a_wrapped_row(row: &[u64], columns: usize, index: isize) -> u64 {
    let mut column = (index * 64).rem_euclid(columns as isize) as usize;
    let mut word = 0;
    let mut filled = 0;
    while filled < 64 {
        // Take cells up to the end of their word or of the row, whichever is nearer.
        let taken = (64 - column % 64).min(columns - column);
        word |= row[column / 64] >> (column % 64) << filled;
        filled += taken;
        column += taken;
        if column == columns {
            column = 0;
        }
    }
    word
}
