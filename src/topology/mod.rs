//! The kinds of edges, and which cell lies beyond an edge.

mod copies;
mod reshape;

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, by_name};

/// What lies beyond the last row and column of a board.
///
/// `dead`, `wrap` and `open` can be parsed from text, and any other name is an error. The other
/// kinds of edges need more detail, which a [`Surface`](crate::Surface) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The board is finite, and nothing lives outside it.
    Dead,
    /// The board is a torus: each edge meets the opposite one.
    Wrap,
    /// There are no edges: the board is the whole plane.
    Open,
    /// A torus on which two of the edges meet with a shift.
    ShiftedTorus,
    /// Each edge meets the opposite edge, and one of the two pairs is joined in reverse.
    KleinBottle,
    /// Each edge meets the opposite edge, and both pairs are joined in reverse.
    CrossSurface,
    /// The board is square. Its top edge meets its left edge, and its bottom edge meets its right
    /// edge.
    Sphere,
}

impl Edges {
    /// The kinds of edges that can be parsed from their names. A later release may have more.
    pub const ALL: &[Self] = &[Self::Dead, Self::Wrap, Self::Open];
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Open => "open",
            Self::ShiftedTorus => "shifted torus",
            Self::KleinBottle => "Klein bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        })
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(Self::ALL, name, "a kind of edges")
    }
}

/// How the sides of a finite board are joined. The open plane has no topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Rectangle,
    Torus,
    /// A pattern that crosses the seam downwards or to the right comes back `shift` cells further
    /// along the seam.
    ShiftedTorus {
        seam: Seam,
        shift: i64,
    },
    /// A pattern that crosses the seam comes back mirrored. If `is_shifted` is set, it also comes
    /// back one cell nearer to the start of the seam.
    KleinBottle {
        seam: Seam,
        is_shifted: bool,
    },
    CrossSurface,
    Sphere,
}

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seam {
    TopAndBottom,
    LeftAndRight,
}

impl Topology {
    /// Returns the topology for these edges, or `None` for the open plane. A shifted torus gets a
    /// shift of one cell between the top and bottom edges. A Klein bottle gets its twist there.
    pub fn of(edges: Edges) -> Option<Self> {
        let seam = Seam::TopAndBottom;
        match edges {
            Edges::Dead => Some(Self::Rectangle),
            Edges::Wrap => Some(Self::Torus),
            Edges::Open => None,
            Edges::ShiftedTorus => Some(Self::ShiftedTorus { seam, shift: 1 }),
            Edges::KleinBottle => Some(Self::KleinBottle { seam, is_shifted: false }),
            Edges::CrossSurface => Some(Self::CrossSurface),
            Edges::Sphere => Some(Self::Sphere),
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Rectangle => Edges::Dead,
            Self::Torus => Edges::Wrap,
            Self::ShiftedTorus { .. } => Edges::ShiftedTorus,
            Self::KleinBottle { .. } => Edges::KleinBottle,
            Self::CrossSurface => Edges::CrossSurface,
            Self::Sphere => Edges::Sphere,
        }
    }

    /// Returns the cell of a board of this size that appears at `position`, which may be any
    /// distance beyond the edges. Returns `None` if the position is beyond a dead edge.
    ///
    /// Copies of the board tile the plane. They may be shifted like bricks, mirrored or turned.
    #[inline]
    pub fn locate(self, size: (usize, usize), position: (isize, isize)) -> Option<(usize, usize)> {
        let (row, column) = (position.0 as usize, position.1 as usize);
        if row < size.0 && column < size.1 {
            return Some((row, column));
        }
        if self == Self::Rectangle { None } else { Some(self.locate_in_a_copy(size, position)) }
    }

    /// Returns whether rows and columns are independent: crossing the top or bottom edge never
    /// changes the column, and crossing a side never changes the row.
    pub fn has_axes(self) -> bool {
        matches!(self, Self::Rectangle | Self::Torus)
    }
}
