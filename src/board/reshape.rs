//! Changing a board's size and edges. No live cell is ever dropped.

use super::Board;
use crate::cells::{Cells, check_size};
use crate::error::{Error, Result};
use crate::{Edges, Region};

impl Board {
    /// Replaces the edges.
    ///
    /// A finite board that is opened lies centred on row 0, column 0, as it would in an RLE file.
    /// An open one that is closed takes the size in its RLE header, or else of its bounding box.
    pub fn set_edges(&mut self, edges: Edges) -> Result<()> {
        match (self.edges, edges) {
            (Edges::Open, Edges::Open) => {}
            (Edges::Open, _) => {
                self.confine(self.presentation.frame.unwrap_or_else(|| self.extent()))?
            }
            (_, Edges::Open) => {
                let Region { top, left, .. } =
                    Region::centred(self.extent().rows(), self.extent().columns());
                if let Cells::Bitmap(bitmap) = &mut self.cells {
                    bitmap.move_to(top, left);
                }
            }
            _ => {}
        }
        self.edges = edges;
        Ok(())
    }

    /// Adds `margin` dead cells on every side of the [extent](Board::extent). An open board gets
    /// dead edges.
    pub fn pad(&mut self, margin: u64) -> Result<()> {
        let extent = self.extent();
        let padded = |side: u64| side.saturating_add(margin.saturating_mul(2));
        self.resize(padded(extent.rows()), padded(extent.columns()))
    }

    /// Centres the [extent](Board::extent) on a board of this size, rounding up and to the left. An
    /// open board gets dead edges. Dead margins may be cropped; a live cell that does not fit is an
    /// error, which leaves the board as it was.
    pub fn resize(&mut self, rows: u64, columns: u64) -> Result<()> {
        check_size(rows, columns)?;
        let (old, rows, columns) = (self.extent(), i128::from(rows), i128::from(columns));
        let margin = |new: i128, old: u64| (new - i128::from(old)).div_euclid(2);
        let (top, left) = old.corner();
        let corner = (top - margin(rows, old.rows()), left - margin(columns, old.columns()));
        self.confine(Region::sized(corner, rows, columns)?)
    }

    /// Makes `region` the whole of a finite board.
    pub(crate) fn confine(&mut self, region: Region) -> Result<()> {
        if let Some(live) = self.bounding_box().filter(|&live| !region.holds(live)) {
            let size = |region: Region| format!("{} × {}", region.rows(), region.columns());
            let cause = format!("a live cell falls outside the board of {}", size(region));
            return Err(Error::invalid(cause).advise(format!(
                "the live cells span {} where they lie; choose a larger board, or `--edges open`",
                size(live)
            )));
        }
        let mut bitmap = self.cells.crop(region)?;
        bitmap.move_to(0, 0);
        self.cells = Cells::Bitmap(bitmap);
        self.presentation.frame = None;
        if self.edges == Edges::Open {
            self.edges = Edges::Dead;
        }
        Ok(())
    }
}
