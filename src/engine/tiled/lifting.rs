//! Lifts lone spaceships out of the tiles, so that they cost nothing while they fly.
//!
//! In a soup, half of all the visits of a tile would be for gliders that will never meet anything.
//! A lifted [ship](Ship) is only a record. It must stay clear of three things for the rest of time:
//!
//! 1. The other lifted ships. That is checked once, when it is lifted.
//! 2. The cells that are in the tiles when it is lifted. Unless a change reaches them, they repeat
//!    after each pass, so they never stray far. That is checked once too. If the length of a pass
//!    changes, every tile becomes due.
//! 3. All that the changes may make. A change starts in a tile that is due, and travels at most one
//!    cell in a step. So every few steps, each ship is compared with the tiles that are due. If its
//!    path comes near one of them, the ship is put back. Whatever that ship then hits is within
//!    the reach of the same change, so the other ships need no second comparison.
//!
//! When no tile is due, the tiles repeat and no ship will meet anything, so the future is known.

use fearless_simd::prelude::*;

use super::{DEPTH, Tiled, flights, margin};
use crate::Rule;
use crate::cells::{Ship, Square, Tile, TileId, TilePosition, Tiles};
use crate::engine::square;
use crate::engine::work::Work;
use crate::error::NoMemory;
use crate::region::Region;
use crate::track::{NEVER, Track};

/// The number of steps between two checks of the ships. With more, ships must be further away to be
/// lifted. With fewer, the checks take longer than the visits that they save.
const STEPS_OF_A_CHECK: usize = 16;
/// Within a pass, a cell may stray `DEPTH - 1` cells from its place, and it affects its neighbours.
const REACH_OF_A_CELL: i64 = DEPTH as i64;
const REACH_OF_A_CHANGE: i64 = STEPS_OF_A_CHECK as i64 + REACH_OF_A_CELL;
/// Each new ship is compared with all the others, and with all the tiles. These limits keep a huge
/// fleet from taking quadratic time.
const MAX_SHIPS: usize = 2048;
const MAX_SHIPS_AT_ONCE: usize = 64;
/// The work of looking for a ship in a tile, and of comparing two tracks.
const WORK_OF_A_SEARCH: Work = 60;
const WORK_OF_A_COMPARISON: Work = 20;
/// Not every check searches for ships. A search waits for one check per 6 due tiles, and for one check
/// per 4,000 units of work of the last search. So a pattern that has nearly settled is searched often,
/// and a busy one seldom.
const TILES_FOR_A_WAIT: usize = 6;
const WORK_FOR_A_WAIT: Work = 4000;

pub struct Lifting {
    rule: Rule,
    /// The number of steps that may be taken before the next check.
    pub steps_left: usize,
    /// The work of the last search for ships, and the number of checks since then.
    last_search: Work,
    checks: u64,
    /// No change in this region can reach a lifted ship.
    safe: Option<Region>,
}

impl Lifting {
    pub fn new(rule: Rule) -> Self {
        Self { rule, steps_left: STEPS_OF_A_CHECK, last_search: 0, checks: 0, safe: None }
    }

    /// Puts back the ships that a change may reach, and lifts others. Returns the work.
    #[inline(always)]
    pub fn check<S: Simd>(
        &mut self,
        simd: S,
        tiled: &mut Tiled,
        tiles: &mut Tiles,
    ) -> Result<Work, NoMemory> {
        let mut work = self.put_back(simd, tiled, tiles)?;
        let tiles_due = tiled.due.list.len();
        if self.checks >= (tiles_due / TILES_FOR_A_WAIT) as u64 + self.last_search / WORK_FOR_A_WAIT
        {
            (self.last_search, self.checks) = (self.lift(simd, tiled, tiles), 0);
            work += self.last_search;
        } else {
            self.checks += 1;
        }
        self.steps_left = STEPS_OF_A_CHECK;
        Ok(work)
    }

    #[inline(always)]
    fn put_back<S: Simd>(
        &mut self,
        simd: S,
        tiled: &mut Tiled,
        tiles: &mut Tiles,
    ) -> Result<Work, NoMemory> {
        if tiles.ships.is_empty() {
            return Ok(0);
        }
        let due = tiled.due.list.iter().map(|&id| tiles.position(id).region());
        let is_safe = |due: &Region| self.safe.is_some_and(|safe| safe.holds(*due));
        let Some(due) = due.reduce(Region::union).filter(|due| !is_safe(due)) else { return Ok(0) };
        // The changes wander about, so the region that is tested has a tile to spare on each side.
        let wider = due.widened(Tile::SIDE as i64);
        self.safe = Some(wider);
        let mut work = 0;
        for index in (0..tiles.ships.len()).rev() {
            let track = tiles.ships[index].track(tiles.clock);
            work += WORK_OF_A_COMPARISON;
            if misses(&track, wider, REACH_OF_A_CHANGE) {
                continue;
            }
            self.safe = None;
            work += WORK_OF_A_COMPARISON * tiled.due.list.len() as Work;
            if !misses_changes(simd, &track, (tiled, tiles), &[]) {
                for position in TilePosition::covering(track.region.widened(Tile::MARGIN as i64)) {
                    tiled.due.wake_at(tiles, position)?;
                }
                let ship = tiles.ships.swap_remove(index);
                tiles.flip(&ship);
                tiled.due.wake_again();
                tiled.due.gather(simd, tiles);
            }
        }
        Ok(work)
    }

