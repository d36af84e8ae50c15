//! The verdict on an answer, as text and as CSV. `life-step` and `life-test` share this module.

use std::io;

use anstream::{AutoStream, ColorChoice};

use super::csv::as_plain_text;
use crate::{Answer, Error, Verdict};

pub const CSV_HEADER: &str = "file,verdict,wrong_cells,mistake";

#[derive(Clone, Copy)]
pub enum Mark<'a> {
    Judged(&'a Verdict),
    Unreadable(&'a Error),
}

impl<'a> From<&'a Result<Verdict, Error>> for Mark<'a> {
    fn from(result: &'a Result<Verdict, Error>) -> Self {
        result.as_ref().map_or_else(Self::Unreadable, Self::Judged)
    }
}

impl Mark<'_> {
    pub fn is_right(self) -> bool {
        matches!(self, Self::Judged(verdict) if verdict.is_right())
    }

    /// Returns the whole report, which starts with `right:`, `wrong:` or `unreadable:`. `name` is
    /// the name of the answer's file.
    pub fn report(self, name: &str, is_for_terminal: bool) -> String {
        let has_colour = is_for_terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        match self {
            Self::Judged(verdict) if has_colour => format!("{verdict:#}"),
            Self::Judged(verdict) => verdict.to_string(),
            // Flags such as `--from` apply to the starting board and not to the answer, so this
            // keeps the library's help, which names no flags.
            Self::Unreadable(error) => {
                format!("unreadable: no board could be read from it\n{}", error.report(Some(name)))
            }
        }
    }

    /// Returns the report in one line.
    pub fn summary(self) -> String {
        match self {
            Self::Judged(verdict) => verdict.summary(),
            Self::Unreadable(error) => format!("unreadable: {error}"),
        }
    }

    /// Returns the fields for the columns of [`CSV_HEADER`].
    pub fn fields(self, name: &str) -> [String; 4] {
        match self {
            Self::Judged(verdict) if verdict.is_right() => fields(name, "right", Some(0), ""),
            Self::Judged(verdict) => {
                fields(name, "wrong", verdict.wrong_cells(), &verdict.mistakes_in_words())
            }
            Self::Unreadable(error) => fields(name, "unreadable", None, &error.to_string()),
        }
    }
}

/// Returns the fields for the columns of [`CSV_HEADER`], as text that no spreadsheet will run.
pub fn fields(name: &str, verdict: &str, wrong_cells: Option<u128>, mistake: &str) -> [String; 4] {
    let wrong_cells = wrong_cells.map(|count| count.to_string()).unwrap_or_default();
    [as_plain_text(name), verdict.to_owned(), wrong_cells, as_plain_text(mistake)]
}

/// Returns a line such as `29 of 33 right, 2 unreadable`.
pub fn score(right: usize, unreadable: usize, all: usize) -> String {
    match unreadable {
        0 => format!("{right} of {all} right"),
        _ => format!("{right} of {all} right, {unreadable} unreadable"),
    }
}

/// Whether later generations follow an answer, so that the rest of its text is unlikely to matter.
pub fn is_followed_by_more(answer: &Answer) -> bool {
    answer.is_followed_by_more
}

pub fn has_wrong_counter(verdict: &Verdict) -> bool {
    verdict.has_wrong_counter()
}

/// Whether the cells of an answer are all dead or all live.
pub fn is_uniform(Answer { board, .. }: &Answer) -> bool {
    [0, board.extent().area()].contains(&board.population())
}
