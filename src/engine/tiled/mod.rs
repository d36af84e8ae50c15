//! Steps [`Tiles`], and skips every tile that is not near a change.
//!
//! A tile and a margin of 4 cells from its neighbours form a square that [fits in four
//! vectors](square). That square determines the tile's next four steps. A pass computes those steps
//! for every tile that is *due*, and then stores the results. A tile that changed is due again, and
//! so is each neighbour whose margin changed. Any other tile would start from the same cells as
//! last time, and give the same result. So still lifes and blinkers cost nothing. On the open plane,
//! a glider that has escaped is [lifted out](lifting), and costs nothing either.
//!
//! Half of each square is margin, and tiles are stepped one by one. Where most tiles are due, the
//! packed engine is three times as fast on each core.

mod border;
mod due;
mod flights;
mod lifting;
mod margin;
mod sums;

use border::Border;
use due::Due;
use fearless_simd::prelude::*;
use foldhash::HashSet;
use lifting::Lifting;
pub use sums::{Sum, Summing};

use super::instruction_set::dispatch;
use super::kernel::Kernel;
use super::settings::Settings;
use super::square;
use super::work::{Effort, Work};
use crate::Rule;
use crate::cells::{Bitmap, Square, Tile, TileId, TilePosition, Tiles};
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Tiled {
    kernel: Kernel,
    /// The edges of a finite board, or `None` on the open plane.
    border: Option<Border>,
    /// `None` if ships stay in the tiles.
    lifting: Option<Lifting>,
    /// `None` until a pass has left the tiles unchanged.
    period: Option<Period>,
    due: Due,
    /// The number of steps in the pass that produced `due`, or `None` if `due` is not valid. A tile
    /// that is unchanged after 4 steps, such as a blinker, may be changed after 3.
    depth: Option<usize>,
    /// The tiles of this pass that lie away from the edges, and their next cells. The next cells
    /// are kept here until no other tile needs the old cells.
    inner_ids: Vec<TileId>,
    inner_results: Vec<Square>,
    /// The tiles near an edge, and their next cells.
    edge_results: Vec<(TileId, Square)>,
    /// When the number of strips reaches this threshold, the empty strips are removed.
    cleanup_threshold: usize,
}

/// How the tiles repeat. The lifted ships then fly on for ever, and meet nothing.
#[derive(Clone, Copy)]
pub struct Period {
    pub steps: u64,
    /// The number of steps that have been taken since the tiles first repeated.
    pub steps_since: u64,
}

/// The number of steps in a full pass.
pub const DEPTH: usize = Tile::MARGIN;
/// The work of filling a tile's margin, storing its result, and marking its neighbours as due.
const WORK_OF_A_VISIT: Work = 50;
/// The extra work for a tile near an edge, where the pieces beyond the edge must be looked up.
const WORK_OF_A_VISIT_AT_AN_EDGE: Work = 800;
/// Squares are stepped in batches of this many, which stay in the L1 cache after being filled.
const SQUARES_IN_A_BATCH: usize = 64;
/// With fewer strips than this, a search for empty strips is not worth its cost.
const MIN_CLEANUP_THRESHOLD: usize = 24;

impl Tiled {
    pub fn on_the_plane(kernel: &Kernel, rule: Rule) -> Self {
        Self { lifting: Some(Lifting::new(rule)), ..Self::new(kernel) }
    }

    fn new(kernel: &Kernel) -> Self {
        debug_assert!(!kernel.fills_empty_space());
        Self {
            kernel: kernel.clone(),
            border: None,
            lifting: None,
            period: None,
            due: Due::default(),
            depth: None,
            inner_ids: Vec::with_capacity(SQUARES_IN_A_BATCH),
            inner_results: Vec::with_capacity(SQUARES_IN_A_BATCH),
            edge_results: Vec::new(),
            cleanup_threshold: MIN_CLEANUP_THRESHOLD,
        }
    }

    pub fn on_a_board(kernel: &Kernel, bitmap: &Bitmap, topology: Topology) -> Self {
        Self { border: Some(Border::of(bitmap, topology)), ..Self::new(kernel) }
    }

    /// Returns the estimated work of `steps` steps, if `tiles` tiles are due in each pass.
    pub fn estimate(kernel: &Kernel, tiles: usize, steps: usize) -> Work {
        let stepping = kernel.work(square::WORK_OF_A_STEP * steps as Work);
        tiles as Work * (stepping + WORK_OF_A_VISIT * steps.div_ceil(DEPTH) as Work)
    }

