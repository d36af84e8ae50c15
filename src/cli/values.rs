//! The grammars of the argument values that the programs share.

use std::fmt::Display;
use std::num::NonZeroU64;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nom::Parser;
use nom::character::complete::{char, digit1, one_of, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

use crate::{Board, Error};

/// Returns a parser that accepts the name of any value in `all`. Clap lists those names in its help
/// and completions.
pub fn named<T>(all: &[T]) -> impl TypedValueParser<Value = T>
where
    T: Clone + Display + FromStr<Err = Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().map(T::to_string)).try_map(|name| name.parse())
}

/// Parses one of the library's types. If that fails, the library's help becomes clap's tip.
pub fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(with_tip)
}

pub fn pattern(name: &str) -> Result<Board, String> {
    Board::pattern(name).map_err(with_tip)
}

fn with_tip(error: Error) -> String {
    format!("{error}\n\n  tip: {}", error.help().unwrap_or_default())
}

/// Parses a count such as `1000000`, `1_000_000`, `1e6`, `2.5e6` or `2^20`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    const NOT_A_COUNT: &str = "write a whole number, like 1000, 1_000, 1e3 or 2^10";
    let text = text.replace('_', "");
    let parts = (digit1::<_, ()>, opt(preceded(char('.'), digit1)), opt((one_of("eE^"), u32)));
    let (_, (whole, fraction, power)) =
        all_consuming(parts).parse(text.as_str()).map_err(|_| NOT_A_COUNT)?;
    let fraction = fraction.unwrap_or_default();
    let digits = [whole, fraction].concat().parse::<u64>().ok();
    let value = match power {
        None if fraction.is_empty() => digits,
        Some(('^', exponent)) if fraction.is_empty() => {
            digits.and_then(|base| base.checked_pow(exponent))
        }
        Some(('e' | 'E', exponent)) => {
            let zeros = exponent.checked_sub(fraction.len() as u32).ok_or(NOT_A_COUNT)?;
            digits.and_then(|digits| digits.checked_mul(10_u64.checked_pow(zeros)?))
        }
        _ => return Err(NOT_A_COUNT),
    };
    value.ok_or("it must be less than 2^64")
}

pub fn positive_count(text: &str) -> Result<NonZeroU64, &'static str> {
    NonZeroU64::new(count(text)?).ok_or("it must be at least 1")
}

pub fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance))
        .ok_or("it must be a number from 0 to 1")
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate: &f64| rate > 0.0 && rate.is_finite())
        .ok_or("it must be a positive number")
}

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: u64,
    pub columns: u64,
}

/// Parses a size such as `40x80`, which has the rows first.
pub fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or("write rows, then columns, like 40x80")?;
    Ok(Size { rows: positive_count(rows)?.get(), columns: positive_count(columns)?.get() })
}
