//! Copies an open pattern into a bitmap for the packed engine, or into tiles for the tiled engine.
//!
//! Each function returns `None` if the pattern is too large for that form.

use crate::Region;
use crate::cells::{Leaf, LiveCells, Plane, Tiles, check_size};
use crate::engine::settings::Settings;
use crate::engine::work::Work;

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

pub fn to_bitmap(cells: LiveCells<'_>, settings: &Settings) -> Option<Plane> {
    cells.crop(with_margins(cells, settings)?).ok().map(Plane::Bitmap)
}

pub fn to_tiles(cells: LiveCells<'_>, settings: &Settings) -> Option<Plane> {
    if cells.bounding_box().is_some_and(|live| !Tiles::RANGE.holds(live)) {
        return None;
    }
    Tiles::of(cells.live_words(Region::PLANE), settings.max_strips()).ok().map(Plane::Tiles)
}

/// Returns tiles, or a bitmap if the cells do not fit in tiles. Tiles are never much slower than a
/// bitmap, and may be ten times as fast on a dense pattern that has mostly stopped changing.
pub fn to_tiles_or_bitmap(cells: LiveCells<'_>, settings: &Settings) -> Option<Plane> {
    to_tiles(cells, settings).or_else(|| to_bitmap(cells, settings))
}

/// Returns the form in which a run starts: a bitmap for a dense pattern, and otherwise tiles.
pub fn to_first_form(cells: LiveCells<'_>, settings: &Settings) -> Option<Plane> {
    if is_dense(cells, settings) {
        to_bitmap(cells, settings)
    } else {
        to_tiles_or_bitmap(cells, settings)
    }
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

/// Returns the work of allocating a bitmap for these cells.
pub fn work_of_a_bitmap(cells: LiveCells<'_>, settings: &Settings) -> Work {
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
