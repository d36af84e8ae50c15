//! Edges, and which cell lies beyond one.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, by_name};

/// What lies beyond the last row and column of a board.
///
/// As text they are `dead`, `wrap` and `open`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The board is finite, and nothing lives outside it.
    Dead,
    /// The board is a torus: each edge meets the opposite one.
    Wrap,
    /// There are no edges: the board is the whole plane.
    Open,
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
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topology {
    Rectangle,
    Torus,
}

impl Topology {
    pub fn of(edges: Edges) -> Option<Self> {
        match edges {
            Edges::Dead => Some(Self::Rectangle),
            Edges::Wrap => Some(Self::Torus),
            Edges::Open => None,
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Rectangle => Edges::Dead,
            Self::Torus => Edges::Wrap,
        }
    }

    /// The cell of a board of this size that lies at a row and column, which may be beyond its
    /// edges. Where there is none, nothing lives.
    #[inline]
    pub fn locate(
        self,
        (rows, columns): (usize, usize),
        (row, column): (isize, isize),
    ) -> Option<(usize, usize)> {
        Some((self.axis(rows).locate(row)?, self.axis(columns).locate(column)?))
    }

    /// The rows of a board, or its columns. The packed engine can take the two apart because
    /// crossing an edge never changes the other coordinate.
    #[inline]
    pub fn axis(self, length: usize) -> Axis {
        match self {
            Self::Rectangle => Axis::Segment(length),
            Self::Torus => Axis::Circle(length),
        }
    }
}

/// So many rows, or so many columns, and how they end.
#[derive(Clone, Copy)]
pub enum Axis {
    /// Nothing lies beyond the ends.
    Segment(usize),
    /// The first comes after the last.
    Circle(usize),
}

impl Axis {
    /// The row or column that lies at `index`, which may be beyond the ends.
    #[inline]
    pub fn locate(self, index: isize) -> Option<usize> {
        match self {
            Self::Segment(length) => usize::try_from(index).ok().filter(|&index| index < length),
            Self::Circle(length) => Some(index.rem_euclid(length as isize) as usize),
        }
    }
}
