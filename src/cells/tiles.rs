//! A sparse pattern stored as small tiles. Tiles are made only near live cells.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use fearless_simd::{Level as InstructionSet, dispatch};
use foldhash::{HashMap, HashMapExt};

use super::bitmap::count_ones;
use super::{Square, try_push};
use crate::error::{NoMemory, Result};
use crate::region::{Point, Region};

/// 24 × 24 cells, kept in the middle of a square whose margin is dead.
#[derive(Clone, Copy)]
pub struct Tile {
    pub cells: Square,
    /// The 3 × 3 block of tiles that has this tile in its middle, in reading order.
    pub around: [TileId; 9],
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

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.live_columns() == 0
    }

    /// Returns the rows that have a live cell, each with the position of its leftmost cell.
    fn live_words(&self) -> impl Iterator<Item = (Point, u64)> {
        let (top, left) = self.position.corner();
        let mut live_rows = self.cells.live_rows() >> Self::MARGIN;
        let rows = std::iter::from_fn(move || {
            let row = NonZeroU32::new(live_rows)?.trailing_zeros();
            live_rows &= live_rows - 1;
            Some(row as usize)
        });
        rows.map(move |row| (((top + row as i64).into(), left.into()), self.row(row).into()))
    }

    fn bounding_box(&self) -> Option<Region> {
        let columns = self.cells.live_columns() >> Self::MARGIN;
        let right = columns.checked_ilog2()?;
        let rows = self.cells.live_rows() >> Self::MARGIN;
        let (top, left) = self.position.corner();
        Some(Region {
            top: top + i64::from(rows.trailing_zeros()),
            left: left + i64::from(columns.trailing_zeros()),
            bottom: top + i64::from(rows.ilog2()),
            right: left + i64::from(right),
        })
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
    pub fn of_cell(row: i64, column: i64) -> Self {
        Self { row: row.div_euclid(SIDE), column: column.div_euclid(SIDE) }
    }

    /// The row and column of the tile's top left cell.
    pub fn corner(self) -> (i64, i64) {
        (self.row * SIDE, self.column * SIDE)
    }

    fn region(self) -> Region {
        let (top, left) = self.corner();
        Region { top, left, bottom: top + SIDE - 1, right: left + SIDE - 1 }
    }

    /// Returns the position of a neighbouring tile. `direction` is an index into [`Tile::around`].
    pub fn towards(self, direction: usize) -> Self {
        let direction = direction as i64;
        Self { row: self.row + direction / 3 - 1, column: self.column + direction % 3 - 1 }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TileId(u32);

impl TileId {
    /// Stands for every tile that does not exist. Its cells are dead, so they may be read.
    pub const NONE: Self = Self(0);

    /// Tiles are numbered densely from 0.
    #[inline]
    pub fn number(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct Tiles {
    /// The tiles, indexed by id. A removed tile stays in this list, and is empty.
    tiles: Vec<Tile>,
    ids: HashMap<TilePosition, TileId>,
    removed: Vec<TileId>,
}

impl Tiles {
    /// The region in which a pattern must start to be stored as tiles. A pattern moves by at most
    /// one cell per step, so it needs about 2^62 steps to get from this region to the end of 64-bit
    /// coordinates. No run computes that many steps one by one.
    pub const RANGE: Region =
        Region { top: -1 << 62, left: -1 << 62, bottom: 1 << 62, right: 1 << 62 };

    /// The number of tiles to allocate at first. A soup of 16 × 16 seldom needs more, so most small
    /// patterns allocate only once.
    const FIRST_CAPACITY: usize = 100;

    /// Builds tiles from words, each given with the position of its leftmost cell. The cells must
    /// lie within [`Tiles::RANGE`]. Fails if they need more than `max_tiles` tiles.
    pub fn of(
        words: impl Iterator<Item = (Point, u64)>,
        max_tiles: usize,
    ) -> Result<Self, NoMemory> {
        let mut tiles = Self {
            tiles: Vec::with_capacity(Self::FIRST_CAPACITY),
            ids: HashMap::with_capacity(Self::FIRST_CAPACITY),
            removed: Vec::new(),
        };
        tiles.tiles.push(Self::blank(TilePosition::default()));
        for ((row, column), bits) in words {
            tiles.add_word(row as i64, column as i64, bits, max_tiles)?;
        }
        Ok(tiles)
    }

    fn blank(position: TilePosition) -> Tile {
        Tile { cells: Square::default(), around: [TileId::NONE; 9], position }
    }

    fn add_word(
        &mut self,
        row: i64,
        column: i64,
        bits: u64,
        max_tiles: usize,
    ) -> Result<(), NoMemory> {
        let mut position = TilePosition::of_cell(row, column);
        let (top, left) = position.corner();
        let mut bits = u128::from(bits) << (column - left);
        while bits != 0 {
            let part = bits as u32 & Tile::FULL_ROW;
            if part != 0 {
                let id = self.find_or_add(position, max_tiles)?;
                *self[id].cells.row_mut(Tile::MARGIN + (row - top) as usize) |=
                    part << Tile::MARGIN;
            }
            bits >>= Tile::SIDE;
            position.column += 1;
        }
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        let mut copy =
            Self { tiles: Vec::new(), ids: HashMap::default(), removed: self.removed.clone() };
        copy.tiles.try_reserve(self.tiles.len().max(Self::FIRST_CAPACITY))?;
        copy.ids.try_reserve(self.ids.len())?;
        copy.tiles.extend(&self.tiles);
        copy.ids.extend(&self.ids);
        Ok(copy)
    }

    /// Returns the number of tiles that exist.
    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// Returns an upper bound for [`TileId::number`]: every tile's number is below it.
    pub fn number_limit(&self) -> usize {
        self.tiles.len()
    }

    /// Returns the ids of all tiles that exist, and also of the removed tiles, which are empty.
    pub fn ids(&self) -> impl Iterator<Item = TileId> + use<> {
        (1..self.tiles.len() as u32).map(TileId)
    }

    #[inline]
    pub fn find(&self, position: TilePosition) -> TileId {
        self.ids.get(&position).copied().unwrap_or(TileId::NONE)
    }

    /// Returns the id of the tile at `position`, and adds the tile if it does not exist. Fails if
    /// there would be more than `max_tiles` tiles.
    #[inline]
    pub fn find_or_add(
        &mut self,
        position: TilePosition,
        max_tiles: usize,
    ) -> Result<TileId, NoMemory> {
        match self.find(position) {
            TileId::NONE if self.count() >= max_tiles.min(u32::MAX as usize) => Err(NoMemory),
            TileId::NONE => self.add(position),
            id => Ok(id),
        }
    }

    fn add(&mut self, position: TilePosition) -> Result<TileId, NoMemory> {
        self.ids.try_reserve(1)?;
        let id = self.removed.pop().unwrap_or(TileId(self.tiles.len() as u32));
        match self.tiles.get_mut(id.number()) {
            Some(tile) => tile.position = position,
            None => try_push(&mut self.tiles, Self::blank(position))?,
        }
        self.ids.insert(position, id);
        self[id].around = std::array::from_fn(|direction| self.find(position.towards(direction)));
        self.tell_neighbours(id, id);
        Ok(id)
    }

    /// Removes every empty tile for which `is_wanted` returns `false`.
    pub fn remove_empty(&mut self, is_wanted: impl Fn(TileId) -> bool) {
        for id in self.ids() {
            let tile = &self.tiles[id.number()];
            let exists = tile.around.contains(&id);
            if exists && tile.is_empty() && !is_wanted(id) {
                self.removed.push(id);
                self.ids.remove(&tile.position);
                self.tell_neighbours(id, TileId::NONE);
            }
        }
    }

    /// Replaces every link to the position of tile `id` with `new`, in its neighbours and in the
    /// tile itself.
    fn tell_neighbours(&mut self, id: TileId, new: TileId) {
        // The opposite of direction `d` is `8 - d`, so enumerating in reverse gives the opposite.
        for (opposite, neighbour) in self[id].around.into_iter().rev().enumerate() {
            if neighbour != TileId::NONE {
                self[neighbour].around[opposite] = new;
            }
        }
    }

    pub fn population(&self) -> u64 {
        dispatch!(InstructionSet::new(), _ => {
            let mut population = 0;
            for tile in &self.tiles {
                population += count_ones(tile.cells.words());
            }
            population
        })
    }

    pub fn bounding_box(&self) -> Option<Region> {
        self.tiles.iter().filter_map(Tile::bounding_box).reduce(Region::union)
    }

    pub fn is_live(&self, row: i64, column: i64) -> bool {
        let tile = &self[self.find(TilePosition::of_cell(row, column))];
        tile.row(row.rem_euclid(SIDE) as usize) >> column.rem_euclid(SIDE) & 1 == 1
    }

    /// Returns the non-empty rows of the tiles that overlap `region`, each with the position of its
    /// leftmost cell.
    pub fn live_words(&self, region: Region) -> impl Iterator<Item = (Point, u64)> {
        let is_wanted =
            move |tile: &&Tile| !tile.is_empty() && tile.position.region().touches(region);
        self.tiles.iter().filter(is_wanted).flat_map(Tile::live_words)
    }

    /// Like [`Tiles::live_words`] for the whole plane, but in reading order.
    pub fn for_each_word(&self, visit: &mut impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
        let mut sorted: Vec<_> = self.tiles.iter().filter(|tile| !tile.is_empty()).collect();
        sorted.sort_unstable_by_key(|tile| tile.position);
        for band in sorted.chunk_by(|a, b| a.position.row == b.position.row) {
            for row in 0..Tile::SIDE {
                for tile in band.iter().filter(|tile| tile.row(row) != 0) {
                    let (top, left) = tile.position.corner();
                    visit(((top + row as i64).into(), left.into()), tile.row(row).into())?;
                }
            }
        }
        Ok(())
    }
}

impl Index<TileId> for Tiles {
    type Output = Tile;

    #[inline]
    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id.number()]
    }
}

impl IndexMut<TileId> for Tiles {
    #[inline]
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.tiles[id.number()]
    }
}
