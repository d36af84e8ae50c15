//! Turning and flipping a board. The top left corner of its [extent](Board::extent) stays in place.

use super::{Board, Space};
use crate::cells::Plane;
use crate::cells::Reflection::{self, Diagonal, LeftRight, UpDown};
use crate::error::Result;
use crate::region::{Region, distance};

impl Board {
    /// Turns it clockwise by so many right angles, or anticlockwise by a negative number. The top
    /// left corner of its [extent](Board::extent) stays where it was, here and in the flips. The
    /// edges turn with the cells, and the rule does not.
    pub fn rotate(&mut self, quarter_turns: i32) -> Result<()> {
        let reflections = match quarter_turns.rem_euclid(4) {
            1 => [UpDown, Diagonal],
            2 => [UpDown, LeftRight],
            3 => [LeftRight, Diagonal],
            _ => return Ok(()),
        };
        *self = self.reflected(reflections[0])?.reflected(reflections[1])?;
        Ok(())
    }

    /// Swaps its left and its right.
    pub fn flip_left_right(&mut self) -> Result<()> {
        *self = self.reflected(LeftRight)?;
        Ok(())
    }

    /// Swaps its top and its bottom.
    pub fn flip_up_down(&mut self) -> Result<()> {
        *self = self.reflected(UpDown)?;
        Ok(())
    }

    fn reflected(&self, reflection: Reflection) -> Result<Self> {
        let extent = self.extent();
        let space = match &self.space {
            Space::Finite(bitmap, topology) => {
                let topology = match reflection {
                    LeftRight | UpDown => topology.mirrored(),
                    Diagonal => topology.transposed(),
                };
                Space::Finite(bitmap.reflected(reflection)?, topology)
            }
            Space::Open(plane) => {
                let reflected = plane.cells().to_tree((0, 0))?.reflected(reflection)?;
                let corner = reflected.live_corner().unwrap_or(extent.corner());
                let tree = reflected.shifted(distance(corner, extent.corner()))?;
                // This fails if a cell has left the plane.
                tree.bounding_box()?;
                Space::Open(Plane::Tree(tree))
            }
        };
        let mut presentation = self.presentation.clone();
        presentation.frame = presentation.frame.and_then(|frame| follow(frame, extent, reflection));
        Ok(Self { space, presentation, ..*self })
    }
}

/// Where a frame goes when the cells in `extent` are reflected.
fn follow(frame: Region, extent: Region, reflection: Reflection) -> Option<Region> {
    let (top, left) = extent.corner();
    let (above, before) = distance(frame.corner(), extent.corner());
    let (below, after) = distance(extent.far_corner(), frame.far_corner());
    let (rows, columns) = (frame.rows().into(), frame.columns().into());
    match reflection {
        LeftRight => Region::sized((top - above, left - after), rows, columns).ok(),
        UpDown => Region::sized((top - below, left - before), rows, columns).ok(),
        Diagonal => Region::sized((top - before, left - above), columns, rows).ok(),
    }
}
