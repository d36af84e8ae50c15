//! The kinds of mistake that the judge can name.

use super::models::Model;
use super::weights::Weights;
use crate::{Edges, Rule};

/// A common mistake in a program for the Game of Life, which can explain a wrong answer.
/// [`Verdict::mistakes`](crate::Verdict::mistakes) returns these.
///
/// `Display` gives a phrase such as `one step too many`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The program goes wrong within a step, as this model does.
    Program(Model),
    /// The wrong cells are counted as neighbours, according to weights that were inferred.
    Counting(Weights),
    /// The program uses wrapped edges in place of dead ones, or the reverse. These are its edges.
    Edges(Edges),
    Rule {
        right: Rule,
        wrong: Rule,
    },
    Steps {
        taken: u64,
        asked: u64,
    },
    MissingStep,
    ExtraStep,
    OnlyFirstStep,
    /// Every cell becomes live if this is `true`, and dead if it is `false`.
    Always(bool),
    Inverted,
    Transposed,
    Misplaced,
    WrongSizeLine,
    WrongCounter,
}
