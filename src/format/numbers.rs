//! Numbers that several formats spell alike.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, i64, space0, space1};
use nom::combinator::{all_consuming, recognize};
use nom::sequence::separated_pair;

use super::input::Line;
use crate::error::{Error, Result};
use crate::region::Point;

/// Reads a counter, in any format, whose digits are a slice of `line`.
pub fn generation(line: Line<'_>, digits: &str) -> Result<u64> {
    let plain = digits.replace([',', '_'], "");
    let error = match plain.parse() {
        Ok(generation) => return Ok(generation),
        Err(_) if !plain.is_empty() && plain.bytes().all(|byte| byte.is_ascii_digit()) => {
            Error::too_large("this generation is too large")
        }
        Err(_) => Error::invalid("this is not a generation"),
    };
    Err(error.at(line.place(digits)).advise("the counter runs from 0 to 2^64 - 1"))
}

/// Reads `x y`, and gives the row first.
pub fn coordinates(text: &str) -> Option<Point> {
    let separator = alt((recognize((space0::<_, ()>, char(','), space0)), space1));
    let (_, (x, y)) = all_consuming(separated_pair(i64, separator, i64)).parse(text).ok()?;
    Some((y.into(), x.into()))
}

pub fn no_coordinates(line: Line<'_>) -> Error {
    line.error("these are not coordinates")
        .advise("write `x y`, two whole numbers that fit in 64 bits")
}
