//! The kinds of mistake that the judge can name.

use super::weights::Weights;
use crate::Rule;

/// A common mistake in a program for the Game of Life, which can explain a wrong answer.
/// [`Verdict::mistakes`](crate::Verdict::mistakes) returns these.
///
/// `Display` gives a phrase such as `one step too many`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A mistake in the [table](super::table), by its name.
    Listed(&'static str),
    /// The wrong cells are counted as neighbours.
    Counting(Weights),
    Rule {
        right: Rule,
        wrong: Rule,
    },
    Steps {
        taken: u64,
        asked: u64,
    },
    Misplaced,
    WrongSizeLine,
    WrongCounter,
}
