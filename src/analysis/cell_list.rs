//! Live cells as a plain list, and ways to split such a list into groups.

use std::ops::Range;

use foldhash::HashMap;

use crate::error::Result;
use crate::{Board, Region};

/// A position as a row and a column, or a move as a number of rows down and columns to the right.
pub type Cell = (i64, i64);

pub fn moved((row, column): Cell, (down, right): Cell, times: i64) -> Cell {
    (row + times * down, column + times * right)
}

/// Returns the live cells in reading order.
pub fn cells_of(board: &Board) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    board.cells().for_each_run(|run| {
        cells.extend(run.cells());
        Ok(())
    })?;
    Ok(cells)
}

/// Returns the indices of the cells that lie in `region`, as a range for each row. The cells must
/// be in reading order.
pub fn ranges_within(cells: &[Cell], region: Region) -> impl Iterator<Item = Range<usize>> {
    let mut rest = &cells[cells.partition_point(|&(row, _)| row < region.top)..];
    std::iter::from_fn(move || {
        let &(row, _) = rest.first().filter(|&&(row, _)| row <= region.bottom)?;
        let skipped = cells.len() - rest.len();
        let start = rest.partition_point(|&cell| cell < (row, region.left));
        let end = rest.partition_point(|&cell| cell <= (row, region.right));
        rest = &rest[rest.partition_point(|cell| cell.0 == row)..];
        Some(skipped + start..skipped + end)
    })
}

pub fn bounding_box(cells: impl IntoIterator<Item = Cell>) -> Option<Region> {
    cells.into_iter().map(|(row, column)| Region::cell(row, column)).reduce(Region::union)
}

/// Splits the items into pieces whose bounding boxes are more than `gap` apart. It cuts along every
/// band of at least `gap` empty rows or columns, and then cuts each piece again in the same way.
pub fn cut_apart<T>(items: &mut [T], gap: u64, cell: impl Fn(&T) -> Cell) -> Vec<&mut [T]> {
    let mut pieces = Vec::new();
    // Each entry has a piece, the axis to cut it on next, and whether the piece is already known to
    // have no empty band on the other axis.
    let mut uncut = vec![(items, 0, false)];
    while let Some((items, axis, is_whole_the_other_way)) = uncut.pop() {
        let position = |item: &T| <[i64; 2]>::from(cell(item))[axis];
        items.sort_unstable_by_key(position);
        let count = items.len();
        for piece in items.chunk_by_mut(|a, b| position(a).abs_diff(position(b)) <= gap) {
            if is_whole_the_other_way && piece.len() == count {
                pieces.push(piece);
            } else {
                uncut.push((piece, 1 - axis, true));
            }
        }
    }
    pieces
}

/// Groups the cells into islands: cells within `reach` of each other are in the same island.
/// `reach` must be a power of two. If it is 4 or more, cells that are up to 1.5 times `reach` apart
/// may be joined too.
///
/// The cells of each island are in reading order. If `cells` is in reading order, the islands are
/// in the order of their first cells.
pub fn islands(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let side = (reach / 2).max(1);
    let square_of = |(row, column): Cell| (row.div_euclid(side), column.div_euclid(side));
    let around = || -reach / side..=reach / side;
    let mut unvisited = HashMap::<Cell, Vec<Cell>>::default();
    for &cell in cells {
        unvisited.entry(square_of(cell)).or_default().push(cell);
    }
    let mut islands = Vec::new();
    for &cell in cells {
        let Some(mut island) = unvisited.remove(&square_of(cell)) else { continue };
        let mut frontier = vec![square_of(cell)];
        while let Some(square) = frontier.pop() {
            for offset in around().flat_map(|down| around().map(move |right| (down, right))) {
                let near = moved(square, offset, 1);
                if let Some(more) = unvisited.remove(&near) {
                    island.extend(more);
                    frontier.push(near);
                }
            }
        }
        island.sort_unstable();
        islands.push(island);
    }
    islands
}
