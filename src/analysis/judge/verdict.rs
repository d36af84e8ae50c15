//! What the judge found, as facts.

use super::Mistake;
use super::map::Map;
use super::weights::Weights;
use crate::rule::Neighbourhood;
use crate::{Region, Rule};

/// What is wrong with an answer, if anything.
///
/// `Display` gives a report for people, which starts with `right:` or `wrong:`. With `{:#}` it has
/// the escape codes for colour.
#[derive(Debug)]
pub struct Verdict {
    /// Of the right answer.
    pub(super) generation: u64,
    /// The gravest first.
    pub(super) faults: Vec<Fault>,
    /// The first wrong generation, if the cells are wrong and the text has the generations before them.
    pub(super) first_wrong_generation: Option<u64>,
    pub(super) map: Option<Map>,
    pub(super) mistakes: Vec<Mistake>,
    /// The cells that were counted as neighbours, if that is the one mistake.
    pub(super) weights: Option<Weights>,
    pub(super) caveats: Vec<Caveat>,
}

/// What a reader should know of how the answer was taken, right or wrong.
#[derive(Debug)]
pub enum Caveat {
    OtherText,
    OtherGenerations,
    OnlyShapes,
    /// The rule that the answer states. `None` if that rule is not supported.
    OtherRule(Option<Rule>),
}

#[derive(Debug)]
pub enum Fault {
    Size { given: Region, expected: Region },
    Cells { count: u128, first: Vec<WrongCell> },
    BoundingBox { given: Region, expected: Region },
    Counter { given: String },
}

#[derive(Debug)]
pub struct WrongCell {
    /// These count from the top left of the board, or of all the cells of an open pattern.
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
    /// This is what it saw a step before.
    Rule(Neighbourhood),
}

impl Verdict {
    /// Whether nothing is wrong.
    pub fn is_right(&self) -> bool {
        self.faults.is_empty()
    }

    /// How many cells differ. Those of a board of the wrong size cannot be compared.
    pub fn wrong_cells(&self) -> Option<u128> {
        match self.faults.first() {
            Some(Fault::Size { .. }) => None,
            Some(Fault::Cells { count, .. }) => Some(*count),
            Some(Fault::BoundingBox { .. } | Fault::Counter { .. }) | None => Some(0),
        }
    }

    /// The common mistakes that give exactly the cells of this answer.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}
