//! A finite board, with copies of itself beyond its edges as [`Topology::locate`] lays them out.
//!
//! To take several steps at once, an engine needs a margin around its cells, and steps that margin
//! too. Beyond an edge, the margin is made of [pieces](Piece) of the board. That gives the right
//! result on every surface, as long as a mirrored or rotated copy follows the same rule. If the
//! rule changes when it is mirrored or rotated (it is not isotropic), a board with such copies must
//! be advanced one step at a time.

use std::ops::Range;

use crate::cells::Bitmap;
use crate::topology::Topology;

#[derive(Clone, Copy)]
pub struct Unfolded {
    pub rows: usize,
    pub columns: usize,
    pub topology: Topology,
}

/// A rectangle that lies within one copy of the board.
pub struct Piece {
    /// The rows and columns of the board itself that the piece is a copy of.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The position of the piece's top left corner on the unfolded board.
    pub corner: (isize, isize),
    /// The cell of the board that lies at `corner`.
    first: (usize, usize),
    /// The (row, column) moves on the board that correspond to one row down in the piece, and to
    /// one column to the right. In a copy that is mirrored left to right, `right` is (0, -1).
    down: (isize, isize),
    right: (isize, isize),
}

impl Unfolded {
    pub fn of(bitmap: &Bitmap, topology: Topology) -> Self {
        Self { rows: bitmap.rows(), columns: bitmap.columns(), topology }
    }

    pub fn has_dead_edges(self) -> bool {
        self.topology == Topology::Rectangle
    }

    /// Returns the pieces of the board that a change in these rows and columns can reach within
    /// `steps` steps. The pieces may overlap.
    #[inline]
    pub fn reach(
        self,
        rows: &Range<usize>,
        columns: &Range<usize>,
        steps: usize,
    ) -> impl Iterator<Item = Piece> + use<> {
        let widened = |range: &Range<usize>, length: usize| {
            // On a plain torus, going around more than once reaches nothing new.
            let steps = if self.topology == Topology::Torus { steps.min(length) } else { steps };
            range.start as isize - steps as isize..(range.end + steps) as isize
        };
        self.pieces(widened(rows, self.rows), widened(columns, self.columns))
    }

    /// Cuts a rectangle of the unfolded board into pieces. Cells beyond a dead edge are left out.
    #[inline]
    pub fn pieces(
        self,
        mut rows: Range<isize>,
        mut columns: Range<isize>,
    ) -> impl Iterator<Item = Piece> {
        if self.has_dead_edges() {
            rows = rows.start.max(0)..rows.end.min(self.rows as isize);
            columns = columns.start.max(0)..columns.end.min(self.columns as isize);
        }
        // The rectangle is cut into horizontal bands, and each band is cut from left to right.
        // Copies may be shifted against each other, so a band ends at the nearest bottom edge of
        // any copy that it crosses.
        let (mut band, mut column) = (rows.start..rows.start, columns.end);
        std::iter::from_fn(move || {
            if column >= columns.end {
                let top = Some(band.end).filter(|&top| top < rows.end && !columns.is_empty())?;
                (band, column) =
                    (top..rows.end.min(top + self.height_of_band(top, &columns)), columns.start);
            }
            let span = column..columns.end.min(column + self.room((band.start, column)).1);
            column = span.end;
            self.piece(band.clone(), span)
        })
    }

    #[inline]
    fn height_of_band(self, top: isize, columns: &Range<isize>) -> isize {
        let (mut height, mut column) = (isize::MAX, columns.start);
        while column < columns.end {
            let room = self.room((top, column));
            (height, column) = (height.min(room.0), column + room.1);
            if self.topology.joins_each_row_to_itself() {
                break;
            }
        }
        height
    }

    /// Returns how many rows and columns there are from a position to the end of its copy.
    #[inline]
    fn room(self, position: (isize, isize)) -> (isize, isize) {
        let (mut row, mut column) = (position.0 as usize, position.1 as usize);
        if row >= self.rows || column >= self.columns {
            (row, column) = self.topology.within_its_copy((self.rows, self.columns), position);
        }
        ((self.rows - row) as isize, (self.columns - column) as isize)
    }

    #[inline]
    fn piece(self, rows: Range<isize>, columns: Range<isize>) -> Option<Piece> {
        let locate = |row, column| self.topology.locate((self.rows, self.columns), (row, column));
        let (first, corner) = (locate(rows.start, columns.start)?, (rows.start, columns.start));
        if !self.topology.is_twisted() {
            let (rows, columns) = (first.0..first.0 + rows.len(), first.1..first.1 + columns.len());
            return Some(Piece { rows, columns, corner, first, down: (1, 0), right: (0, 1) });
        }
        let (bottom_left, top_right) =
            (locate(rows.end - 1, columns.start)?, locate(rows.start, columns.end - 1)?);
        let towards = |other: (usize, usize)| {
            (other.0.cmp(&first.0) as isize, other.1.cmp(&first.1) as isize)
        };
        let between = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        Some(Piece {
            rows: between(bottom_left.0, top_right.0),
            columns: between(bottom_left.1, top_right.1),
            corner,
            first,
            down: towards(bottom_left),
            right: towards(top_right),
        })
    }

    /// Returns up to 64 cells of a row, with the cell in column `columns.start` as the lowest bit.
    pub fn word(self, bitmap: &Bitmap, row: isize, columns: Range<isize>) -> u64 {
        let bits = |piece: Piece| {
            let length = piece.rows.len() * piece.columns.len();
            let in_row = || bitmap.word_at(piece.rows.start, piece.columns.start);
            let in_column = || {
                piece.rows.clone().rfold(0, |bits, row| {
                    bits << 1 | u64::from(bitmap.is_live((row, piece.columns.start)))
                })
            };
            // The shift moves the last cell to the highest bit, and drops the cells beyond it.
            let bits = if piece.right.0 == 0 { in_row() } else { in_column() } << (64 - length);
            let is_backwards = piece.right.0 + piece.right.1 < 0;
            let bits = if is_backwards { bits.reverse_bits() } else { bits >> (64 - length) };
            bits << (piece.corner.1 - columns.start)
        };
        self.pieces(row..row + 1, columns.clone()).map(bits).sum()
    }
}

impl Piece {
    /// Returns whether the rows of the piece also run from left to right on the board.
    pub fn keeps_rows(&self) -> bool {
        self.right == (0, 1)
    }

    /// Takes a cell of the board, and returns the position of its copy in this piece on the
    /// unfolded board.
    #[inline]
    pub fn position_of(&self, (row, column): (usize, usize)) -> (isize, isize) {
        let offset =
            (row as isize - self.first.0 as isize, column as isize - self.first.1 as isize);
        let along = |direction: (isize, isize)| offset.0 * direction.0 + offset.1 * direction.1;
        (self.corner.0 + along(self.down), self.corner.1 + along(self.right))
    }
}
