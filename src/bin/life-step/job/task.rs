//! What is to be done with the boards.

use std::path::Path;

use life_step::Format;

use crate::args::{Args, FormatChoice, Picture, Target, separator};

#[derive(Clone, Copy)]
pub enum Task<'a> {
    Write(FormatChoice),
    Draw(Picture),
    /// Judge the answer in this file, or the answers in this folder.
    Check(&'a Path),
    Explain,
    FindCycle,
    Stats,
    Identify,
    Census,
}

impl<'a> Task<'a> {
    pub fn of(args: &'a Args) -> Self {
        match args {
            Args { check: Some(answers), .. } => Self::Check(answers),
            Args { explain: true, .. } => Self::Explain,
            Args { find_cycle: true, .. } => Self::FindCycle,
            Args { stats: true, .. } => Self::Stats,
            Args { identify: true, .. } => Self::Identify,
            Args { census: true, .. } => Self::Census,
            _ => Self::showing_boards(args),
        }
    }

    fn showing_boards(args: &Args) -> Self {
        match args.target() {
            Some(Target::Text(format)) => Self::Write(format),
            Some(Target::Picture(picture)) => Self::Draw(picture),
            // A classic pattern that is given a size is written as kata, like any new finite board.
            None if args.pattern.is_some() && args.is_resized() => {
                Self::Write(FormatChoice::Exactly(Format::Kata))
            }
            None => Self::Write(FormatChoice::AsRead),
        }
    }

    /// Whether this task runs a board only until it has settled, and takes -n as a limit.
    pub fn is_a_search(self) -> bool {
        matches!(self, Self::FindCycle | Self::Identify | Self::Census)
    }

    /// Whether this task writes a table, which holds the results of any number of boards.
    pub fn is_a_table(self) -> bool {
        matches!(self, Self::Stats | Self::Identify | Self::Census)
    }

    /// Whether the output can hold the results of several random boards.
    pub fn can_write_several(self) -> bool {
        let Self::Write(format) = self else { return self.is_a_table() };
        separator(format.for_input(Format::Kata)).is_some()
    }
}
