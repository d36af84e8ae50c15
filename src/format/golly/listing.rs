//! A board as a list of runs, for the writers of RLE, Life 1.05 and Life 1.06.

use crate::cells::Run;
use crate::error::{Error, Result};
use crate::{Board, Edges, Region, limits};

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
        let extent = self.0.extent();
        if self.0.edges() == Edges::Open { extent } else { extent.centred_on_origin() }
    }

    pub fn for_each(&self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let (down, across) = self.0.origin_in_files();
        let (down, across) = (down as i64, across as i64);
        self.0.cells().for_each_run(|run| {
            visit(Run { row: run.row + down, column: run.column + across, ..run })
        })
    }
}
