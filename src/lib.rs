//! Conway's Game of Life: read a board, advance it, and write it.
//!
//! ```
//! use life_step::{Board, Edges, Format, Stepper};
//!
//! // The format is detected from the text, and the board is written back in that format.
//! let mut board: Board = "Generation 1:\n3 3\n...\n***\n...\n".parse()?;
//! board.advance(1)?;
//! assert_eq!(board.to_text(board.format())?, "Generation 2:\n3 3\n.*.\n.*.\n.*.\n");
//!
//! // A stepper makes long runs, and can analyse what a pattern does.
//! let glider: Board = "bo$2bo$3o!".parse()?;
//! assert_eq!(glider.edges(), Edges::Open);
//! let mut stepper = Stepper::new(glider);
//! let cycle = stepper.find_cycle(100)?.expect("a glider repeats");
//! assert_eq!((cycle.period, cycle.shift), (4, (1, 1)));
//!
//! stepper.advance(4_000_000_000_000)?;
//! assert_eq!(stepper.board().population(), 5);
//! assert!(stepper.board().to_text(Format::Rle)?.contains("Pos=1000000000000,1000000000000"));
//!
//! // A census counts the objects that are left when a pattern has settled. It names each by its
//! // apgcode, a standard code that `Board::pattern` also accepts.
//! let stepper = Stepper::new(Board::pattern("pi-heptomino")?);
//! let objects = stepper.census(1000)?.expect("it settles");
//! assert_eq!(objects["xs4_33"], 6);
//! assert_eq!(Board::pattern("xs4_33")?, Board::pattern("block")?);
//! # Ok::<(), life_step::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read files and streams | [`Reader`] |
//! | make, inspect, reshape and write a board | [`Board`] |
//! | start from a classic pattern | [`Pattern`] |
//! | step, follow progress, and find what becomes of a board | [`Stepper`] |
//! | judge someone's answer | [`Solution`] |
//! | play a board in the terminal, or frame by frame | [`GameOfLife`] |
//!
//! The default feature, `cli`, adds the three binaries and `GameOfLife::run`. Nothing else in the
//! library prints, and no function exits the process.

mod analysis;
mod arithmetic;
mod board;
mod cells;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod error;
mod format;
mod game;
mod limits;
mod patterns;
mod region;
mod rule;
#[cfg(feature = "cli")]
mod signals;
mod surface;
#[cfg(test)]
mod testing;
mod topology;
mod track;

pub use analysis::{Activity, Answer, Cycle, Fate, FateKind, Mistake, Remains, Solution, Verdict};
pub use board::{Board, Characters, Symmetry};
pub use engine::Stepper;
pub use error::{Error, ErrorKind, Remedy};
pub use format::{Feature, Format, Reader};
pub use game::GameOfLife;
pub use patterns::Pattern;
pub use region::Region;
pub use rule::Rule;
pub use surface::Surface;
pub use topology::Edges;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
struct Readme;
