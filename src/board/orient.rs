//! Turning and flipping a board. The top left corner of its [extent](Board::extent) stays in place.

use super::{Board, Space};
use crate::cells::Plane;
use crate::cells::Reflection::{self, Diagonal, LeftRight, UpDown};
use crate::error::Result;
use crate::region::{Region, distance};

impl Board {
    /// Rotates the board clockwise by `quarter_turns` right angles. A negative number rotates it
    /// anticlockwise. The top left corner of the [extent](Board::extent) stays in place. The edges
    /// rotate with the cells, but the rule does not.
    ///
    /// A sphere and a shifted Klein bottle have only one form, so a rotated board with such edges
    /// may evolve differently.
    ///
    /// Fails if a live cell would lie beyond 64-bit coordinates, or if memory runs out.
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

    /// Mirrors the board, so that left and right are swapped. The [extent](Board::extent) stays in
    /// place. The edges are mirrored too, except for a sphere and the shift of a Klein bottle. The
    /// rule is not mirrored. Fails if memory runs out.
    pub fn flip_left_right(&mut self) -> Result<()> {
        *self = self.reflected(LeftRight)?;
        Ok(())
    }

    /// Mirrors the board, so that top and bottom are swapped. The [extent](Board::extent) stays in
    /// place. The edges are mirrored too, except for a sphere and the shift of a Klein bottle. The
    /// rule is not mirrored. Fails if memory runs out.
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

/// Returns the new position of `frame` after the cells in `extent` are reflected, or `None` if the
/// frame would reach beyond 64-bit coordinates.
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
