//! Rules: what becomes of a cell, given the cells around it.

mod neighbourhood;
mod spelling;
#[cfg(test)]
mod tests;
mod unsupported;

use std::fmt;

pub(crate) use neighbourhood::Neighbourhood;

/// The rule of Life: whether a cell is live after one step.
const fn life(live: bool, live_neighbours: u8) -> bool {
    live_neighbours == 3 || (live && live_neighbours == 2)
}

/// How many live neighbours give birth to a dead cell, and how many let a live one survive.
///
/// ```
/// # use life_step::Rule;
/// let highlife: Rule = "23/36".parse()?;
/// assert_eq!(highlife.to_string(), "B36/S23");
/// assert!(highlife.next(false, 6));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: Counts,
    survival: Counts,
}

/// What a rule looks at, which decides how it is compiled.
pub(crate) enum Family {
    /// The cell, and how many of its neighbours are live.
    LifeLike,
}

/// A set of numbers of neighbours, a bit for each.
type Counts = u16;

const NEIGHBOURS: u8 = 8;

impl Rule {
    /// B3/S23, the default.
    pub const CONWAY: Self = {
        let mut rule = Self { birth: 0, survival: 0 };
        let mut count = 0;
        while count <= NEIGHBOURS {
            rule.birth += (life(false, count) as Counts) << count;
            rule.survival += (life(true, count) as Counts) << count;
            count += 1;
        }
        rule
    };

    /// Whether a cell is live after one step.
    pub fn next(self, live: bool, live_neighbours: u8) -> bool {
        let counts = if live { self.survival } else { self.birth };
        live_neighbours <= NEIGHBOURS && counts >> live_neighbours & 1 == 1
    }

    /// Whether the cell in the middle is live after one step.
    pub(crate) fn apply(self, cells: Neighbourhood) -> bool {
        self.next(cells.is_live(), cells.live_neighbours())
    }

    /// The same rule, but for what becomes of a cell in this one case.
    pub(crate) fn with(mut self, live: bool, live_neighbours: u8, next: bool) -> Self {
        let counts = if live { &mut self.survival } else { &mut self.birth };
        *counts = (*counts & !(1 << live_neighbours)) | Counts::from(next) << live_neighbours;
        self
    }

    /// In how many cases two rules differ.
    pub(crate) fn distance(self, other: Self) -> u32 {
        (self.birth ^ other.birth).count_ones() + (self.survival ^ other.survival).count_ones()
    }

    pub(crate) fn family(self) -> Family {
        Family::LifeLike
    }

    /// Whether this is a B0 rule, under which a dead cell with no live neighbour is born.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.apply(Neighbourhood::EMPTY)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
