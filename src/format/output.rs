//! What the writers of Golly's formats share: a board as a list of runs.

use std::io::{BufWriter, Write};

use crate::cells::Run;
use crate::error::{Error, Result};
use crate::{Board, Region, limits};

pub type Out<'a> = BufWriter<&'a mut dyn Write>;

/// The runs of live cells of a board, in reading order and in the coordinates that files use. In a
/// file, a finite board is centred on the origin.
pub struct Listing<'a>(&'a Board);

impl<'a> Listing<'a> {
    pub fn of(board: &'a Board) -> Result<Self> {
        let population = board.population();
        if population > limits::LISTED_CELLS.into() {
            let cause = format!("{population} live cells are too many to list");
            return Err(Error::too_large(cause));
        }
        Ok(Self(board))
    }

    pub fn extent(&self) -> Region {
        let Region { top, left, bottom, right } = self.0.extent();
        let (down, across) = self.shift();
        Region {
            top: top + down,
            left: left + across,
            bottom: bottom + down,
            right: right + across,
        }
    }

    pub fn for_each(&self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let (down, across) = self.shift();
        self.0.cells().for_each_run(|run| {
            visit(Run { row: run.row + down, column: run.column + across, ..run })
        })
    }

    fn shift(&self) -> (i64, i64) {
        let (row, column) = self.0.origin_in_files();
        (row as i64, column as i64)
    }
}
