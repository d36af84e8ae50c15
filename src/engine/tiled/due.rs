//! The tiles that the next pass must step.
//!
//! The tiles of a strip are the bits of one word, so a change wakes its nine tiles by three ORs. The
//! words are gathered into a list once in each pass.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use crate::arithmetic::set_bits;
use crate::cells::{Side, StripId, TileId, TilePosition, Tiles};
use crate::error::NoMemory;

/// The number of strips in a group, and the number of groups that are read at once.
const STRIPS: usize = 16;
const GROUPS: usize = 64;

/// The tiles that see a change: for the strip to the west, the tile's own strip and the strip to the
/// east, a bit each for the tile above, the tile level with it, and the tile below.
pub type Reach = [u32; 3];

#[derive(Default)]
pub struct Due {
    /// The tiles that are due, in the order of their numbers.
    pub list: Vec<TileId>,
    /// For each strip, the tiles that have been woken since the list was gathered.
    woken: Vec<u32>,
    /// A flag for each group of strips that may have such a tile, so that gathering is quick even if
    /// there are very many strips.
    woken_groups: Vec<u8>,
    /// The maximum number of strips. Making a strip beyond this number fails.
    pub max_strips: usize,
}

impl Due {
    /// Wakes the tiles around `id` that are in reach, and makes any strips that do not exist.
    #[inline(always)]
    pub fn wake_around(
        &mut self,
        tiles: &mut Tiles,
        id: TileId,
        reach: Reach,
    ) -> Result<(), NoMemory> {
        if id.is_at_an_end() {
            return self.wake_at_an_end(tiles, id, reach);
        }
        let ([west, own, east], above) = (reach, id.index() - 1);
        self.wake_across(tiles, id.strip(), [west << above, own << above, east << above])
    }

    #[inline(never)]
    fn wake_at_an_end(
        &mut self,
        tiles: &mut Tiles,
        id: TileId,
        reach: Reach,
    ) -> Result<(), NoMemory> {
        const LAST: usize = Tiles::IN_A_STRIP - 1;
        let (side, inside, beyond) = match id.index() {
            0 => {
                (Side::North, reach.map(|three| three >> 1), reach.map(|three| (three & 1) << LAST))
            }
            _ => (
                Side::South,
                reach.map(|three| (three & 3) << (LAST - 1)),
                reach.map(|three| three >> 2),
            ),
        };
        self.wake_across(tiles, id.strip(), inside)?;
        if beyond == [0; 3] {
            return Ok(());
        }
        let strip = self.neighbour(tiles, id.strip(), side)?;
        self.wake_across(tiles, strip, beyond)
    }

    /// Wakes some tiles of a strip, and of the strips on both sides of it.
    #[inline(always)]
    fn wake_across(
        &mut self,
        tiles: &mut Tiles,
        strip: StripId,
        [west, own, east]: [u32; 3],
    ) -> Result<(), NoMemory> {
        self.wake(strip, own);
        for (side, woken) in [(Side::West, west), (Side::East, east)] {
            let mut other = tiles.neighbour(strip, side);
            // This is one branch that is rarely taken. The compiler must not see through the product,
            // or it makes two branches that are hard to predict.
            if black_box(woken * u32::from(other == StripId::NONE)) != 0 {
                other = self.neighbour(tiles, strip, side)?;
            }
            self.wake(other, woken);
        }
        Ok(())
    }

    #[inline(always)]
    fn wake(&mut self, strip: StripId, tiles: u32) {
        self.woken[strip.number()] |= tiles;
        self.woken_groups[strip.number() / STRIPS] = 1;
    }

    #[inline(never)]
    fn neighbour(
        &mut self,
        tiles: &mut Tiles,
        strip: StripId,
        side: Side,
    ) -> Result<StripId, NoMemory> {
        let neighbour = tiles.neighbour_or_add(strip, side, self.max_strips)?;
        self.make_room(tiles);
        Ok(neighbour)
    }

    /// Wakes the tile at a position, and makes its strip if that is missing.
    pub fn wake_at(&mut self, tiles: &mut Tiles, position: TilePosition) -> Result<(), NoMemory> {
        let id = tiles.find_or_add(position, self.max_strips)?;
        self.make_room(tiles);
        self.wake(id.strip(), 1 << id.index());
        Ok(())
    }

    /// Wakes the tiles of the list, so that the next list has them too.
    pub fn wake_again(&mut self) {
        for index in 0..self.list.len() {
            self.wake(self.list[index].strip(), 1 << self.list[index].index());
        }
    }

    /// Replaces the list by the tiles that have been woken.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) {
        self.list.clear();
        for (index, flags) in self.woken_groups.chunks_exact_mut(GROUPS).enumerate() {
            let groups = !u8x64::from_slice(simd, flags).simd_eq(0).to_bitmask();
            flags.fill(0);
            for first in set_bits(groups).map(|group| (index * GROUPS + group) * STRIPS) {
                let woken = &mut self.woken[first..first + STRIPS];
                let strips = !u32x16::from_slice(simd, woken).simd_eq(0).to_bitmask() as u16;
                for offset in set_bits(strips.into()) {
                    let (strip, due) = (StripId::numbered(first + offset), woken[offset % STRIPS]);
                    tiles.mark_used(strip, due);
                    self.list.extend(set_bits(due.into()).map(|index| strip.tile(index)));
                }
                woken.fill(0);
            }
        }
    }

    /// Grows the lists, so that they have room for every strip in `tiles`.
    #[inline]
    pub fn make_room(&mut self, tiles: &Tiles) {
        if self.woken.len() < tiles.strip_limit() {
            let groups = (2 * tiles.strip_limit()).div_ceil(STRIPS) + 1;
            self.woken.resize(groups * STRIPS, 0);
            self.woken_groups.resize(groups.next_multiple_of(GROUPS), 0);
        }
    }
}
