//! The open plane, one step after another: packed in a bitmap that grows before any live cell can
//! reach its edges, or as tiles.

use super::handover::Handover;
use crate::Region;
use crate::cells::{Leaf, LiveCells, Plane, Tiles, check_size};
use crate::engine::kernel::Kernel;
use crate::engine::packed::Packed;
use crate::engine::settings::Settings;
use crate::engine::tiled::Tiled;
use crate::engine::work::{Effort, Work};
use crate::error::Result;
use crate::topology::Topology;

pub struct Stepwise {
    kernel: Kernel,
    /// It goes with the form that the cells are in.
    engine: Engine,
    handover: Handover,
}

enum Engine {
    Packed(Packed),
    Tiled(Tiled),
}

/// The dead cells on each side of a new bitmap: enough for four full passes at the speed of light.
const LEAST_MARGIN: u64 = 256;
/// The margin has this fraction of the side too, so that a large pattern is copied only rarely.
const MARGIN_DIVISOR: u64 = 8;
/// A pattern starts in a bitmap if its squares fill this fraction of one, margins included. A soup
/// then has about 200 cells on a side.
const DENSE_DIVISOR: u128 = 16;
/// Most of it is the system's, which clears the memory.
const WORK_OF_A_NEW_WORD: Work = 16;
/// Converting a leaf of a tree to either form, and stepping it for a first pass.
pub const WORK_TO_START_A_LEAF: Work = 500;

impl Stepwise {
    /// An engine for these cells, and a copy of them in its form, if they fit in one.
    pub fn start(
        kernel: Kernel,
        cells: LiveCells<'_>,
        settings: &Settings,
    ) -> Option<(Self, Plane)> {
        let (engine, plane) = if is_dense(cells, settings) {
            packed(kernel, cells, settings)?
        } else {
            tiled(kernel, cells, settings).or_else(|| packed(kernel, cells, settings))?
        };
        Some((Self { kernel, engine, handover: Handover::default() }, plane))
    }

    /// An engine for tiles that an earlier run has left.
    pub fn resume(kernel: Kernel) -> Self {
        let engine = Engine::Tiled(Tiled::on_the_plane(kernel));
        Self { kernel, engine, handover: Handover::default() }
    }

    /// Takes between one and `most` steps, unless the pattern has become too large.
    pub fn advance_some(
        &mut self,
        plane: &mut Plane,
        most: u64,
        settings: &Settings,
    ) -> Result<Option<Effort>> {
        let was_packed = matches!(self.engine, Engine::Packed(_));
        if self.handover.take_if_due() {
            self.change(if was_packed { tiled } else { packed }, plane, settings);
        }
        if let Some(effort) = self.advance_in_place(plane, most, settings)? {
            return Ok(Some(effort));
        }
        // The cells have outgrown their room. A new bitmap has enough for the next pass.
        if self.change(packed, plane, settings) || was_packed && self.change(tiled, plane, settings)
        {
            return self.advance_in_place(plane, most, settings);
        }
        Ok(None)
    }

    fn advance_in_place(
        &mut self,
        plane: &mut Plane,
        most: u64,
        settings: &Settings,
    ) -> Result<Option<Effort>> {
        match (&mut self.engine, plane) {
            (Engine::Packed(engine), Plane::Bitmap(bitmap)) => {
                let depth = Packed::depth(most, settings);
                if !engine.is_clear_of_edges(bitmap, depth, settings) {
                    return Ok(None);
                }
                let pass = engine.pass(bitmap, depth, settings)?;
                self.handover.note_packed(&pass, settings);
                Ok(Some(pass.effort))
            }
            (Engine::Tiled(engine), Plane::Tiles(tiles)) => {
                let effort = engine.advance_some(tiles, most, settings);
                let new_bitmap = || work_of_a_bitmap(LiveCells::Tiles(tiles), settings);
                Ok(effort.inspect(|&effort| self.handover.note_tiled(effort, new_bitmap, settings)))
            }
            (Engine::Packed(_) | Engine::Tiled(_), _) => Ok(None),
        }
    }

    /// Goes over to another form, and tells whether the cells fit in it.
    fn change(&mut self, convert: Conversion, plane: &mut Plane, settings: &Settings) -> bool {
        let Some(converted) = convert(self.kernel, plane.cells(), settings) else {
            self.handover.note_failure();
            return false;
        };
        (self.engine, *plane) = converted;
        true
    }
}

type Conversion = fn(Kernel, LiveCells<'_>, &Settings) -> Option<(Engine, Plane)>;

fn packed(kernel: Kernel, cells: LiveCells<'_>, settings: &Settings) -> Option<(Engine, Plane)> {
    let bitmap = cells.crop(with_margins(cells, settings)?).ok()?;
    Some((Engine::Packed(Packed::new(kernel, Topology::Rectangle)), Plane::Bitmap(bitmap)))
}

fn tiled(kernel: Kernel, cells: LiveCells<'_>, settings: &Settings) -> Option<(Engine, Plane)> {
    if cells.bounding_box().is_some_and(|live| !Tiles::RANGE.holds(live)) {
        return None;
    }
    let tiles = Tiles::of(cells.live_words(Region::PLANE), settings.most_tiles()).ok()?;
    Some((Engine::Tiled(Tiled::on_the_plane(kernel)), Plane::Tiles(tiles)))
}

/// Where a bitmap would lie, if the pattern is small enough for one.
fn with_margins(cells: LiveCells<'_>, settings: &Settings) -> Option<Region> {
    let live = cells.bounding_box().unwrap_or(Region::cell(0, 0));
    let margin = |side: u64| i128::from(LEAST_MARGIN + side / MARGIN_DIVISOR);
    let widened = |side: u64| i128::from(side) + 2 * margin(side);
    let (top, left) = live.corner();
    let corner = (top - margin(live.rows()), left - margin(live.columns()));
    let region = Region::sized(corner, widened(live.rows()), widened(live.columns())).ok()?;
    check_size(region.rows(), region.columns()).ok()?;
    let bytes = region.area() / 8;
    (bytes <= settings.most_bitmap_bytes().into()).then_some(region)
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
        // They were the better form, or they would not be in it.
        LiveCells::Tiles(_) => 0,
        LiveCells::Tree(tree) => {
            const CELLS: usize = Leaf::SIDE * Leaf::SIDE;
            (tree.count_leaves(enough as usize / CELLS + 1) * CELLS) as u128
        }
    };
    covered >= enough
}
