//! The kinds of mistake that the judge can name.

use super::models::{Offset, Sides};
use crate::Rule;

/// Something that programs for the Game of Life get wrong.
///
/// `Display` gives a phrase such as `one step too many`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    WrappedEdges,
    DeadEdges,
    WrappedSideways,
    WrappedUpAndDown,
    NegativeIndex,
    ClampedIndex,
    /// These outermost cells are not counted as neighbours.
    Unseen(Sides),
    /// These are never updated, and so stay as they were.
    Frozen(Sides),
    /// These are never updated, in a new board that starts dead.
    LeftDead(Sides),
    InPlace,
    SharedRows,
    CountsItself,
    FourNeighbours,
    FourDiagonals,
    MissedNeighbour(Offset),
    /// A sign is wrong in a sum of eight terms.
    MistypedNeighbour {
        missed: Offset,
        twice: Offset,
    },
    Transposed,
    ExtraStep,
    MissingStep,
    WrongRule(Rule),
    Misplaced,
    WrongCounter,
}
