//! Adding the cells of one board to another, and cropping a board.

use super::{Board, Space};
use crate::cells::{Bitmap, Plane};
use crate::error::{Error, Result};
use crate::region::{Point, Region, distance};
use crate::topology::Topology;

impl Board {
    /// Adds the live cells of `other` to this board. The top left corner of the
    /// [extent](Board::extent) of `other` goes to `row` and `column`.
    ///
    /// Fails if a live cell would fall outside a finite board or beyond 64-bit coordinates, or if
    /// memory runs out. The board is then unchanged.
    pub fn place(&mut self, other: &Self, row: i64, column: i64) -> Result<()> {
        let Some(live) = other.bounding_box() else { return Ok(()) };
        let shift @ (down, right) = distance(other.extent().corner(), (row.into(), column.into()));
        let (rows, columns) = distance(live.corner(), live.far_corner());
        let (top, left) = live.corner();
        let placed = Region::sized((top + down, left + right), rows + 1, columns + 1)?;
        match &mut self.space {
            Space::Finite(bitmap, _) => place_on_board(bitmap, other, shift, placed)?,
            Space::Open(plane) => {
                let moved = other.cells().to_tree(shift)?;
                *plane = Plane::Tree(plane.cells().to_tree((0, 0))?.union(&moved)?);
            }
        }
        self.presentation.frame = self.presentation.frame.map(|frame| frame.union(placed));
        Ok(())
    }

    /// Returns a copy that has only the cells of `region`.
    ///
    /// The copy of a finite board has the size of the region, and dead edges. The copy of an open
    /// pattern stays open, and its cells keep their positions. It takes the size of the region if
    /// you then [give it edges](Board::set_edges).
    ///
    /// Fails if memory runs out. For a finite board, it also fails if the region is empty or
    /// exceeds the [size limits](Board#limits).
    pub fn crop(&self, region: Region) -> Result<Self> {
        let mut presentation = self.presentation.clone();
        let space = match &self.space {
            Space::Finite(..) => {
                let mut bitmap = self.cells().crop(region)?;
                bitmap.move_to(0, 0);
                Space::Finite(bitmap, Topology::Rectangle)
            }
            Space::Open(plane) => {
                presentation.frame = Some(region).filter(|region| region.area() > 0);
                Space::Open(Plane::Tree(plane.cells().crop_to_tree(region)?))
            }
        };
        Ok(Self { space, presentation, ..*self })
    }
}

fn place_on_board(bitmap: &mut Bitmap, other: &Board, shift: Point, placed: Region) -> Result<()> {
    if !bitmap.region().holds(placed) {
        let (rows, columns) = bitmap.size();
        let Region { top, left, bottom, right } = placed;
        let cause = format!("a live cell falls outside the board of {rows} × {columns}");
        return Err(Error::invalid(cause).advise(format!(
            "the placed cells would lie in rows {top} to {bottom} and columns {left} to {right}, counting from 0"
        )));
    }
    for ((row, column), bits) in other.cells().live_words(Region::PLANE) {
        bitmap.add_word((row + shift.0, column + shift.1), bits);
    }
    Ok(())
}
