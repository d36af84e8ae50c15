//! Reading and writing rules in Golly's notations. Case matters only in the base64 of a `MAP` rule.
//!
//! ```text
//! text = rule [ "History" | "Super" ]
//! rule = name | counts | "MAP" base64 | "W" number
//! ```

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::counts::{self, RuleParts};
use super::{Misspelling, Neighbourhood, Neighbours, Notation, Rule, unsupported};
use crate::error::{Error, Result, quote};

/// The base64 of a `MAP` rule. The bits after the last result are ignored, and the padding `==` is
/// optional.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    NO_PAD
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).map_err(|(error, _)| error)
    }
}

impl Rule {
    /// Parses a rule. An error comes with the byte offset of the mistake in the trimmed text.
    pub(crate) fn parse(text: &str) -> Result<Self, (Error, usize)> {
        let text = text.trim();
        // Text with a suffix of edges, such as `W30:T9`, is not parsed here. The suffix would be
        // reported as a typing mistake in the map or the number.
        let plain = Some(without_marks(text).unwrap_or(text))
            .filter(|_| !text.contains(':') && !unsupported::is_investigator(text));
        match plain.and_then(read) {
            Some(Ok(rule)) => Ok(rule),
            Some(Err(Misspelling { offset, problem, help })) => {
                let cause = format!(
                    "{} is not a rule: at character {}, {problem}",
                    quote(text),
                    offset + 1
                );
                Err((Error::invalid(cause).advise(help), offset))
            }
            None => Err((unsupported::refusal(text), 0)),
        }
    }
}

/// Removes the ending `History` or `Super`, so `LifeHistory` gives `Life`. Golly uses these endings
/// for rules whose extra states only mark cells. Returns `None` if the text has neither ending.
pub fn without_marks(text: &str) -> Option<&str> {
    ["history", "super"].into_iter().find_map(|ending| {
        let (plain, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
        (end.eq_ignore_ascii_case(ending) && !plain.ends_with(char::is_whitespace)).then_some(plain)
    })
}

/// Returns the rule or its typing mistake, or `None` if the text belongs to no supported family.
fn read(text: &str) -> Option<Result<Rule, Misspelling>> {
    let lower = text.to_ascii_lowercase();
    let spaceless = lower.replace(char::is_whitespace, "");
    let named = match spaceless.as_str() {
        "life" | "conway" | "conway'slife" | "b3/s23" => return Some(Ok(Rule::CONWAY)),
        "highlife" => "b36/s23",
        "seeds" => "b2/s",
        "daynight" | "day&night" | "dayandnight" => "b3678/s34678",
        "tlife" => "b3/s2-i34q",
        // Spaces are removed from a rule of plain counts, such as `b3 s23`. Other text keeps its
        // spaces, because letters after a space could be an unrelated word.
        digits if digits.chars().all(|c| c.is_ascii_digit() || "bs/_".contains(c)) => digits,
        _ => &lower,
    };
    if lower.starts_with("map") {
        return map(&text["map".len()..]);
    }
    if let Some(number) =
        lower.strip_prefix('w').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    {
        return Some(wolfram(number));
    }
    let Some(parts) = RuleParts::parse(named) else { return stray_character(&lower).map(Err) };
    (parts.neighbours == Neighbours::Moore || !parts.has_letters()).then(|| parts.rule())
}

/// Finds the character at which the text stops matching the grammar of counts, such as the `a` in
/// `b3/sa23`. Returns `None` unless the text has exactly one slash and starts like such a rule.
fn stray_character(text: &str) -> Option<Misspelling> {
    /// No rule in Hensel's notation is longer.
    const MAX_LENGTH: usize = 150;
    if text.matches('/').count() != 1 {
        return None;
    }
    let characters: Vec<(usize, char)> = text.char_indices().take(MAX_LENGTH).collect();
    let (offset, character) =
        characters.into_iter().rfind(|&(offset, _)| RuleParts::parse(&text[..offset]).is_some())?;
    let problem = format!("`{character}` is out of place");
    Some(Misspelling { offset, problem, help: unsupported::HELP.to_owned() })
}

/// Reads the base64 of a `MAP` rule. Its bits are the results in the order of their neighbourhoods,
/// starting at the highest bit of the first byte. Returns `None` for a hexagonal map, which is not
/// supported.
fn map(digits: &str) -> Option<Result<Rule, Misspelling>> {
    let digits = digits.trim_end_matches('=');
    let help = "a map has 86 characters of base64, or 6 for four neighbours".to_owned();
    let wrong = |index: usize, problem| {
        Some(Err(Misspelling { offset: "map".len() + index, problem, help }))
    };
    if let Some((index, other)) =
        digits.char_indices().find(|&(_, c)| !c.is_ascii_alphanumeric() && !"+/".contains(c))
    {
        return wrong(index, format!("`{other}` is not base64"));
    }
    let neighbours = match digits.len() {
        86 => Neighbours::Moore,
        6 => Neighbours::VonNeumann,
        unsupported::LENGTH_OF_A_HEXAGONAL_MAP => return None,
        length => return wrong(0, format!("the map has {length} characters")),
    };
    let bytes = BASE64.decode(digits).ok()?;
    let mut results = [false; Neighbourhood::COUNT];
    for (index, cells) in neighbours.neighbourhoods().enumerate() {
        results[cells.number()] = bytes[index / 8] << (index % 8) >= 0x80;
    }
    Some(Ok(Rule::of(Notation::Map(neighbours), |cells| results[neighbours.only(cells).number()])))
}

/// Reads the number of one of Wolfram's one-dimensional rules, such as `W30`. Under such a rule,
/// each row becomes the next generation of the row above it.
fn wolfram(number: &str) -> Result<Rule, Misspelling> {
    let Some(number) = number.parse::<u8>().ok().filter(|number| number % 2 == 0) else {
        let problem = "the number of this Wolfram rule is not supported".to_owned();
        return Err(Misspelling {
            offset: 1,
            problem,
            help: "write `W` and an even number from 0 to 254, like `W30`".into(),
        });
    };
    // The row above is the three highest bits of a neighbourhood.
    Ok(Rule::of(Notation::Wolfram(number), |cells| {
        cells.is_live() || number >> (cells.number() >> 6) & 1 == 1
    }))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Counts(neighbours) => {
                let ending = match neighbours {
                    Neighbours::Moore => "",
                    Neighbours::Hexagonal => "H",
                    Neighbours::VonNeumann => "V",
                };
                write!(
                    f,
                    "B{}/S{}{ending}",
                    counts::spell(*self, false),
                    counts::spell(*self, true)
                )
            }
            Notation::Map(neighbours) => {
                let results: Vec<bool> =
                    neighbours.neighbourhoods().map(|cells| self.apply(cells)).collect();
                let byte =
                    |bits: &[bool]| bits.iter().fold(0, |byte, &bit| 2 * byte + u8::from(bit));
                write!(f, "MAP{}", BASE64.encode(results.chunks(8).map(byte).collect::<Vec<u8>>()))
            }
            Notation::Wolfram(number) => write!(f, "W{number}"),
        }
    }
}
