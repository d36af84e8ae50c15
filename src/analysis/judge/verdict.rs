//! What the judge found, as a full report and in one line.

use std::fmt;

use super::weights::{Weights, describe};
use super::{Mistake, map};

/// A report names at most this many mistakes. A longer list would not help anyone to find a bug.
const MAX_NAMED: usize = 3;

/// What is wrong with an answer, if anything.
///
/// `Display` gives a report for people, which starts with `right:` or `wrong:`. With `{:#}` it has
/// the escape codes for colour.
#[derive(Debug)]
pub struct Verdict {
    /// The generation of the right answer.
    pub(super) generation: u64,
    /// The lines that say what is wrong, with the most serious fault first.
    pub(super) faults: Vec<String>,
    pub(super) wrong_cells: Option<u128>,
    /// The first generation that is wrong. `None` unless the answer's cells or size are wrong and
    /// its text also has earlier generations.
    pub(super) first_wrong_generation: Option<u64>,
    /// The map of the wrong cells. It is empty if there are none.
    pub(super) map: String,
    pub(super) mistakes: Vec<Mistake>,
    /// The cells that were counted as neighbours, if the only mistake is a mistake in counting.
    pub(super) weights: Option<Weights>,
    pub(super) caveats: Vec<String>,
}

impl Verdict {
    /// Returns a verdict that has no fault yet.
    pub(super) fn new(generation: u64, caveats: Vec<String>) -> Self {
        Self {
            generation,
            faults: Vec::new(),
            wrong_cells: None,
            first_wrong_generation: None,
            map: String::new(),
            mistakes: Vec::new(),
            weights: None,
            caveats,
        }
    }

    /// Returns `true` if the answer has no fault in its size, its cells or its heading.
    pub fn is_right(&self) -> bool {
        self.faults.is_empty()
    }

    /// Returns how many cells differ from the right result. Returns `None` if the answer is a board
    /// of the wrong size, whose cells cannot be compared.
    pub fn wrong_cells(&self) -> Option<u128> {
        self.wrong_cells
    }

    /// Returns the common mistakes that give exactly the cells of this answer. The list is empty if
    /// the answer is right, or if no known mistake explains it.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Returns notes on how the answer was read or compared, such as `other text was passed over`.
    /// A right answer can have such notes too.
    pub fn caveats(&self) -> Vec<String> {
        self.caveats.clone()
    }

    /// Returns the report as one line, which starts with `right:` or `wrong:`. The line has the
    /// most serious fault, the mistakes that would cause it, and the [caveats](Verdict::caveats).
    pub fn summary(&self) -> String {
        let mut summary = match self.faults.first() {
            None => format!("right: it is generation {}", self.generation),
            Some(fault) => format!("wrong: {fault}"),
        };
        let causes = self.causes();
        if !causes.is_empty() {
            summary += &format!(", exactly as from {}", causes.join("; or from "));
        }
        let mut remarks = Vec::from_iter(self.too_many_mistakes());
        remarks.extend(self.caveats().into_iter().chain(self.first_wrong()));
        if !remarks.is_empty() {
            summary += &format!(" ({})", remarks.join("; "));
        }
        summary
    }

    /// Whether the cells are right, but the generation counter is wrong.
    #[cfg(feature = "cli")]
    pub(crate) fn has_wrong_counter(&self) -> bool {
        self.mistakes.contains(&Mistake(super::mistake::Kind::WrongCounter))
    }

    /// Returns the mistakes as one phrase, for a column of a table. A wrong size is named if no
    /// mistake explains it.
    #[cfg(feature = "cli")]
    pub(crate) fn mistakes_in_words(&self) -> String {
        if self.mistakes.is_empty() && self.wrong_cells.is_none() {
            return self.faults[0].clone();
        }
        let named = self.named_mistakes().join("; or ");
        self.too_many_mistakes().map_or(named.clone(), |remark| format!("{named} ({remark})"))
    }

    fn named_mistakes(&self) -> Vec<String> {
        self.mistakes.iter().take(MAX_NAMED).map(Mistake::to_string).collect()
    }

    /// Returns the mistakes that explain wrong cells. A wrong heading needs no such explanation.
    fn causes(&self) -> Vec<String> {
        if self.wrong_cells == Some(0) { Vec::new() } else { self.named_mistakes() }
    }

    /// Returns a remark if more mistakes fit than are named, and otherwise `None`.
    fn too_many_mistakes(&self) -> Option<String> {
        let count = self.mistakes.len();
        (count > MAX_NAMED).then(|| {
            format!("{count} mistakes fit, and the board is too small to tell which it is")
        })
    }

    fn first_wrong(&self) -> Option<String> {
        Some(format!("the first wrong generation is generation {}", self.first_wrong_generation?))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_right() {
            return f.write_str(&self.summary());
        }
        let map = if f.alternate() { &map::in_colour(&self.map) } else { &self.map };
        write!(f, "wrong: {}{map}", self.faults.join("\n  "))?;
        if let Some(remark) = self.first_wrong() {
            write!(f, "\n  {remark}")?;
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
