//! Edges, and which cell lies beyond one.

mod copies;

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, by_name};

/// What lies beyond the last row and column of a board.
///
/// As text the first three are `dead`, `wrap` and `open`. A [`Surface`](crate::Surface) says just how the others are joined.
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
    /// Each edge meets the opposite one, and two of them do so reversed.
    KleinBottle,
    /// Each edge meets the opposite one reversed.
    CrossSurface,
    /// The top edge of a square meets the left, and the bottom the right.
    Sphere,
}

impl Edges {
    /// The edges that have a name to be read from. A later release may have more.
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

/// How the sides of a finite board are joined. The open plane has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Rectangle,
    Torus,
    /// What crosses the seam forwards comes in so much further along it.
    ShiftedTorus {
        seam: Seam,
        shift: i64,
    },
    /// What crosses the seam comes in mirrored, and if it is shifted, one cell further back.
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
    /// Where there is a choice, it is the top and the bottom that are shifted by one, or reversed.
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

    /// Returns these edges in their simplest form for a board of this size, or fails if it cannot
    /// have them.
    pub fn fitted_to(self, (rows, columns): (u64, u64)) -> Result<Self> {
        let length = |seam| if seam == Seam::TopAndBottom { columns } else { rows } as i64;
        Ok(match self {
            Self::ShiftedTorus { seam, shift } => match shift % length(seam).max(1) {
                0 => Self::Torus,
                shift => Self::ShiftedTorus { seam, shift },
            },
            Self::KleinBottle { seam, is_shifted } => {
                Self::KleinBottle { seam, is_shifted: is_shifted && length(seam) % 2 == 0 }
            }
            Self::Sphere if rows != columns => {
                let cause = format!("a board of {rows} × {columns} cannot be a sphere");
                return Err(Error::invalid(cause).advise("a sphere has as many rows as columns"));
            }
            Self::Rectangle | Self::Torus | Self::CrossSurface | Self::Sphere => self,
        })
    }

    /// Returns the edges of the mirrored board. A sphere and the shift of a Klein bottle have only one spelling.
    pub fn mirrored(self) -> Self {
        if let Self::ShiftedTorus { seam, shift } = self {
            return Self::ShiftedTorus { seam, shift: -shift };
        }
        self
    }

    /// Returns the edges of the board once its rows and columns are swapped.
    pub fn transposed(mut self) -> Self {
        if let Self::ShiftedTorus { seam, .. } | Self::KleinBottle { seam, .. } = &mut self {
            *seam = match seam {
                Seam::TopAndBottom => Seam::LeftAndRight,
                Seam::LeftAndRight => Seam::TopAndBottom,
            };
        }
        self
    }

    /// Returns the cell that lies at a row and column, however far beyond the edges of a board of this
    /// size. `None` means that the position is beyond a dead edge.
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

    /// Whether crossing an edge never changes the other coordinate.
    pub fn has_axes(self) -> bool {
        matches!(self, Self::Rectangle | Self::Torus)
    }
}
