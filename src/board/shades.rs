//! What drawing needs from a board: a zoomed-out view, and where it has changed.

use super::Board;
use crate::Region;
use crate::cells::{LiveCells, check_size, zeroed};
use crate::error::Result;

/// Returns a zoomed-out picture of `region`, for drawing.
///
/// The region is cut into square blocks of 2^`zoom` cells on a side. The result has one number
/// for each block, row by row: the fraction of the block's cells that are live, from 0 to 1. If
/// HashLife holds the pattern and the blocks are large, a cell may be counted in the block above or
/// to the left of its own. This approximation keeps even a huge pattern quick to draw.
///
/// Fails if the region is empty, if the grid of blocks exceeds the [size limits](Board#limits)
/// of a finite board, or if memory runs out.
pub fn shades(board: &Board, region: Region, zoom: u32) -> Result<Vec<f32>> {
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
    board.cells().for_each_piece(region, zoom, |(row, column), population| {
        if let Some(row) = block(row - top, rows)
            && let Some(column) = block(column - left, columns)
        {
            let shade = &mut shades[(row * columns + column) as usize];
            *shade = (*shade + (population as f64 * share_of_a_cell) as f32).min(1.0);
        }
    });
    Ok(shades)
}

/// Returns a region outside which two boards have the same [`shades`], or `None` if they are alike.
pub fn changed_region(old: &Board, new: &Board, zoom: u32) -> Result<Option<Region>> {
    match (old.cells(), new.cells()) {
        (LiveCells::Bitmap(old), LiveCells::Bitmap(new)) if old.region() == new.region() => {
            let mut flipped = old.try_clone()?;
            let words = flipped.rows_mut(0..old.rows()).iter_mut().zip(new.words());
            words.for_each(|(old, new)| *old ^= new);
            Ok(flipped.bounding_box())
        }
        (a, b) if a.has_coarse_pieces(zoom) || b.has_coarse_pieces(zoom) => Ok(Some(Region::PLANE)),
        (LiveCells::Bitmap(_), _) | (_, LiveCells::Bitmap(_)) => Ok(Some(Region::PLANE)),
        (_, _) => Ok(old.difference(new, (0, 0))?.bounding_box()),
    }
}
