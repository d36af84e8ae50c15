//! A sparse pattern stored as [strips](super::strip) of small tiles. Strips are made only near live
//! cells.

use fearless_simd::{Level as InstructionSet, dispatch};
use foldhash::{HashMap, HashMapExt};

use super::strip::{self, BANDS_OF_A_TILE, Strip};
use super::{Ship, Side, Square, StripId, Tile, TileId, TilePosition, try_push};
use crate::arithmetic::set_bits;
use crate::error::{NoMemory, Result};
use crate::region::{Point, Region};

#[derive(Clone)]
pub struct Tiles {
    /// The strips, indexed by id. A removed strip stays in this list, and is empty.
    strips: Vec<Strip>,
    ids: HashMap<TilePosition, StripId>,
    removed: Vec<StripId>,
    /// The ships that the tiled engine has lifted out. Their cells are live, but are in no tile.
    pub ships: Vec<Ship>,
    /// The number of steps that the tiles have taken. Steps that are skipped count only if there are
    /// ships.
    pub clock: u64,
}

impl Tiles {
    pub const IN_A_STRIP: usize = strip::TILES;

    /// The region in which a pattern must start to be stored as tiles. A pattern moves by at most
    /// one cell per step, so it needs about 2^62 steps to get from this region to the end of 64-bit
    /// coordinates. No run computes that many steps one by one.
    pub const RANGE: Region =
        Region { top: -1 << 62, left: -1 << 62, bottom: 1 << 62, right: 1 << 62 };

    /// Lifted ships do skip steps, so they may fly only until the clock shows this.
    pub const MAX_CLOCK_WITH_SHIPS: u64 = 1 << 60;

    /// The number of strips to allocate at first. A soup of 16 × 16 seldom needs more, so most small
    /// patterns allocate only once.
    const FIRST_CAPACITY: usize = 14;

    /// Builds tiles from words, each given with the position of its leftmost cell. The cells must
    /// lie within [`Tiles::RANGE`]. Fails if they need more than `max_strips` strips.
    pub fn of(
        words: impl Iterator<Item = (Point, u64)>,
        max_strips: usize,
    ) -> Result<Self, NoMemory> {
        let mut tiles = Self {
            strips: Vec::with_capacity(Self::FIRST_CAPACITY),
            ids: HashMap::with_capacity(Self::FIRST_CAPACITY),
            removed: Vec::new(),
            ships: Vec::new(),
            clock: 0,
        };
        tiles.strips.push(Strip::empty(TilePosition::default()));
        tiles.flip_words(words, max_strips)?;
        Ok(tiles)
    }

    /// Flips the cells that are set in some words.
    fn flip_words(
        &mut self,
        words: impl Iterator<Item = (Point, u64)>,
        max_strips: usize,
    ) -> Result<(), NoMemory> {
        for ((row, column), bits) in words {
            let mut position = TilePosition::of_cell(row as i64, column as i64);
            let (top, left) = position.corner();
            let mut bits = u128::from(bits) << (column as i64 - left);
            while bits != 0 {
                if let part @ 1.. = bits as u32 & Tile::FULL_ROW {
                    let id = self.find_or_add(position, max_strips)?;
                    let row = id.index() * Tile::SIDE + (row as i64 - top) as usize;
                    self.strips[id.strip().number()].flip_row(row, part);
                    self.share_end(id);
                }
                bits >>= Tile::SIDE;
                position.column += 1;
            }
        }
        Ok(())
    }

    /// Draws a ship into the tiles, or erases it. The strips under the ship must exist, so none is added.
    pub fn flip(&mut self, ship: &Ship) {
        let outcome = self.flip_words(ship.live_words(self.clock), 0);
        debug_assert!(outcome.is_ok());
    }

