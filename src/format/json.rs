//! JSON: an array of rows. A row is an array of numbers, booleans or characters, or it is a string.
//! The array may also be a member of an object, if no other member is an array of rows.
//!
//! `serde_json` finds the rows, and each row is then read like a row of CSV or of a grid. The lists
//! that Python and numpy print are not JSON, so [`to_json`] rewrites them first.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;

use nom::bytes::complete::take_while1;
use nom::character::complete::{one_of, space0};
use nom::multi::many0_count;
use nom::{Offset, Parser};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::bits::Punctuation;
use super::comments::Comments;
use super::contents::Contents;
use super::drawn::dialect::{Dialect, Split};
use super::drawn::draw::draw;
use super::drawn::grammar::{comment, is_drawn_in, is_row};
use super::drawn::heading::Heading;
use super::drawn::{ambiguity, rows};
use super::facts::Facts;
use super::overrides::Overrides;
use super::text::{Line, Text};
use crate::board::Space;
use crate::cells::Bitmap;
use crate::error::{Error, Result};
use crate::topology::Topology;
use crate::{Board, Characters, Format};

const EXAMPLE: &str = "write the board like `[[0,1],[1,0]]`";

/// Whether a line could be the first line of a JSON board, as `[[0,1],` or `{"board":` could.
pub fn is_start(line: &str) -> bool {
    const VALUES: [&str; 9] = ["[", "]", "\"", "'", "0", "1", "-0", "true", "false"];
    let Some(rest) = without_opening(line).strip_prefix(['[', '{']) else { return false };
    let rest = rest.trim_start().to_ascii_lowercase();
    rest.is_empty() || VALUES.iter().any(|value| rest.starts_with(value))
}

/// Removes what a program may print before the array, such as `array(` or `board = `.
fn without_opening(text: &str) -> &str {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_.\" ".contains(c));
    let opening = many0_count((name, one_of::<_, _, ()>("(=:"), space0)).parse(text);
    opening.map_or(text, |(rest, _)| rest)
}

pub fn read(text: Text<'_>, overrides: Overrides) -> Result<Contents> {
    let (mut comments, mut facts) = (Comments::default(), Facts::default());
    for line in text.lines()? {
        if let Some(remark) = comment(line.text)
            && !facts.read_remark(line, remark, overrides)?
        {
            comments.add_comment(line)?;
        }
    }
    let json = to_json(text)?;
    let matrix = find_matrix(&json, text, overrides.characters)?;
    let space =
        Space::Finite(to_bitmap(&matrix, &json, text, overrides.characters)?, Topology::Rectangle);
    let mut contents = Contents { comments, facts, ..Contents::of(Format::Json, space) };
    for (name, value) in &matrix.members {
        let place = text.place(json.offset(value.get()));
        obey(name, value.get(), place.line, &mut contents, overrides)
            .map_err(|error| error.at(place))?;
    }
    if matrix.members.len() > 1 {
        contents.presentation.left_out = Some("the other members of its object");
    }
    Ok(contents)
}

/// Returns each row as it stands in `text`, with its brackets or quotes. There is at least one.
#[cfg(feature = "cli")]
pub fn find_rows(text: Text<'_>, chosen: Option<Characters>) -> Result<Vec<&str>> {
    let json = to_json(text)?;
    let rows = find_matrix(&json, text, chosen)?.rows;
    Ok(rows.iter().map(|row| &text.text[json.offset(row)..][..row.len()]).collect())
}

fn to_bitmap(
    matrix: &Matrix<'_>,
    json: &str,
    text: Text<'_>,
    chosen: Option<Characters>,
) -> Result<Bitmap> {
    let Matrix { rows: values, has_brackets, .. } = matrix;
    let has_strings = values[0].starts_with('"');
    let unescaped: Vec<_> = values.iter().map(|row| without_escapes(row)).collect();
    let lines = text.lines()?;
    let row = |(value, row)| {
        to_row(value, row, json, text, &lines)
            .filter(|_| value.starts_with('"') == has_strings)
            .ok_or_else(|| {
                Error::invalid("this is not an array of rows of cells")
                    .at(text.place(json.offset(value)))
                    .advise(EXAMPLE)
            })
    };
    let pairs = values.iter().copied().zip(unescaped.iter().map(AsRef::as_ref));
    let rows = pairs.map(row).collect::<Result<Vec<_>>>()?;
    if let Some(row) = ambiguity::after_a_break(&rows, true).filter(|_| !has_brackets) {
        return Err(row
            .error("blank lines between these lists could mean several boards")
            .advise("remove the blank lines, or give each board a file of its own"));
    }
    let split = if has_strings { Split::Characters } else { Split::Fields(',') };
    let mut dialect = Dialect::new(split, chosen.filter(|_| values[0].contains('"')));
    dialect.learn_characters(rows.iter().copied())?;
    if has_strings
        && !dialect.alphabet.shows_dead()
        && rows.iter().all(|row| row.text.chars().count() == rows[0].text.chars().count())
    {
        dialect.split = Split::Columns { has_gaps: false };
    }
    rows::to_bitmap(&rows, &Heading::default(), dialect)
}

