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
use fearless_simd::u32x8;

use super::kernel::{Circuit, Kernel, with_circuit};
use super::settings::Settings;
use super::square;
use super::work::{Effort, Work};
use crate::cells::{Bitmap, Square, Tile, TileId, Tiles};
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
    results: Vec<Stepped>,
    /// When there are so many tiles, the empty ones are removed.
    crowded_count: usize,
}

/// A tile's next cells, which wait until no other tile needs the old ones.
struct Stepped {
    id: TileId,
    cells: Square,
    /// A bit for each tile round it that sees a change. At an edge that is left to the [`Border`].
    reach: Option<u32>,
}

/// The steps of a full pass.
pub const DEPTH: usize = Tile::MARGIN;
/// Filling a tile's margin, storing its result and waking its neighbours.
const WORK_OF_A_VISIT: Work = 50;
/// The same near an edge, where it is done a row at a time.
const WORK_OF_A_VISIT_AT_AN_EDGE: Work = 700;
/// Fewer tiles than this are not worth looking through for empty ones.
const LEAST_CROWDED_COUNT: usize = 64;

impl Tiled {
    pub fn on_the_plane(kernel: Kernel) -> Self {
        debug_assert!(!kernel.fills_empty_space());
        Self {
            kernel,
            border: None,
            due: Due::default(),
            depth: None,
            results: Vec::new(),
            crowded_count: LEAST_CROWDED_COUNT,
        }
    }

    pub fn on_a_board(kernel: Kernel, bitmap: &Bitmap, topology: Topology) -> Self {
        Self { border: Some(Border::of(bitmap, topology)), ..Self::on_the_plane(kernel) }
    }

    /// What so many steps would take, if so many tiles were due in each pass.
    pub fn estimate(kernel: Kernel, tiles: usize, steps: usize) -> Work {
        let stepping = kernel.work(square::WORK_OF_A_STEP * steps as Work);
        tiles as Work * (stepping + WORK_OF_A_VISIT * steps.div_ceil(DEPTH) as Work)
    }

    /// The same, if those tiles were spread evenly over a bitmap, and so some of them at its edges.
    pub fn estimate_on(bitmap: &Bitmap, kernel: Kernel, tiles: usize, steps: usize) -> Work {
        let share_inside = |side: usize| side.saturating_sub(2 * Tile::SIDE) as f64 / side as f64;
        let share_at_an_edge = 1.0 - share_inside(bitmap.rows()) * share_inside(bitmap.columns());
        let visits = (tiles * steps.div_ceil(DEPTH)) as f64 * share_at_an_edge;
        Self::estimate(kernel, tiles, steps) + visits as Work * WORK_OF_A_VISIT_AT_AN_EDGE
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
            self.crowded_count = LEAST_CROWDED_COUNT.max(2 * tiles.count());
        }
        let steps = most.min(settings.tiled_steps) as usize;
        let depth = steps.min(DEPTH);
        self.due.most_tiles = settings.most_tiles();
        let mut effort = Effort::default();
        let kernel = self.kernel;
        let outcome = with_circuit!(settings.instruction_set, kernel, |simd, circuit| {
            self.passes(simd, circuit, tiles, (steps / depth, depth), &mut effort)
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
        circuit: &impl Circuit<u32x8<S>>,
        tiles: &mut Tiles,
        (count, depth): (usize, usize),
        effort: &mut Effort,
    ) -> Result<(), NoMemory> {
        if self.depth != Some(depth) {
            self.wake_all(simd, tiles)?;
        }
        for _ in 0..count {
            let at_an_edge = self.step(simd, circuit, tiles, depth)?;
            let work = Self::estimate(self.kernel, self.results.len(), depth)
                + at_an_edge * WORK_OF_A_VISIT_AT_AN_EDGE;
            effort.add(Effort { steps: depth as u64, work });
            self.store(tiles)?;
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

    /// Works out the results, and tells how many of the tiles lie at an edge.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        circuit: &impl Circuit<u32x8<S>>,
        tiles: &Tiles,
        depth: usize,
    ) -> Result<u64, NoMemory> {
        self.results.clear();
        self.results.try_reserve(self.due.count())?;
        let mut at_an_edge = 0;
        for id in self.due.take() {
            let tile = &tiles[id];
            if let Some(border) = &self.border
                && border.is_near(tile)
            {
                let cells = border.advance(simd, circuit, tiles, tile, depth);
                self.results.push(Stepped { id, cells, reach: None });
                at_an_edge += 1;
                continue;
            }
            let mut vectors = margin::fill(simd, tiles, tile);
            for _ in 0..depth {
                vectors = square::step(circuit, vectors);
            }
            let vectors = margin::clear(vectors);
            let reach = margin::reach(margin::flipped(square::load(simd, &tile.cells), vectors));
            self.results.push(Stepped { id, cells: square::store(vectors), reach: Some(reach) });
        }
        Ok(at_an_edge)
    }

    /// Every result is stored, even if there is no room for a tile that it wakes.
    #[inline(always)]
    fn store(&mut self, tiles: &mut Tiles) -> Result<(), NoMemory> {
        let mut outcome = Ok(());
        for result in &self.results {
            if let Some(border) = &mut self.border {
                border.note_unsaved(result.id);
                if result.reach.is_none() {
                    let old = tiles[result.id];
                    outcome = outcome.and(border.wake(tiles, &old, &result.cells, &mut self.due));
                }
            }
            tiles[result.id].cells = result.cells;
            outcome = outcome.and(self.due.add_around(tiles, result.id, result.reach.unwrap_or(0)));
        }
        outcome
    }
}