    /// Draws all the lifted ships into the tiles. The number of strips is not limited, since a ship needs
    /// only a few. After a failure the cells are wrong.
    pub fn put_back_ships(&mut self) -> Result<(), NoMemory> {
        let (ships, clock) = (std::mem::take(&mut self.ships), self.clock);
        self.flip_words(ships.iter().flat_map(|ship| ship.live_words(clock)), usize::MAX)
    }

    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        /// A copy that is stepped often needs a few more strips at once.
        const SPARE: usize = 2;
        let mut strips = Vec::new();
        strips.try_reserve(self.strips.len() + SPARE)?;
        strips.extend_from_slice(&self.strips);
        let (ids, removed, ships) = (self.ids.clone(), self.removed.clone(), self.ships.clone());
        Ok(Self { strips, ids, removed, ships, clock: self.clock })
    }

    /// Returns the number of tiles that may have live cells.
    pub fn count(&self) -> usize {
        self.strips.iter().map(|strip| strip.used.count_ones() as usize).sum()
    }

    pub fn strip_count(&self) -> usize {
        self.ids.len()
    }

    /// Returns an upper bound for [`StripId::number`]: every strip's number is below it.
    #[inline]
    pub fn strip_limit(&self) -> usize {
        self.strips.len()
    }

    /// Returns the tiles that may have live cells.
    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = TileId> {
        self.strips.iter().enumerate().flat_map(|(number, strip)| {
            set_bits(strip.used.into()).map(move |index| StripId::numbered(number).tile(index))
        })
    }

    /// Records that the tiles whose bits are set may get live cells.
    #[inline]
    pub fn mark_used(&mut self, strip: StripId, tiles: u32) {
        self.strips[strip.number()].used |= tiles;
    }

    #[inline]
    fn strip(&self, id: StripId) -> &Strip {
        &self.strips[id.number()]
    }

    #[inline]
    pub fn position(&self, id: TileId) -> TilePosition {
        let first = self.strip(id.strip()).position;
        TilePosition { row: first.row + id.index() as i64, ..first }
    }

    #[inline]
    pub fn neighbour(&self, strip: StripId, side: Side) -> StripId {
        self.strip(strip).around[side as usize]
    }

    /// Returns row `k` of each band of a tile, with the band above and the band below it.
    #[inline(always)]
    pub fn bands(&self, id: TileId, k: usize) -> &[u32] {
        &self.strip(id.strip()).rows[k][id.index() * BANDS_OF_A_TILE..][..BANDS_OF_A_TILE + 2]
    }

    /// Returns row `k` of each of a tile's own bands. After a change, call [`Tiles::share_end`].
    #[inline(always)]
    pub fn own_bands_mut(&mut self, id: TileId, k: usize) -> &mut [u32] {
        let bands = &mut self.strips[id.strip().number()].rows[k];
        &mut bands[1 + id.index() * BANDS_OF_A_TILE..][..BANDS_OF_A_TILE]
    }

    /// If a tile is at an end of its strip, this updates the copy of its band in the next strip.
    #[inline(always)]
    pub fn share_end(&mut self, id: TileId) {
        if id.is_at_an_end() {
            self.share(id.strip(), if id.index() == 0 { Side::North } else { Side::South });
        }
    }

    fn share(&mut self, strip: StripId, side: Side) {
        let (band, other) = (self.strip(strip).end_band(side), self.neighbour(strip, side));
        if other != StripId::NONE {
            self.strips[other.number()].set_band_beyond(side.opposite(), band);
        }
    }

    /// Returns a copy of a tile.
    #[inline(always)]
    pub fn tile(&self, id: TileId) -> Tile {
        let mut cells = Square::default();
        (0..4).for_each(|k| cells.0[k].copy_from_slice(self.bands(id, k)));
        Tile { cells: cells.intersection(&Tile::OWN_CELLS), position: self.position(id) }
    }

    /// Replaces the cells of a tile. The margin of `cells` must be dead.
    pub fn set(&mut self, id: TileId, cells: &Square) {
        (0..4).for_each(|k| {
            self.own_bands_mut(id, k).copy_from_slice(&cells.0[k][1..=BANDS_OF_A_TILE])
        });
        self.share_end(id);
    }

    /// Returns the tile at a position, or a tile of [`StripId::NONE`] if its strip does not exist.
    #[inline]
    pub fn find(&self, position: TilePosition) -> TileId {
        let (first, index) = Strip::locate(position);
        self.ids.get(&first).unwrap_or(&StripId::NONE).tile(index)
    }

    /// Returns the tile at a position, and adds its strip if that does not exist. Fails if there
    /// would be more than `max_strips` strips.
    #[inline]
    pub fn find_or_add(
        &mut self,
        position: TilePosition,
        max_strips: usize,
    ) -> Result<TileId, NoMemory> {
        let id = self.find(position);
        if id.strip() != StripId::NONE {
            return Ok(id);
        }
        Ok(self.add(Strip::locate(position).0, max_strips)?.tile(id.index()))
    }

    pub fn neighbour_or_add(
        &mut self,
        strip: StripId,
        side: Side,
        max_strips: usize,
    ) -> Result<StripId, NoMemory> {
        match self.neighbour(strip, side) {
            StripId::NONE => self.add(self.strip(strip).beside(side), max_strips),
            neighbour => Ok(neighbour),
        }
    }

    fn add(&mut self, position: TilePosition, max_strips: usize) -> Result<StripId, NoMemory> {
        if self.ids.len() >= max_strips.min(StripId::MAX_COUNT) {
            return Err(NoMemory);
        }
        self.ids.try_reserve(1)?;
        let id = self.removed.pop().unwrap_or(StripId::numbered(self.strips.len()));
        match self.strips.get_mut(id.number()) {
            Some(strip) => strip.position = position,
            None => try_push(&mut self.strips, Strip::empty(position))?,
        }
        self.ids.insert(position, id);
        let find = |side| self.ids.get(&self.strip(id).beside(side)).copied();
        self.strips[id.number()].around = Side::ALL.map(|side| find(side).unwrap_or(StripId::NONE));
        self.tell_neighbours(id, id);
        for side in [Side::North, Side::South] {
            self.share(self.neighbour(id, side), side.opposite());
        }
        Ok(id)
    }

    /// Removes every strip that has no live cell, not even in its copies, and no tile in `kept`. That
    /// list must be sorted.
    pub fn remove_empty(&mut self, kept: &[TileId]) {
        for id in (1..self.strips.len()).map(StripId::numbered) {
            let strip = &mut self.strips[id.number()];
            let is_used = |&index: &usize| {
                strip.live_rows(index) != 0 || kept.binary_search(&id.tile(index)).is_ok()
            };
            strip.used = set_bits(strip.used.into()).filter(is_used).map(|index| 1 << index).sum();
            let is_empty = strip.used == 0 && strip.rows.as_flattened().iter().all(|&row| row == 0);
            if is_empty && self.ids.get(&strip.position) == Some(&id) {
                self.removed.push(id);
                self.ids.remove(&strip.position);
                self.tell_neighbours(id, StripId::NONE);
            }
        }
    }

    /// Replaces the neighbours' links to the strip `id` with `new`.
    fn tell_neighbours(&mut self, id: StripId, new: StripId) {
        for side in Side::ALL {
            let neighbour = self.neighbour(id, side);
            if neighbour != StripId::NONE {
                self.strips[neighbour.number()].around[side.opposite() as usize] = new;
            }
        }
    }

    /// Whether each tile of `other` that may have live cells is the same here.
    pub fn has_the_tiles_of(&self, other: &Self) -> bool {
        other.ids().all(|id| self.tile(self.find(other.position(id))).cells == other.tile(id).cells)
    }

    pub fn population(&self) -> u64 {
        let in_ships: u64 = self.ships.iter().map(|ship| ship.population(self.clock)).sum();
        dispatch!(InstructionSet::new(), _ => {
            let mut population = in_ships;
            for strip in self.strips.iter().filter(|strip| strip.used != 0) {
                let mut cells = 0;
                for bands in &strip.rows {
                    for row in &bands[1..strip::BANDS - 1] {
                        cells += row.count_ones();
                    }
                }
                population += u64::from(cells);
            }
            population
        })
    }

    pub fn bounding_box(&self) -> Option<Region> {
        let ships = self.ships.iter().map(|ship| ship.track(self.clock).region);
        let mut bounds = ships.reduce(Region::union);
        for strip in &self.strips {
            // Most strips of a large pattern cannot widen the box, so their cells are not read.
            if !bounds.is_some_and(|bounds| bounds.holds(strip.region())) {
                bounds = bounds.into_iter().chain(strip.bounding_box()).reduce(Region::union);
            }
        }
        bounds
    }

    pub fn is_live(&self, row: i64, column: i64) -> bool {
        let position = TilePosition::of_cell(row, column);
        let side = Tile::SIDE as i64;
        let bits = self.row(self.find(position), row.rem_euclid(side) as usize);
        bits >> column.rem_euclid(side) & 1 == 1
            || self.ship_words().any(|((top, left), bits)| {
                let right = u32::try_from(i128::from(column) - left).unwrap_or(u32::MAX);
                top == row.into() && bits.unbounded_shr(right) & 1 == 1
            })
    }

    #[inline]
    fn row(&self, id: TileId, row: usize) -> u32 {
        self.strip(id.strip()).row(id.index() * Tile::SIDE + row)
    }

    fn live_rows(&self, id: TileId) -> u32 {
        self.strip(id.strip()).live_rows(id.index())
    }

    /// Returns a row of a tile, with the position of its leftmost cell.
    #[inline]
    fn word(&self, id: TileId, row: usize) -> (Point, u64) {
        let (top, left) = self.position(id).corner();
        (((top + row as i64).into(), left.into()), self.row(id, row).into())
    }

    /// Returns the non-empty rows of the ships and of the tiles that overlap `region`, each with the
    /// position of its leftmost cell.
    pub fn live_words(&self, region: Region) -> impl Iterator<Item = (Point, u64)> {
        let wanted = self.ids().filter(move |&id| self.position(id).region().touches(region));
        let words =
            move |id| set_bits(self.live_rows(id).into()).map(move |row| self.word(id, row));
        wanted.flat_map(words).chain(self.ship_words())
    }

    fn ship_words(&self) -> impl Iterator<Item = (Point, u64)> {
        self.ships.iter().flat_map(|ship| ship.live_words(self.clock))
    }

    /// Like [`Tiles::live_words`] for the whole plane, but in reading order.
    pub fn for_each_word(&self, visit: &mut impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
        if !self.ships.is_empty() {
            let mut whole = self.try_clone()?;
            whole.put_back_ships()?;
            return whole.for_each_word(visit);
        }
        let mut sorted =
            Vec::from_iter(self.ids().map(|id| (self.position(id), id, self.live_rows(id))));
        sorted.retain(|&(_, _, rows)| rows != 0);
        sorted.sort_unstable();
        for level in sorted.chunk_by(|a, b| a.0.row == b.0.row) {
            for row in set_bits(level.iter().fold(0, |all, &(_, _, rows)| all | rows).into()) {
                for &(_, id, _) in level.iter().filter(|(_, _, rows)| rows >> row & 1 == 1) {
                    let (start, bits) = self.word(id, row);
                    visit(start, bits)?;
                }
            }
        }
        Ok(())
    }
}
