//! Fills the margin of a tile from its neighbours, and finds the neighbours that a change affects.
//!
//! A lane of a square is a *band* of four rows, which is exactly the height of the margin. A strip
//! stores its bands in order, so one load of eight lanes has a tile with the margins above and below
//! it. A tile *sees* a cell if that cell is in the tile or in its margin.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::due::Reach;
use crate::cells::{Side, Square, Tile, TileId, Tiles};
use crate::engine::square::{self, Vectors};

const OWN_COLUMNS: u32 = Tile::FULL_ROW << Tile::MARGIN;
/// The columns of this tile that lie in the margin of its west neighbour, and those that lie in the
/// margin of its east neighbour.
const WEST_COLUMNS: u32 = 0xf << Tile::MARGIN;
const EAST_COLUMNS: u32 = 0xf << Tile::SIDE;

/// Returns the tile's cells, with the cells of its neighbours in the margin.
#[inline(always)]
pub fn fill<S: Simd>(simd: S, tiles: &Tiles, id: TileId) -> Vectors<S> {
    let west = column(simd, tiles, tiles.neighbour(id.strip(), Side::West).tile(id.index()));
    let east = column(simd, tiles, tiles.neighbour(id.strip(), Side::East).tile(id.index()));
    let mut vectors = column(simd, tiles, id);
    for k in 0..4 {
        // The shifts discard all the other cells of `west` and `east`.
        vectors[k] |= west[k] >> Tile::SIDE as u32 | east[k] << Tile::SIDE as u32;
    }
    vectors
}

/// Returns the tile's cells, with only the margins above and below it filled.
#[inline(always)]
pub fn column<S: Simd>(simd: S, tiles: &Tiles, id: TileId) -> Vectors<S> {
    let mut vectors = [u32x8::splat(simd, 0); 4];
    for (k, vector) in vectors.iter_mut().enumerate() {
        *vector = u32x8::from_slice(simd, tiles.bands(id, k));
    }
    vectors
}

/// Replaces a tile's cells by the middle of a square, and returns the tiles that see a change.
#[inline(always)]
pub fn replace<S: Simd>(simd: S, tiles: &mut Tiles, id: TileId, square: &Square) -> Reach {
    let mut flipped = u32x8::splat(simd, 0);
    for k in 0..4 {
        let bands = tiles.own_bands_mut(id, k);
        let new = spread(simd, &square.0[k][1..7]) & OWN_COLUMNS;
        flipped |= new ^ spread(simd, bands);
        let (upper, lower) = simd.split_u32x8(new);
        upper.store_slice(&mut bands[..4]);
        lower.store_slice(&mut bands[2..]);
    }
    tiles.share_end(id);
    reach(flipped)
}

/// Returns the tiles that see a live cell of a tile.
#[inline(always)]
pub fn reach_of_all<S: Simd>(simd: S, tiles: &Tiles, id: TileId) -> Reach {
    let mut live = u32x8::splat(simd, 0);
    for k in 0..4 {
        live |= spread(simd, &tiles.bands(id, k)[1..7]);
    }
    reach(live)
}

/// Loads the six bands of a tile into eight lanes, with the middle two twice. A plain load would also
/// read the tile above, and wait for the store that has just changed it.
#[inline(always)]
fn spread<S: Simd>(simd: S, bands: &[u32]) -> u32x8<S> {
    simd.combine_u32x4(u32x4::from_slice(simd, &bands[..4]), u32x4::from_slice(simd, &bands[2..]))
}

/// Makes the cells of the margin dead.
#[inline(always)]
pub fn clear<S: Simd>(simd: S, [a, b, c, d]: Vectors<S>) -> Vectors<S> {
    let [own, ..] = square::load(simd, &Tile::OWN_CELLS);
    [a & own, b & own, c & own, d & own]
}

/// Whether a square has live cells, and they all lie within three bands, as a small ship's do.
#[inline(always)]
pub fn may_be_a_shape<S: Simd>([a, b, c, d]: Vectors<S>) -> bool {
    let bands = u32::from(!((a | b | c | d).simd_eq(0).to_bitmask() as u8));
    (1..=0b111).contains(&bands.unbounded_shr(bands.trailing_zeros()))
}

/// Returns the tiles that see some cells, given as the columns of each [spread] band.
#[inline(always)]
fn reach<S: Simd>(cells: u32x8<S>) -> Reach {
    [seen_from(cells, WEST_COLUMNS), seen_from(cells, OWN_COLUMNS), seen_from(cells, EAST_COLUMNS)]
}

/// Three tiles, one above another, see the given `columns`. Returns which of these tiles see a cell in
/// those columns.
#[inline(always)]
fn seen_from<S: Simd>(cells: u32x8<S>, columns: u32) -> u32 {
    let empty_bands = (cells & columns).simd_eq(0).to_bitmask() as u8;
    SEEING[usize::from(empty_bands)].into()
}

/// The index is a mask of the empty bands. The three bits of the entry say whether the tile to the
/// north, the tile itself and the tile to the south see any of the other bands.
const SEEING: [u8; 256] = {
    let mut table = [0; 256];
    let mut bands = 1;
    while bands < 256 {
        let (north, south) = (bands & 1, bands >> 7);
        table[255 - bands] = (north | 1 << 1 | south << 2) as u8;
        bands += 1;
    }
    table
};
