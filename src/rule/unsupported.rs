//! Saying what a rule is that we cannot run.

use super::Rule;
use super::counts::Parts;
use crate::error::{Error, Remedy, quote};

/// Golly's own engines disagree on the order of its results.
pub const LENGTH_OF_A_HEXAGONAL_MAP: usize = 22;

pub fn refusal(text: &str) -> Error {
    let rule = quote(text);
    let plain = &text.to_ascii_lowercase().replace(char::is_whitespace, "");
    if text.split_once(':').is_some_and(|(stem, _)| stem.parse::<Rule>().is_ok()) {
        return Error::unsupported(format!("rule {rule} is a rule with edges"))
            .advise("give the edges and the size apart from the rule")
            .with_remedy(Remedy::SeparateEdges);
    }
    let error = match family(plain) {
        Some(family) => {
            Error::unsupported(format!("rule {rule} is {family}, which is not supported"))
        }
        None => Error::invalid(format!("{rule} is not a rule")),
    };
    error.advise("use a rule of two states, such as B3/S23, 23/3, B3/S2-i34q, B2/S34H or highlife")
}

/// Gives nothing for a rule of ours with a typing mistake.
fn family(plain: &str) -> Option<&'static str> {
    let is_made_of = |characters: &str| plain.chars().all(|c| characters.contains(c));
    let has_three_parts = plain.matches('/').count() == 2;
    let has_state_count = plain.starts_with('g') && is_made_of("gbs012345678");
    let has_five_fields = plain.matches(',').count() >= 4;
    let is_hexagonal = plain.ends_with('h') && Parts::parse(plain).is_some();

    if is_hexagonal {
        Some("hexagonal and non-totalistic")
    } else if plain.starts_with("map") {
        Some("a hexagonal map")
    } else if has_three_parts || has_state_count {
        Some("of the Generations family")
    } else if has_five_fields {
        Some("of the Larger than Life family")
    } else if is_made_of("bs/_-0123456789")
        || plain.starts_with("b")
            && is_made_of("bsv/_-0123456789aceijknqrtwyz")
            && plain.contains('/')
    {
        None
    } else {
        Some("a rule table or an unknown name")
    }
}