    /// Returns the estimated work of `steps` steps on a finite board. The `tiles` due tiles are
    /// assumed to be spread evenly over the bitmap, so some of them are at its edges.
    pub fn estimate_on(bitmap: &Bitmap, kernel: &Kernel, tiles: usize, steps: usize) -> Work {
        let share_inside = |side: usize| side.saturating_sub(2 * Tile::SIDE) as f64 / side as f64;
        let share_at_an_edge = 1.0 - share_inside(bitmap.rows()) * share_inside(bitmap.columns());
        let visits = (tiles * steps.div_ceil(DEPTH)) as f64 * share_at_an_edge;
        Self::estimate(kernel, tiles, steps) + visits as Work * WORK_OF_A_VISIT_AT_AN_EDGE
    }

    /// Estimates the work that the packed engine would do for one step of the tiles that are due.
    /// That engine steps every cell that a change could reach in one pass, so this counts whole
    /// blocks of 3 × 3 tiles.
    pub fn work_of_a_packed_step(&self, tiles: &Tiles, settings: &Settings) -> Work {
        const TILES_ACROSS: i64 = 3;
        const WORDS_OF_A_BLOCK: usize = (TILES_ACROSS as usize * Tile::SIDE).pow(2) / 64;
        let block_of = |&id| {
            let TilePosition { row, column } = tiles.position(id);
            TilePosition {
                row: row.div_euclid(TILES_ACROSS),
                column: column.div_euclid(TILES_ACROSS),
            }
        };
        let changing: HashSet<TilePosition> = self.due.list.iter().map(block_of).collect();
        let around = |&TilePosition { row, column }: &TilePosition| {
            (0..9).map(move |index| TilePosition {
                row: row + index / 3 - 1,
                column: column + index % 3 - 1,
            })
        };
        let reached: HashSet<TilePosition> = changing.iter().flat_map(around).collect();
        let words = reached.len() * WORDS_OF_A_BLOCK;
        let threads = (words * settings.depth / settings.work_per_thread)
            .clamp(1, settings.threads.maximum());
        self.kernel.work((words / threads) as Work)
    }

    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Takes between 1 and `max_steps` steps, and stops early if there is no room for more tiles.
    /// Returns `None` if there is no room for the first step, or if the ships would fly too far.
    pub fn advance_some(
        &mut self,
        tiles: &mut Tiles,
        max_steps: u64,
        settings: &Settings,
    ) -> Option<Effort> {
        if let Some(period) = self.period.as_mut().filter(|period| period.steps <= max_steps) {
            let steps = max_steps - max_steps % period.steps;
            if !tiles.ships.is_empty() {
                let clock = tiles.clock.checked_add(steps);
                tiles.clock = clock.filter(|&clock| clock <= Tiles::MAX_CLOCK_WITH_SHIPS)?;
            }
            period.steps_since = period.steps_since.saturating_add(steps);
            return Some(Effort { steps, work: WORK_OF_A_VISIT });
        }
        if tiles.strip_count() >= self.cleanup_threshold {
            tiles.remove_empty(&self.due.list);
            self.cleanup_threshold = MIN_CLEANUP_THRESHOLD.max(2 * tiles.strip_count());
        }
        let steps = max_steps.min(settings.tiled_steps) as usize;
        let depth = steps.min(DEPTH).min(settings.depth);
        self.due.max_strips = settings.max_strips();
        let mut effort = Effort::default();
        let outcome = dispatch!(settings.instruction_set(), simd => {
            self.passes(simd, tiles, (steps / depth, depth), &mut effort)
        });
        // After a failure the cells are still correct, but the list of due tiles is not.
        self.depth = outcome.ok().map(|()| depth);
        (effort.steps > 0).then_some(effort)
    }

    /// Copies the tiles that have changed since the last call into the bitmap of a finite board.
    pub fn save(&mut self, tiles: &Tiles, bitmap: &mut Bitmap) {
        if let Some(border) = &mut self.border {
            border.save(tiles, bitmap);
        }
    }

