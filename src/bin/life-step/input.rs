//! The boards to start from: read or made up, and then given the shape that was asked for.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use life_step::{Board, Format};

use crate::advice::advice;
use crate::shape::Shape;
use life_step::cli::failure::{Failure, Result, say};
use life_step::cli::source::{Source, fresh_seed};
use life_step::cli::values::Size;

#[derive(Clone)]
pub struct InputOptions {
    pub origin: Origin,
    /// If not, a board that has another after it is an error.
    pub takes_several: bool,
    /// Several may be grids too, with blank lines between them.
    pub takes_series: bool,
    pub shape: Shape,
    pub output: Option<PathBuf>,
    pub is_quiet: bool,
}

#[derive(Clone)]
pub enum Origin {
    Pattern(Box<Board>),
    File { path: PathBuf, format: Option<Format> },
    Random { size: Size, density: f64, seeds: Option<RangeInclusive<u64>> },
}

pub struct Input<'a> {
    options: InputOptions,
    boards: Boards<'a>,
}

enum Boards<'a> {
    File(Box<Source<'a>>),
    Random { size: Size, density: f64, seeds: RangeInclusive<u64> },
    Pattern(Box<Board>),
    Done,
}

impl<'a> Input<'a> {
    pub fn open(options: InputOptions) -> Result<Self> {
        let boards = match options.origin {
            Origin::File { ref path, format } => {
                let mut source = Source::open(path, options.shape.board_flags)?;
                if let Some(format) = format {
                    source.reader = source.reader.format(format);
                }
                if options.takes_series {
                    source.reader = source.reader.series();
                }
                Boards::File(Box::new(source))
            }
            Origin::Pattern(ref pattern) => {
                let mut pattern = pattern.clone();
                if options.shape.reshape.is_some() {
                    // A board that is made is kata.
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

    /// The writer of a pipe may want each result before it writes the next board, so `reply` is
    /// called whenever more must be read from one.
    pub fn before_waiting(mut self, reply: impl FnMut() + 'a) -> Self {
        self.boards = match self.boards {
            Boards::File(mut source) if source.is_live && self.options.takes_several => {
                source.reader = source.reader.live(reply);
                Boards::File(source)
            }
            boards @ (Boards::File(_)
            | Boards::Random { .. }
            | Boards::Pattern(_)
            | Boards::Done) => boards,
        };
        self
    }

    /// The file that it reads, if it reads one.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::File { path, .. } = &self.options.origin { Some(path) } else { None }
    }

    /// The seed of the next board, if that is a random one.
    pub fn next_seed(&self) -> Option<u64> {
        if let Boards::Random { seeds, .. } = &self.boards { Some(*seeds.start()) } else { None }
    }

    /// The next board.
    pub fn read(&mut self) -> Result<Option<Board>> {
        let board = match std::mem::replace(&mut self.boards, Boards::Done) {
            Boards::File(source) => self.read_from(source)?,
            Boards::Random { size, density, mut seeds } => {
                let seed = seeds.next();
                self.boards = Boards::Random { size, density, seeds };
                seed.map(|seed| Board::random(size.rows, size.columns, density, seed))
                    .transpose()?
            }
            Boards::Pattern(board) => Some(*board),
            Boards::Done => None,
        };
        board.map(|board| self.options.shape.give_to(board)).transpose()
    }

    fn read_from(&mut self, mut source: Box<Source<'a>>) -> Result<Option<Board>> {
        let board = if self.options.takes_several {
            source
                .reader
                .next()
                .transpose()
                .map_err(|error| Failure::reading(&source.name, error))?
        } else {
            Some(source.only_board()?)
        };
        if let Some(path) = self.path() {
            source.protect_marks(path, self.options.output.as_deref())?;
        }
        if board.is_some() && !self.options.is_quiet {
            source.pass_on_warnings(advice);
        }
        if self.options.takes_several {
            self.boards = Boards::File(source);
        }
        Ok(board)
    }

    /// The board of a task that takes just one.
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