    #[inline(always)]
    fn lift<S: Simd>(&mut self, simd: S, tiled: &Tiled, tiles: &mut Tiles) -> Work {
        let mut work = WORK_OF_A_SEARCH * tiled.due.list.len() as Work;
        let mut found = Vec::new();
        for &id in &tiled.due.list {
            found.extend(self.lone_ship(simd, tiled, tiles, id));
        }
        if found.is_empty() {
            return work;
        }
        // Each search starts at another ship, so that every ship gets its turn.
        let first = tiles.clock as usize / STEPS_OF_A_CHECK * MAX_SHIPS_AT_ONCE % found.len();
        found.rotate_left(first);
        found.truncate(MAX_SHIPS_AT_ONCE.min(MAX_SHIPS - tiles.ships.len()));
        // A ship that cannot be lifted stays in the tiles, where it may be in the way of the others.
        let (mut tracks, count) = (Vec::new(), tiles.count());
        while tracks.len() != found.len() {
            tracks = found.iter().map(|ship| ship.track(tiles.clock)).collect();
            for (index, track) in tracks.iter().enumerate().rev() {
                work += WORK_OF_A_COMPARISON * (count + tiles.ships.len()) as Work;
                let lifted = tiles.ships.iter().map(|ship| ship.track(tiles.clock));
                let others = tracks.iter().copied().filter(|other| other.region != track.region);
                if !(misses_changes(simd, track, (tiled, tiles), &tracks)
                    && misses_cells(track, tiles, &tracks)
                    && others.chain(lifted).all(|other| track.first_meeting(&other) == NEVER))
                {
                    found.remove(index);
                }
            }
        }
        for ship in found {
            // No tile need be woken, since the other cells do just what they would have done.
            tiles.flip(&ship);
            tiles.ships.push(ship);
            self.safe = None;
        }
        work
    }

    /// Returns the ship that is alone in the square of a tile, if its middle is in that tile.
    #[inline(always)]
    fn lone_ship<S: Simd>(
        &self,
        simd: S,
        tiled: &Tiled,
        tiles: &Tiles,
        id: TileId,
    ) -> Option<Ship> {
        let seen = margin::fill(simd, tiles, id);
        if !margin::may_be_a_shape(seen) {
            return None;
        }
        let (shape, (down, right)) = flights::shape_in(&square::store(seen))?;
        let Region { top, left, .. } = tiles.position(id).region().widened(Tile::MARGIN as i64);
        let live = shape.bounding_box((top + down, left + right));
        let middle = Region::cell(live.top.midpoint(live.bottom), live.left.midpoint(live.right));
        if !tiles.position(id).region().holds(middle) {
            return None;
        }
        let flight = flights::of(shape, self.rule, (simd.level(), &tiled.kernel))?;
        Some(Ship { flight, corner: (live.top, live.left), start: tiles.clock })
    }
}

/// Whether a ship stays clear of a region that does not move.
#[inline(always)]
fn misses(ship: &Track, region: Region, reach: i64) -> bool {
    // Most regions are behind the ship, which is quick to see.
    let (near, own, (down, right)) = (region.widened(reach + ship.reach), ship.region, ship.shift);
    let is_behind = ((own.top > near.bottom) & (down >= 0))
        | ((own.bottom < near.top) & (down <= 0))
        | ((own.left > near.right) & (right >= 0))
        | ((own.right < near.left) & (right <= 0));
    is_behind || ship.first_meeting(&Track { region, reach, shift: (0, 0), steps: 1 }) == NEVER
}

/// Whether a ship stays clear of the cells of a tile's square, unless they belong to one of `ships`.
#[inline(always)]
fn misses_square(
    ship: &Track,
    (tile, square): (TilePosition, &Square),
    reach: i64,
    ships: &[Track],
) -> bool {
    tile.bounding_box_of(square).is_none_or(|live| {
        ships.iter().any(|other| other.region.holds(live)) || misses(ship, live, reach)
    })
}

/// Whether a ship stays clear of all that may change before the next check, apart from `ships`.
#[inline(always)]
fn misses_changes<S: Simd>(
    simd: S,
    ship: &Track,
    (tiled, tiles): (&Tiled, &Tiles),
    ships: &[Track],
) -> bool {
    for &id in &tiled.due.list {
        let tile = tiles.position(id);
        if !misses(ship, tile.region(), REACH_OF_A_CHANGE) {
            let square = square::store(margin::fill(simd, tiles, id));
            if !misses_square(ship, (tile, &square), REACH_OF_A_CHANGE, ships) {
                return false;
            }
        }
    }
    true
}

/// Whether a ship stays clear of the cells in the tiles, apart from those of `ships`.
#[inline(always)]
fn misses_cells(ship: &Track, tiles: &Tiles, ships: &[Track]) -> bool {
    for id in tiles.ids() {
        let tile = tiles.position(id);
        if !misses(ship, tile.region(), REACH_OF_A_CELL)
            && !misses_square(ship, (tile, &tiles.tile(id).cells), REACH_OF_A_CELL, ships)
        {
            return false;
        }
    }
    true
}
