//! The open plane on a bitmap, which grows before any live cell can reach its edges.

use super::kernel::Kernel;
use super::packed::Packed;
use super::settings::Settings;
use crate::Region;
use crate::cells::{Plane, check_size};
use crate::error::Result;
use crate::topology::Topology;

pub struct Growing {
    packed: Packed,
    /// A bitmap that came from elsewhere has no margin, so it is never stepped as it is.
    has_made_bitmap: bool,
}

/// The dead cells on each side of a new bitmap: enough for four full passes at the speed of light.
const LEAST_MARGIN: u64 = 256;
/// The margin has this fraction of the side too, so that a large pattern is copied only rarely.
const MARGIN_DIVISOR: u64 = 8;

impl Growing {
    pub fn new(kernel: Kernel) -> Self {
        Self { packed: Packed::new(kernel, Topology::Rectangle), has_made_bitmap: false }
    }

    /// Where the bitmap would lie, if the pattern is small enough for one.
    pub fn region_for(plane: &Plane, settings: &Settings) -> Option<Region> {
        let live = plane.cells().bounding_box().unwrap_or(Region::cell(0, 0));
        let margin = |side: u64| i128::from(LEAST_MARGIN + side / MARGIN_DIVISOR);
        let with_margins = |side: u64| i128::from(side) + 2 * margin(side);
        let (top, left) = live.corner();
        let corner = (top - margin(live.rows()), left - margin(live.columns()));
        let region =
            Region::sized(corner, with_margins(live.rows()), with_margins(live.columns())).ok()?;
        check_size(region.rows(), region.columns()).ok()?;
        let bytes = region.area() / 8;
        (bytes <= settings.most_bitmap_bytes().into()).then_some(region)
    }

    /// Takes between one and `most` steps and tells how many, unless the pattern has become too
    /// large for a bitmap.
    pub fn advance_some(
        &mut self,
        plane: &mut Plane,
        most: u64,
        settings: &Settings,
    ) -> Result<Option<u64>> {
        let depth = self.packed.depth(most, settings);
        // This goes round twice at most, since a new margin is wider than a pass is deep.
        loop {
            if self.has_made_bitmap
                && let Plane::Bitmap(bitmap) = plane
                && self.packed.is_clear_of_edges(bitmap, depth, settings)
            {
                self.packed.pass(bitmap, depth, settings)?;
                return Ok(Some(depth as u64));
            }
            let Some(region) = Self::region_for(plane, settings) else { return Ok(None) };
            let Ok(bitmap) = plane.cells().crop(region) else { return Ok(None) };
            *plane = Plane::Bitmap(bitmap);
            self.has_made_bitmap = true;
            self.packed.forget_activity();
        }
    }
}
