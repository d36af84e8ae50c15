//! Computes every step in turn, with the packed engine or the tiled engine, whichever does less
//! work.
//!
//! An open pattern is converted to a bitmap for the packed engine, or to tiles for the tiled
//! engine. The bitmap is replaced by a larger one before a live cell can reach an edge. A finite
//! board always stays a bitmap. Its tiles are a second copy of the cells, and what changes in them
//! is saved to the bitmap.

use super::handover::{Handover, PackedEstimate};
use crate::Region;
use crate::cells::{Bitmap, Leaf, LiveCells, Plane, Tiles, check_size};
use crate::engine::kernel::Kernel;
use crate::engine::packed::Packed;
use crate::engine::settings::Settings;
use crate::engine::tiled::Tiled;
use crate::engine::work::{Effort, Work};
use crate::error::Result;
use crate::topology::Topology;

pub struct Stepwise {
    kernel: Kernel,
    engine: Engine,
    handover: Handover,
}

enum Engine {
    Packed(Packed),
    TiledPlane(Tiled),
    TiledBoard(Tiled, Tiles),
}

/// The cells that are stepped.
pub enum Ground<'a> {
    Board(&'a mut Bitmap, Topology),
    Plane(&'a mut Plane),
}

/// The minimum number of dead cells on each side of a new bitmap. It is enough for four full
/// passes, if the pattern grows by one cell in each step.
const MIN_MARGIN: u64 = 256;
/// The margin also includes the pattern's side divided by this number, so that a large pattern is
/// copied only rarely.
const MARGIN_DIVISOR: u64 = 8;
/// A pattern starts in a bitmap if it covers at least 1 / `DENSE_DIVISOR` of that bitmap, margins
/// included. The smallest such soup has about 200 cells on a side.
const DENSE_DIVISOR: u128 = 16;
/// The work of allocating one word of a bitmap. Most of it is done by the operating system, which
/// clears the memory.
const WORK_OF_A_NEW_WORD: Work = 16;
/// The work of converting a leaf of a tree to a bitmap or to tiles, and of its first pass.
pub const WORK_TO_START_A_LEAF: Work = 500;

impl Ground<'_> {
    fn reborrow(&mut self) -> Ground<'_> {
        match self {
            Self::Board(bitmap, topology) => Ground::Board(bitmap, *topology),
            Self::Plane(plane) => Ground::Plane(plane),
        }
    }
}

impl Stepwise {
    fn with(kernel: &Kernel, engine: Engine) -> Self {
        Self { kernel: kernel.clone(), engine, handover: Handover::default() }
    }

    pub fn on_a_board(kernel: &Kernel, topology: Topology) -> Self {
        Self::with(kernel, Engine::Packed(Packed::new(kernel, topology)))
    }

    /// Returns an engine for an open pattern, and a copy of the cells as the bitmap or tiles that
    /// the engine needs. Returns `None` if the cells fit in neither form.
    pub fn on_the_plane(
        kernel: &Kernel,
        cells: LiveCells<'_>,
        settings: &Settings,
    ) -> Option<(Self, Plane)> {
        if !is_dense(cells, settings) {
            return Self::in_tiles(kernel, cells, settings);
        }
        let (engine, plane) = packed(kernel, cells, settings)?;
        Some((Self::with(kernel, engine), plane))
    }

    /// Like [`Stepwise::on_the_plane`], but prefers tiles. They are never much slower than a
    /// bitmap, and may be ten times as fast on a dense pattern that has mostly stopped changing.
    pub fn in_tiles(
        kernel: &Kernel,
        cells: LiveCells<'_>,
        settings: &Settings,
    ) -> Option<(Self, Plane)> {
        let (engine, plane) =
            tiled(kernel, cells, settings).or_else(|| packed(kernel, cells, settings))?;
        Some((Self::with(kernel, engine), plane))
    }

