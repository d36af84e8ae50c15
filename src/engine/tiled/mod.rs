//! Steps [`Tiles`], and only those near a change.
//!
//! A tile and a margin of 4 cells from its neighbours are a square that [four vectors
//! hold](square), and that settles the tile's next four steps. A pass takes those for every tile
//! that is *due*, and then stores the results. A tile that changed is due again, and so is each
//! neighbour whose margin it changed. Any other would start from the same cells as last time, and
//! end with the same. So still lifes and blinkers cost nothing, and a glider costs about two tiles
//! however far it has gone.
//!
//! Half of each square is margin, and tiles are stepped one by one. Where most of them are due, the
//! packed engine is three times as fast on each core.

mod border;
mod due;
mod margin;

use border::Border;
use due::Due;
use fearless_simd::prelude::*;
use foldhash::HashSet;

use super::instruction_set::dispatch;
use super::kernel::Kernel;
use super::settings::Settings;
use super::square;
use super::work::{Effort, Work};
use crate::cells::{Bitmap, Square, Tile, TileId, TilePosition, Tiles, try_push};
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Tiled {
    kernel: Kernel,
    /// The edges of a finite board.
    border: Option<Border>,
    due: Due,
    /// The steps of the pass that they are due for. What has settled at one depth may not have at
    /// another.
    depth: Option<usize>,
    /// The tiles of this pass that lie away from the edges, and their next cells. Those wait here
    /// until no other tile needs the old ones.
    inner_ids: Vec<TileId>,
    inner_results: Vec<Square>,
    /// For each of those tiles, a bit for each tile round it that sees its change.
    reaches: Vec<u32>,
    /// The tiles near an edge, and their next cells.
    edge_results: Vec<(TileId, Square)>,
    /// When there are so many tiles, the empty ones are removed.
    crowded_count: usize,
}