    #[inline(always)]
    fn passes<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        (count, depth): (usize, usize),
        effort: &mut Effort,
    ) -> Result<(), NoMemory> {
        if self.depth != Some(depth) {
            self.wake_all(simd, tiles)?;
        }
        for _ in 0..count {
            if let Some(mut lifting) = self.lifting.take_if(|lifting| lifting.steps_left < depth) {
                let work = lifting.check(simd, self, tiles);
                self.lifting = Some(lifting);
                effort.work += work?;
            }
            self.step(simd, tiles, depth)?;
            tiles.clock += depth as u64;
            if let Some(lifting) = &mut self.lifting {
                lifting.steps_left -= depth;
            }
            let at_an_edge = self.edge_results.len();
            let work = Self::estimate(&self.kernel, self.inner_ids.len() + at_an_edge, depth)
                + at_an_edge as Work * WORK_OF_A_VISIT_AT_AN_EDGE;
            effort.add(Effort { steps: depth as u64, work });
            self.store_inner(simd, tiles).and(self.store_edges(tiles))?;
            self.due.gather(simd, tiles);
            if let Some(period) = &mut self.period {
                period.steps_since = period.steps_since.saturating_add(depth as u64);
            }
            if self.due.list.is_empty() {
                let steps_since = self.period.map_or(0, |period| period.steps_since);
                (self.period, self.lifting) =
                    (Some(Period { steps: depth as u64, steps_since }), None);
                break;
            }
        }
        Ok(())
    }

    /// Marks as due every tile that a live cell can affect. This is needed when `due` is not valid,
    /// as in the first pass. The previous board is taken to be empty, so every live cell counts as
    /// changed.
    #[inline(always)]
    fn wake_all<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) -> Result<(), NoMemory> {
        self.due.make_room(tiles);
        for id in Vec::from_iter(tiles.ids()) {
            match &self.border {
                Some(border) if border.is_near(tiles.position(id)) => {
                    border.wake(tiles, &tiles.tile(id), &Square::default(), &mut self.due)?;
                }
                Some(_) | None => {
                    self.due.wake_around(tiles, id, margin::reach_of_all(simd, tiles, id))?
                }
            }
        }
        self.due.gather(simd, tiles);
        Ok(())
    }

    /// Computes the next cells of every tile that is due.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, tiles: &Tiles, depth: usize) -> Result<(), NoMemory> {
        self.inner_ids.clear();
        self.edge_results.clear();
        if let Some(border) = &self.border {
            for &id in &self.due.list {
                if border.is_near(tiles.position(id)) {
                    let (tile, square) =
                        (&tiles.tile(id), square::store(margin::fill(simd, tiles, id)));
                    let cells =
                        border.advance((simd.level(), &self.kernel), tiles, tile, square, depth);
                    self.edge_results.push((id, cells));
                } else {
                    self.inner_ids.push(id);
                }
            }
        } else {
            std::mem::swap(&mut self.inner_ids, &mut self.due.list);
        }
        self.inner_results.clear();
        self.inner_results.try_reserve(self.inner_ids.len())?;
        for batch in self.inner_ids.chunks(SQUARES_IN_A_BATCH) {
            let start = self.inner_results.len();
            for &id in batch {
                self.inner_results.push(square::store(margin::fill(simd, tiles, id)));
            }
            square::advance(simd.level(), &self.kernel, &mut self.inner_results[start..], depth);
        }
        Ok(())
    }

    /// Stores the results of the inner tiles, and marks as due the tiles that a change affects.
    /// Every result is stored, even if there is no room for a new tile.
    #[inline(always)]
    fn store_inner<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) -> Result<(), NoMemory> {
        let mut outcome = Ok(());
        for (&id, result) in self.inner_ids.iter().zip(&self.inner_results) {
            let reach = margin::replace(simd, tiles, id, result);
            outcome = outcome.and(self.due.wake_around(tiles, id, reach));
        }
        outcome
    }

    /// Stores the results of the tiles near an edge, and marks as due the tiles that a change
    /// affects. It also records every tile of this pass as not yet saved to the bitmap.
    #[inline(always)]
    fn store_edges(&mut self, tiles: &mut Tiles) -> Result<(), NoMemory> {
        let Some(border) = &mut self.border else { return Ok(()) };
        self.inner_ids.iter().for_each(|&id| border.note_unsaved(id));
        let mut outcome = Ok(());
        for &(id, cells) in &self.edge_results {
            border.note_unsaved(id);
            let old = tiles.tile(id);
            outcome = outcome.and(border.wake(tiles, &old, &cells, &mut self.due));
            tiles.set(id, &cells);
        }
        outcome
    }
}
