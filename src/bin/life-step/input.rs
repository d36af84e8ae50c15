//! The boards to start from: read from a file or generated, and then changed by the flags.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use life_step::{Board, Error, Format};

use crate::shape::Shape;
use life_step::cli::failure::{Failure, Result, say};
use life_step::cli::source::{BoardFlags, Source, fresh_seed};
use life_step::cli::values::Size;

#[derive(Clone)]
pub struct InputOptions {
    pub origin: Origin,
    /// Whether the input may hold several boards. If not, a second board is an error.
    pub takes_several: bool,
    /// Whether the input may also hold several grids, with blank lines between them.
    pub takes_series: bool,
    pub board_flags: BoardFlags,
    /// The changes to make to each board, or `None` if there are none.
    pub shape: Option<Shape>,
    pub output: Option<PathBuf>,
    pub is_quiet: bool,
}

#[derive(Clone)]
pub enum Origin {
    Pattern(Box<Board>),
    File { path: PathBuf, format: Option<Format> },
    Random { size: Size, density: f64, seeds: Option<RangeInclusive<u64>> },
}

pub struct Input {
    options: InputOptions,
    boards: Boards,
}

enum Boards {
    File(Box<Source>),
    Random { size: Size, density: f64, seeds: RangeInclusive<u64> },
    Pattern(Box<Board>),
    Done,
}

impl Input {
    pub fn open(options: InputOptions) -> Result<Self> {
        let boards = match options.origin {
            Origin::File { ref path, format } => {
                let mut source = Source::open(path, options.board_flags)?;
                if let Some(format) = format {
                    source.reader = source.reader.format(format);
                }
                if options.takes_series {
                    source.reader = source.reader.series();
                }
                if source.is_stream && options.takes_several {
                    // The reader then returns each board as soon as it is complete. The callback
                    // is empty, because our caller flushes the output before it waits for input.
                    source.reader = source.reader.live(|| {});
                }
                Boards::File(Box::new(source))
            }
            Origin::Pattern(ref pattern) => {
                let mut pattern = pattern.clone();
                if options.shape.as_ref().is_some_and(|shape| shape.reshape.is_some()) {
                    // A pattern that is given a size is written as kata, like any new board.
                    // `set_form` copies only the format of the 1 × 1 board.
                    pattern.set_form(&Board::new(1, 1, [])?);
                }
                Boards::Pattern(pattern)
            }
            Origin::Random { size, density, ref seeds } => {
                let seeds = seeds.clone().unwrap_or_else(|| announced_seed(options.is_quiet));
                Boards::Random { size, density, seeds }
            }
        };
        Ok(Self { options, boards })
    }

    /// Returns the path of the input, or `None` for random boards and classic patterns.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::File { path, .. } = &self.options.origin { Some(path) } else { None }
    }

    /// Whether the input is a stream such as a pipe, so that reading may have to wait.
    pub fn is_stream(&self) -> bool {
        matches!(&self.boards, Boards::File(source) if source.is_stream)
    }

    /// Returns the seed of the next board, or `None` if that is not a random board.
    pub fn next_seed(&self) -> Option<u64> {
        if let Boards::Random { seeds, .. } = &self.boards { Some(*seeds.start()) } else { None }
    }

    /// Returns the next board, or `None` at the end. This waits for a pipe if it has to.
    pub fn read(&mut self) -> Result<Option<Board>> {
        if self.options.takes_several {
            self.read_with(|source| source.reader.next())
        } else {
            self.read_with(|source| Some(source.reader.single()))
        }
    }

    /// Like [`Input::read`], but returns `None` too if the next board has not come yet.
    pub fn read_if_ready(&mut self) -> Result<Option<Board>> {
        self.read_with(Source::next_if_ready)
    }

    fn read_with(
        &mut self,
        read: fn(&mut Source) -> Option<Result<Board, Error>>,
    ) -> Result<Option<Board>> {
        let board = match &mut self.boards {
            Boards::File(source) => {
                let Some(board) = read(source) else { return Ok(None) };
                let board = board.map_err(|error| Failure::reading(&source.name(), error))?;
                // A LifeHistory file has extra states, which would be lost if -o replaced it.
                source.protect_marks(self.options.output.as_deref())?;
                if !self.options.is_quiet {
                    source.pass_on_warnings();
                }
                if !self.options.takes_several {
                    self.boards = Boards::Done;
                }
                board
            }
            Boards::Random { size, density, seeds } => {
                let Some(seed) = seeds.next() else { return Ok(None) };
                Board::random(size.rows, size.columns, *density, seed)?
            }
            Boards::Pattern(pattern) => {
                let board = pattern.try_clone()?;
                self.boards = Boards::Done;
                board
            }
            Boards::Done => return Ok(None),
        };
        match &self.options.shape {
            Some(shape) => shape.give_to(board).map(Some),
            None => Ok(Some(board)),
        }
    }

    /// Returns the board for a task that takes just one.
    pub fn only_board(&mut self) -> Result<Board> {
        self.read()?.ok_or_else(|| Failure::new("there is no board", "give one in a FILE"))
    }
}

fn announced_seed(is_quiet: bool) -> RangeInclusive<u64> {
    let seed = fresh_seed();
    if !is_quiet && io::stderr().is_terminal() {
        say(&format!("note: --seed {seed} gives this board again"));
    }
    seed..=seed
}
