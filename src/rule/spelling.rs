//! Rules as text. Case and spaces do not matter.
//!
//! ```text
//! rule   = name | "B" counts [ [ "/" | "_" ] "S" counts | "/" counts ]
//!               | "S" counts [ [ "/" | "_" ] "B" counts | "/" counts ]
//!               | counts "/" "S" counts                      (birth first)
//!               | counts "/" [ "B" ] counts                  (survival first)
//! counts = { "0" to "8" }
//! ```

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::multi::fold_many0;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::{Counts, Family, NEIGHBOURS, Rule, unsupported};
use crate::error::{Error, Result};

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let digits = match plain.as_str() {
            "life" | "conway" | "conway'slife" => return Ok(Self::CONWAY),
            "highlife" => "b36/s23",
            "seeds" => "b2/s",
            "daynight" | "day&night" | "dayandnight" => "b3678/s34678",
            digits => digits,
        };
        life_like(digits).ok_or_else(|| unsupported::refusal(text, &plain))
    }
}

/// Reads a rule in digits, in lower case and without spaces.
pub fn life_like(plain: &str) -> Option<Rule> {
    let birth_first =
        alt(((part('b'), second_part('s')), separated_pair(counts, char('/'), part('s'))))
            .map(|(birth, survival)| Rule { birth, survival });
    let survival_first = alt((
        (part('s'), second_part('b')),
        separated_pair(counts, (char('/'), opt(char('b'))), counts),
    ))
    .map(|(survival, birth)| Rule { birth, survival });
    let (_, rule) = all_consuming(alt((birth_first, survival_first))).parse(plain).ok()?;
    Some(rule)
}

fn part<'a>(letter: char) -> impl Parser<&'a str, Output = Counts, Error = ()> {
    preceded(char(letter), counts)
}

/// It may lack its separator or its letter. If it is missing altogether, it has no counts.
fn second_part<'a>(letter: char) -> impl Parser<&'a str, Output = Counts, Error = ()> {
    let with_letter = preceded(opt(one_of("/_")), part(letter));
    let without_letter = preceded(char('/'), counts);
    opt(alt((with_letter, without_letter))).map(Option::unwrap_or_default)
}

fn counts(input: &str) -> IResult<&str, Counts, ()> {
    let count = map_opt(one_of("012345678"), |digit| digit.to_digit(10));
    fold_many0(count, Counts::default, |counts, count| counts | 1 << count).parse(input)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |live| -> String {
            let counts = (0..=NEIGHBOURS).filter(|&count| self.next(live, count));
            counts.map(|count| count.to_string()).collect()
        };
        match self.family() {
            Family::LifeLike => write!(f, "B{}/S{}", digits(false), digits(true)),
        }
    }
}

impl Rule {
    /// What it says, as a sentence without its full stop.
    pub(crate) fn in_words(self) -> String {
        let case = |live, with: &str, never: &str| {
            let counts = (0..=NEIGHBOURS).filter(|&count| self.next(live, count));
            let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
            match counts.split_last() {
                None => never.to_owned(),
                Some((last, [])) => format!("{with} {last}"),
                Some((last, others)) => format!("{with} {} or {last}", others.join(", ")),
            }
        };
        let birth = case(false, "a dead cell is born with", "no cell is ever born");
        let survival = case(true, "a live cell survives with", "no cell ever survives");
        format!("by its live neighbours, {birth}, and {survival}")
    }
}
