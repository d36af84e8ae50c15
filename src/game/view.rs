//! What part of a board a window shows, and in which characters.

use super::GameOfLife;
use crate::error::Result;
use crate::{Edges, Region};

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: u64,
    pub columns: u64,
}

pub struct View {
    /// The room for the board, in characters.
    pub room: Size,
    /// How far the arrow keys have moved the view, in cells down and to the right.
    pan: (i128, i128),
}

impl View {
    pub fn new(room: Size) -> Self {
        Self { room, pan: (0, 0) }
    }

    pub fn can_pan(&self, game: &GameOfLife) -> bool {
        game.board().edges() == Edges::Open || self.region(game) != game.viewport
    }

    /// Moves by an eighth of the window.
    pub fn pan(&mut self, game: &GameOfLife, down: i128, right: i128) {
        let stride = |length: u64| i128::from(length / 8).max(1);
        let (home, here) = (Self::new(self.room).region(game), self.region(game));
        self.pan.0 = i128::from(here.top) - i128::from(home.top) + down * stride(here.rows());
        self.pan.1 = i128::from(here.left) - i128::from(home.left) + right * stride(here.columns());
    }

    pub fn lines(&self, game: &GameOfLife) -> Result<Vec<String>> {
        let (board, region) = (game.board(), self.region(game));
        if self.fits_as_text(game) {
            return Ok(board.to_rows(region, game.style)?.lines().map(String::from).collect());
        }
        let (shades, width) = (board.shades(region, 0)?, region.columns() as usize);
        let half_blocks = |two_rows: &[f32]| {
            let live =
                |index: usize| usize::from(two_rows.get(index).is_some_and(|&shade| shade > 0.0));
            (0..width)
                .map(|column| [' ', '▀', '▄', '█'][live(column) + 2 * live(width + column)])
                .collect()
        };
        Ok(shades.chunks(2 * width).map(half_blocks).collect())
    }

    fn fits_as_text(&self, game: &GameOfLife) -> bool {
        let columns = game.viewport.columns();
        let width = if game.style.spaced { 2 * columns - 1 } else { columns };
        game.viewport.rows() <= self.room.rows && width <= self.room.columns
    }

    /// The cells in sight: those round the middle of the viewport, moved by the arrow keys.
    fn region(&self, game: &GameOfLife) -> Region {
        let (home, open) = (game.viewport, game.board().edges() == Edges::Open);
        let limits = if open { Region::PLANE } else { home };
        let (rows, columns) = match self.fits_as_text(game) {
            true => (home.rows(), home.columns()),
            false => {
                (limits.rows().min(2 * self.room.rows), limits.columns().min(self.room.columns))
            }
        };
        let (top, bottom) =
            slide((home.top, home.bottom), self.pan.0, rows, (limits.top, limits.bottom));
        let (left, right) =
            slide((home.left, home.right), self.pan.1, columns, (limits.left, limits.right));
        Region { top, left, bottom, right }
    }
}

/// The first and last of `length` rows or columns, `pan` from the middle of `home`, within
/// `limits`.
fn slide(home: (i64, i64), pan: i128, length: u64, limits: (i64, i64)) -> (i64, i64) {
    let reach = i128::from(length) - 1;
    let centred = (i128::from(home.0) + i128::from(home.1) - reach).div_euclid(2);
    let first = (centred + pan).clamp(limits.0.into(), i128::from(limits.1) - reach);
    (first as i64, (first + reach) as i64)
}
