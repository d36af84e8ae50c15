//! Steps an open pattern, and gives the *sum* of every generation.
//!
//! The sum adds up a hash of the 3 × 3 neighbourhood of each live cell. It does not change when an
//! object moves, and the sum of separate objects is the total of their sums.
//!
//! A tile and its margin determine the neighbourhoods of the tile's cells in four generations. So
//! only the tiles that are due are summed again, and still lifes and blinkers cost nothing.

use fearless_simd::prelude::*;
use foldhash::HashMap;

use super::{DEPTH, SQUARES_IN_A_BATCH, Tiled, margin};
use crate::Rule;
use crate::board::Space;
use crate::cells::{Plane, Square, TilePosition, Tiles};
use crate::engine::instruction_set::dispatch;
use crate::engine::kernel::Kernel;
use crate::engine::settings::Settings;
use crate::engine::square;
use crate::engine::work::Work;
use crate::error::NoMemory;
use crate::region::Region;

/// Sums wrap around on overflow. The low 32 bits of each hash are the number 1, so the low 32 bits
/// of a sum are the population.
pub type Sum = std::num::Wrapping<u64>;

/// The work of visiting a tile, and of summing one of its cells. They were measured on rakes and guns.
const WORK_OF_A_TILE: Work = 450;
const WORK_OF_A_CELL: Work = 8;

pub struct Summing {
    pub tiles: Tiles,
    tiled: Tiled,
    settings: Settings,
    /// The sums of each tile in the four generations of its last pass, and their totals.
    by_tile: HashMap<TilePosition, [Sum; DEPTH]>,
    totals: [Sum; DEPTH],
    squares: Vec<Square>,
}

impl Summing {
    /// The cells must lie within [`Tiles::RANGE`].
    pub fn new(space: Space, rule: Rule, settings: &Settings) -> Result<Self, NoMemory> {
        let tiles = match space {
            Space::Open(Plane::Tiles(mut tiles)) => tiles.put_back_ships().map(|()| tiles)?,
            Space::Open(_) | Space::Finite(..) => {
                Tiles::of(space.cells().live_words(Region::PLANE), settings.max_strips())?
            }
        };
        Ok(Self {
            tiles,
            tiled: Tiled::new(&Kernel::compile(rule)),
            settings: Settings { depth: DEPTH, tiled_steps: DEPTH as u64, ..settings.clone() },
            by_tile: HashMap::default(),
            totals: Default::default(),
            squares: Vec::new(),
        })
    }

    /// Takes four steps. Returns the sum of the generation before each step, and the work.
    pub fn pass(&mut self) -> Result<([Sum; DEPTH], Work), NoMemory> {
        let Self { tiles, tiled, settings, by_tile, totals, squares } = self;
        let instruction_set = settings.instruction_set();
        let mut work = 0;
        dispatch!(instruction_set, simd => {
            tiled.due.max_strips = settings.max_strips();
            if tiled.depth.replace(DEPTH).is_none() {
                tiled.wake_all(simd, tiles)?;
            }
            for batch in tiled.due.list.chunks(SQUARES_IN_A_BATCH) {
                squares.clear();
                for &id in batch {
                    squares.push(square::store(margin::fill(simd, tiles, id)));
                }
                let mut sums = [[Sum::default(); DEPTH]; SQUARES_IN_A_BATCH];
                for step in 0..DEPTH {
                    square::advance(instruction_set, &tiled.kernel, squares, step.min(1));
                    for (sums, square) in sums.iter_mut().zip(&*squares) {
                        sums[step] = sum_of(simd, square);
                    }
                }
                for (&id, new) in batch.iter().zip(sums) {
                    let old = by_tile.insert(tiles.position(id), new).unwrap_or_default();
                    (0..DEPTH).for_each(|step| totals[step] += new[step] - old[step]);
                    work += WORK_OF_A_TILE + WORK_OF_A_CELL * Work::from(new.iter().sum::<Sum>().0 as u32);
                }
            }
            Ok::<(), NoMemory>(())
        })?;
        if by_tile.len() > 2 * Tiles::IN_A_STRIP * tiles.strip_count() {
            by_tile.retain(|_, sums| *sums != [Sum::default(); DEPTH]);
        }
        // After a lack of memory, the engine no longer knows which tiles have changed.
        let effort = tiled.advance_some(tiles, DEPTH as u64, settings);
        let effort = effort.filter(|_| tiled.depth.is_some()).ok_or(NoMemory)?;
        Ok((*totals, work + effort.work))
    }
}

/// Returns the sum of the cells of a square that are not in its margin.
#[inline(always)]
fn sum_of<S: Simd>(simd: S, square: &Square) -> Sum {
    let [a, b, c, d] = square::load(simd, square);
    let own = margin::clear(simd, [a, b, c, d]);
    if (own[0] | own[1] | own[2] | own[3]).simd_eq(0).all_true() {
        return Sum::default();
    }
    // The same bit of these three squares is a cell, the cell above it, and the cell below it.
    let middle = square::store([a, b, c, d]);
    let above = square::store([d.shift_elements_right::<1>(0), a, b, c]);
    let below = square::store([b, c, d, a.shift_elements_left::<1>(0)]);
    let own = square::store(own);
    let mut live_words = 0_u32;
    for (index, &word) in own.words().iter().enumerate() {
        live_words |= u32::from(word != 0) << index;
    }
    let mut sum = Sum::default();
    while live_words != 0 {
        let index = live_words.trailing_zeros() as usize % 16;
        live_words &= live_words - 1;
        let mut live = own.words()[index];
        while live != 0 {
            let left = live.trailing_zeros() - 1;
            live &= live - 1;
            let three = |square: &Square| (square.words()[index] >> left & 7) as usize;
            sum += HASHES[three(&above) << 6 | three(&middle) << 3 | three(&below)];
        }
    }
    sum
}

/// The hash of each neighbourhood. Any well mixed numbers would do for the high halves. These come
/// from a multiplication by an odd constant, a shift and another multiplication.
static HASHES: [u64; 512] = {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut hashes = [0; 512];
    let mut index = 0;
    while index < hashes.len() {
        let mixed = (index as u64).wrapping_mul(MIXER);
        hashes[index] = (mixed ^ mixed >> 29).wrapping_mul(MIXER) >> 32 << 32 | 1;
        index += 1;
    }
    hashes
};
