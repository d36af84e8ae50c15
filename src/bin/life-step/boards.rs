//! The boards to start from: read or made up, and then given the shape that was asked for.

use std::io::{self, IsTerminal};

use life_step::{Board, Reader};

use crate::args::{Args, Size};
use crate::common::failure::{Failure, Result, say};
use crate::common::source::{Overrides, Source, fresh_seed};
use crate::job;

pub struct Boards<'a> {
    args: &'a Args,
    origin: Origin,
}

enum Origin {
    File(Box<Source>),
    Random(Option<Size>),
}

impl<'a> Boards<'a> {
    pub fn open(args: &'a Args) -> Result<Self> {
        if args.random.is_some() {
            return Ok(Self { args, origin: Origin::Random(args.random) });
        }
        // An open pattern must stay open until it is padded, or its frame would be padded instead.
        let edges = args.overrides.edges.filter(|_| args.pad.is_none() && args.size.is_none());
        let mut source = Source::open(job::input(args), Overrides { edges, ..args.overrides })?;
        source.reader = args.from.into_iter().fold(source.reader, Reader::format);
        Ok(Self { args, origin: Origin::File(Box::new(source)) })
    }

    /// With `only`, a board that has another after it is an error.
    pub fn next(&mut self, only: bool) -> Result<Option<Board>> {
        let board = match &mut self.origin {
            Origin::Random(size) => size.take().map(|size| random(size, self.args)),
            Origin::File(source) if only => Some(source.only_board()),
            Origin::File(source) => {
                source.reader.next().map(|read| read.map_err(|e| Failure::reading(&source.name, e)))
            }
        };
        board.map(|board| self.prepare(board?)).transpose()
    }

    fn prepare(&self, mut board: Board) -> Result<Board> {
        if let (Origin::File(source), false) = (&self.origin, self.args.quiet) {
            source.pass_on_warning();
        }
        if let Some(margin) = self.args.pad {
            board.pad(margin)?;
        }
        if let Some(Size { rows, columns }) = self.args.size {
            board.resize(rows, columns)?;
        }
        self.args.overrides.apply(&mut board)?;
        Ok(board)
    }
}

fn random(size: Size, args: &Args) -> Result<Board> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    if args.seed.is_none() && !args.quiet && io::stderr().is_terminal() {
        say(&format!("note: --seed {seed} gives this board again"));
    }
    Ok(Board::random(size.rows, size.columns, args.density.unwrap_or(0.5), seed)?)
}
