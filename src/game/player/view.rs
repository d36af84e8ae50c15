//! What part of a board the screen shows, and at what scale.

use super::scale::Scale;
use crate::GameOfLife;
use crate::cells::Tree;
use crate::error::Result;
use crate::region::{Point, distance};
use crate::{Edges, Region};

/// An arrow key moves the view by an eighth of its size, so that the eye can follow.
const PRESSES_TO_CROSS_THE_VIEW: i128 = 8;

/// The size of a terminal, in characters.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    rows: u64,
    pub columns: u64,
}

impl Screen {
    /// The size to assume when a terminal does not report its size.
    const USUAL: Self = Self { rows: 24, columns: 80 };

    pub fn new(rows: u16, columns: u16) -> Self {
        if rows == 0 || columns == 0 {
            return Self::USUAL;
        }
        Self { rows: rows.into(), columns: columns.into() }
    }

    /// Returns `false` for a screen of one row, because the board needs that row.
    pub fn has_status_line(self) -> bool {
        self.rows > 1
    }

    pub fn rows_for_the_board(self) -> u64 {
        self.rows - u64::from(self.has_status_line())
    }
}

pub struct View {
    pub screen: Screen,
    pub scale: Scale,
    /// The row and column in the middle of the screen.
    pub centre: Point,
    /// Whether the view zooms out as the pattern grows. This is true until the viewer zooms or
    /// pans.
    zooms_by_itself: bool,
    /// Whether the view moves with the pattern. This is true until the viewer pans.
    follows: bool,
}

impl View {
    /// Returns a view that fits the pattern and follows it.
    pub fn fitting(game: &GameOfLife, screen: Screen) -> Self {
        let centre = middle(game.board().extent());
        let mut view =
            Self { screen, scale: Scale::Text, centre, zooms_by_itself: true, follows: true };
        view.follow(game);
        view
    }

    pub fn resize(&mut self, game: &GameOfLife, screen: Screen) {
        self.screen = screen;
        if self.zooms_by_itself {
            *self = Self::fitting(game, screen);
        }
    }

    /// Keeps the pattern in sight. The view moves only when it must, and then centres the pattern.
    /// If the view were centred in every frame, a spaceship would seem to stand still.
    pub fn follow(&mut self, game: &GameOfLife) {
        let board = game.board();
        let pattern =
            if board.edges() == Edges::Open { board.bounding_box() } else { Some(board.extent()) };
        let Some(pattern) = pattern.filter(|_| self.follows) else { return };
        if self.region(game).holds(pattern) {
            return;
        }
        if self.zooms_by_itself {
            self.centre = middle(pattern);
            while !self.region(game).holds(pattern)
                && let Some(scale) = self.scale.zoomed_out()
            {
                self.scale = scale;
            }
            return;
        }
        // The viewer has chosen the scale, so the pattern may not fit.
        let (rows, columns) = self.size(game);
        let (down, right) = distance(self.centre, middle(pattern));
        if down.abs() > rows / 4 || right.abs() > columns / 4 {
            self.centre = middle(pattern);
        }
    }

    pub fn zoom(&mut self, scale: Scale) {
        self.scale = scale;
        self.zooms_by_itself = false;
    }

    /// Moves the view. `down` and `right` are numbers of presses of the arrow keys.
    pub fn pan(&mut self, game: &GameOfLife, down: i128, right: i128) {
        let (rows, columns) = self.size(game);
        let stride =
            |length: i128| (length / PRESSES_TO_CROSS_THE_VIEW).max(self.scale.cells_of_a_dot());
        self.centre =
            (self.centre.0 + down * stride(rows), self.centre.1 + right * stride(columns));
        // Reset the centre to the middle of what is visible. Otherwise presses against an edge
        // would add up, and the viewer would have to undo them before the view moved back.
        self.centre = middle(self.region(game));
        self.zooms_by_itself = false;
        self.follows = false;
    }

    pub fn lines(&self, game: &GameOfLife) -> Result<Vec<String>> {
        self.scale.draw(game.board(), self.region(game), game.style)
    }

    /// Returns how many rows and columns of cells fit on the screen.
    fn size(&self, game: &GameOfLife) -> (i128, i128) {
        let characters = (self.screen.rows_for_the_board().into(), self.screen.columns.into());
        self.scale.cells_in(characters, game.style)
    }

    /// Returns the region that is visible.
    fn region(&self, game: &GameOfLife) -> Region {
        let board = game.board();
        let is_open = board.edges() == Edges::Open;
        let whole = if is_open { Region::PLANE } else { board.extent() };
        let (rows, columns) = self.size(game);
        // The Braille dots are aligned with the squares of the quadtree that stores the cells.
        // Otherwise the dots would flicker.
        let grid = if is_open { Tree::CENTRE } else { (0, 0) };
        let dot = self.scale.cells_of_a_dot();
        let side = |centre: i128, length: i128, grid: i128, first: i64, last: i64| {
            let start = (centre - length / 2 - grid + dot / 2).div_euclid(dot) * dot + grid;
            let start = start.min(i128::from(last) - (length - 1)).max(first.into());
            (start as i64, (start + length - 1).min(last.into()) as i64)
        };
        let (top, bottom) = side(self.centre.0, rows, grid.0, whole.top, whole.bottom);
        let (left, right) = side(self.centre.1, columns, grid.1, whole.left, whole.right);
        Region { top, left, bottom, right }
    }
}

fn middle(region: Region) -> Point {
    let (top, left) = region.corner();
    let (down, right) = distance(region.corner(), region.far_corner());
    (top + (down + 1) / 2, left + (right + 1) / 2)
}
