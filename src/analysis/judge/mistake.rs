//! The kinds of mistake that the judge can name, and their names.

use std::fmt;

use super::models::Model;
use super::table::TABLE;
use super::weights::Weights;
use super::weights::describe::{self, list};
use crate::error::plural;
use crate::{Edges, Rule};

/// A common mistake in a program for the Game of Life, which can explain a wrong answer.
/// [`Verdict::mistakes`](crate::Verdict::mistakes) returns these.
///
/// `Display` gives a phrase such as `one step too many`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The program goes wrong within a step, as the entry at this index of the [`TABLE`] does.
    Listed(usize),
    /// The wrong cells are counted as neighbours, according to weights that were inferred.
    Counting(Weights),
    /// The program uses wrapped edges in place of dead ones, or the reverse. These are its edges.
    Edges(Edges),
    Rule {
        right: Rule,
        wrong: Rule,
    },
    Steps {
        taken: u64,
        asked: u64,
    },
    MissingStep,
    ExtraStep,
    OnlyFirstStep,
    /// Every cell becomes live if this is `true`, and dead if it is `false`.
    Always(bool),
    Inverted,
    Transposed,
    Misplaced,
    WrongSizeLine,
    WrongCounter,
}

impl Kind {
    /// Returns the mistakes that are tried on every wrong answer, with the likelier ones first.
    pub fn usual() -> impl Iterator<Item = Self> {
        let of_steps = [Self::MissingStep, Self::ExtraStep, Self::OnlyFirstStep];
        let of_output = [Self::Always(false), Self::Always(true), Self::Inverted, Self::Transposed];
        let of_edges = [Edges::Wrap, Edges::Dead].map(Self::Edges);
        let listed = (0..TABLE.len()).map(Self::Listed);
        of_steps.into_iter().chain(of_output).chain(of_edges).chain(listed)
    }

    /// Returns the model of a mistake in the table, or `None` for any other mistake.
    pub fn model(self) -> Option<Model> {
        if let Self::Listed(index) = self { Some(TABLE[index].model) } else { None }
    }
}

/// The phrase completes the sentence "This is exactly what you get from …".
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = match self.0 {
            Kind::Listed(index) => TABLE[index].phrase.as_str(),
            Kind::Counting(weights) => &describe::phrase(&weights),
            Kind::Edges(Edges::Wrap) => "wrapping the edges, beyond which nothing should live",
            Kind::Edges(_) => "dead edges, where they should wrap",
            Kind::Rule { right, wrong } if right.is_life_like() => {
                &format!("a wrong rule: {} (this is the rule {wrong})", differences(right, wrong))
            }
            Kind::Rule { right, wrong } => &format!("the rule {wrong}, in place of {right}"),
            Kind::Steps { taken, asked } => {
                &format!("taking {}, and not {asked}", plural(taken, "step"))
            }
            Kind::MissingStep => "one step too few",
            Kind::ExtraStep => "one step too many",
            Kind::OnlyFirstStep => {
                "starting every step from the first board, and never from the last result"
            }
            Kind::Always(false) => "making every cell dead, so that the output is always empty",
            Kind::Always(true) => "making every cell live, so that the output is always full",
            Kind::Inverted => "printing live cells as dead, and dead cells as live",
            Kind::Transposed => "swapping rows and columns",
            Kind::Misplaced => "putting the right pattern in the wrong place",
            Kind::WrongSizeLine => "a wrong size line",
            Kind::WrongCounter => "a wrong generation counter",
        };
        f.write_str(phrase)
    }
}

/// Says in which cases two Life-like rules differ.
fn differences(right: Rule, wrong: Rule) -> String {
    let cases = [
        (true, true, "live", "should survive, but yours dies"),
        (true, false, "live", "should die, but yours survives"),
        (false, true, "dead", "should be born, but yours stays dead"),
        (false, false, "dead", "should stay dead, but yours is born"),
    ];
    let sentences = cases.into_iter().filter_map(|(is_live, result, state, outcome)| {
        let differs = |&count: &u8| {
            right.next(is_live, count) == result && wrong.next(is_live, count) != result
        };
        let counts: Vec<String> = (0..=8).filter(differs).map(|count| count.to_string()).collect();
        let plural = if counts == ["1"] { "" } else { "s" };
        Some(format!("a {state} cell with {} neighbour{plural} {outcome}", list(&counts, "or")?))
    });
    sentences.collect::<Vec<_>>().join(", and ")
}
