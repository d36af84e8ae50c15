//! Saying what a rule is that we cannot run.

use super::Rule;
use super::spelling::life_like;
use crate::error::{Error, Remedy, quote};

/// `plain` is `text` in lower case and without spaces.
pub fn refusal(text: &str, plain: &str) -> Error {
    let rule = quote(text.trim());
    if plain.split_once(':').is_some_and(|(stem, _)| stem.parse::<Rule>().is_ok()) {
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
    error
        .advise("use a Life-like rule such as B3/S23 or 23/3, or life, highlife, seeds or daynight")
}

/// Gives nothing for a Life-like rule with a typing mistake.
fn family(plain: &str) -> Option<&'static str> {
    let is_made_of = |characters: &str| plain.chars().all(|c| characters.contains(c));
    let has_suffix = |suffix| plain.strip_suffix(suffix).and_then(life_like).is_some();
    let has_three_parts = plain.matches('/').count() == 2;
    let has_state_count = plain.starts_with('g') && is_made_of("gbs012345678");
    let has_five_fields = plain.matches(',').count() >= 4;
    let has_hensel_letters =
        is_made_of("bs/_-012345678ceaiknjqrytwz") && plain.contains(['/', '_']);

    if has_suffix('h') {
        Some("hexagonal")
    } else if has_suffix('v') {
        Some("for the von Neumann neighbourhood")
    } else if has_three_parts || has_state_count {
        Some("of the Generations family")
    } else if has_five_fields {
        Some("of the Larger than Life family")
    } else if is_made_of("bs/_0123456789") {
        None
    } else if has_hensel_letters || plain.starts_with("map") {
        Some("non-totalistic")
    } else {
        Some("a rule table or an unknown name")
    }
}
