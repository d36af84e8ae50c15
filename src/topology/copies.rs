//! How copies of a board tile the plane, when its edges are joined.

use super::{Seam, Topology};

impl Topology {
    /// Maps `position`, which may be outside the board, to a row and column on the board. The edges
    /// must be joined. On a torus, row -1 maps to the last row.
    pub(super) fn locate_in_a_copy(
        self,
        size @ (rows, columns): (usize, usize),
        position: (isize, isize),
    ) -> (usize, usize) {
        let (row, column) = self.within_its_copy(size, position);
        let (far_row, far_column) = (rows - 1 - row, columns - 1 - column);
        let is_odd = |index: isize, length: usize| divide(index, length as isize).0 % 2 != 0;
        match (self, is_odd(position.0, rows), is_odd(position.1, columns)) {
            (Self::CrossSurface | Self::Sphere, true, true) => (far_row, far_column),
            (Self::CrossSurface | Self::KleinBottle { seam: Seam::TopAndBottom, .. }, true, _) => {
                (row, far_column)
            }
            (Self::CrossSurface | Self::KleinBottle { seam: Seam::LeftAndRight, .. }, _, true) => {
                (far_row, column)
            }
            (Self::Sphere, true, false) => (column, far_row),
            (Self::Sphere, false, true) => (far_column, row),
            (_, _, _) => (row, column),
        }
    }

    /// Returns how far a position lies from the top left of the copy of the board that it is in.
    pub fn within_its_copy(
        self,
        (rows, columns): (usize, usize),
        (row, column): (isize, isize),
    ) -> (usize, usize) {
        let (rows, columns) = (rows as isize, columns as isize);
        let shift = |seams_crossed: isize| match self {
            Self::ShiftedTorus { shift, .. } => seams_crossed * shift as isize,
            Self::KleinBottle { is_shifted: true, .. } => seams_crossed & 1,
            Self::Rectangle
            | Self::Torus
            | Self::KleinBottle { .. }
            | Self::CrossSurface
            | Self::Sphere => 0,
        };
        let (row, column) = match self {
            Self::ShiftedTorus { seam, .. } | Self::KleinBottle { seam, .. } => match seam {
                Seam::TopAndBottom => (row, column + shift(divide(row, rows).0)),
                Seam::LeftAndRight => (row + shift(divide(column, columns).0), column),
            },
            Self::Rectangle | Self::Torus | Self::CrossSurface | Self::Sphere => (row, column),
        };
        (divide(row, rows).1 as usize, divide(column, columns).1 as usize)
    }

    /// Returns whether a pattern that leaves a row at one end comes back at the other end of the
    /// same row.
    pub fn joins_each_row_to_itself(self) -> bool {
        use Seam::TopAndBottom;
        matches!(
            self,
            Self::Torus
                | Self::ShiftedTorus { seam: TopAndBottom, .. }
                | Self::KleinBottle { seam: TopAndBottom, .. }
        )
    }

    /// Whether a pattern that crosses a joined edge can come back mirrored or rotated. This is true
    /// for a Klein bottle, and false for a torus.
    pub fn is_twisted(self) -> bool {
        matches!(self, Self::KleinBottle { .. } | Self::CrossSurface | Self::Sphere)
    }
}

/// Returns the quotient, rounded down, and the remainder. Most positions are near the board, and
/// for those no division is needed.
#[inline]
fn divide(index: isize, length: isize) -> (isize, isize) {
    if (-length..2 * length).contains(&index) {
        let quotient = isize::from(index >= length) - isize::from(index < 0);
        return (quotient, index - quotient * length);
    }
    (index.div_euclid(length), index.rem_euclid(length))
}
