//! Reads an apgcode, such as `xq4_153` for the glider.
//!
//! After the prefix, each character is a column of five cells in base 32, with the top row in the
//! lowest bit. `w` is two empty columns, and `x` is three. `y` is four empty columns plus the value
//! of the next character. `z` starts the next five rows.

use nom::Parser;
use nom::character::complete::{char, digit1, one_of};

use super::contents::Contents;
use super::text::{Line, Lines};
use crate::Format;
use crate::board::Space;
use crate::cells::{Plane, PlaneBuilder};
use crate::error::{Error, Result, quote};

/// Splits a code into the letter of its prefix, the number of its prefix, and the rest. For
/// example, `xq4_153` gives `q`, `4` and `153`. Returns `None` if there is no prefix.
fn split(text: &str) -> Option<(char, &str, &str)> {
    let (rest, (_, kind, number, _)) =
        (char::<_, ()>('x'), one_of("spq"), digit1, char('_')).parse(text).ok()?;
    Some((kind, number, rest))
}

/// Whether `text` starts with the prefix of an apgcode, such as `xs4_`.
pub fn has_prefix(text: &str) -> bool {
    split(text).is_some()
}

/// Whether a line is a code. A line of several words is a title, even if it starts with a code.
pub(super) fn is_code(line: Line<'_>) -> bool {
    has_prefix(line.text) && !line.text.contains(' ')
}

/// Reads the next line of a list of codes.
pub(super) fn read_line(lines: &mut Lines<'_>) -> Result<Contents> {
    let line = lines.next()?.unwrap_or(Line::new(1, ""));
    let plane = read(line.text).map_err(|error| error.at(line.start()))?;
    if let Some(line) = lines.peek()?.filter(|&line| !is_code(line)) {
        return Err(line
            .error("this is not an apgcode")
            .advise("write one code on each line, and nothing else"));
    }
    let next_pattern = lines.peek()?.map(|line| line.number);
    Ok(Contents { next_pattern, ..Contents::of(Format::Rle, Space::Open(plane)) })
}

pub fn read(code: &str) -> Result<Plane> {
    let broken = |cause: String| {
        Error::invalid(format!("{} is not an apgcode: {cause}", quote(code)))
            .advise("after a prefix such as `xs4_`, a code has only digits and small letters, as in `xs4_33`")
    };
    let (kind, number, columns) = split(code).ok_or_else(|| broken("it has no prefix".into()))?;
    let mut digits = columns.chars().map(|character| {
        let digit = character.to_digit(36).filter(|_| !character.is_ascii_uppercase());
        digit.ok_or_else(|| broken(format!("it contains {}", quote(&character.to_string()))))
    });
    let mut builder = PlaneBuilder::default();
    let (mut top, mut column, mut population) = (0, 0, 0);
    while let Some(digit) = digits.next().transpose()? {
        match char::from_digit(digit, 36) {
            Some('w') => column += 2,
            Some('x') => column += 3,
            Some('y') => {
                column +=
                    4 + i128::from(digits.next().ok_or_else(|| broken("it ends with `y`".into()))??)
            }
            Some('z') => (top, column) = (top + 5, 0),
            Some(_) | None => {
                for row in (0..5).filter(|row| digit >> row & 1 == 1) {
                    builder.add_run((top + row, column), 1)?;
                    population += 1_u64;
                }
                column += 1;
            }
        }
    }
    if kind == 's' && number.parse() != Ok(population) {
        return Err(broken(format!("its prefix says {number} cells, but it has {population}"))
            .advise("check that the whole code was copied"));
    }
    if kind != 's' && population == 0 {
        return Err(broken("it has no cells".into()));
    }
    builder.finish()
}
