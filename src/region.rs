//! Rectangles of cells.

use crate::error::{Error, Result};

/// A rectangle of cells. It includes its first and last row, and its first and last column. Rows
/// count downwards, and columns count to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The first row.
    pub top: i64,
    /// The first column.
    pub left: i64,
    /// The last row.
    pub bottom: i64,
    /// The last column.
    pub right: i64,
}

/// A row and a column, wide enough for sums and differences of 64-bit coordinates.
pub(crate) type Point = (i128, i128);

/// Returns how many rows down and how many columns to the right `to` lies from `from`.
pub(crate) fn distance(from: Point, to: Point) -> Point {
    (to.0 - from.0, to.1 - from.1)
}

impl Region {
    pub(crate) const PLANE: Self =
        Self { top: i64::MIN, left: i64::MIN, bottom: i64::MAX, right: i64::MAX };

    pub(crate) fn cell(row: i64, column: i64) -> Self {
        Self { top: row, left: column, bottom: row, right: column }
    }

    /// Returns the region that a finite board of this size covers on the plane. As in Golly, the
    /// board is centred on row 0, column 0.
    pub(crate) fn centred(rows: u64, columns: u64) -> Self {
        let first = |side: u64| -((side / 2) as i64);
        let last = |side: u64| (side.saturating_sub(1) / 2) as i64;
        Self { top: first(rows), left: first(columns), bottom: last(rows), right: last(columns) }
    }

    /// Returns a region of the same size, placed as [`Region::centred`] places it.
    pub(crate) fn centred_on_origin(self) -> Self {
        Self::centred(self.rows(), self.columns())
    }

    /// Returns the region with this top left corner and size. Fails if the region reaches beyond
    /// 64-bit coordinates.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is called for every run of an RLE file")]
    pub(crate) fn sized((top, left): Point, rows: i128, columns: i128) -> Result<Self> {
        Ok(Self {
            top: coordinate(top)?,
            left: coordinate(left)?,
            bottom: coordinate(top + rows - 1)?,
            right: coordinate(left + columns - 1)?,
        })
    }

    /// Returns the number of rows. The result is 0 if `bottom` is less than `top`, and `u64::MAX`
    /// if the true number is larger than that.
    pub fn rows(self) -> u64 {
        length(self.top, self.bottom)
    }

    /// Returns the number of columns. The result is 0 if `right` is less than `left`, and
    /// `u64::MAX` if the true number is larger than that.
    pub fn columns(self) -> u64 {
        length(self.left, self.right)
    }

    /// Returns the smallest region that contains both this region and `other`.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// Returns whether all of `other` lies inside this region.
    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Returns the region with `margin` more cells on every side.
    #[inline]
    pub(crate) fn widened(self, margin: i64) -> Self {
        let Self { top, left, bottom, right } = self;
        Self {
            top: top - margin,
            left: left - margin,
            bottom: bottom + margin,
            right: right + margin,
        }
    }

    /// Returns whether the two regions share at least one cell.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    /// Returns the top left cell.
    pub(crate) fn corner(self) -> Point {
        (self.top.into(), self.left.into())
    }

    /// Returns the bottom right cell.
    pub(crate) fn far_corner(self) -> Point {
        (self.bottom.into(), self.right.into())
    }

    pub(crate) fn size(self) -> (u64, u64) {
        (self.rows(), self.columns())
    }

    pub(crate) fn area(self) -> u128 {
        u128::from(self.rows()) * u128::from(self.columns())
    }
}

fn length(first: i64, last: i64) -> u64 {
    if last < first { 0 } else { last.abs_diff(first).saturating_add(1) }
}

#[inline]
fn coordinate(wide: i128) -> Result<i64> {
    i64::try_from(wide).map_err(|_| off_the_plane())
}

pub(crate) fn off_the_plane() -> Error {
    Error::too_large("the pattern reaches past the end of 64-bit coordinates")
        .advise("rows and columns run from -2^63 to 2^63 - 1")
}
