//! What part of a board the screen shows, and in which characters.
//!
//! A viewport that fits is shown as text, in the board's own characters. A larger one is shown in
//! half blocks, which put two rows of cells on one line.

use std::ops::RangeInclusive;

use super::GameOfLife;
use crate::error::Result;
use crate::{Edges, Region};

/// An arrow key moves the view by an eighth of itself, so that the eye can follow.
const PRESSES_TO_CROSS_THE_VIEW: u64 = 8;

/// The size of a terminal, in characters.
#[derive(Clone, Copy)]
pub struct Screen {
    rows: u64,
    pub columns: u64,
}

impl Screen {
    /// For a terminal that does not know its size.
    const USUAL: Self = Self { rows: 24, columns: 80 };

    pub fn new(rows: u16, columns: u16) -> Self {
        if rows == 0 || columns == 0 {
            return Self::USUAL;
        }
        Self { rows: rows.into(), columns: columns.into() }
    }

    /// If there is only one row, the board gets it.
    pub fn has_status_line(self) -> bool {
        self.rows > 1
    }

    fn rows_for_the_board(self) -> u64 {
        self.rows - u64::from(self.has_status_line())
    }
}

pub struct View {
    pub screen: Screen,
    /// How far the arrow keys have moved the view, in cells.
    panned_down: i128,
    panned_right: i128,
}

impl View {
    pub fn new(screen: Screen) -> Self {
        Self { screen, panned_down: 0, panned_right: 0 }
    }

    pub fn can_pan(&self, game: &GameOfLife) -> bool {
        game.board().edges() == Edges::Open || self.region(game) != game.viewport
    }

    /// Moves by so many presses of the arrow keys.
    pub fn pan(&mut self, game: &GameOfLife, down: i128, right: i128) {
        // Start from what is in sight, or presses against an edge would have to be undone.
        let centred = Self::new(self.screen).region(game);
        let in_sight = self.region(game);
        self.panned_down = i128::from(in_sight.top) - i128::from(centred.top);
        self.panned_right = i128::from(in_sight.left) - i128::from(centred.left);

        let stride = |length: u64| i128::from(length / PRESSES_TO_CROSS_THE_VIEW).max(1);
        self.panned_down += down * stride(in_sight.rows());
        self.panned_right += right * stride(in_sight.columns());
    }

    pub fn lines(&self, game: &GameOfLife) -> Result<Vec<String>> {
        let region = self.region(game);
        if self.fits_as_text(game) {
            let text = game.board().to_rows(region, game.style)?;
            return Ok(text.lines().map(String::from).collect());
        }
        let shades = game.board().shades(region, 0)?;
        let columns = region.columns() as usize;
        let lines = shades.chunks(2 * columns).map(|two_rows| {
            let (upper, lower) = two_rows.split_at(columns);
            half_blocks(upper, lower)
        });
        Ok(lines.collect())
    }

    fn fits_as_text(&self, game: &GameOfLife) -> bool {
        let columns = game.viewport.columns();
        let width = if game.style.separator.is_some() { 2 * columns - 1 } else { columns };
        game.viewport.rows() <= self.screen.rows_for_the_board() && width <= self.screen.columns
    }

    /// The cells in sight: those round the middle of the viewport, moved by the arrow keys.
    fn region(&self, game: &GameOfLife) -> Region {
        let viewport = game.viewport;
        let whole = if game.board().edges() == Edges::Open { Region::PLANE } else { viewport };
        let (rows, columns) = if self.fits_as_text(game) {
            (viewport.rows(), viewport.columns())
        } else {
            let rows = whole.rows().min(2 * self.screen.rows_for_the_board());
            let columns = whole.columns().min(self.screen.columns);
            (rows, columns)
        };
        let top = centre(rows, viewport.top..=viewport.bottom) + self.panned_down;
        let left = centre(columns, viewport.left..=viewport.right) + self.panned_right;
        let (top, bottom) = keep_within(top, rows, whole.top..=whole.bottom);
        let (left, right) = keep_within(left, columns, whole.left..=whole.right);
        Region { top, left, bottom, right }
    }
}

/// Where `length` rows or columns start, if they have the same middle as `range`.
fn centre(length: u64, range: RangeInclusive<i64>) -> i128 {
    let twice_the_middle = i128::from(*range.start()) + i128::from(*range.end());
    (twice_the_middle - i128::from(length - 1)).div_euclid(2)
}

/// The first and last of `length` rows or columns that start as near `start` as `range` allows.
fn keep_within(start: i128, length: u64, range: RangeInclusive<i64>) -> (i64, i64) {
    let first_to_last = i128::from(length - 1);
    let first = start.clamp(i128::from(*range.start()), i128::from(*range.end()) - first_to_last);
    (first as i64, (first + first_to_last) as i64)
}

/// Two rows of shades as one line. Under the last of an odd number of rows, `lower` is empty.
fn half_blocks(upper: &[f32], lower: &[f32]) -> String {
    let is_live = |row: &[f32], column: usize| row.get(column).is_some_and(|&shade| shade > 0.0);
    let half_block = |column| match (is_live(upper, column), is_live(lower, column)) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    };
    (0..upper.len()).map(half_block).collect()
}
