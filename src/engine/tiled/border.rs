//! Tiles on a finite board, whose height and width need not be multiples of the tile size.
//!
//! Where the square of a tile reaches past an edge, the neighbouring tiles cannot fill its margin.
//! The [unfolded](Unfolded) board then says which cells lie in the margin, and which tiles a change
//! can reach.

use std::ops::Range;

use super::due::Due;
use crate::cells::{Bitmap, Square, Tile, TileId, TilePosition, Tiles};
use crate::engine::instruction_set::InstructionSet;
use crate::engine::kernel::Kernel;
use crate::engine::square;
use crate::engine::unfolded::{Piece, Unfolded};
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Border {
    board: Unfolded,
    /// The tiles that may have changed since they were saved to the bitmap.
    unsaved: Vec<TileId>,
    /// Whether each tile is in `unsaved`, indexed by the tile's number.
    is_unsaved: Vec<bool>,
}

impl Border {
    pub fn of(bitmap: &Bitmap, topology: Topology) -> Self {
        Self { board: Unfolded::of(bitmap, topology), unsaved: Vec::new(), is_unsaved: Vec::new() }
    }

    /// Whether the tile's square reaches past an edge.
    #[inline]
    pub fn is_near(&self, position: TilePosition) -> bool {
        let (top, left) = position.corner();
        let reaches_past = |length: usize, start: i64| {
            start == 0 || start as usize + Tile::SIDE + Tile::MARGIN > length
        };
        reaches_past(self.board.rows, top) || reaches_past(self.board.columns, left)
    }

    /// Returns the cells of a tile near an edge after `depth` steps. `cells` holds the tile and the
    /// part of its margin that lies on the board.
    pub fn advance(
        &self,
        (instruction_set, kernel): (InstructionSet, &Kernel),
        tiles: &Tiles,
        tile: &Tile,
        mut cells: Square,
        depth: usize,
    ) -> Square {
        let (top, left) = corner_of_square(tile);
        let on_board = rectangle(
            -top..self.board.rows as isize - top,
            -left..self.board.columns as isize - left,
        );
        if self.board.has_dead_edges() {
            for _ in 0..depth {
                square::advance(instruction_set, kernel, std::slice::from_mut(&mut cells), 1);
                cells = cells.intersection(&on_board);
            }
        } else {
            self.add_cells_beyond(tiles, tile, &mut cells);
            square::advance(instruction_set, kernel, std::slice::from_mut(&mut cells), depth);
        }
        cells.intersection(&on_board).intersection(&Tile::OWN_CELLS)
    }

    fn add_cells_beyond(&self, tiles: &Tiles, tile: &Tile, square: &mut Square) {
        let (top, left) = corner_of_square(tile);
        // A cell that is more than `Tile::MARGIN` cells beyond an edge cannot affect the board in
        // one pass.
        let span = |start: isize, length: usize| {
            start..(start + Square::SIDE as isize).min((length + Tile::MARGIN) as isize)
        };
        let pieces = self.board.pieces(span(top, self.board.rows), span(left, self.board.columns));
        let is_a_copy = |piece: &Piece| {
            piece.corner != (piece.rows.start as isize, piece.columns.start as isize)
        };
        for piece in pieces.filter(is_a_copy) {
            for other in tiles_under(&piece)
                .map(|position| Tile { position, ..tiles.tile(tiles.find(position)) })
            {
                copy(&other, &piece, square, (top, left));
            }
        }
    }

    /// Finds the cells in which a tile near an edge differs from `other`. Every tile that has such
    /// a cell in itself or in its margin is marked as due, so the next pass steps it.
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
        let (top, left) = corner_of_square(tile);
        let changed = |start: isize, bits: u32| {
            (start + bits.trailing_zeros() as isize) as usize
                ..(start + bits.ilog2() as isize) as usize + 1
        };
        let (rows, columns) =
            (changed(top, flipped.live_rows()), changed(left, flipped.live_columns()));
        for piece in self.board.reach(&rows, &columns, Tile::MARGIN) {
            tiles_under(&piece).try_for_each(|position| due.wake_at(tiles, position))?;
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
            let tile = tiles.tile(id);
            let (top, left) = tile.position.corner();
            for (row, row_in_tile) in (top as usize..bitmap.rows()).zip(0..Tile::SIDE) {
                let old = bitmap.word_at(row, left as usize) as u32 & Tile::FULL_ROW;
                bitmap.flip_word_at(row, left as usize, (old ^ tile.row(row_in_tile)).into());
            }
        }
    }
}

/// Returns the row and the column of the top left cell of a tile's margin.
fn corner_of_square(tile: &Tile) -> (isize, isize) {
    let (top, left) = tile.position.corner();
    (top as isize - Tile::MARGIN as isize, left as isize - Tile::MARGIN as isize)
}

/// Returns a mask with a bit set for each row or column of a square that is in `range`. The range
/// may extend beyond the square.
fn bits_of(range: Range<isize>) -> u32 {
    let below =
        |index: isize| !u32::MAX.unbounded_shl(index.clamp(0, Square::SIDE as isize) as u32);
    below(range.end) & !below(range.start)
}

/// Returns the square in which these rows and columns are live.
fn rectangle(rows: Range<isize>, columns: Range<isize>) -> Square {
    let (mut square, columns) = (Square::default(), bits_of(columns));
    for row in rows.start.max(0)..rows.end.min(Square::SIDE as isize) {
        *square.row_mut(row as usize) = columns;
    }
    square
}

/// Copies the live cells that lie in both `tile` and `piece` into `square`. `corner` is the
/// position of the square's top left cell on the unfolded board.
fn copy(tile: &Tile, piece: &Piece, square: &mut Square, corner: (isize, isize)) {
    let (top, left) = tile.position.corner();
    let (top, left) = (top as usize, left as usize);
    let columns = bits_of(
        piece.columns.start as isize - left as isize..piece.columns.end as isize - left as isize,
    );
    for row in piece.rows.start.max(top)..piece.rows.end.min(top + Tile::SIDE) {
        let mut live = tile.row(row - top) & columns;
        if piece.keeps_rows() {
            // The row moves as a whole, which needs no branch on its cells.
            let (row, column) = piece.position_of((row, left));
            let shift = (column - corner.1).rem_euclid(Square::SIDE as isize);
            *square.row_mut((row - corner.0) as usize) |= live.rotate_left(shift as u32);
            continue;
        }
        while live != 0 {
            let (row, column) = piece.position_of((row, left + live.trailing_zeros() as usize));
            *square.row_mut((row - corner.0) as usize) |= 1 << (column - corner.1);
            live &= live - 1;
        }
    }
}

fn tiles_under(piece: &Piece) -> impl Iterator<Item = TilePosition> {
    let tiles = |cells: &Range<usize>| {
        (cells.start / Tile::SIDE) as i64..cells.end.div_ceil(Tile::SIDE) as i64
    };
    tiles(&piece.rows)
        .flat_map(move |row| tiles(&piece.columns).map(move |column| TilePosition { row, column }))
}
