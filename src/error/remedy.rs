//! Fixes for an error that a program may offer to its user.

use crate::Format;

/// A change to the request that would avoid an [`Error`](super::Error).
///
/// The library's advice never names a command-line flag, because the library cannot know which
/// flags a program has. A program that offers a remedy can name its own flag with
/// [`Error::advise`](super::Error::advise).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Give an input that is not empty.
    FillInput,
    /// The input has several boards. Read them one by one.
    ReadEachBoard,
    /// Say which [`Characters`](crate::Characters) are dead and live.
    NameCharacters,
    /// Read the input as this format.
    ReadAs(Format),
    /// The input states this number of steps. Ask for them in another way.
    TakeSteps(u64),
    /// Write the board in this format.
    WriteAs(Format),
    /// Give the pattern a finite board.
    MakeFinite,
    /// Put the pattern on the open plane.
    MakeOpen,
    /// Replace the edges that the file states with edges that are supported.
    ReplaceEdges,
    /// Give the reader a rule in place of the one that the file states.
    ReplaceRule,
    /// Let the stepper use more memory.
    AllowMoreMemory,
}
