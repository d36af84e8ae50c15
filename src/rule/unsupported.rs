//! Error messages that name the family of an unsupported rule.

use super::counts::RuleParts;
use super::{Neighbours, Rule};
use crate::error::{Error, quote};

/// The number of base64 characters in a hexagonal `MAP` rule. Such a rule is not supported, because
/// Golly's own engines disagree on the order of its results.
pub const LENGTH_OF_A_HEXAGONAL_MAP: usize = 22;

pub const HELP: &str =
    "use a rule of two states, such as B3/S23, 23/3, B3/S2-i34q, B2/S34H or highlife";

/// Returns the error for text that could not be read as a supported rule.
pub fn refusal(text: &str) -> Error {
    let rule = quote(text);
    let plain = &text.to_ascii_lowercase().replace(char::is_whitespace, "");
    if text.split_once(':').is_some_and(|(stem, _)| stem.parse::<Rule>().is_ok()) {
        return Error::unsupported(format!("rule {rule} is a rule with edges"))
            .advise("give the edges and the size separately from the rule");
    }
    let error = match family(plain) {
        Some(family) => {
            Error::unsupported(format!("rule {rule} is {family}, which is not supported"))
        }
        None => Error::invalid(format!("{rule} is not a rule")),
    };
    error.advise(HELP)
}

/// Returns whether this is one of Golly's `Investigator` rules. In such a rule, cells in the extra
/// states affect their neighbours. So those states cannot be ignored, unlike the extra states of a
/// `History` rule.
pub fn is_investigator(text: &str) -> bool {
    text.to_ascii_lowercase().ends_with("investigator")
}

/// Returns the family of an unsupported rule, or `None` if the text looks like a mistyped rule of a
/// supported family.
fn family(plain: &str) -> Option<&'static str> {
    let starts_with_a_count = |letter: char| {
        plain
            .strip_prefix(letter)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if is_investigator(plain) {
        return Some("an Investigator rule with more than two states");
    }
    if let Some(parts) = RuleParts::parse(plain) {
        return match parts.neighbours {
            Neighbours::Hexagonal => Some("hexagonal and non-totalistic"),
            Neighbours::VonNeumann => Some("for four neighbours and non-totalistic"),
            Neighbours::Moore => None,
        }
        .filter(|_| parts.has_letters());
    }
    if plain.starts_with("map") {
        Some("a hexagonal map")
    } else if plain.matches('/').count() == 2 || starts_with_a_count('g') {
        Some("of the Generations family")
    } else if plain.matches(',').count() >= 4 || starts_with_a_count('r') {
        Some("of the Larger than Life family")
    } else if plain.chars().all(|c| "bs/_-0123456789".contains(c)) {
        None
    } else {
        Some("a rule table or an unknown name")
    }
}
