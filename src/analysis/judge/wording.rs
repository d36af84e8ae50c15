//! Turns a verdict into text.

use std::fmt;

use super::verdict::{Caveat, Fault, Reason, WrongCell};
use super::weights::describe;
use super::{Mistake, Verdict};
use crate::Region;

/// A report names at most this many mistakes. A longer list would not help anyone to find a bug.
const MAX_NAMED: usize = 3;

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_right() {
            return f.write_str(&self.summary());
        }
        let faults: Vec<String> =
            self.faults.iter().flat_map(|fault| self.lines_about(fault)).collect();
        write!(f, "wrong: {}", faults.join("\n  "))?;
        if let Some(map) = &self.map {
            fmt::Display::fmt(map, f)?;
        }
        if let Some(generation) = self.first_wrong_generation {
            write!(f, "\n  the first wrong generation is generation {generation}")?;
        }
        let causes = self.causes();
        for cause in &causes {
            write!(f, "\n  this is exactly what you get from {cause}")?;
        }
        if let Some(weights) = &self.weights {
            f.write_str(&describe::drawings(weights))?;
        }
        if let Some(remark) = self.too_many_mistakes() {
            write!(f, "\n  {remark}")?;
        } else if causes.len() > 1 {
            f.write_str("\n  these mistakes give the same result here; a larger board could tell them apart")?;
        }
        self.caveats.iter().try_for_each(|caveat| write!(f, "\n  {caveat}"))
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherText => f.write_str("other text was passed over"),
            Self::OtherGenerations => f.write_str("the other generations were passed over"),
            Self::RightBoardElsewhere => {
                f.write_str("the right board was printed too, but every board must be right")
            }
            Self::OnlyShapes => f.write_str("only the shapes were compared, not where they lie"),
            Self::OtherRule(Some(rule)) => write!(f, "the answer states another rule, {rule}"),
            Self::OtherRule(None) => f.write_str("the answer states another rule"),
        }
    }
}

impl Verdict {
    /// Returns the report as one line, which starts with `right:` or `wrong:`. The line has the
    /// most serious fault, the mistakes that would cause it, and the [caveats](Verdict::caveats).
    pub fn summary(&self) -> String {
        let mut summary = match self.faults.first() {
            None => format!("right: it is generation {}", self.generation),
            Some(fault) => format!("wrong: {}", self.lines_about(fault)[0]),
        };
        let causes = self.causes();
        if !causes.is_empty() {
            summary += &format!(", exactly as from {}", causes.join("; or from "));
        }
        let mut caveats = Vec::from_iter(self.too_many_mistakes());
        caveats.extend(self.caveats());
        let first_wrong = self.first_wrong_generation;
        caveats.extend(
            first_wrong.map(|first| format!("the first wrong generation is generation {first}")),
        );
        if !caveats.is_empty() {
            summary += &format!(" ({})", caveats.join("; "));
        }
        summary
    }

    /// Returns notes on how the answer was read or compared, such as `other text was passed over`.
    /// A right answer can have such notes too.
    pub fn caveats(&self) -> Vec<String> {
        self.caveats.iter().map(Caveat::to_string).collect()
    }

    /// Returns the mistakes as one phrase, for a column of a table. A wrong size is named if no
    /// mistake explains it.
    #[cfg(feature = "cli")]
    pub(crate) fn mistakes_in_words(&self) -> String {
        if let ([], [fault @ Fault::Size { .. }, ..]) = (&self.mistakes[..], &self.faults[..]) {
            return self.lines_about(fault).concat();
        }
        let named = self.named_mistakes().join("; or ");
        self.too_many_mistakes().map_or(named.clone(), |remark| format!("{named} ({remark})"))
    }

    fn named_mistakes(&self) -> Vec<String> {
        self.mistakes.iter().take(MAX_NAMED).map(Mistake::to_string).collect()
    }

    /// Returns the mistakes that explain wrong cells. A wrong heading needs no such explanation.
    fn causes(&self) -> Vec<String> {
        if self.wrong_cells() == Some(0) { Vec::new() } else { self.named_mistakes() }
    }

    /// Returns a remark if more mistakes fit than are named, and otherwise `None`.
    fn too_many_mistakes(&self) -> Option<String> {
        let count = self.mistakes.len();
        (count > MAX_NAMED).then(|| {
            format!("{count} mistakes fit, and the board is too small to tell which it is")
        })
    }

    fn lines_about(&self, fault: &Fault) -> Vec<String> {
        match fault {
            Fault::Size { given, expected } => vec![size("board", *given, *expected)],
            Fault::BoundingBox { given, expected } => vec![size("bounding box", *given, *expected)],
            Fault::Cells { count, first } => cells(*count, first),
            Fault::SizeLine { given, expected } => {
                let [given, expected] =
                    [given, expected].map(|(one, other)| format!("`{one} {other}`"));
                vec![format!("the size line says {given}, but should say {expected}")]
            }
            Fault::Counter { given, expected } => {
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

/// Rows and columns are printed counting from 1, as people count them.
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
            Self::NoStep => f.write_str("no step is taken, so it must stay as it is in the input"),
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
