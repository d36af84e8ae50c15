//! A finite board, with copies of itself beyond its edges as [`Topology::locate`] lays them out.
//!
//! To take several steps at once, an engine needs a margin round its cells, and steps that margin too.
//! Beyond an edge, the margin is made of [pieces](Piece) of the board. That gives the right result on
//! every surface, as long as a mirrored or turned copy follows the same rule. If the rule tells left
//! from right, a twisted board must be stepped one step at a time.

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
    /// Its cells on the board itself.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The position of its top left corner on the unfolded board, and the cell that lies there.
    pub corner: (isize, isize),
    first: (usize, usize),
    /// The move on the board that is one row down in the piece, and one column to the right.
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

    /// Returns the pieces of the board that a change in these cells can reach in so many steps. They may
    /// overlap.
    #[inline]
    pub fn reach(
        self,
        rows: &Range<usize>,
        columns: &Range<usize>,
        steps: usize,
    ) -> impl Iterator<Item = Piece> + use<> {
        let widened = |range: &Range<usize>, length: usize| {
            // On a plain torus, going round more than once reaches nothing new.
            let steps = if self.topology == Topology::Torus { steps.min(length) } else { steps };
            range.start as isize - steps as isize..(range.end + steps) as isize
        };
        self.pieces(widened(rows, self.rows), widened(columns, self.columns))
    }

    /// Cuts a rectangle into pieces. What lies beyond a dead edge is in none.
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
        let across = move |row| spans(columns.clone(), move |column| self.room((row, column)).1);
        let across_too = across.clone();
        // Copies may be shifted against each other, so a band ends where the first of them does.
        let height = move |row| {
            across(row).map(|span| self.room((row, span.start)).0).min().unwrap_or(usize::MAX)
        };
        spans(rows, height).flat_map(move |band| {
            across_too(band.start).filter_map(move |span| self.piece(band.clone(), span))
        })
    }

    /// Returns how many rows and columns there are from a position to the end of its copy.
    #[inline]
    fn room(self, position: (isize, isize)) -> (usize, usize) {
        let (mut row, mut column) = (position.0 as usize, position.1 as usize);
        if row >= self.rows || column >= self.columns {
            (row, column) = self.topology.within_its_copy((self.rows, self.columns), position);
        }
        (self.rows - row, self.columns - column)
    }

    #[inline]
    fn piece(self, rows: Range<isize>, columns: Range<isize>) -> Option<Piece> {
        let locate = |row, column| self.topology.locate((self.rows, self.columns), (row, column));
        let first = locate(rows.start, columns.start)?;
        let (bottom_left, top_right) =
            (locate(rows.end - 1, columns.start)?, locate(rows.start, columns.end - 1)?);
        let towards = |other: (usize, usize)| {
            (other.0.cmp(&first.0) as isize, other.1.cmp(&first.1) as isize)
        };
        let between = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        Some(Piece {
            rows: between(bottom_left.0, top_right.0),
            columns: between(bottom_left.1, top_right.1),
            corner: (rows.start, columns.start),
            first,
            down: towards(bottom_left),
            right: towards(top_right),
        })
    }

    /// Returns up to 64 cells of a row, with the one in `columns.start` as the lowest bit.
    pub fn word(self, bitmap: &Bitmap, row: isize, columns: Range<isize>) -> u64 {
        let bits = |piece: Piece| {
            let length = piece.rows.len() * piece.columns.len();
            let in_row = || bitmap.word_at(piece.rows.start, piece.columns.start);
            let in_column = || {
                piece.rows.clone().rfold(0, |bits, row| {
                    bits << 1 | u64::from(bitmap.is_live((row, piece.columns.start)))
                })
            };
            // This leaves the last cell in the highest bit, and nothing beyond it.
            let bits = if piece.right.0 == 0 { in_row() } else { in_column() } << (64 - length);
            let is_backwards = piece.right.0 + piece.right.1 < 0;
            let bits = if is_backwards { bits.reverse_bits() } else { bits >> (64 - length) };
            bits << (piece.corner.1 - columns.start)
        };
        self.pieces(row..row + 1, columns.clone()).map(bits).sum()
    }
}

impl Piece {
    /// Returns where one of its cells lies on the unfolded board.
    #[inline]
    pub fn position_of(&self, (row, column): (usize, usize)) -> (isize, isize) {
        let offset =
            (row as isize - self.first.0 as isize, column as isize - self.first.1 as isize);
        let along = |direction: (isize, isize)| offset.0 * direction.0 + offset.1 * direction.1;
        (self.corner.0 + along(self.down), self.corner.1 + along(self.right))
    }
}

/// Cuts a range into spans. `length` says how long the span that starts at an index may be.
#[inline]
fn spans(
    mut rest: Range<isize>,
    length: impl Fn(isize) -> usize,
) -> impl Iterator<Item = Range<isize>> {
    std::iter::from_fn(move || {
        let start = Some(rest.start).filter(|&start| start < rest.end)?;
        rest.start = rest.end.min(start.saturating_add_unsigned(length(start)));
        Some(start..rest.start)
    })
}
