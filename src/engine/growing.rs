//! The open plane on a packed grid, which grows before any live cell can feel its edges.

use super::packed::Packed;
use super::settings::Settings;
use crate::cells::{Cells, Grid, check_size};
use crate::error::Result;
use crate::{Region, Rule};

pub struct Growing {
    rule: Rule,
    packed: Option<Packed>,
}

impl Growing {
    pub fn new(rule: Rule) -> Self {
        Self { rule, packed: None }
    }

    /// Where the grid would lie, if the pattern is small enough for one.
    pub fn room_for(cells: &Cells, settings: &Settings) -> Option<Region> {
        let live = cells.bounding_box().unwrap_or(Region::cell(0, 0));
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
    pub fn leap(
        &mut self,
        cells: &mut Cells,
        most: u64,
        settings: &Settings,
    ) -> Result<Option<u64>> {
        let depth = most.min(settings.depth as u64);
        loop {
            if let (Some(packed), Cells::Grid(grid)) = (&mut self.packed, &mut *cells)
                && is_clear_of_edges(packed, grid, depth as usize, settings)
            {
                packed.pass(grid, depth as usize, settings)?;
                return Ok(Some(depth));
            }
            let Some(Ok(grid)) = Self::room_for(cells, settings).map(|room| cells.crop(room))
            else {
                return Ok(None);
            };
            (*cells, self.packed) = (Cells::Grid(grid), Some(Packed::new(self.rule, false)));
        }
    }
}

/// What has not changed was clear of the edges when it last did.
fn is_clear_of_edges(packed: &mut Packed, grid: &Grid, depth: usize, settings: &Settings) -> bool {
    packed.active_area(grid, depth, settings).is_none_or(|active| {
        let margins = [
            active.rows.start,
            grid.rows() - active.rows.end,
            active.words.start * 64,
            grid.columns().saturating_sub(active.words.end * 64),
        ];
        margins.iter().all(|&margin| margin > depth)
    })
}
