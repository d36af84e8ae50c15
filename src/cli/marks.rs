//! What an answer comes to, for a person and for a spreadsheet. `life-step` and `life-test` share it.

use std::io;

use anstream::{AutoStream, ColorChoice};

use crate::{Error, Verdict};

use super::csv::field;

pub const CSV_HEADER: &str = "file,verdict,wrong_cells,mistake";

pub enum Mark {
    Judged(Verdict),
    Unreadable(Error),
}

impl Mark {
    pub fn is_right(&self) -> bool {
        matches!(self, Self::Judged(verdict) if verdict.is_right())
    }

    /// Returns the whole report, which starts with `right:` or `wrong:`. `name` is the answer's file.
    pub fn report(&self, name: &str, is_for_terminal: bool) -> String {
        let has_colour = is_for_terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        match self {
            Self::Judged(verdict) if has_colour => format!("{verdict:#}"),
            Self::Judged(verdict) => verdict.to_string(),
            // The flags are for the task, so the library's own help is the one that fits an answer.
            Self::Unreadable(error) => {
                format!("wrong: it cannot be read as a board\n{}", error.report(Some(name)))
            }
        }
    }

    pub fn csv_row(&self, name: &str) -> String {
        match self {
            Self::Judged(verdict) if verdict.is_right() => csv_row(name, "right", Some(0), ""),
            Self::Judged(verdict) => {
                let mistakes: Vec<String> =
                    verdict.mistakes().iter().map(ToString::to_string).collect();
                csv_row(name, "wrong", verdict.wrong_cells(), &mistakes.join("; or "))
            }
            Self::Unreadable(error) => csv_row(name, "unreadable", None, &error.to_string()),
        }
    }
}

pub fn csv_row(name: &str, verdict: &str, wrong_cells: Option<u128>, mistake: &str) -> String {
    let wrong_cells = wrong_cells.map(|count| count.to_string()).unwrap_or_default();
    format!("{},{verdict},{wrong_cells},{}", field(name), field(mistake))
}
