//! The boards to start from: read from files or generated, and then changed by the flags.

mod file;
mod label;
mod preparation;

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{iter, slice};

use life_step::Board;
use life_step::cli::failure::{Failure, Result, say};
use life_step::cli::source::{DEFAULT_DENSITY, fresh_seed};
use life_step::cli::values::Size;

use crate::args::Args;
use crate::job::Job;
use file::InputFile;
use label::Name;
pub use label::{Label, Labelled};
use preparation::Preparation;

pub struct Input<'a> {
    job: &'a Job<'a>,
    preparation: Preparation<'a>,
    origin: Origin<'a>,
    /// Each of these files is opened when its turn comes.
    later_files: slice::Iter<'a, PathBuf>,
}

enum Origin<'a> {
    File(Box<InputFile<'a>>),
    /// Generated boards, or the failure of a file that cannot be opened.
    Ready(Box<dyn Iterator<Item = Result<Labelled<'a>>> + 'a>),
}

impl<'a> Input<'a> {
    pub fn open(job: &'a Job) -> Result<Self> {
        let args = job.args;
        let preparation = Preparation::new(args)?;
        let origin = match (&args.pattern, args.random) {
            (Some(pattern), _) => Origin::of_pattern(pattern)?,
            (None, Some(size)) => Origin::of_seeds(args, size),
            (None, None) => Origin::of_file(job, args.file.as_deref().unwrap_or(Path::new("-"))),
        };
        Ok(Self { job, preparation, origin, later_files: args.more_files.iter() })
    }

    /// Returns the board for a task that takes just one.
    pub fn only_board(mut self) -> Result<Board> {
        let first =
            self.read().ok_or_else(|| Failure::new("there is no board", "give one in a FILE"))?;
        first.map(|(board, _)| board)
    }

    /// Returns the next board, or `None` at the end. This waits for a pipe if it has to. After a
    /// failure, the next board comes from the next file.
    pub fn read(&mut self) -> Option<Result<Labelled<'a>>> {
        self.next_board(true)
    }

    /// Like [`Input::read`], but also returns `None` if the next board has not arrived yet.
    pub fn read_if_ready(&mut self) -> Option<Result<Labelled<'a>>> {
        self.next_board(false)
    }

    fn next_board(&mut self, may_wait: bool) -> Option<Result<Labelled<'a>>> {
        while may_wait || !self.origin.is_idle() {
            let Some(next) = self.origin.next() else {
                self.origin = Origin::of_file(self.job, self.later_files.next()?);
                continue;
            };
            let next = next.and_then(|(board, label)| Ok((self.preparation.apply(board)?, label)));
            if next.is_err() {
                self.origin = Origin::Ready(Box::new(iter::empty()));
            }
            return Some(next);
        }
        None
    }
}

impl<'a> Origin<'a> {
    fn of_file(job: &'a Job, path: &'a Path) -> Self {
        match InputFile::open(job, path) {
            Ok(file) => Self::File(Box::new(file)),
            Err(failure) => Self::Ready(Box::new(iter::once(Err(failure)))),
        }
    }

    fn of_pattern(pattern: &Board) -> Result<Self> {
        let labelled =
            (pattern.try_clone()?, Label { name: Name::Number(1), is_the_only_board: true });
        Ok(Self::Ready(Box::new(iter::once(Ok(labelled)))))
    }

    fn of_seeds(args: &Args, Size { rows, columns }: Size) -> Self {
        let (density, symmetry) = (args.density.unwrap_or(DEFAULT_DENSITY), args.symmetry);
        let seeds = args.seed.clone().unwrap_or_else(|| announced_seed(args.quiet));
        let is_the_only_board = seeds.start() == seeds.end();
        Self::Ready(Box::new(seeds.map(move |seed| {
            let mut board = Board::random(rows, columns, density, seed)?;
            symmetry.map_or(Ok(()), |symmetry| board.make_symmetric(symmetry))?;
            Ok((board, Label { name: Name::Number(seed), is_the_only_board }))
        })))
    }

    fn next(&mut self) -> Option<Result<Labelled<'a>>> {
        match self {
            Self::File(file) => file.read().transpose(),
            Self::Ready(boards) => boards.next(),
        }
    }

    fn is_idle(&self) -> bool {
        match self {
            Self::File(file) => file.source.is_idle(),
            Self::Ready(_) => false,
        }
    }
}

fn announced_seed(is_quiet: bool) -> RangeInclusive<u64> {
    let seed = fresh_seed();
    if !is_quiet && io::stderr().is_terminal() {
        say(&format!("note: --seed {seed} gives this board again"));
    }
    seed..=seed
}
