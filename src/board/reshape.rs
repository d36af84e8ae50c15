//! Changing a board's size and edges. No live cell is ever dropped.

use super::{Board, Space};
use crate::cells::{Plane, Tree, check_size};
use crate::error::{Error, Remedy, Result};
use crate::topology::Topology;
use crate::{Edges, Region};

impl Board {
    /// Sets the kind of edges.
    ///
    /// When a finite board becomes open, it is centred on row 0, column 0, as it would be in an RLE
    /// file. When an open pattern becomes finite, it takes the size that its RLE header or its
    /// plaintext stated. If there was no such size, or the pattern has been stepped since, it takes
    /// the size of its bounding box.
    ///
    /// Fails if the edges are a sphere and the board is not square, if an open pattern exceeds the
    /// [size limits](Board#limits) of a finite board, or if memory runs out.
    pub fn set_edges(&mut self, edges: Edges) -> Result<()> {
        if edges == self.edges() {
            return Ok(());
        }
        match (&mut self.space, Topology::of(edges)) {
            (Space::Finite(bitmap, topology), Some(new)) => {
                *topology = new.fitted_to(bitmap.region().size())?
            }
            (Space::Finite(..), None) => self.open_edges(self.extent().centred_on_origin()),
            (Space::Open(_), Some(topology)) => {
                let region = self.presentation.frame.unwrap_or_else(|| self.extent());
                self.close_edges(region, topology)?;
            }
            (Space::Open(_), None) => {}
        }
        Ok(())
    }

    /// Puts a finite board on the open plane, where it covers `region`.
    pub(crate) fn open_edges(&mut self, region: Region) {
        let empty = Space::Open(Plane::Tree(Tree::empty()));
        self.space = match std::mem::replace(&mut self.space, empty) {
            Space::Finite(mut bitmap, _) => {
                bitmap.move_to(region.top, region.left);
                Space::Open(Plane::Bitmap(bitmap))
            }
            open @ Space::Open(_) => open,
        };
    }

    /// Adds `margin` dead cells on every side of the [extent](Board::extent). An open pattern
    /// becomes a finite board with dead edges.
    ///
    /// Fails if the new board would exceed the [limits](Board#limits), or if memory runs out.
    pub fn pad(&mut self, margin: u64) -> Result<()> {
        let extent = self.extent();
        let padded = |side: u64| side.saturating_add(margin.saturating_mul(2));
        self.resize(padded(extent.rows()), padded(extent.columns()))
    }

    /// Changes the size of the board, and centres the old [extent](Board::extent) on the new board.
    /// If it cannot be centred exactly, it lies half a cell higher or further left. Dead margins
    /// are cropped if the new board is smaller. An open pattern becomes a finite board with dead
    /// edges.
    ///
    /// Fails if a live cell would fall outside, if the size is outside the [limits](Board#limits),
    /// if a sphere would not be square, or if memory runs out. The board is then unchanged.
    pub fn resize(&mut self, rows: u64, columns: u64) -> Result<()> {
        self.centre(
            self.extent(),
            (rows, columns),
            self.space.topology().unwrap_or(Topology::Rectangle),
        )
    }

    /// Makes this a finite board of the given size, with the region `old` in the middle.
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

    /// Makes `region`, which the pattern's file stated, the whole of a finite board. The user may
    /// not have meant that size, so the error for a cell outside it suggests the open plane.
    pub(crate) fn close_edges(&mut self, region: Region, topology: Topology) -> Result<()> {
        self.check_room(region).map_err(|error| error.with_remedy(Remedy::MakeOpen))?;
        self.confine(region, topology)
    }

    fn check_room(&self, region: Region) -> Result<()> {
        if let Some(live) = self.bounding_box().filter(|&live| !region.holds(live)) {
            let size = |region: Region| format!("{} × {}", region.rows(), region.columns());
            let cause = format!("a live cell falls outside the board of {}", size(region));
            return Err(Error::invalid(cause).advise(format!(
                "the live cells span {} and may lie off centre; choose a larger board",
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
