//! A board to watch.

#[cfg(feature = "cli")]
mod player;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod view;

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

const USUAL_STYLE: Style = Style { live: b'o', spaced: true, ..Style::PLAIN };

impl GameOfLife {
    /// An endless game at 10 frames a second, of a board in any format.
    pub fn new(board: &str) -> Result<Self> {
        Self::from_board(board.parse()?)
    }

    /// The same for a board that has been read or made already.
    pub fn from_board(board: Board) -> Result<Self> {
        let (viewport, style) = (viewport(&board), board.presentation.style.unwrap_or(USUAL_STYLE));
        let mut stepper = Stepper::new(board);
        stepper.advance(0)?;
        Ok(Self { stepper, viewport, style, fps: 10.0, generations: 0, seed: None })
    }

    /// Sets the frames a second, which must be a positive number.
    pub fn fps(self, fps: f64) -> Result<Self> {
        match fps > 0.0 && fps.is_finite() {
            true => Ok(Self { fps, ..self }),
            false => Err(Error::invalid(format!("a frame rate of {fps} is not a positive number"))),
        }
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

    /// The frame: rows only, in the characters and spacing that the board came in, or else in `o`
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

/// All of a finite board. An open pattern gets a margin, and at least what fills a small terminal.
fn viewport(board: &Board) -> Region {
    const MARGIN: u64 = 8;
    const LARGEST: u64 = 1000;
    let extent = board.extent();
    if board.edges() != Edges::Open {
        return extent;
    }
    let around = |first: i64, length: u64, least: u64| {
        let side = length.saturating_add(2 * MARGIN).clamp(least, LARGEST) as i64;
        let start = i128::from(first) + (i128::from(length) - i128::from(side)).div_euclid(2);
        let start = start.clamp(i64::MIN.into(), (i64::MAX - (side - 1)).into()) as i64;
        (start, start + (side - 1))
    };
    let (top, bottom) = around(extent.top, extent.rows(), 22);
    let (left, right) = around(extent.left, extent.columns(), 40);
    Region { top, left, bottom, right }
}
