//! A verdict in words.

use std::fmt;

use super::verdict::{Fault, Reason, WrongCell};
use super::{Mistake, Verdict};
use crate::Region;

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_right() {
            return write!(f, "right: it is generation {}", self.generation);
        }
        let faults = self.faults.iter().flat_map(|fault| self.lines_about(fault));
        let cause = |mistake| format!("this is exactly what you get from {mistake}");
        let lines: Vec<String> = faults.chain(self.mistakes.iter().map(cause)).collect();
        write!(f, "wrong: {}", lines.join("\n  "))
    }
}

impl Verdict {
    fn lines_about(&self, fault: &Fault) -> Vec<String> {
        match fault {
            Fault::Size { given, expected } => vec![size("board", *given, *expected)],
            Fault::BoundingBox { given, expected } => vec![size("bounding box", *given, *expected)],
            Fault::Cells { count, first } => cells(*count, first),
            Fault::Counter { given } => {
                let expected = self.generation;
                vec![format!("the counter says generation {given}, but should say {expected}")]
            }
        }
    }
}

fn size(what: &str, given: Region, expected: Region) -> String {
    let is_swapped = given.size() == (expected.columns(), expected.rows());
    let cause = if is_swapped { ": rows and columns are swapped" } else { "" };
    let [given, expected] =
        [given, expected].map(|size| format!("{} × {}", size.rows(), size.columns()));
    format!("the {what} is {given}, but should be {expected}{cause}")
}

fn cells(count: u128, first: &[WrongCell]) -> Vec<String> {
    let differ = if count == 1 { "cell differs" } else { "cells differ" };
    let mut lines = vec![format!("{count} {differ}")];
    lines.extend(first.iter().map(WrongCell::to_string));
    if let more @ 1.. = count - first.len() as u128 {
        lines.push(format!("and {more} more"));
    }
    lines
}

/// People count rows and columns from 1.
impl fmt::Display for WrongCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { down, right, should_be_live, reason } = self;
        let state = state(*should_be_live);
        write!(f, "row {}, column {} should be {state}: {reason}", down + 1, right + 1)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NUMBERS: [&str; 9] =
            ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
        match self {
            Self::NotOnTheBoard => f.write_str("it is not on the board"),
            Self::NoStep => f.write_str("it is so in the input, and no step is taken"),
            Self::Rule(cells) => {
                let count = cells.live_neighbours();
                let number = NUMBERS[usize::from(count)];
                let plural = if count == 1 { "" } else { "s" };
                let was = state(cells.is_live());
                write!(f, "it was {was} and had {number} live neighbour{plural}")
            }
        }
    }
}

fn state(live: bool) -> &'static str {
    if live { "live" } else { "dead" }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrappedEdges => "wrapping the edges, beyond which nothing should live",
            Self::DeadEdges => "dead edges, where they should wrap",
            Self::DeadBorder => "holding the border dead, though its cells are ordinary cells",
            Self::FrozenBorder => "never updating the border, though its cells are ordinary cells",
            Self::InPlace => {
                "updating in place, so that cells count neighbours that have changed already"
            }
            Self::ExtraStep => "one step too many",
            Self::MissingStep => "one step too few",
            Self::Misplaced => "putting the right pattern in the wrong place",
        })
    }
}
