//! A board seen from afar, for drawing.

use super::Board;
use crate::Region;
use crate::cells::{check_size, zeroed};
use crate::error::Result;

impl Board {
    /// For drawing: cuts `region` into blocks of 2^`zoom` cells on a side, and gives the share of
    /// each that is live, row by row. At zoom 0 that is exact. Above it, a cell may be counted in
    /// the block above or to the left of its own, so that no pattern is too vast to draw.
    pub fn shades(&self, region: Region, zoom: u32) -> Result<Vec<f32>> {
        let zoom = zoom.min(u64::BITS - 1);
        let rows = region.rows().div_ceil(1 << zoom);
        let columns = region.columns().div_ceil(1 << zoom);
        check_size(rows, columns)?;

        // A piece that starts before the region, but reaches into it, counts in the first block.
        let block = |offset: i128, blocks: u64| {
            let block = offset.max(0) >> zoom;
            (offset > -(1 << zoom) && block < blocks.into()).then_some(block as u64)
        };
        let (top, left) = region.corner();
        let share_of_a_cell = 0.25_f64.powi(zoom as i32);
        let mut shades: Vec<f32> = zeroed((rows * columns) as usize)?;
        self.cells().for_each_piece(region, zoom, |(row, column), population| {
            if let Some(row) = block(row - top, rows)
                && let Some(column) = block(column - left, columns)
            {
                let shade = &mut shades[(row * columns + column) as usize];
                *shade = (*shade + (population as f64 * share_of_a_cell) as f32).min(1.0);
            }
        });
        Ok(shades)
    }
}
