//! Describing a rule in words.

use super::{Neighbours, Rule};

impl Rule {
    /// Returns a description of the rule, as a sentence without its full stop.
    pub(crate) fn in_words(self) -> String {
        let neighbours = self.neighbours();
        if !self.only_counts() {
            return "the positions of a cell's live neighbours matter, and not only their number"
                .to_owned();
        }
        let case = |live, with: &str, never: &str| {
            let counts = (0..=neighbours.max_count()).filter(|&count| self.next(live, count));
            let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
            match counts.split_last() {
                None => never.to_owned(),
                Some((last, [])) if last == "1" => format!("{with} 1 live neighbour"),
                Some((last, [])) => format!("{with} {last} live neighbours"),
                Some((last, others)) => {
                    format!("{with} {} or {last} live neighbours", others.join(", "))
                }
            }
        };
        let birth = case(false, "a dead cell is born with", "no cell is ever born");
        let survival = case(true, "a live cell survives with", "no cell ever survives");
        let ignored = match neighbours {
            Neighbours::Moore => "",
            Neighbours::Hexagonal => " (the upper right and lower left neighbours do not count)",
            Neighbours::VonNeumann => " (diagonal neighbours do not count)",
        };
        format!("{birth}, and {survival}{ignored}")
    }
}
