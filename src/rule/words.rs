//! Describing a rule in words.

use super::{Neighbours, Rule};

impl Rule {
    /// Returns a description of the rule, as a sentence without its full stop.
    pub(crate) fn in_words(self) -> String {
        let neighbours = self.neighbours();
        if !self.only_counts() {
            return "it matters where a cell's live neighbours lie, and not only how many they are"
                .to_owned();
        }
        let case = |live, with: &str, never: &str| {
            let counts = (0..=neighbours.max_count()).filter(|&count| self.next(live, count));
            let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
            match counts.split_last() {
                None => never.to_owned(),
                Some((last, [])) => format!("{with} {last}"),
                Some((last, others)) => format!("{with} {} or {last}", others.join(", ")),
            }
        };
        let birth = case(false, "a dead cell is born with", "no cell is ever born");
        let survival = case(true, "a live cell survives with", "no cell ever survives");
        let which = match neighbours {
            Neighbours::Moore => "",
            Neighbours::Hexagonal => " other than those above to the right and below to the left",
            Neighbours::VonNeumann => " other than the diagonal ones",
        };
        format!("by its live neighbours{which}, {birth}, and {survival}")
    }
}
