//! Playing a board as an animation.

#[cfg(feature = "cli")]
mod player;

use std::fmt;

use crate::board::Style;
use crate::error::{Error, Result};
use crate::{Board, Edges, Region, Stepper};

/// Plays a board in the terminal, or gives its frames one by one.
///
/// ```
/// # use life_step::GameOfLife;
/// let mut game = GameOfLife::new(". o .\n. o .\n. o .")?.fps(30.0)?.generations(100);
/// game.step()?;
/// assert_eq!(game.text()?, ". . .\no o o\n. . .\n");
/// # Ok::<(), life_step::Error>(())
/// ```
pub struct GameOfLife {
    stepper: Stepper,
    viewport: Region,
    style: Style,
    fps: f64,
    generations: u64,
    seed: Option<u64>,
}

const DEFAULT_FPS: f64 = 10.0;
/// The style for a board that was not read from rows of characters.
const DEFAULT_STYLE: Style = Style { has_gaps: true, ..Style::of('.', 'o') };

impl GameOfLife {
    /// Reads a board from text in any format, and returns an endless game at 10 frames a second.
    ///
    /// Fails if the text is not exactly one board, or if the board cannot be stepped.
    pub fn new(board: &str) -> Result<Self> {
        Self::from_board(board.parse()?)
    }

    /// Returns an endless game of `board` at 10 frames a second.
    ///
    /// Fails if the board cannot be stepped, such as an open pattern under a rule with B0.
    pub fn from_board(board: Board) -> Result<Self> {
        let viewport = viewport(&board);
        let style = board.presentation.style.unwrap_or(DEFAULT_STYLE);
        let style = board.presentation.with_chosen_characters(style);
        let mut stepper = Stepper::new(board);
        // A board that cannot be stepped is refused now, and not after its first frame.
        stepper.advance(0)?;
        Ok(Self { stepper, viewport, style, fps: DEFAULT_FPS, generations: 0, seed: None })
    }

    /// Sets the number of frames per second. Fails unless `fps` is positive and finite.
    pub fn fps(self, fps: f64) -> Result<Self> {
        if !fps.is_finite() || fps <= 0.0 {
            return Err(Error::invalid(format!("a frame rate of {fps} is not a positive number")));
        }
        Ok(Self { fps, ..self })
    }

    /// Sets how many steps a run takes. With 0, the default, the game runs until it is stopped.
    #[must_use]
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Shows the seed of a random board in the status line.
    #[must_use]
    pub fn show_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Advances the board by one step. Fails if the generation or a coordinate would exceed its
    /// limit, or if memory runs out.
    pub fn step(&mut self) -> Result<()> {
        self.stepper.advance(1)
    }

    /// Returns the current board.
    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    /// Returns the current frame as plain text, with one line for each row and no status line.
    ///
    /// The frame uses the characters and spacing that the board was read in. If the board was not
    /// read from rows of characters, the frame uses `o` and `.` with spaces between them. For an
    /// open pattern, the frame shows a fixed region around the starting position.
    ///
    /// Fails if memory runs out.
    pub fn text(&self) -> Result<String> {
        self.board().to_rows(self.viewport, self.style)
    }
}

impl fmt::Debug for GameOfLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameOfLife")
            .field("board", self.board())
            .field("fps", &self.fps)
            .field("generations", &self.generations)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// The number of dead cells shown on each side of an open pattern, so that it has room to grow.
const MARGIN: u64 = 8;
/// A viewport of this size fills a terminal of 24 × 80, with a status line and a space between
/// cells.
const MIN_VIEWPORT_ROWS: u64 = 22;
const MIN_VIEWPORT_COLUMNS: u64 = 40;
/// This limit keeps a frame of a huge pattern to about 2 MB of text.
const MAX_VIEWPORT_SIDE: u64 = 1000;

/// Returns the region that a frame shows: all of a finite board, or an open pattern with a margin.
fn viewport(board: &Board) -> Region {
    let extent = board.extent();
    if board.edges() != Edges::Open {
        return extent;
    }
    let (top, bottom) = viewport_side(extent.top, extent.rows(), MIN_VIEWPORT_ROWS);
    let (left, right) = viewport_side(extent.left, extent.columns(), MIN_VIEWPORT_COLUMNS);
    Region { top, left, bottom, right }
}

/// Returns the first and last row of a viewport that is centred on the `length` rows from `first`
/// on. It works for columns too.
fn viewport_side(first: i64, length: u64, min_side: u64) -> (i64, i64) {
    let side = length.saturating_add(2 * MARGIN).clamp(min_side, MAX_VIEWPORT_SIDE) as i64;
    let centred = i128::from(first) + (i128::from(length) - i128::from(side)).div_euclid(2);
    let last_on_the_plane = i64::MAX - (side - 1);
    let start = centred.clamp(i64::MIN.into(), last_on_the_plane.into()) as i64;
    (start, start + (side - 1))
}
