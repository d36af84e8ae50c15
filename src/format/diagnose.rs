//! Explains why reading failed, if the input turns out to be something other than a board.

use infer::MatcherType;

use super::drawn::grammar::{comment, is_row, size_line};
use super::numbers::coordinate_list;
use super::text::{Line, Text};
use crate::error::Error;
use crate::region::Point;
use crate::{Format, Remedy};

const PBM_AS_GRID: &str =
    "if the file is plain text, remove its header and put each row on one line to make a grid";
const NO_PICTURES: &str = "pictures can be written, but not read";

/// Recognises a picture, an archive or a document by its first bytes.
pub fn other_kind_of_file(start: &[u8]) -> Option<Error> {
    let refuse = |name: &str, help| {
        Some(Error::unsupported(format!("this {name} is not a board")).advise(help))
    };
    if let [b'P', version, b' ' | b'\t' | b'\r' | b'\n', ..] = start {
        match version {
            b'1' | b'4' => return refuse("PBM picture", PBM_AS_GRID),
            b'2' | b'5' => return refuse("PGM picture", NO_PICTURES),
            b'3' | b'6' => return refuse("PPM picture", NO_PICTURES),
            _ => {}
        }
    }
    let kind = infer::get(start)?;
    // Some signatures are just letters, such as a bitmap's `BM`, and a title may start with the
    // same letters.
    let is_text = start.iter().all(|byte| byte.is_ascii_whitespace() || !byte.is_ascii_control());
    if is_text && !["pdf", "rtf"].contains(&kind.extension()) {
        return None;
    }
    let is_picture = kind.matcher_type() == MatcherType::Image;
    let help =
        if is_picture { NO_PICTURES } else { "unpack it, or save the document as plain text" };
    refuse(&format!("{} file", kind.extension().to_uppercase()), help)
}

/// Recognises text that starts like a grid or a table, but is a data frame or a list of
/// coordinates. `head` is the first lines of the input.
pub fn other_kind_of_text(head: Text<'_>) -> Option<Error> {
    /// A line of at least this many bytes is assumed to be a row of a board, and is not inspected.
    const LONGEST_LINE: usize = 1 << 18;
    let mut lines = head.lines().ok()?;
    lines.retain(|line| {
        !line.is_blank() && line.text.len() < LONGEST_LINE && comment(line.text).is_none()
    });
    let first = *lines.first()?;
    let has_coordinates = has_coordinates(&lines);
    if has_labels(&lines) && !has_coordinates {
        let cause = "this is a data frame with its header or its index, which label the cells";
        let help = "save the table without them, as with `to_csv(header=False, index=False)`";
        return Some(first.error(cause).advise(help));
    }
    has_coordinates.then(|| {
        first
            .error("this is a list of coordinates, but it does not say whether the row or the column comes first")
            .advise("remove any header, count or size, and put each pair on a line; then, if the column comes first, read it as Life 1.06")
            .with_remedy(Remedy::ReadAs(Format::Life106))
    })
}

/// Whether rows of cells have the names or the numbers of their columns above them, or start with a
/// row number, as in `0,1,0`, `1,1,0` and `2,0,0`.
fn has_labels(lines: &[Line<'_>]) -> bool {
    let fields = |line: &Line<'_>| -> Vec<String> {
        let fields = line.text.split([',', ';', '\t', ' ']).map(|field| field.trim_matches('"'));
        fields.filter(|field| !field.is_empty()).map(String::from).collect()
    };
    let rows: Vec<_> = lines.iter().map(fields).collect();
    let [names, cells, ..] = &rows[..] else { return false };
    let are_cells = |fields: &[String]| fields.iter().all(|field| is_row(field));
    let is_numbered = |index: usize, label: &String| *label == index.to_string();
    let has_index = rows.len() > 2
        && rows.iter().enumerate().all(|(index, row)| {
            row.len() > 2 && is_numbered(index, &row[0]) && are_cells(&row[1..])
        });
    let has_numbers = names.iter().enumerate().all(|(index, name)| is_numbered(index, name));
    let has_names = lines[1].text.contains([',', ';', '\t'])
        && !names.iter().any(|name| is_row(name))
        && size_line(lines[0].text).is_none();
    let has_shape = are_cells(cells) && (names.len()..=names.len() + 1).contains(&cells.len());
    has_index || (has_shape && ((has_numbers && cells.len() > 2) || (has_names && names.len() > 1)))
}

/// Whether the lines have pairs of numbers that are not all 0 or 1. A header or a size may come
/// first, and so may lines that hold a single number.
fn has_coordinates(lines: &[Line<'_>]) -> bool {
    if let [line] = lines
        && let Some(numbers) = size_line(line.text)
    {
        return numbers.len() > 2 && numbers.len().is_multiple_of(2);
    }
    let is_count = |line: &&Line<'_>| line.text.parse::<u64>().is_ok();
    let first = coordinate_list(lines[0].text).filter(|_| size_line(lines[0].text).is_none());
    let others = lines[1..].iter().skip_while(is_count).map(|line| coordinate_list(line.text));
    let Some(others) = others.collect::<Option<Vec<_>>>() else { return false };
    let are_cells = |&(row, column): &Point| matches!((row, column), (0 | 1, 0 | 1));
    !first.iter().chain(&others).flatten().all(are_cells)
}