    /// Returns an engine for the tiles that an earlier run has left.
    pub fn resume(kernel: &Kernel) -> Self {
        Self::with(kernel, Engine::TiledPlane(Tiled::on_the_plane(kernel)))
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.engine, Engine::Packed(_))
    }

    /// Returns a number of steps after which the board repeats, or `None` if the engine has not
    /// found such a number.
    pub fn period(&self) -> Option<u64> {
        match &self.engine {
            Engine::Packed(packed) => packed.period(),
            Engine::TiledPlane(tiled) | Engine::TiledBoard(tiled, _) => tiled.period(),
        }
    }

    /// Takes between one and `max_steps` steps. Returns `None` if an open pattern has become too
    /// large for both engines.
    pub fn advance_some(
        &mut self,
        ground: &mut Ground<'_>,
        max_steps: u64,
        settings: &Settings,
    ) -> Result<Option<Effort>> {
        let was_packed = self.is_packed();
        if self.handover.take_if_due() {
            self.change(if was_packed { Form::Tiled } else { Form::Packed }, ground, settings);
        }
        if let Some(effort) = self.advance_in_place(ground, max_steps, settings)? {
            return Ok(Some(effort));
        }
        // The cells no longer fit in their bitmap or tiles. A new bitmap has room for at least one
        // pass.
        if self.change(Form::Packed, ground, settings)
            || was_packed && self.change(Form::Tiled, ground, settings)
        {
            return self.advance_in_place(ground, max_steps, settings);
        }
        Ok(None)
    }

    /// Returns `None` if the cells need more room than they have in their present form.
    fn advance_in_place(
        &mut self,
        ground: &mut Ground<'_>,
        max_steps: u64,
        settings: &Settings,
    ) -> Result<Option<Effort>> {
        let depth = Packed::depth(max_steps, settings);
        let is_open = matches!(ground, Ground::Plane(_));
        let handover = &mut self.handover;
        match (&mut self.engine, ground.reborrow()) {
            (
                Engine::Packed(engine),
                Ground::Board(bitmap, _) | Ground::Plane(Plane::Bitmap(bitmap)),
            ) => {
                if is_open && !engine.is_clear_of_edges(bitmap, depth, settings) {
                    return Ok(None);
                }
                let pass = engine.pass(bitmap, depth, settings)?;
                handover.note_packed(&pass, settings);
                Ok(Some(pass.effort))
            }
            (Engine::TiledBoard(engine, tiles), Ground::Board(bitmap, _)) => {
                let effort = engine.advance_some(tiles, max_steps, settings);
                engine.save(tiles, bitmap);
                match effort {
                    Some(effort) => handover.note_tiled(
                        effort,
                        || PackedEstimate {
                            step: engine.work_of_a_packed_step(tiles, settings),
                            bitmap: 0,
                        },
                        settings,
                    ),
                    None => handover.note_failure(),
                }
                Ok(effort)
            }
            (Engine::TiledPlane(engine), Ground::Plane(Plane::Tiles(tiles))) => {
                let effort = engine.advance_some(tiles, max_steps, settings);
                let estimate = || PackedEstimate {
                    step: engine.work_of_a_packed_step(tiles, settings),
                    bitmap: work_of_a_bitmap(LiveCells::Tiles(tiles), settings),
                };
                Ok(effort.inspect(|&effort| handover.note_tiled(effort, estimate, settings)))
            }
            (Engine::Packed(_) | Engine::TiledBoard(..) | Engine::TiledPlane(_), _) => Ok(None),
        }
    }

    /// Switches to the engine for `form`. Returns false if that engine cannot take the cells.
    fn change(&mut self, form: Form, ground: &mut Ground<'_>, settings: &Settings) -> bool {
        let kernel = &self.kernel;
        let engine = match (form, ground) {
            (Form::Packed, Ground::Board(_, topology)) => {
                Some(Engine::Packed(Packed::new(kernel, *topology)))
            }
            (Form::Tiled, Ground::Board(..)) if kernel.fills_empty_space() => None,
            (Form::Tiled, Ground::Board(bitmap, topology)) => {
                let tiles = Tiles::of(bitmap.live_words(Region::PLANE), settings.max_tiles()).ok();
                tiles.map(|tiles| {
                    Engine::TiledBoard(Tiled::on_a_board(kernel, bitmap, *topology), tiles)
                })
            }
            (_, Ground::Plane(plane)) => {
                let convert = if form == Form::Packed { packed } else { tiled };
                convert(kernel, plane.cells(), settings).map(|(engine, converted)| {
                    **plane = converted;
                    engine
                })
            }
        };
        let Some(engine) = engine else {
            self.handover.note_failure();
            return false;
        };
        self.engine = engine;
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Packed,
    Tiled,
}

fn packed(kernel: &Kernel, cells: LiveCells<'_>, settings: &Settings) -> Option<(Engine, Plane)> {
    let bitmap = cells.crop(with_margins(cells, settings)?).ok()?;
    Some((Engine::Packed(Packed::new(kernel, Topology::Rectangle)), Plane::Bitmap(bitmap)))
}

fn tiled(kernel: &Kernel, cells: LiveCells<'_>, settings: &Settings) -> Option<(Engine, Plane)> {
    if cells.bounding_box().is_some_and(|live| !Tiles::RANGE.holds(live)) {
        return None;
    }
    let tiles = Tiles::of(cells.live_words(Region::PLANE), settings.max_tiles()).ok()?;
    Some((Engine::TiledPlane(Tiled::on_the_plane(kernel)), Plane::Tiles(tiles)))
}

/// Returns the region of a bitmap for these cells, or `None` if the pattern is too large for one.
fn with_margins(cells: LiveCells<'_>, settings: &Settings) -> Option<Region> {
    let live = cells.bounding_box().unwrap_or(Region::cell(0, 0));
    let (top, left) = live.corner();
    // With little memory, the pattern gets the minimum margin, and is copied more often.
    [MARGIN_DIVISOR, u64::MAX].into_iter().find_map(|divisor| {
        let margin = |side: u64| i128::from(MIN_MARGIN + side / divisor);
        let widened = |side: u64| i128::from(side) + 2 * margin(side);
        let corner = (top - margin(live.rows()), left - margin(live.columns()));
        let region = Region::sized(corner, widened(live.rows()), widened(live.columns())).ok()?;
        check_size(region.rows(), region.columns()).ok()?;
        (region.area() / 8 <= settings.max_bitmap_bytes().into()).then_some(region)
    })
}

fn work_of_a_bitmap(cells: LiveCells<'_>, settings: &Settings) -> Work {
    let words = with_margins(cells, settings).map_or(0, |region| region.area() / 64);
    words as Work * WORK_OF_A_NEW_WORD
}

fn is_dense(cells: LiveCells<'_>, settings: &Settings) -> bool {
    let Some(region) = with_margins(cells, settings) else { return false };
    let enough = region.area() / DENSE_DIVISOR;
    let covered = match cells {
        LiveCells::Bitmap(bitmap) => bitmap.region().area(),
        // The cells would not be in tiles unless tiles had been the better form.
        LiveCells::Tiles(_) => 0,
        LiveCells::Tree(tree) => {
            const CELLS: usize = Leaf::SIDE * Leaf::SIDE;
            (tree.count_leaves(enough as usize / CELLS + 1) * CELLS) as u128
        }
    };
    covered >= enough
}
