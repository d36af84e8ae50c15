//! A board to watch.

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
/// For a board that did not come as rows of characters.
const DEFAULT_STYLE: Style = Style { has_gaps: true, ..Style::of('.', 'o') };

impl GameOfLife {
    /// An endless game at 10 frames a second, of a board in any format.
    pub fn new(board: &str) -> Result<Self> {
        Self::from_board(board.parse()?)
    }

    /// The same for a board that has been read or made already.
    pub fn from_board(board: Board) -> Result<Self> {
        let viewport = viewport(&board);
        let style = board.presentation.style.unwrap_or(DEFAULT_STYLE);
        let style = board.presentation.with_chosen_characters(style);
        let mut stepper = Stepper::new(board);
        // A board that cannot be stepped is refused now, and not after its first frame.
        stepper.advance(0)?;
        Ok(Self { stepper, viewport, style, fps: DEFAULT_FPS, generations: 0, seed: None })
    }

    /// Sets the frames a second, which must be a positive number.
    pub fn fps(self, fps: f64) -> Result<Self> {
        if !fps.is_finite() || fps <= 0.0 {
            return Err(Error::invalid(format!("a frame rate of {fps} is not a positive number")));
        }
        Ok(Self { fps, ..self })
    }

    /// Sets how many steps a run takes, 0 meaning that it goes on until it is stopped.
    #[must_use]
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Shows the seed of a random board in the status line.
    #[must_use]
    pub fn show_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Takes one step.
    pub fn step(&mut self) -> Result<()> {
        self.stepper.advance(1)
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    /// The frame of a pipe: rows only, in the characters and spacing that the board came in, or else in `o`
    /// and `.` with spaces. The open plane is seen through a fixed viewport around the start.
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

/// The dead cells shown on each side of an open pattern, for it to grow into.
const MARGIN: u64 = 8;
/// With a status line and a space between cells, these fill a terminal of 24 × 80.
const MIN_VIEWPORT_ROWS: u64 = 22;
const MIN_VIEWPORT_COLUMNS: u64 = 40;
/// Keeps a frame of a vast pattern to about 2 MB of text.
const LONGEST_VIEWPORT_SIDE: u64 = 1000;

/// The cells of a frame: all of a finite board, or the surroundings of an open pattern.
fn viewport(board: &Board) -> Region {
    let extent = board.extent();
    if board.edges() != Edges::Open {
        return extent;
    }
    let (top, bottom) = viewport_side(extent.top, extent.rows(), MIN_VIEWPORT_ROWS);
    let (left, right) = viewport_side(extent.left, extent.columns(), MIN_VIEWPORT_COLUMNS);
    Region { top, left, bottom, right }
}

/// The first and last row, or column, of a viewport round the `length` that start at `first`.
fn viewport_side(first: i64, length: u64, min_side: u64) -> (i64, i64) {
    let side = length.saturating_add(2 * MARGIN).clamp(min_side, LONGEST_VIEWPORT_SIDE) as i64;
    let centred = i128::from(first) + (i128::from(length) - i128::from(side)).div_euclid(2);
    let last_on_the_plane = i64::MAX - (side - 1);
    let start = centred.clamp(i64::MIN.into(), last_on_the_plane.into()) as i64;
    (start, start + (side - 1))
}