/// Returns a line whose text is the cells of a row, or `None` if `value` is not a row. `value` is a
/// slice of `json`, and `unescaped` is the same row without its escapes.
fn to_row<'a>(
    value: &str,
    unescaped: &'a str,
    json: &'a str,
    text: Text<'a>,
    lines: &[Line<'_>],
) -> Option<Line<'a>> {
    let start = json.offset(value);
    let line = lines[lines.partition_point(|line| text.text.offset(line.whole) <= start) - 1];
    // A row that looks empty has had its cells replaced by `hide_plain_rows`.
    let is_hidden =
        value.starts_with('[') && value.bytes().filter(|&byte| byte != b' ').count() == 2;
    let source = if is_hidden { text.text } else { json };
    let (whole, row) = if value.contains('\\') {
        (unescaped, unescaped)
    } else {
        let end = start + value.len();
        (source.get(text.text.offset(line.whole)..end)?, source.get(start..end)?)
    };
    let in_brackets = row.strip_prefix('[').and_then(|row| row.strip_suffix(']'));
    // A string of one character is a cell, so the array that holds it is flat.
    let in_quotes = row
        .strip_prefix('"')
        .and_then(|row| row.strip_suffix('"'))
        .filter(|row| row.chars().count() > 1);
    let cells = in_brackets.filter(|row| !row.trim().is_empty()).or(in_quotes)?;
    Some(Line { number: line.number, whole, text: cells })
}

/// Rewrites the text as JSON on one line, without moving any byte. Comments become spaces.
fn to_json(text: Text<'_>) -> Result<String> {
    let mut lines = text.lines()?;
    lines.retain(|line| !line.is_blank() && comment(line.text).is_none());
    if let Some(first) = lines.first_mut() {
        first.text = without_opening(first.text);
    }
    if let Some(last) = lines.last_mut() {
        let array = last.text.rsplit_once(", dtype=").map_or(last.text, |(array, _)| array);
        last.text = array.trim_end_matches([')', ';']);
    }
    let mut json = vec![b' '; text.text.len()];
    for line in lines {
        let copy = &mut json[text.text.offset(line.text)..][..line.text.len()];
        copy.copy_from_slice(line.text.as_bytes());
        hide_plain_rows(copy);
    }
    mend_python(&mut json);
    Ok(String::from_utf8(json).unwrap_or_default())
}

/// Fast path: replaces the cells of each row such as `[0, 1, 0]` with spaces, which `serde_json`
/// skips ten times as fast as it parses digits. [`to_row`] takes such cells from the original text.
fn hide_plain_rows(line: &mut [u8]) {
    let brackets: Vec<usize> = memchr::memchr2_iter(b'[', b']', line).collect();
    for pair in brackets.windows(2) {
        let [b'[', cells @ .., b']'] = &mut line[pair[0]..=pair[1]] else { continue };
        let [zeros, ones, commas, spaces] =
            b"01, ".map(|byte| memchr::memchr_iter(byte, cells).count());
        if zeros + ones == commas + 1 && zeros + ones + commas + spaces == cells.len() {
            cells.fill(b' ');
        }
    }
}

/// Turns what Python and numpy print into JSON: `True` becomes `true`, `1.` becomes `1`, and `'*'`
/// becomes `"*"`. A missing comma replaces a space, and an extra comma becomes a space.
fn mend_python(json: &mut [u8]) {
    let (mut quote, mut depth) = (None, 0_usize);
    // This is the index of the last byte that is part of the JSON.
    let mut previous = 0;
    for index in 0..json.len() {
        let byte = json[index];
        if byte == b' ' && quote.is_none() {
            continue;
        }
        let is_lone_point = || {
            previous + 1 == index
                && json[previous].is_ascii_digit()
                && !json.get(index + 1).is_some_and(u8::is_ascii_digit)
        };
        json[index] = match (quote, byte) {
            (Some(opening), _) if byte == opening && json[previous] != b'\\' => {
                quote.take().map_or(byte, |_| b'"')
            }
            (Some(_), _) => byte,
            (None, b'.') if is_lone_point() => b' ',
            (None, b',') if depth == 0 => b' ',
            (None, b'\t' | b',' | b':') => byte,
            (None, b']' | b'}') => {
                depth = depth.saturating_sub(1);
                if json[previous] == b',' {
                    json[previous] = b' ';
                }
                byte
            }
            (None, _) => {
                if depth > 0 && previous + 1 < index && !b"[{,:".contains(&json[previous]) {
                    json[index - 1] = b',';
                }
                depth += usize::from(byte == b'[' || byte == b'{');
                quote = Some(byte).filter(|byte| b"\"'".contains(byte));
                quote.map_or(byte.to_ascii_lowercase(), |_| b'"')
            }
        };
        if quote.is_some() || !json[index].is_ascii_whitespace() {
            previous = index;
        }
    }
}

