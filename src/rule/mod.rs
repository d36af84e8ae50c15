//! Rules: what becomes of a cell, given the cells around it.
//!
//! A rule is a table with a result for each of the 512 neighbourhoods. The families of rules are
//! only different [notations](spelling) for such a table.

mod cache;
mod counts;
mod hensel;
mod misspelling;
mod neighbourhood;
mod spelling;
#[cfg(test)]
mod tests;
mod unsupported;
mod words;

pub(crate) use cache::RuleCache;
use std::fmt;
use std::hash::{Hash, Hasher};

pub(crate) use misspelling::Misspelling;
pub(crate) use neighbourhood::{Neighbourhood, Neighbours};
pub(crate) use spelling::without_marks;

/// The rule of Life: whether a cell is live after one step.
const fn life(live: bool, live_neighbours: u8) -> bool {
    live_neighbours == 3 || (live && live_neighbours == 2)
}

/// A rule, which decides the next state of a cell from the cell and its eight neighbours.
///
/// Parse a rule from any of Golly's notations for two states, such as `B3/S23`, `23/3`,
/// `B3/S2-i34q`, `B2/S34H`, `W30` or a `MAP` string, or from a name such as `highlife`. Parsing
/// fails if the text is mistyped, or if the rule is of a family that is not supported.
///
/// A rule is displayed in the standard form of the notation that it was read in. Two rules are
/// equal if they give the same result for every neighbourhood.
///
/// ```
/// # use life_step::Rule;
/// let highlife: Rule = "23/36".parse()?;
/// assert_eq!(highlife.to_string(), "B36/S23");
/// assert!(highlife.next(false, 6));
///
/// // A cell between two others dies.
/// let tlife: Rule = "B3/S2-i34q".parse()?;
/// assert!(!tlife.next_for([[false; 3], [true; 3], [false; 3]]));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule {
    /// One bit for each [`Neighbourhood`], set if the middle cell is live after one step.
    results: [u64; 8],
    /// A bit mask for a dead cell, and another for a live cell. Bit `n` is set if the cell is
    /// always live after a step in which it has `n` live neighbours.
    counts: [u16; 2],
    /// Whether the result depends only on the cell and its number of live neighbours.
    only_counts: bool,
    is_isotropic: bool,
    notation: Notation,
}

#[derive(Clone, Copy)]
enum Notation {
    /// `B3/S23`, `B3/S2-i34q` or `B2/S34H`.
    Counts(Neighbours),
    /// `MAP` and the table itself.
    Map(Neighbours),
    /// `W30`.
    Wolfram(u8),
}

impl Rule {
    /// Conway's rule, B3/S23. This is the default rule.
    pub const CONWAY: Self = {
        let mut results = [0; 8];
        let mut index = 0;
        while index < Neighbourhood::COUNT {
            let cells = Neighbourhood::numbered(index);
            let result = life(cells.is_live(), cells.live_neighbours());
            results[index / 64] |= (result as u64) << (index % 64);
            index += 1;
        }
        let counts = [1 << 3, 1 << 2 | 1 << 3];
        Self {
            results,
            counts,
            only_counts: true,
            is_isotropic: true,
            notation: Notation::Counts(Neighbours::Moore),
        }
    };

    /// Returns the rule whose table is given by `result`. The function must not depend on a cell
    /// that the notation does not count as a neighbour.
    fn of(notation: Notation, result: impl Fn(Neighbourhood) -> bool) -> Self {
        let mut rule = Self {
            results: [0; 8],
            counts: [0; 2],
            only_counts: false,
            is_isotropic: false,
            notation,
        };
        let mut sometimes_dead = [0; 2];
        for cells in Neighbourhood::all() {
            let is_live = result(cells);
            rule.results[cells.number() / 64] |= u64::from(is_live) << (cells.number() % 64);
            let counts = if is_live { &mut rule.counts } else { &mut sometimes_dead };
            counts[usize::from(cells.is_live())] |= 1 << notation.neighbours().count(cells);
        }
        let sometimes_live = rule.counts;
        rule.counts = [0, 1].map(|state| sometimes_live[state] & !sometimes_dead[state]);
        rule.only_counts = rule.counts == sometimes_live;
        // These two reflections generate all eight orientations, so checking them is enough.
        rule.is_isotropic = Neighbourhood::all().all(|cells| {
            let mirrored = Neighbourhood::of(|down, right| cells.at(down, -right));
            let transposed = Neighbourhood::of(|down, right| cells.at(right, down));
            [mirrored, transposed].iter().all(|&image| rule.apply(image) == rule.apply(cells))
        });
        rule
    }

    /// Returns whether a cell is live after one step, given its state and its number of live
    /// neighbours.
    ///
    /// If the rule depends on where the neighbours lie, the result is `true` only if every
    /// arrangement of that many neighbours gives a live cell. Under a hexagonal rule only six
    /// neighbours count, and under a von Neumann rule only four.
    pub fn next(self, live: bool, live_neighbours: u8) -> bool {
        self.counts[usize::from(live)].unbounded_shr(live_neighbours.into()) & 1 == 1
    }

    /// Returns whether the middle cell of a 3 × 3 block is live after one step. `rows` lists the
    /// block from top to bottom, with `true` for a live cell.
    pub fn next_for(self, rows: [[bool; 3]; 3]) -> bool {
        self.apply(Neighbourhood::of(|down, right| rows[(down + 1) as usize][(right + 1) as usize]))
    }

    #[inline]
    pub(crate) fn apply(&self, cells: Neighbourhood) -> bool {
        self.results[cells.number() / 64] >> (cells.number() % 64) & 1 == 1
    }

    /// Returns whether the result depends only on the cell and its number of live neighbours.
    pub(crate) fn only_counts(&self) -> bool {
        self.only_counts
    }

    /// Whether the rule only counts neighbours, and counts all eight.
    pub(crate) fn is_life_like(&self) -> bool {
        self.only_counts && self.neighbours() == Neighbours::Moore
    }

    /// Returns whether rotating or mirroring a neighbourhood never changes the result.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.is_isotropic
    }

    pub(crate) fn neighbours(&self) -> Neighbours {
        self.notation.neighbours()
    }

    /// Returns the Life-like rule whose results are `next(is_live, live_neighbours)`.
    pub(crate) fn life_like(next: impl Fn(bool, u8) -> bool) -> Self {
        let notation = Notation::Counts(Neighbours::Moore);
        Self::of(notation, |cells| next(cells.is_live(), cells.live_neighbours()))
    }

    /// Returns the number of pairs of state and neighbour count for which two Life-like rules
    /// differ.
    pub(crate) fn distance(self, other: Self) -> u32 {
        [0, 1].map(|state| (self.counts[state] ^ other.counts[state]).count_ones()).iter().sum()
    }

    /// Whether this is a B0 rule, under which a dead cell with no live neighbour is born.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.apply(Neighbourhood::EMPTY)
    }
}

impl Notation {
    fn neighbours(self) -> Neighbours {
        match self {
            Self::Counts(neighbours) | Self::Map(neighbours) => neighbours,
            Self::Wolfram(_) => Neighbours::Moore,
        }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.results == other.results
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.results.hash(state);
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
