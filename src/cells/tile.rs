//! One tile of a sparse pattern, and its position.

use super::Square;
use crate::region::Region;

/// 24 × 24 cells, in the middle of a square whose margin is dead.
#[derive(Clone, Copy)]
pub struct Tile {
    pub cells: Square,
    pub position: TilePosition,
}

impl Tile {
    pub const MARGIN: usize = 4;
    pub const SIDE: usize = Square::SIDE - 2 * Self::MARGIN;
    /// A row in which every cell is live.
    pub const FULL_ROW: u32 = (1 << Self::SIDE) - 1;
    /// A square in which every cell is live except for the margin.
    pub const OWN_CELLS: Square = {
        let row = Self::FULL_ROW << Self::MARGIN;
        Square([[0, row, row, row, row, row, row, 0]; 4])
    };

    /// Returns one of the tile's own 24 rows, with the leftmost cell in the lowest bit.
    #[inline]
    pub fn row(&self, row: usize) -> u32 {
        self.cells.row(Self::MARGIN + row) >> Self::MARGIN
    }
}

/// The position of a tile, counted in tiles. Tile (0, 0) has its top left cell at row 0, column 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TilePosition {
    pub row: i64,
    pub column: i64,
}

const SIDE: i64 = Tile::SIDE as i64;

impl TilePosition {
    #[inline]
    pub fn of_cell(row: i64, column: i64) -> Self {
        Self { row: row.div_euclid(SIDE), column: column.div_euclid(SIDE) }
    }

    /// Returns the positions of the tiles that a region touches.
    pub fn covering(region: Region) -> impl Iterator<Item = Self> {
        let first = Self::of_cell(region.top, region.left);
        let last = Self::of_cell(region.bottom, region.right);
        let row = move |row| (first.column..=last.column).map(move |column| Self { row, column });
        (first.row..=last.row).flat_map(row)
    }

    /// The row and column of the tile's top left cell.
    #[inline]
    pub fn corner(self) -> (i64, i64) {
        (self.row * SIDE, self.column * SIDE)
    }

    #[inline]
    pub fn region(self) -> Region {
        let (top, left) = self.corner();
        Region { top, left, bottom: top + SIDE - 1, right: left + SIDE - 1 }
    }

    /// Returns the bounding box of the live cells of a square that holds this tile and its margin.
    #[inline(always)]
    pub fn bounding_box_of(self, square: &Square) -> Option<Region> {
        let columns = square.live_columns();
        let right = columns.checked_ilog2()?;
        let rows = square.live_rows();
        let Region { top, left, .. } = self.region().widened(Tile::MARGIN as i64);
        Some(Region {
            top: top + i64::from(rows.trailing_zeros()),
            left: left + i64::from(columns.trailing_zeros()),
            bottom: top + i64::from(rows.ilog2()),
            right: left + i64::from(right),
        })
    }
}
