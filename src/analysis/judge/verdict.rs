//! What the judge found, as data. [`wording`](super::wording) turns it into text.

use super::Mistake;
use super::map::Map;
use super::mistake::Kind;
use super::weights::Weights;
use crate::rule::Neighbourhood;
use crate::{Region, Rule};

/// What is wrong with an answer, if anything.
///
/// `Display` gives a report for people, which starts with `right:` or `wrong:`. With `{:#}` it has
/// the escape codes for colour.
#[derive(Debug)]
pub struct Verdict {
    /// The generation of the right answer.
    pub(super) generation: u64,
    /// The most serious fault comes first.
    pub(super) faults: Vec<Fault>,
    /// The first generation that is wrong. `None` unless the answer's cells or size are wrong and
    /// its text also has earlier generations.
    pub(super) first_wrong_generation: Option<u64>,
    pub(super) map: Option<Map>,
    pub(super) mistakes: Vec<Mistake>,
    /// The cells that were counted as neighbours, if the only mistake is a mistake in counting.
    pub(super) weights: Option<Weights>,
    pub(super) caveats: Vec<Caveat>,
}

/// A note on how the answer was read or compared. A right answer can have caveats too.
#[derive(Debug)]
pub enum Caveat {
    OtherText,
    OtherGenerations,
    /// The generation that was asked for is right, but the verdict is on another board.
    RightBoardElsewhere,
    OnlyShapes,
    /// The rule that the answer states. `None` if that rule is not supported.
    OtherRule(Option<Rule>),
}

#[derive(Debug)]
pub enum Fault {
    Size { given: Region, expected: Region },
    Cells { count: u128, first: Vec<WrongCell> },
    BoundingBox { given: Region, expected: Region },
    SizeLine { given: (u64, u64), expected: (u64, u64) },
    Counter { given: String, expected: u128 },
}

impl Fault {
    /// Returns the mistake that a wrong heading is, or `None` if this is a fault of the board itself.
    pub fn of_heading(&self) -> Option<Mistake> {
        match self {
            Self::SizeLine { .. } => Some(Mistake(Kind::WrongSizeLine)),
            Self::Counter { .. } => Some(Mistake(Kind::WrongCounter)),
            Self::Size { .. } | Self::Cells { .. } | Self::BoundingBox { .. } => None,
        }
    }
}

#[derive(Debug)]
pub struct WrongCell {
    /// `down` and `right` count from 0 at the top left of the board. For an open pattern, they
    /// count from the top left of the box around the right result and the wrong cells.
    pub down: i128,
    pub right: i128,
    pub should_be_live: bool,
    pub reason: Reason,
}

/// Why a cell should be as it is in the right answer.
#[derive(Debug)]
pub enum Reason {
    NotOnTheBoard,
    NoStep,
    /// The rule decides, from the cell and its neighbours one step earlier.
    Rule(Neighbourhood),
}

impl Verdict {
    /// Returns `true` if the answer has no fault in its size, its cells or its heading.
    pub fn is_right(&self) -> bool {
        self.faults.is_empty()
    }

    /// Returns how many cells differ from the right result. Returns `None` if the answer is a board
    /// of the wrong size, whose cells cannot be compared.
    pub fn wrong_cells(&self) -> Option<u128> {
        match self.faults.first() {
            Some(Fault::Size { .. }) => None,
            Some(Fault::Cells { count, .. }) => Some(*count),
            Some(Fault::BoundingBox { .. } | Fault::SizeLine { .. } | Fault::Counter { .. })
            | None => Some(0),
        }
    }

    /// Whether the generation counter is wrong.
    #[cfg(feature = "cli")]
    pub(crate) fn has_wrong_counter(&self) -> bool {
        self.faults.iter().any(|fault| matches!(fault, Fault::Counter { .. }))
    }

    /// Returns the common mistakes that give exactly the cells of this answer. The list is empty if
    /// the answer is right, or if no known mistake explains it.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}
