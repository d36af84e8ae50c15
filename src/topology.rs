//! Edges, and which cell lies beyond one.

use std::fmt;
use std::ops::Range;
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
    #[inline]
    pub fn length(self) -> usize {
        match self {
            Self::Segment(length) | Self::Circle(length) => length,
        }
    }

    /// The row or column that lies at `index`, which may be beyond the ends.
    #[inline]
    pub fn locate(self, index: isize) -> Option<usize> {
        if (0..self.length() as isize).contains(&index) {
            return Some(index as usize);
        }
        match self {
            Self::Segment(_) => None,
            Self::Circle(length) => Some(index.rem_euclid(length as isize) as usize),
        }
    }

    /// How many rows or columns before `range`, and how many after it, bear on its next `steps`
    /// steps. Past a dead end only the first does, since it stays dead.
    #[inline]
    pub fn halo(self, range: &Range<usize>, steps: usize) -> (usize, usize) {
        match self {
            Self::Segment(length) => {
                (steps.min(range.start + 1), steps.min(length - range.end + 1))
            }
            Self::Circle(_) => (steps, steps),
        }
    }

    /// The rows or columns that a change in `range` can reach in so many steps. They may overlap.
    #[inline]
    pub fn reach(
        self,
        range: &Range<usize>,
        steps: usize,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let direct = range.start.saturating_sub(steps)..self.length().min(range.end + steps);
        let parts = match self {
            Self::Segment(_) => [direct, 0..0, 0..0],
            Self::Circle(length) => {
                let round_the_start = (length + range.start).saturating_sub(steps)..length;
                let round_the_end = 0..(range.end + steps).saturating_sub(length).min(length);
                [direct, round_the_start, round_the_end]
            }
        };
        parts.into_iter().filter(|part| !part.is_empty())
    }

    /// How many rows or columns lie between `range` and the nearer end.
    #[inline]
    pub fn distance_to_ends(self, range: &Range<usize>) -> usize {
        range.start.min(self.length() - range.end)
    }
}
