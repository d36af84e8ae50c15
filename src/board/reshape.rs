//! Changing a board's size and edges. No live cell is ever dropped.

use super::{Board, Space};
use crate::cells::{Plane, Tree, check_size};
use crate::error::{Error, Remedy, Result};
use crate::topology::Topology;
use crate::{Edges, Region};

impl Board {
    /// Replaces the edges.
    ///
    /// A finite board that is opened lies centred on row 0, column 0, as it would in an RLE file.
    /// An open one that is closed takes the size in its RLE header or of its plaintext, or else of its bounding box.
    pub fn set_edges(&mut self, edges: Edges) -> Result<()> {
        if edges == self.edges() {
            return Ok(());
        }
        match (&mut self.space, Topology::of(edges)) {
            (Space::Finite(bitmap, topology), Some(new)) => {
                *topology = new.fitted_to(bitmap.region().size())?
            }
            (Space::Finite(..), None) => self.open_edges(),
            (Space::Open(_), Some(topology)) => {
                let region = self.presentation.frame.unwrap_or_else(|| self.extent());
                self.close_edges(region, topology)?;
            }
            (Space::Open(_), None) => {}
        }
        Ok(())
    }

    fn open_edges(&mut self) {
        let empty = Space::Open(Plane::Tree(Tree::empty()));
        self.space = match std::mem::replace(&mut self.space, empty) {
            Space::Finite(mut bitmap, _) => {
                let Region { top, left, .. } = bitmap.region().centred_on_origin();
                bitmap.move_to(top, left);
                Space::Open(Plane::Bitmap(bitmap))
            }
            open @ Space::Open(_) => open,
        };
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
        self.centre(
            self.extent(),
            (rows, columns),
            self.space.topology().unwrap_or(Topology::Rectangle),
        )
    }

    /// Makes it a finite board of this size, with `old` in the middle.
    pub(crate) fn centre(
        &mut self,
        old: Region,
        (rows, columns): (u64, u64),
        topology: Topology,
    ) -> Result<()> {
        check_size(rows, columns)?;
        let margin = |new: u64, old: u64| (i128::from(new) - i128::from(old)).div_euclid(2);
        let top = i128::from(old.top) - margin(rows, old.rows());
        let left = i128::from(old.left) - margin(columns, old.columns());
        let region = Region::sized((top, left), rows.into(), columns.into())?;
        self.check_room(region)?;
        self.confine(region, topology)
    }

    /// Confines a pattern to the region that its file gave it, which the user may not have meant.
    pub(crate) fn close_edges(&mut self, region: Region, topology: Topology) -> Result<()> {
        self.check_room(region).map_err(|error| error.with_remedy(Remedy::MakeOpen))?;
        self.confine(region, topology)
    }

    fn check_room(&self, region: Region) -> Result<()> {
        if let Some(live) = self.bounding_box().filter(|&live| !region.holds(live)) {
            let size = |region: Region| format!("{} × {}", region.rows(), region.columns());
            let cause = format!("a live cell falls outside the board of {}", size(region));
            return Err(Error::invalid(cause).advise(format!(
                "the live cells span {} where they lie; choose a larger board",
                size(live)
            )));
        }
        Ok(())
    }

    /// Makes `region` the whole of a finite board.
    fn confine(&mut self, region: Region, topology: Topology) -> Result<()> {
        let topology = topology.fitted_to(region.size())?;
        let mut bitmap = self.cells().crop(region)?;
        bitmap.move_to(0, 0);
        self.space = Space::Finite(bitmap, topology);
        self.presentation.frame = None;
        Ok(())
    }
}
