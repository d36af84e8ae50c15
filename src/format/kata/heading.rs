//! The two lines that may stand above the rows: the generation line and the size line.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, separated_pair};

use super::{Rows, is_row};
use crate::cells::check_size;
use crate::error::{Place, Result};
use crate::format::input::Lines;

/// What may follow the last row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    AnotherBoard,
    Nothing,
}

/// The digits of a line such as `Generation 1:`, `gen: 1,000` or `**GENERATION #1**`.
pub fn generation_line(text: &str) -> Option<&str> {
    let any_of = |set: &'static str| take_while(move |c| set.contains(c));
    // One `#` alone starts a comment in other formats.
    let markdown_heading = (tag("##"), any_of("# "));
    let word = alt((tag_no_case("generation"), tag_no_case("gen")));
    let thousands = (one_of(",_"), take_while_m_n(3, 3, |c: char| c.is_ascii_digit()));
    let number = recognize((digit1::<_, ()>, many0_count(thousands)));
    let line = delimited(
        (opt(markdown_heading), any_of("*_"), word, any_of(" \t.:：#=")),
        number,
        any_of(" \t.:：*_"),
    );
    all_consuming(line).parse(text).ok().map(|(_, digits)| digits)
}

fn size_line(text: &str) -> Option<(u64, u64)> {
    let number = || digit1::<_, ()>.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    let separator = alt((recognize((space0, one_of("xX×,"), space0)), space1));
    all_consuming(separated_pair(number(), separator, number()))
        .parse(text)
        .ok()
        .map(|(_, size)| size)
}

pub struct Size {
    pub rows: usize,
    pub columns: usize,
    pub place: Place,
}

pub fn read_size(lines: &mut Lines<'_>, ending: Ending) -> Result<Option<Size>> {
    let Some(line) = lines.peek()? else { return Ok(None) };
    let Some((rows, columns)) = size_line(line.text) else { return Ok(None) };
    let place = line.start();
    let could_be_cells =
        (rows == 0 || columns == 0 || (rows, columns) == (1, 1)) && is_row(line.text);
    if could_be_cells && lines.look_ahead(|lines| starts_with_two_like_rows(lines, ending))? {
        return Ok(None);
    }
    check_size(rows, columns).map_err(|error| error.at(place.clone()))?;
    lines.next()?;
    Ok(Some(Size { rows: rows as usize, columns: columns as usize, place }))
}

/// Tells the row `1 1` from the size line `1 1`. Alone in a grid, it is a row.
fn starts_with_two_like_rows(lines: &mut Lines<'_>, ending: Ending) -> Result<bool> {
    let mut rows = Rows::new();
    let Some(Ok(first)) = lines.next()?.map(|line| rows.read(line)) else { return Ok(false) };
    Ok(lines.next()?.map_or(ending == Ending::Nothing, |line| rows.read(line).ok() == Some(first)))
}
