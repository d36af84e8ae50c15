//! Live cells as a plain list, and ways to split such a list into groups.

use super::nearness::{DisjointSets, for_each_near_pair};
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

/// Returns the cells as offsets from the first of them, which is the same for a moved copy.
pub fn shape_of(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().map(|&cell| moved(cell, cells[0], -1)).collect()
}

/// Returns the move that turns one list of cells into the other. Returns `None` if there is no such
/// move, or if a list is empty.
pub fn shift_between(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let shift = moved(*to.first()?, *from.first()?, -1);
    from.iter().map(|&cell| moved(cell, shift, 1)).eq(to.iter().copied()).then_some(shift)
}

pub fn bounding_box(cells: impl IntoIterator<Item = Cell>) -> Option<Region> {
    cells.into_iter().map(|(row, column)| Region::cell(row, column)).reduce(Region::union)
}

/// Splits the cells into pieces whose bounding boxes are more than `gap` apart. It cuts along every
/// band of at least `gap` empty rows or columns, and then cuts each piece again in the same way.
pub fn cut_apart(cells: &mut [Cell], gap: u64) -> Vec<&mut [Cell]> {
    let mut pieces = Vec::new();
    // Each entry has a piece, the axis to cut it on next, and whether the piece is already known to
    // have no empty band on the other axis.
    let mut uncut = vec![(cells, 0, false)];
    while let Some((cells, axis, is_whole_the_other_way)) = uncut.pop() {
        let position = |&cell: &Cell| <[i64; 2]>::from(cell)[axis];
        cells.sort_unstable_by_key(position);
        let count = cells.len();
        for piece in cells.chunk_by_mut(|a, b| position(a).abs_diff(position(b)) <= gap) {
            if is_whole_the_other_way && piece.len() == count {
                pieces.push(piece);
            } else {
                uncut.push((piece, 1 - axis, true));
            }
        }
    }
    pieces
}

/// Groups the cells into islands: cells within `reach` of each other are in the same island. The
/// cells must be in reading order. So are those of each island, and the first cells of the islands.
pub fn islands(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let mut sets = DisjointSets::new(cells.len());
    for_each_near_pair(cells, cells, (0, 0), reach, |one, other| _ = sets.join(one, other));
    let (numbers, count) = sets.numbers();
    let mut islands = vec![Vec::new(); count];
    cells.iter().zip(numbers).for_each(|(&cell, number)| islands[number].push(cell));
    islands
}
