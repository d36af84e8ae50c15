//! The open plane on a packed grid, which grows before any live cell can feel its edges.

use super::kernel::Kernel;
use super::packed::Packed;
use super::settings::Settings;
use crate::Region;
use crate::cells::{Plane, check_size};
use crate::error::Result;
use crate::topology::Topology;

pub struct Growing {
    packed: Packed,
    has_grid: bool,
}

impl Growing {
    pub fn new(kernel: Kernel) -> Self {
        Self { packed: Packed::new(kernel, Topology::Rectangle), has_grid: false }
    }

    /// Where the grid would lie, if the pattern is small enough for one.
    pub fn room_for(cells: &Plane, settings: &Settings) -> Option<Region> {
        let live = cells.cells().bounding_box().unwrap_or(Region::cell(0, 0));
        let margin = |side: u64| i128::from(256 + side / 8);
        let ((top, left), down, across) =
            (live.corner(), margin(live.rows()), margin(live.columns()));
        let (rows, columns) =
            (i128::from(live.rows()) + 2 * down, i128::from(live.columns()) + 2 * across);
        let room = Region::sized((top - down, left - across), rows, columns).ok()?;
        let bytes = room.area() / 8;
        (check_size(room.rows(), room.columns()).is_ok()
            && bytes <= (settings.max_memory / 8).into())
        .then_some(room)
    }

    /// Takes between one and `most` steps and tells how many, unless the pattern has outgrown
    /// grids.
    pub fn advance_some(
        &mut self,
        cells: &mut Plane,
        most: u64,
        settings: &Settings,
    ) -> Result<Option<u64>> {
        let depth = self.packed.depth(most, settings);
        loop {
            if let (true, Plane::Bitmap(grid)) = (self.has_grid, &mut *cells)
                && self.packed.is_clear_of_edges(grid, depth, settings)
            {
                self.packed.pass(grid, depth, settings)?;
                return Ok(Some(depth as u64));
            }
            let Some(Ok(grid)) =
                Self::room_for(cells, settings).map(|room| cells.cells().crop(room))
            else {
                return Ok(None);
            };
            (*cells, self.has_grid) = (Plane::Bitmap(grid), true);
            self.packed.forget_activity();
        }
    }
}