/// The steps of a full pass.
pub const DEPTH: usize = Tile::MARGIN;
/// Filling a tile's margin, storing its result and waking its neighbours.
const WORK_OF_A_VISIT: Work = 50;
/// The same near an edge, where the pieces beyond it must be looked up.
const WORK_OF_A_VISIT_AT_AN_EDGE: Work = 800;
/// Squares are stepped in batches of this many, which stay in the first cache after being filled.
const SQUARES_IN_A_BATCH: usize = 64;
/// Fewer tiles than this are not worth looking through for empty ones.
const MIN_CROWDED_COUNT: usize = 64;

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
            crowded_count: MIN_CROWDED_COUNT,
        }
    }

    pub fn on_a_board(kernel: &Kernel, bitmap: &Bitmap, topology: Topology) -> Self {
        Self { border: Some(Border::of(bitmap, topology)), ..Self::on_the_plane(kernel) }
    }

    /// What so many steps would take, if so many tiles were due in each pass.
    pub fn estimate(kernel: &Kernel, tiles: usize, steps: usize) -> Work {
        let stepping = kernel.work(square::WORK_OF_A_STEP * steps as Work);
        tiles as Work * (stepping + WORK_OF_A_VISIT * steps.div_ceil(DEPTH) as Work)
    }

    /// The same, if those tiles were spread evenly over a bitmap, and so some of them at its edges.
    pub fn estimate_on(bitmap: &Bitmap, kernel: &Kernel, tiles: usize, steps: usize) -> Work {
        let share_inside = |side: usize| side.saturating_sub(2 * Tile::SIDE) as f64 / side as f64;
        let share_at_an_edge = 1.0 - share_inside(bitmap.rows()) * share_inside(bitmap.columns());
        let visits = (tiles * steps.div_ceil(DEPTH)) as f64 * share_at_an_edge;
        Self::estimate(kernel, tiles, steps) + visits as Work * WORK_OF_A_VISIT_AT_AN_EDGE
    }

    /// Estimates what the packed engine would take for one step of the tiles that are due. That engine steps
    /// every cell that a change could reach in one pass, so this counts whole blocks of 3 × 3 tiles.
    pub fn work_of_a_packed_step(&self, tiles: &Tiles, settings: &Settings) -> Work {
        const TILES_ACROSS: i64 = 3;
        const WORDS_OF_A_BLOCK: usize = (TILES_ACROSS as usize * Tile::SIDE).pow(2) / 64;
        let block_of = |id| {
            let TilePosition { row, column } = tiles[id].position;
            TilePosition {
                row: row.div_euclid(TILES_ACROSS),
                column: column.div_euclid(TILES_ACROSS),
            }
        };
        let changing: HashSet<TilePosition> = self.due.iter().map(block_of).collect();
        let reached: HashSet<TilePosition> = changing
            .iter()
            .flat_map(|block| (0..9).map(|direction| block.towards(direction)))
            .collect();
        let words = reached.len() * WORDS_OF_A_BLOCK;
        let threads = (words * settings.depth / settings.work_per_thread)
            .clamp(1, settings.threads.maximum());
        self.kernel.work((words / threads) as Work)
    }

    /// A number of steps that is known to change nothing.
    pub fn period(&self) -> Option<u64> {
        self.depth.filter(|_| self.due.count() == 0).map(|depth| depth as u64)
    }

    /// Takes between one and `most` steps, as far as there is room for the tiles that they need.
    /// Gives nothing if there is none for the first.
    pub fn advance_some(
        &mut self,
        tiles: &mut Tiles,
        most: u64,
        settings: &Settings,
    ) -> Option<Effort> {
        if let Some(period) = self.period().filter(|&period| period <= most) {
            return Some(Effort { steps: most - most % period, work: WORK_OF_A_VISIT });
        }
        if tiles.count() >= self.crowded_count {
            tiles.remove_empty(|id| self.due.has(id));
            self.crowded_count = MIN_CROWDED_COUNT.max(2 * tiles.count());
        }
        let steps = most.min(settings.tiled_steps) as usize;
        let depth = steps.min(DEPTH).min(settings.depth);
        self.due.max_tiles = settings.max_tiles();
        let mut effort = Effort::default();
        let outcome = dispatch!(settings.instruction_set(), simd => {
            self.passes(simd, tiles, (steps / depth, depth), &mut effort)
        });
        // The cells are right even after a failure, but not the list of what is due.
        self.depth = outcome.ok().map(|()| depth);
        (effort.steps > 0).then_some(effort)
    }

    /// Copies into the bitmap of a finite board all that has changed since the last time.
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

    /// With no earlier pass to go by, an empty board serves as one.
    #[inline(always)]
    fn wake_all<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) -> Result<(), NoMemory> {
        self.due.make_room(tiles)?;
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

    /// Works out the next cells of every tile that is due.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, tiles: &Tiles, depth: usize) -> Result<(), NoMemory> {
        self.inner_ids.clear();
        self.edge_results.clear();
        self.inner_ids.try_reserve(self.due.count())?;
        if let Some(border) = &self.border {
            for id in self.due.take() {
                let tile = &tiles[id];
                if border.is_near(tile) {
                    let square = square::store(margin::fill(simd, tiles, tile));
                    let cells =
                        border.advance((simd.level(), &self.kernel), tiles, tile, square, depth);
                    try_push(&mut self.edge_results, (id, cells))?;
                } else {
                    self.inner_ids.push(id);
                }
            }
        } else {
            self.inner_ids.extend(self.due.take());
        }
        self.inner_results.clear();
        self.inner_results.try_reserve(self.inner_ids.len())?;
        self.reaches.clear();
        self.reaches.try_reserve(self.inner_ids.len())?;
        for batch in self.inner_ids.chunks(SQUARES_IN_A_BATCH) {
            let start = self.inner_results.len();
            for &id in batch {
                self.inner_results.push(square::store(margin::fill(simd, tiles, &tiles[id])));
            }
            square::advance(simd.level(), &self.kernel, &mut self.inner_results[start..], depth);
        }
        Ok(())
    }

    /// Stores the results and wakes the tiles that see a change. Every result is stored, even if
    /// there is no room for a tile that it wakes.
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
        // Waking has branches that are hard to predict. They cost less in a loop of their own,
        // where they do not wait for the vector code.
        self.inner_ids
            .iter()
            .zip(&self.reaches)
            .try_for_each(|(&id, &reach)| self.due.add_around(tiles, id, reach))
    }

    /// Does the same for the tiles near an edge, and notes what the bitmap of the board lacks.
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
