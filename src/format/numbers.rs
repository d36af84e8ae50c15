//! Parsers for the numbers that several formats write in the same way.

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{i64, one_of, space0, space1};
use nom::combinator::{all_consuming, recognize};
use nom::multi::many1;
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};

use super::text::Line;
use crate::error::{Error, Result};
use crate::region::Point;

/// Parses a generation number such as `1000` or `1,000`. `digits` must be a slice of `line`.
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

/// Parses `x y`, and returns the point as `(row, column)`. Returns `None` for any other text.
pub fn coordinates(text: &str) -> Option<Point> {
    let (_, point) = all_consuming(pair).parse(text).ok()?;
    Some(point)
}

/// Parses one line of a list of coordinates: a single `x y`, or any number of pairs in brackets, as
/// in `[(4, 3), (4, 4),`. Returns `None` for any other text.
pub fn coordinate_list(text: &str) -> Option<Vec<Point>> {
    let any_of = |set: &'static str| take_while(move |character| set.contains(character));
    let opening = (one_of("([{"), any_of("([{ "));
    let closing = (space0, one_of(")]}"), any_of(")]},; "));
    let list = alt((
        terminated(pair, any_of(",; ")).map(|point| vec![point]),
        many1(delimited(opening, pair, closing)),
        any_of("([{)]},; ").map(|_| Vec::new()),
    ));
    let (_, points) = all_consuming(list).parse(text).ok()?;
    Some(points)
}

fn pair(input: &str) -> IResult<&str, Point, ()> {
    let separator = alt((recognize((space0, one_of(",;"), space0)), space1));
    separated_pair(i64, separator, i64).map(|(x, y)| (y.into(), x.into())).parse(input)
}

pub fn no_coordinates(line: Line<'_>) -> Error {
    line.error("these are not coordinates")
        .advise("write `x y`, two whole numbers that fit in 64 bits")
}
