//! The rows or the columns of a board whose edges neither twist nor shift.

use std::ops::Range;

/// A number of rows or columns, and what lies beyond their ends.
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

    /// Returns the row or column that lies at `index`, or `None` beyond the end of a segment.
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

    /// Returns how many rows or columns before `range`, and how many after it, can affect its next
    /// `steps` steps. Beyond a dead end only the first counts, since it stays dead.
    #[inline]
    pub fn halo(self, range: &Range<usize>, steps: usize) -> (usize, usize) {
        match self {
            Self::Segment(length) => {
                (steps.min(range.start + 1), steps.min(length - range.end + 1))
            }
            Self::Circle(_) => (steps, steps),
        }
    }

    /// Returns the ranges that a change in `range` can reach in `steps` steps. They may overlap.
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

    /// Returns how many rows or columns lie between `range` and the nearer end.
    #[inline]
    pub fn distance_to_ends(self, range: &Range<usize>) -> usize {
        range.start.min(self.length() - range.end)
    }
}
