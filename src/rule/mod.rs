//! Life-like rules and their spellings.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::multi::fold_many0;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::error::{Error, Result, shorten};

/// How many live neighbours give birth to a dead cell, and how many let a live one survive.
///
/// ```
/// # use life_step::Rule;
/// let highlife: Rule = "23/36".parse()?;
/// assert_eq!(highlife.to_string(), "B36/S23");
/// assert!(highlife.next(false, 6));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: Counts,
    survival: Counts,
}

/// A set of numbers from 0 to 8, a bit for each.
type Counts = u16;

impl Rule {
    /// B3/S23, the default.
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell is live after one step.
    pub fn next(self, live: bool, live_neighbours: u8) -> bool {
        let counts = if live { self.survival } else { self.birth };
        live_neighbours <= 8 && counts >> live_neighbours & 1 == 1
    }

    /// Under a B0 rule, empty space does not stay empty.
    pub(crate) fn fills_empty_space(self) -> bool {
        self.next(false, 0)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |live| -> String {
            (0..=8).filter(|&n| self.next(live, n)).map(|n| char::from(b'0' + n)).collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let digits = match plain.as_str() {
            "life" | "conway" | "conway'slife" => "b3/s23",
            "highlife" => "b36/s23",
            "seeds" => "b2/s",
            "daynight" | "day&night" | "dayandnight" => "b3678/s34678",
            digits => digits,
        };
        rule(digits).map(|(_, rule)| rule).map_err(|_| refusal(text, &plain))
    }
}

fn rule(input: &str) -> IResult<&str, Rule> {
    let part = |letter| preceded(char(letter), counts);
    let second = |letter| {
        let lettered = preceded(opt(one_of("/_")), part(letter));
        opt(alt((lettered, preceded(char('/'), counts)))).map(Option::unwrap_or_default)
    };
    all_consuming(alt((
        (part('b'), second('s')),
        (part('s'), second('b')).map(|(survival, birth)| (birth, survival)),
        separated_pair(counts, char('/'), counts).map(|(survival, birth)| (birth, survival)),
    )))
    .map(|(birth, survival)| Rule { birth, survival })
    .parse(input)
}

fn counts(input: &str) -> IResult<&str, Counts> {
    let count = map_opt(one_of("012345678"), |digit| digit.to_digit(10));
    fold_many0(count, || 0, |counts, count| counts | 1 << count).parse(input)
}

fn refusal(text: &str, plain: &str) -> Error {
    let quoted = shorten(text.trim(), 60);
    let error = match family(plain) {
        Some(family) => Error::unsupported(format!("rule `{quoted}` is {family}")),
        None => Error::invalid(format!("`{quoted}` is not a rule")),
    };
    error
        .advise("use a Life-like rule such as B3/S23 or 23/3, or life, highlife, seeds or daynight")
}

fn family(plain: &str) -> Option<&'static str> {
    let made_of = |characters: &str| plain.chars().all(|c| characters.contains(c));
    let before = |suffix| plain.strip_suffix(suffix).is_some_and(|stem| rule(stem).is_ok());
    Some(if before('h') {
        "hexagonal, which is not supported"
    } else if before('v') {
        "for the von Neumann neighbourhood, which is not supported"
    } else if plain.split_once(':').is_some_and(|(stem, _)| stem.parse::<Rule>().is_ok()) {
        "a rule with edges: give those with `--edges` and `--size`"
    } else if plain.matches('/').count() == 2 || (plain.starts_with('g') && made_of("gbs012345678"))
    {
        "of the Generations family, which is not supported"
    } else if plain.matches(',').count() >= 4 {
        "of the Larger than Life family, which is not supported"
    } else if made_of("bs/_0123456789") {
        return None;
    } else if plain.starts_with("map")
        || made_of("bs/_-012345678ceaiknjqrytwz") && plain.contains(['/', '_'])
    {
        "non-totalistic, which is not supported"
    } else {
        "a rule table or an unknown name, which is not supported"
    })
}
