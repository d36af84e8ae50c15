//! Ways out of an error that a program may offer to its user.

use crate::Format;

/// A change to what was asked for that would get past an [`Error`](super::Error).
///
/// The library's help names no flag, since it cannot know which a program has. A program that
/// offers one of these can say how, with [`Error::advise`](super::Error::advise).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Give an input that is not empty.
    FillInput,
    /// Take the boards of the input one by one.
    ReadEachBoard,
    /// Say which [`Characters`](crate::Characters) are dead and live.
    NameCharacters,
    /// Read the input as this format.
    ReadAs(Format),
    /// Write the board in this format.
    WriteAs(Format),
    /// Give the pattern a finite board.
    MakeFinite,
    /// Put the pattern on the open plane.
    MakeOpen,
    /// Replace the file's edges with any that are supported.
    ReplaceEdges,
    /// Set the edges and the size apart from the rule.
    SeparateEdges,
    /// Let the stepper use more memory.
    AllowMoreMemory,
}
