//! What the judge found, as facts.

use super::Mistake;
use crate::Region;
use crate::rule::Neighbourhood;

/// What is wrong with an answer, if anything.
///
/// `Display` gives a report for people, which starts with `right:` or `wrong:`.
#[derive(Debug)]
pub struct Verdict {
    /// Of the right answer.
    pub(super) generation: u64,
    /// The gravest first.
    pub(super) faults: Vec<Fault>,
    pub(super) mistakes: Vec<Mistake>,
}

#[derive(Debug)]
pub enum Fault {
    Size { given: Region, expected: Region },
    Cells { count: u128, first: Vec<WrongCell> },
    BoundingBox { given: Region, expected: Region },
    Counter { given: u64 },
}

#[derive(Debug)]
pub struct WrongCell {
    /// From the top left of the right answer's extent.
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

    /// How many cells differ. Those of a board of the wrong size are not compared.
    pub fn wrong_cells(&self) -> u128 {
        let count = |fault: &Fault| if let Fault::Cells { count, .. } = fault { *count } else { 0 };
        self.faults.iter().map(count).sum()
    }

    /// The common mistakes that give exactly the cells of this answer.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}
