//! Steps [`Tiles`], and skips every tile that is not near a change.
//!
//! A tile and a margin of 4 cells from its neighbours form a square that [fits in four
//! vectors](square). That square determines the tile's next four steps. A pass computes those steps
//! for every tile that is *due*, and then stores the results. A tile that changed is due again, and
//! so is each neighbour whose margin changed. Any other tile would start from the same cells as
//! last time, and give the same result. So still lifes and blinkers cost nothing, and a glider
//! costs about two tiles however far it has gone.
//!
//! Half of each square is margin, and tiles are stepped one by one. Where most tiles are due, the
//! packed engine is three times as fast on each core.

mod border;
mod due;
mod margin;
mod sums;

use border::Border;
use due::Due;
use fearless_simd::prelude::*;
use foldhash::HashSet;
pub use sums::{Sum, Summing};

use super::instruction_set::dispatch;
use super::kernel::Kernel;
use super::settings::Settings;
use super::square;
use super::work::{Effort, Work};
use crate::cells::{Bitmap, Square, Tile, TileId, TilePosition, Tiles};
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Tiled {
    kernel: Kernel,
    /// The edges of a finite board, or `None` on the open plane.
    border: Option<Border>,
    due: Due,
    /// The number of steps in the pass that produced `due`, or `None` if `due` is not valid. A tile
    /// that is unchanged after 4 steps, such as a blinker, may be changed after 3.
    depth: Option<usize>,
    /// The tiles of this pass that lie away from the edges, and their next cells. The next cells
    /// are kept here until no other tile needs the old cells.
    inner_ids: Vec<TileId>,
    inner_results: Vec<Square>,
    /// For each tile in `inner_ids`, a mask of the tiles that its change affects.
    reaches: Vec<u32>,
    /// The tiles near an edge, and their next cells.
    edge_results: Vec<(TileId, Square)>,
    /// When the number of tiles reaches this threshold, the empty tiles are removed.
    cleanup_threshold: usize,
}

/// The number of steps in a full pass.
pub const DEPTH: usize = Tile::MARGIN;
/// The work of filling a tile's margin, storing its result, and marking its neighbours as due.
const WORK_OF_A_VISIT: Work = 50;
/// The extra work for a tile near an edge, where the pieces beyond the edge must be looked up.
const WORK_OF_A_VISIT_AT_AN_EDGE: Work = 800;
/// Squares are stepped in batches of this many, which stay in the L1 cache after being filled.
const SQUARES_IN_A_BATCH: usize = 64;
/// With fewer tiles than this, a search for empty tiles is not worth its cost.
const MIN_CLEANUP_THRESHOLD: usize = 64;

impl Tiled {
    pub fn on_the_plane(kernel: &Kernel) -> Self {
        debug_assert!(!kernel.fills_empty_space());
        Self {
            kernel: kernel.clone(),
            border: None,
            due: Due::default(),
            depth: None,
            inner_ids: Vec::new(),
            inner_results: Vec::new(),
            reaches: Vec::new(),
            edge_results: Vec::new(),
            cleanup_threshold: MIN_CLEANUP_THRESHOLD,
        }
    }

