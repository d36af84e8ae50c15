//! Says which board a row of a table is about.

use std::fmt;
use std::path::Path;

use life_step::cli::failure::{Failure, name_of};
use life_step::{Board, Error};

pub type Labelled<'a> = (Board, Label<'a>);

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub name: Name<'a>,
    /// Whether it is known that all the inputs together hold only this board.
    pub is_the_only_board: bool,
}

#[derive(Clone, Copy)]
pub enum Name<'a> {
    /// The seed of a random board, or the number of a board in the only input.
    Number(u64),
    /// A file that holds one board.
    File(&'a Path),
    /// One of several boards in a file, which is one of several files.
    InFile(&'a Path, u64),
}

impl Label<'_> {
    /// Returns the failure for an error that this board has caused.
    pub fn blame(self, error: Error) -> Failure {
        let noun = if matches!(self.name, Name::Number(_)) { "board " } else { "" };
        Failure::reading(&format!("{noun}{}", self.name), error)
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::File(path) => f.write_str(&name_of(path)),
            Self::InFile(path, number) => write!(f, "{}:{number}", name_of(path)),
        }
    }
}
