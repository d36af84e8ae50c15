//! The tiles that the next pass must step.

use crate::cells::{TileId, TilePosition, Tiles};
use crate::error::NoMemory;

#[derive(Default)]
pub struct Due {
    /// The first `count` entries are the tiles that are due. The list has room for every tile, and
    /// one more.
    list: Vec<TileId>,
    count: usize,
    /// Whether each tile is due, indexed by the tile's number.
    is_due: Vec<bool>,
    /// The maximum number of tiles. Making a tile beyond this number fails.
    pub max_tiles: usize,
}

impl Due {
    pub fn has(&self, id: TileId) -> bool {
        self.is_due.get(id.number()) == Some(&true)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn as_slice(&self) -> &[TileId] {
        &self.list[..self.count]
    }

    /// Returns all the tiles that are due. Once the iterator has been consumed, no tile is due.
    #[inline]
    pub fn take(&mut self) -> impl Iterator<Item = TileId> {
        let taken = self.list[..std::mem::take(&mut self.count)].iter().copied();
        taken.inspect(|id| self.is_due[id.number()] = false)
    }

    /// Adds the tiles around `id` whose bits are set in `directions`, and makes any that do not
    /// exist.
    #[inline(always)]
    pub fn add_around(
        &mut self,
        tiles: &mut Tiles,
        id: TileId,
        mut directions: u32,
    ) -> Result<(), NoMemory> {
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            match tiles[id].around[direction] {
                TileId::NONE => self.add_at(tiles, tiles[id].position.towards(direction))?,
                neighbour => self.add(neighbour),
            }
        }
        Ok(())
    }

    /// Adds the tile at a position, and makes it if it is missing.
    #[inline(never)]
    pub fn add_at(&mut self, tiles: &mut Tiles, position: TilePosition) -> Result<(), NoMemory> {
        let id = tiles.find_or_add(position, self.max_tiles)?;
        self.make_room(tiles);
        self.add(id);
        Ok(())
    }

    /// Adds a tile, unless it is already due. The code has no branch, because the processor could
    /// not predict that condition well.
    #[inline(always)]
    fn add(&mut self, id: TileId) {
        self.list[self.count] = id;
        let was_due = std::mem::replace(&mut self.is_due[id.number()], true);
        self.count += usize::from(!was_due);
    }

    /// Grows both lists, so that they have room for every tile in `tiles`.
    pub fn make_room(&mut self, tiles: &Tiles) {
        if self.list.len() < tiles.number_limit() {
            let length = 2 * tiles.number_limit();
            self.list.resize(length, TileId::NONE);
            self.is_due.resize(length, false);
        }
    }
}
