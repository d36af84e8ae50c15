//! What the writers share: a board as rows, or as a list of runs.

use std::io::{BufWriter, Write};

use super::kata::unpack::draw;
use crate::board::Style;
use crate::cells::{LiveCells, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::{Board, Format, Region, Remedy, limits};

pub type Out<'a> = BufWriter<&'a mut dyn Write>;

pub fn write_rows(
    heading: &str,
    board: &Board,
    region: Region,
    style: Style,
    out: &mut dyn Write,
) -> Result<()> {
    Ok(match board.cells() {
        LiveCells::Bitmap(grid) if grid.region() == region => draw(heading, grid, style, out),
        cells => draw(heading, &cells.crop(region).map_err(suggest_macrocell)?, style, out),
    }?)
}

/// The runs of a board in reading order, placed as files place them.
pub struct Listing<'a>(&'a Board);

impl<'a> Listing<'a> {
    pub fn of(board: &'a Board) -> Result<Self> {
        match board.population() {
            cells if cells > limits::LISTED_CELLS.into() => Err(suggest_macrocell(
                Error::too_large(format!("{cells} live cells are too many to list")),
            )),
            _ => Ok(Self(board)),
        }
    }

    pub fn extent(&self) -> Region {
        let (Region { top, left, bottom, right }, (down, across)) = (self.0.extent(), self.shift());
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

fn suggest_macrocell(error: Error) -> Error {
    if error.kind() != ErrorKind::TooLarge {
        return error;
    }
    error
        .advise("write it as macrocell, which holds a pattern of any size")
        .with_remedy(Remedy::WriteAs(Format::Macrocell))
}