struct Matrix<'a> {
    /// The JSON of each row. There is at least one.
    rows: Vec<&'a str>,
    /// The members of the object that holds the rows, if there is such an object.
    members: BTreeMap<String, &'a RawValue>,
    /// Whether the rows are in an outer array, and not just one after another.
    has_brackets: bool,
}

/// Finds the rows in `json`, which is `text` after [`to_json`].
fn find_matrix<'a>(
    json: &'a str,
    text: Text<'_>,
    chosen: Option<Characters>,
) -> Result<Matrix<'a>> {
    let values: Result<Vec<&RawValue>, _> = Deserializer::from_str(json).into_iter().collect();
    let values = values.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let offset = error.column().saturating_sub(1).min(text.text.trim_end().len());
        let help = if error.is_eof() { "the file may be cut short" } else { EXAMPLE };
        Error::invalid(format!("this is not an array of rows of cells: {cause}"))
            .at(text.place(offset))
            .advise(help)
    })?;
    let items = |value: &'a RawValue| serde_json::from_str::<Vec<&RawValue>>(value.get()).ok();
    let is_a_row = |value: &&RawValue| match serde_json::from_str::<String>(value.get()) {
        Ok(row) => row.chars().count() > 1 && (is_row(&row) || is_drawn_in(chosen, &row)),
        Err(_) => value.get().starts_with('['),
    };
    let has_brackets = values.len() == 1;
    let mut members = BTreeMap::new();
    let mut matrices: Vec<_> = match values[..] {
        [object] if object.get().starts_with('{') => {
            members = serde_json::from_str(object.get()).unwrap_or_default();
            members
                .values()
                .copied()
                .filter_map(items)
                .filter(|rows| rows.first().is_some_and(is_a_row))
                .collect()
        }
        [array] => Vec::from_iter(items(array)),
        _ => vec![values],
    };
    if let [_, second, ..] = &matrices[..] {
        return Err(Error::invalid("this object holds a second matrix")
            .at(text.place(json.offset(second[0].get())))
            .advise("keep only the one that is the board"));
    }
    let rows = matrices.pop().filter(|rows| !rows.is_empty());
    let rows = rows.ok_or_else(|| Error::invalid("there is no array of rows").advise(EXAMPLE))?;
    Ok(Matrix { rows: rows.into_iter().map(RawValue::get).collect(), members, has_brackets })
}

/// Replaces escapes such as `\u25a0` with their characters.
fn without_escapes(row: &str) -> Cow<'_, str> {
    let value = row.contains('\\').then(|| serde_json::from_str::<Value>(row).ok()).flatten();
    value.map_or(row.into(), |value| value.to_string().into())
}

/// Obeys a member of the object that states the generation, the rule or the edges. Fails if a member
/// shows that the matrix does not hold the rows of the board.
fn obey(
    name: &str,
    value: &str,
    line: u64,
    contents: &mut Contents,
    overrides: Overrides,
) -> Result<()> {
    let Space::Finite(bitmap, _) = &contents.space else { return Ok(()) };
    let differs = |side: usize| value.parse().is_ok_and(|stated: usize| stated != side);
    let unquoted = serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
    let has_coordinates = match name.to_ascii_lowercase().as_str() {
        "rows" | "height" => differs(bitmap.rows()),
        "cols" | "columns" | "width" => differs(bitmap.columns()),
        "live" | "alive" | "coordinates" | "points" => {
            value.starts_with('[') && bitmap.columns() == 2
        }
        "rule" | "edges" => {
            return contents.facts.read(&format!("{name} {unquoted}"), line, overrides);
        }
        "generation" => {
            let error = |_| {
                Error::invalid("this is not a generation")
                    .advise("write a whole number from 0 to 2^64 - 1")
            };
            contents.generation = Some(unquoted.parse().map_err(error)?);
            false
        }
        _ => false,
    };
    if has_coordinates {
        let cause = format!(
            "`{name}` shows that the array does not hold the rows, but probably coordinates"
        );
        return Err(Error::invalid(cause).advise(EXAMPLE));
    }
    Ok(())
}

pub fn write(board: &Board, out: &mut dyn Write) -> Result<()> {
    let punctuation = Punctuation { first: "[[", between: "],\n [", last: "]]\n" };
    draw(punctuation, &*board.to_bitmap(board.extent())?, ["0", "1"], ",", out)
}
