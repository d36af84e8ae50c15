//! Tiles on a finite board, whose sides need not be a whole number of them.
//!
//! A tile whose square reaches past an edge cannot go by its neighbours. It asks the board's
//! [`Axis`] where each row and column of its square lies, and which tiles its changes reach.

use std::ops::Range;

use super::due::Due;
use crate::axis::Axis;
use crate::cells::{Bitmap, Square, Tile, TileId, TilePosition, Tiles};
use crate::engine::instruction_set::InstructionSet;
use crate::engine::kernel::Kernel;
use crate::engine::square;
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Border {
    rows: Axis,
    columns: Axis,
    /// The tiles that the bitmap may be behind on, and a flag for each tile by its number.
    unsaved: Vec<TileId>,
    is_unsaved: Vec<bool>,
}

/// Rows or columns that are next to each other both in a square and in one tile.
struct Piece {
    in_square: Range<usize>,
    /// The row or column of tiles, and where in such a tile the piece starts.
    tile: i64,
    in_tile: usize,
}

impl Border {
    pub fn of(bitmap: &Bitmap, topology: Topology) -> Self {
        let rows = topology.axis(bitmap.rows());
        let columns = topology.axis(bitmap.columns());
        Self { rows, columns, unsaved: Vec::new(), is_unsaved: Vec::new() }
    }

    /// Whether the tile's square reaches past an edge.
    #[inline]
    pub fn is_near(&self, tile: &Tile) -> bool {
        let (top, left) = tile.position.corner();
        let reaches_past = |axis: Axis, start: i64| {
            start == 0 || start as usize + Tile::SIDE + Tile::MARGIN > axis.length()
        };
        reaches_past(self.rows, top) || reaches_past(self.columns, left)
    }

    /// Returns the cells of a tile near an edge after `depth` steps.
    pub fn advance(
        &self,
        instruction_set: InstructionSet,
        kernel: &Kernel,
        tiles: &Tiles,
        tile: &Tile,
        depth: usize,
    ) -> Square {
        let may_live = cells_that_exist(self.rows, self.columns, tile);
        let mut cells = self.square_round(tiles, tile);
        for _ in 0..depth {
            square::advance(instruction_set, kernel, std::slice::from_mut(&mut cells), 1);
            cells = cells.intersection(&may_live);
        }
        // What lies beyond an edge is kept by the tiles on the far side, if by any.
        let rows = Axis::Segment(self.rows.length());
        let columns = Axis::Segment(self.columns.length());
        cells.intersection(&cells_that_exist(rows, columns, tile)).intersection(&Tile::OWN_CELLS)
    }

    fn square_round(&self, tiles: &Tiles, tile: &Tile) -> Square {
        let (top, left) = tile.position.corner();
        let mut square = Square::default();
        for rows in pieces(self.rows, top) {
            for columns in pieces(self.columns, left) {
                let from =
                    &tiles[tiles.find(TilePosition { row: rows.tile, column: columns.tile })];
                for (row, row_in_tile) in rows.in_square.clone().zip(rows.in_tile..) {
                    let bits = from.row(row_in_tile) >> columns.in_tile << columns.in_square.start;
                    *square.row_mut(row) |= bits & columns.mask();
                }
            }
        }
        square
    }

    /// Makes due the tiles that see a cell in which such a tile differs from `other`.
    pub fn wake(
        &self,
        tiles: &mut Tiles,
        tile: &Tile,
        other: &Square,
        due: &mut Due,
    ) -> Result<(), NoMemory> {
        if tile.cells == *other {
            return Ok(());
        }
        let flipped = tile.cells.difference(other);
        let rows = flipped.live_rows();
        let columns = flipped.live_columns();
        let (top, left) = tile.position.corner();
        for row in tiles_in_reach(self.rows, top, rows) {
            for column in tiles_in_reach(self.columns, left, columns) {
                due.add_at(tiles, TilePosition { row, column })?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn note_unsaved(&mut self, id: TileId) {
        if self.is_unsaved.len() <= id.number() {
            self.is_unsaved.resize(id.number() + 1, false);
        }
        if !std::mem::replace(&mut self.is_unsaved[id.number()], true) {
            self.unsaved.push(id);
        }
    }

    pub fn save(&mut self, tiles: &Tiles, bitmap: &mut Bitmap) {
        for id in self.unsaved.drain(..) {
            self.is_unsaved[id.number()] = false;
            let tile = &tiles[id];
            let (top, left) = tile.position.corner();
            for (row, row_in_tile) in (top as usize..bitmap.rows()).zip(0..Tile::SIDE) {
                let old = bitmap.word_at(row, left as usize) as u32 & Tile::FULL_ROW;
                bitmap.flip_word_at(row, left as usize, (old ^ tile.row(row_in_tile)).into());
            }
        }
    }
}

impl Piece {
    /// A bit for each of its rows or columns in the square.
    fn mask(&self) -> u32 {
        ((1 << self.in_square.len()) - 1) << self.in_square.start
    }
}

/// The rows or columns that exist in the square of the tile that starts at `start`.
fn pieces(axis: Axis, start: i64) -> impl Iterator<Item = Piece> {
    let mut rest = 0..Square::SIDE;
    std::iter::from_fn(move || {
        let locate =
            |offset: usize| axis.locate(start as isize + offset as isize - Tile::MARGIN as isize);
        let (offset, index) = rest.find_map(|offset| Some((offset, locate(offset)?)))?;
        let in_tile = index % Tile::SIDE;
        let length = (Tile::SIDE - in_tile).min(axis.length() - index);
        rest.start = rest.end.min(offset + length);
        Some(Piece { in_square: offset..rest.start, tile: (index / Tile::SIDE) as i64, in_tile })
    })
}

/// The cells of a tile's square that do not lie beyond a dead edge.
fn cells_that_exist(rows: Axis, columns: Axis, tile: &Tile) -> Square {
    let (top, left) = tile.position.corner();
    let bits = pieces(columns, left).fold(0, |bits, piece| bits | piece.mask());
    let mut square = Square::default();
    for row in pieces(rows, top).flat_map(|piece| piece.in_square) {
        *square.row_mut(row) = bits;
    }
    square
}

/// The rows or columns of tiles that see the set bits of the square of the tile at `start`.
fn tiles_in_reach(axis: Axis, start: i64, bits: u32) -> impl Iterator<Item = i64> {
    let on_board = |bit: u32| start as usize + bit as usize - Tile::MARGIN;
    let changed = on_board(bits.trailing_zeros())..axis.length().min(on_board(bits.ilog2()) + 1);
    let reach = axis.reach(&changed, Tile::MARGIN);
    reach.flat_map(|cells| (cells.start / Tile::SIDE) as i64..cells.end.div_ceil(Tile::SIDE) as i64)
}
