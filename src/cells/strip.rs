//! A column of tiles, stored so that one load gives a tile's rows together with its margin.

use super::{Tile, TilePosition};
use crate::region::Region;

/// The number of tiles in a strip. A strip then has room for most small soups, and a lone object
/// wastes less than 2 KB.
pub const TILES: usize = 16;
/// A *band* is four rows, which is the height of a margin. A tile has six bands.
pub const BANDS_OF_A_TILE: usize = Tile::SIDE / 4;
/// The first and the last band of a strip are copies of the nearest bands of the strips above and below.
pub const BANDS: usize = TILES * BANDS_OF_A_TILE + 2;

#[derive(Clone)]
pub struct Strip {
    /// Row `k` of a band is `rows[k][band]`, as in a [`Square`](super::Square). The columns of the
    /// margins are dead.
    pub rows: [[u32; BANDS]; 4],
    /// The position of the first tile.
    pub position: TilePosition,
    /// The strips on each [`Side`].
    pub around: [StripId; 4],
    /// A bit for each tile that may have live cells.
    pub used: u32,
}

#[derive(Clone, Copy)]
pub enum Side {
    West,
    North,
    East,
    South,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StripId(u32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId(u32);

impl Strip {
    pub fn empty(position: TilePosition) -> Self {
        Self { rows: [[0; BANDS]; 4], position, around: [StripId::NONE; 4], used: 0 }
    }

    /// Returns the position of the first tile of the strip that holds a tile, and the tile's index in
    /// it. Row 0 is in the middle of a strip, so that a small pattern stays away from its ends.
    #[inline]
    pub fn locate(TilePosition { row, column }: TilePosition) -> (TilePosition, usize) {
        let index = (row + TILES as i64 / 2).rem_euclid(TILES as i64);
        (TilePosition { row: row - index, column }, index as usize)
    }

    /// Returns the position of the strip on one side.
    pub fn beside(&self, side: Side) -> TilePosition {
        let (down, right) = [(0, -1), (-1, 0), (0, 1), (1, 0)][side as usize];
        TilePosition {
            row: self.position.row + down * TILES as i64,
            column: self.position.column + right,
        }
    }

    /// Returns the rows of the band at the north or the south end.
    pub fn end_band(&self, side: Side) -> [u32; 4] {
        let band = if matches!(side, Side::North) { 1 } else { BANDS - 2 };
        std::array::from_fn(|k| self.rows[k][band])
    }

    /// Sets the copy of the nearest band of the strip to the north or the south.
    pub fn set_band_beyond(&mut self, side: Side, rows: [u32; 4]) {
        let band = if matches!(side, Side::North) { 0 } else { BANDS - 1 };
        (0..4).for_each(|k| self.rows[k][band] = rows[k]);
    }

    /// Returns a row, counted from the top of the first tile, with the leftmost cell in the lowest bit.
    #[inline]
    pub fn row(&self, row: usize) -> u32 {
        self.rows[row % 4][1 + row / 4] >> Tile::MARGIN
    }

    #[inline]
    pub fn flip_row(&mut self, row: usize, bits: u32) {
        self.rows[row % 4][1 + row / 4] ^= bits << Tile::MARGIN;
        self.used |= 1 << (row / Tile::SIDE);
    }

    /// Returns a mask of the rows of a tile that have a live cell.
    #[inline]
    pub fn live_rows(&self, tile: usize) -> u32 {
        let mut live = 0;
        for (k, bands) in self.rows.iter().enumerate() {
            for band in 0..BANDS_OF_A_TILE {
                live |= u32::from(bands[1 + tile % TILES * BANDS_OF_A_TILE + band] != 0)
                    << (4 * band + k);
            }
        }
        live
    }

    /// Returns the rows of the tiles from the first that is used to the last.
    #[inline(always)]
    pub fn used_rows(&self) -> [&[u32]; 4] {
        let end = (u32::BITS - self.used.leading_zeros()) as usize;
        let start = end.min(self.used.trailing_zeros() as usize);
        self.rows
            .each_ref()
            .map(|bands| &bands[1 + start * BANDS_OF_A_TILE..1 + end * BANDS_OF_A_TILE])
    }

    pub fn region(&self) -> Region {
        let last = TilePosition { row: self.position.row + TILES as i64 - 1, ..self.position };
        self.position.region().union(last.region())
    }

    pub fn bounding_box(&self) -> Option<Region> {
        let columns =
            self.used_rows().into_iter().flatten().fold(0, |all, row| all | row) >> Tile::MARGIN;
        let right = columns.checked_ilog2()?;
        let used = (0..TILES).filter(|tile| self.used >> tile & 1 == 1);
        let tiles = used.map(|tile| (tile * Tile::SIDE, self.live_rows(tile)));
        let mut live = tiles.filter(|&(_, rows)| rows != 0);
        let (first, first_rows) = live.next()?;
        let (last, last_rows) = live.next_back().unwrap_or((first, first_rows));
        let (top, left) = self.position.corner();
        Some(Region {
            top: top + first as i64 + i64::from(first_rows.trailing_zeros()),
            left: left + i64::from(columns.trailing_zeros()),
            bottom: top + last as i64 + i64::from(last_rows.ilog2()),
            right: left + i64::from(right),
        })
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::West, Self::North, Self::East, Self::South];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl StripId {
    /// Stands for every strip that does not exist. Its cells are dead, so they may be read.
    pub const NONE: Self = Self(0);
    /// The tiles of this many strips can be numbered.
    pub const MAX_COUNT: usize = u32::MAX as usize / TILES;

    /// Strips are numbered densely from 0.
    #[inline]
    pub fn numbered(number: usize) -> Self {
        Self(number as u32)
    }

    #[inline]
    pub fn number(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn tile(self, index: usize) -> TileId {
        TileId(self.0 * TILES as u32 + index as u32)
    }
}

impl TileId {
    /// Tiles are numbered densely from 0.
    #[inline]
    pub fn number(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn strip(self) -> StripId {
        StripId(self.0 / TILES as u32)
    }

    /// Returns the place of the tile in its strip, from the top.
    #[inline]
    pub fn index(self) -> usize {
        self.number() % TILES
    }

    #[inline]
    pub fn is_at_an_end(self) -> bool {
        (self.number() + 1) % TILES < 2
    }
}
