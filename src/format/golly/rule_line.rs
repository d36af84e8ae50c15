//! A rule as files state it, with Golly's suffix for a finite board: `B3/S23:T30,20`.

use crate::error::{Error, Place, Remedy, Result, shorten};
use crate::format::overrides::Overrides;
use crate::format::text::Line;
use crate::rule::without_marks;
use crate::surface::{Suffix, split_suffix};
use crate::topology::Topology;
use crate::{Board, Edges, Format, Region, Rule};

const INVERTED_CELLS: &str =
    "Golly stores the cells of a B0 rule inverted, so such a file could mean two different boards";

/// The text of a rule. It is not parsed yet, because a later line or the caller may replace it.
pub struct RuleLine {
    text: String,
    place: Place,
}

/// What a [`RuleLine`] says, after the caller's overrides have been applied.
#[derive(Default)]
pub struct StatedRule {
    pub rule: Rule,
    pub board: Option<StatedBoard>,
    /// Whether the rule has extra states that only mark cells, as `LifeHistory` does.
    pub has_states: bool,
}

/// The finite board that a suffix such as `:T30,20` describes.
pub struct StatedBoard {
    pub region: Region,
    /// `None` if the pattern is to lie on the open plane. The region still positions the pattern.
    pub topology: Option<Topology>,
    pub place: Place,
}

impl RuleLine {
    /// The maximum number of characters that are kept. It is far more than any rule has.
    const LONGEST: usize = 1000;

    /// Returns the rule line for `text`, which must be a slice of `line`.
    pub fn new(line: Line<'_>, text: &str) -> Self {
        Self { text: shorten(text.trim(), Self::LONGEST), place: line.place(text.trim_start()) }
    }

    /// Returns the rule in a comment such as `#R B3/S23`, `#r B3/S23`, `#R23/3` or `#Rule B3/S23`.
    /// Returns `None` for any other line.
    pub fn in_comment(line: Line<'_>) -> Option<Self> {
        if let ("#R" | "#r" | "#Rule" | "#rule", rule) = line.tag() {
            return Some(Self::new(line, rule.trim_start_matches(['=', ' '])));
        }
        // `#R23/3` and `#rB36S23` are rules, and `#Random soup` and `#remark` are comments.
        let rest = line.text.strip_prefix("#R").or_else(|| line.text.strip_prefix("#r"))?;
        let is_one_word = !rest.contains(' ');
        let is_like_a_rule = rest.contains('/') || is_rule(rest);
        (is_one_word && is_like_a_rule).then(|| Self::new(line, rest))
    }

    pub fn interpret(&self, overrides: Overrides) -> Result<StatedRule> {
        self.rule_and_board(overrides).map_err(|error| error.at(self.place.clone()))
    }

    fn rule_and_board(&self, overrides: Overrides) -> Result<StatedRule> {
        let (name, suffix) = split_suffix(&self.text);
        let rule = match overrides.rule {
            Some(rule) => rule,
            None if name.is_empty() => return Err(Error::invalid("the rule is missing")),
            None => Rule::parse(name)
                .map_err(|(error, offset)| error.at(self.place.clone().further(offset)))?,
        };
        let board = match suffix {
            Some(suffix) => self.board(suffix.parse()?, overrides.edges)?,
            None => None,
        };
        if overrides.rule.is_none() && rule.fills_empty_space() {
            return Err(Error::unsupported(INVERTED_CELLS)
                .advise("to take the cells as they stand, write them as a kata board and give the rule yourself")
                .with_remedy(Remedy::ReplaceRule));
        }
        Ok(StatedRule { rule, board, has_states: without_marks(name.trim()).is_some() })
    }

    fn board(&self, suffix: Suffix, edges: Option<Edges>) -> Result<Option<StatedBoard>> {
        let topology = match edges {
            Some(edges) => Topology::of(edges),
            None => suffix
                .topology(&self.text)
                .map_err(|error| error.with_remedy(Remedy::ReplaceEdges))?,
        };
        let place = self.place.clone();
        Ok(suffix.region().map(|region| StatedBoard { region, topology, place }))
    }
}

/// Whether `text` is a rule that we can read, with or without a suffix.
pub fn is_rule(text: &str) -> bool {
    let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
    name.parse::<Rule>().is_ok() && suffix.parse::<Suffix>().is_ok()
}

/// Returns the rule as files state it, with the suffix if the board is finite. Fails for a B0 rule.
pub fn spell(board: &Board) -> Result<String> {
    if board.rule.fills_empty_space() {
        return Err(Error::unsupported(INVERTED_CELLS)
            .advise("write the board as kata, which holds the rule too")
            .with_remedy(Remedy::WriteAs(Format::Kata)));
    }
    Ok(match board.surface() {
        Some(surface) => format!("{}:{surface}", board.rule),
        None => board.rule.to_string(),
    })
}
