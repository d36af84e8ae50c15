//! What plaintext and Life 1.05 share: rows of any length, placed on the open plane.

use super::kata::rows::RowReader;
use crate::cells::{Tree, TreeBuilder, runs};
use crate::error::Result;
use crate::format::input::Line;
use crate::region::{Point, Region};

#[derive(Default)]
pub struct Ragged {
    rows: RowReader,
    builder: TreeBuilder,
    /// Where the next row starts.
    pub at: Point,
}

impl Ragged {
    pub fn add_row(&mut self, line: Line<'_>) -> Result<()> {
        self.rows.words.truncate(0);
        self.rows.read(line)?;
        self.place_row().map_err(|error| error.at(line.start()))
    }

    fn place_row(&mut self) -> Result<()> {
        let (row, left) = self.at;
        for (index, &bits) in self.rows.words.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            let start = (row, left + 64 * index as i128);
            Region::sized(start, 1, (bits.ilog2() + 1).into())?;
            for run in runs(start, bits) {
                self.builder.add_run((row, run.column.into()), run.length.into())?;
            }
        }
        self.at.0 += 1;
        Ok(())
    }

    pub fn finish(self) -> Result<Tree> {
        self.rows.refuse_spaces_as_cells()?;
        Ok(self.builder.finish()?)
    }
}
