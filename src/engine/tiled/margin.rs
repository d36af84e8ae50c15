//! Fills the margin of a tile from its neighbours, and finds the neighbours that a change affects.
//!
//! A lane of a square is a *band* of four rows, which is exactly the height of the margin. So the
//! margin above is lane 0, and the margin below is lane 7. The same cells are lane 6 of the tile
//! above, and lane 1 of the tile below. A tile *sees* a cell if that cell is in the tile or in its
//! margin.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use crate::cells::{Square, Tile, Tiles};
use crate::engine::square::{self, Vectors};

const OWN_COLUMNS: u32 = Tile::FULL_ROW << Tile::MARGIN;
/// The columns of this tile that lie in the margin of its west neighbour, and those that lie in the
/// margin of its east neighbour.
const WEST_COLUMNS: u32 = 0xf << Tile::MARGIN;
const EAST_COLUMNS: u32 = 0xf << Tile::SIDE;

/// Masks of lanes: all of the tile's own lanes, the lane that the tile to the north sees, and the
/// lane that the tile to the south sees.
const OWN_BANDS: u32 = 0b0111_1110;
const NORTH_BAND: u32 = 0b0000_0010;
const SOUTH_BAND: u32 = 0b0100_0000;

/// Returns the tile's cells, with the cells of its neighbours in the margin.
#[inline(always)]
pub fn fill<S: Simd>(simd: S, tiles: &Tiles, tile: &Tile) -> Vectors<S> {
    let cells = |direction: usize| &tiles[tile.around[direction]].cells;
    let north = side_by_side(simd, [cells(0), cells(1), cells(2)]);
    let mut vectors = side_by_side(simd, [cells(3), &tile.cells, cells(5)]);
    let south = side_by_side(simd, [cells(6), cells(7), cells(8)]);
    let is_upper = mask32x8::from_bitmask(simd, 0b0000_1111);
    let is_own = mask32x8::from_bitmask(simd, OWN_BANDS.into());
    for k in 0..4 {
        let above = north[k].rotate_elements_right::<2>();
        let below = south[k].rotate_elements_left::<2>();
        vectors[k] = is_own.select(vectors[k], is_upper.select(above, below));
    }
    vectors
}

/// Returns the middle square with its left and right margins filled. The shifts discard all the
/// other cells of `west` and `east`.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, [west, middle, east]: [&Square; 3]) -> Vectors<S> {
    let west = square::load(simd, west);
    let east = square::load(simd, east);
    let mut vectors = square::load(simd, middle);
    for k in 0..4 {
        vectors[k] |= west[k] >> Tile::SIDE as u32 | east[k] << Tile::SIDE as u32;
    }
    vectors
}

/// Makes the cells of the margin dead.
#[inline(always)]
pub fn clear<S: Simd>(simd: S, [a, b, c, d]: Vectors<S>) -> Vectors<S> {
    let [own, ..] = square::load(simd, &Tile::OWN_CELLS);
    [a & own, b & own, c & own, d & own]
}

/// Returns, for each band, a mask of the columns in which `old` and `new` differ.
#[inline(always)]
pub fn flipped<S: Simd>(old: Vectors<S>, new: Vectors<S>) -> u32x8<S> {
    (old[0] ^ new[0]) | (old[1] ^ new[1]) | (old[2] ^ new[2]) | (old[3] ^ new[3])
}

/// Returns a mask with a bit set for each tile of [`Tile::around`] that sees a flipped cell.
#[inline(always)]
pub fn reach<S: Simd>(flipped: u32x8<S>) -> u32 {
    seen_from(flipped, WEST_COLUMNS)
        | seen_from(flipped, OWN_COLUMNS) << 1
        | seen_from(flipped, EAST_COLUMNS) << 2
}

/// Three tiles, one above another, see the given `columns`. Returns which of these tiles see a
/// flipped cell in those columns, as a mask like the entries of [`SEEING`].
#[inline(always)]
fn seen_from<S: Simd>(flipped: u32x8<S>, columns: u32) -> u32 {
    let unchanged_bands = (flipped & columns).simd_eq(0).to_bitmask() as u8;
    SEEING[usize::from(!unchanged_bands)].into()
}

/// The index is a mask of bands. Bits 0, 3 and 6 of the entry say whether the tile to the north,
/// the tile itself and the tile to the south see any of those bands.
const SEEING: [u8; 256] = {
    let mut table = [0; 256];
    let mut bands = 1;
    while bands < 256 {
        let north = (bands & NORTH_BAND != 0) as u8;
        let south = (bands & SOUTH_BAND != 0) as u8;
        table[bands as usize] = north | 1 << 3 | south << 6;
        bands += 1;
    }
    table
};