    pub fn on_a_board(kernel: &Kernel, bitmap: &Bitmap, topology: Topology) -> Self {
        Self { border: Some(Border::of(bitmap, topology)), ..Self::on_the_plane(kernel) }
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
            let TilePosition { row, column } = tiles[id].position;
            TilePosition {
                row: row.div_euclid(TILES_ACROSS),
                column: column.div_euclid(TILES_ACROSS),
            }
        };
        let changing: HashSet<TilePosition> = self.due.as_slice().iter().map(block_of).collect();
        let reached: HashSet<TilePosition> = changing
            .iter()
            .flat_map(|block| (0..9).map(|direction| block.towards(direction)))
            .collect();
        let words = reached.len() * WORDS_OF_A_BLOCK;
        let threads = (words * settings.depth / settings.work_per_thread)
            .clamp(1, settings.threads.maximum());
        self.kernel.work((words / threads) as Work)
    }

    /// Returns the number of steps in the last pass if no tile is due, because the board then
    /// repeats after that many steps. Otherwise returns `None`.
    pub fn period(&self) -> Option<u64> {
        self.depth.filter(|_| self.due.count() == 0).map(|depth| depth as u64)
    }

    /// Takes between 1 and `max_steps` steps, and stops early if there is no room for more tiles.
    /// Returns `None` if there is no room for the first step.
    pub fn advance_some(
        &mut self,
        tiles: &mut Tiles,
        max_steps: u64,
        settings: &Settings,
    ) -> Option<Effort> {
        if let Some(period) = self.period().filter(|&period| period <= max_steps) {
            return Some(Effort { steps: max_steps - max_steps % period, work: WORK_OF_A_VISIT });
        }
        if tiles.count() >= self.cleanup_threshold {
            tiles.remove_empty(|id| self.due.has(id));
            self.cleanup_threshold = MIN_CLEANUP_THRESHOLD.max(2 * tiles.count());
        }
        let steps = max_steps.min(settings.tiled_steps) as usize;
        let depth = steps.min(DEPTH).min(settings.depth);
        self.due.max_tiles = settings.max_tiles();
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
            self.step(simd, tiles, depth)?;
            let at_an_edge = self.edge_results.len();
            let work = Self::estimate(&self.kernel, self.inner_ids.len() + at_an_edge, depth)
                + at_an_edge as Work * WORK_OF_A_VISIT_AT_AN_EDGE;
            effort.add(Effort { steps: depth as u64, work });
            self.store_inner(simd, tiles).and(self.store_edges(tiles))?;
        }
        Ok(())
    }

    /// Marks as due every tile that a live cell can affect. This is needed when `due` is not valid,
    /// as in the first pass. The previous board is taken to be empty, so every live cell counts as
    /// changed.
    #[inline(always)]
    fn wake_all<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) -> Result<(), NoMemory> {
        self.due.make_room(tiles);
        let empty = Square::default();
        for id in tiles.ids() {
            let tile = tiles[id];
            match &self.border {
                Some(border) if border.is_near(&tile) => {
                    border.wake(tiles, &tile, &empty, &mut self.due)?;
                }
                Some(_) | None => {
                    let live = margin::flipped(
                        square::load(simd, &empty),
                        square::load(simd, &tile.cells),
                    );
                    self.due.add_around(tiles, id, margin::reach(live))?;
                }
            }
        }
        Ok(())
    }

    /// Computes the next cells of every tile that is due.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, tiles: &Tiles, depth: usize) -> Result<(), NoMemory> {
        self.inner_ids.clear();
        self.edge_results.clear();
        if let Some(border) = &self.border {
            for id in self.due.take() {
                let tile = &tiles[id];
                if border.is_near(tile) {
                    let square = square::store(margin::fill(simd, tiles, tile));
                    let cells =
                        border.advance((simd.level(), &self.kernel), tiles, tile, square, depth);
                    self.edge_results.push((id, cells));
                } else {
                    self.inner_ids.push(id);
                }
            }
        } else {
            self.inner_ids.extend(self.due.take());
        }
        self.inner_results.clear();
        self.inner_results.try_reserve(self.inner_ids.len())?;
        for batch in self.inner_ids.chunks(SQUARES_IN_A_BATCH) {
            let start = self.inner_results.len();
            for &id in batch {
                self.inner_results.push(square::store(margin::fill(simd, tiles, &tiles[id])));
            }
            square::advance(simd.level(), &self.kernel, &mut self.inner_results[start..], depth);
        }
        Ok(())
    }

    /// Stores the results of the inner tiles, and marks as due the tiles that a change affects.
    /// Every result is stored, even if there is no room for a new tile.
    #[inline(always)]
    fn store_inner<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) -> Result<(), NoMemory> {
        self.reaches.resize(self.inner_ids.len(), 0);
        for ((&id, result), reach) in
            self.inner_ids.iter().zip(&self.inner_results).zip(&mut self.reaches)
        {
            let new = margin::clear(simd, square::load(simd, result));
            let cells = &mut tiles[id].cells;
            *reach = margin::reach(margin::flipped(square::load(simd, cells), new));
            *cells = square::store(new);
        }
        // Marking tiles as due has branches that are hard to predict. They cost less in a loop of
        // their own, where they do not wait for the vector code.
        self.inner_ids
            .iter()
            .zip(&self.reaches)
            .try_for_each(|(&id, &reach)| self.due.add_around(tiles, id, reach))
    }

    /// Stores the results of the tiles near an edge, and marks as due the tiles that a change
    /// affects. It also records every tile of this pass as not yet saved to the bitmap.
    fn store_edges(&mut self, tiles: &mut Tiles) -> Result<(), NoMemory> {
        let Some(border) = &mut self.border else { return Ok(()) };
        self.inner_ids.iter().for_each(|&id| border.note_unsaved(id));
        let mut outcome = Ok(());
        for &(id, cells) in &self.edge_results {
            border.note_unsaved(id);
            let old = tiles[id];
            outcome = outcome.and(border.wake(tiles, &old, &cells, &mut self.due));
            tiles[id].cells = cells;
        }
        outcome
    }
}
