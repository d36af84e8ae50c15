//! Explains a read that has failed, if the input turns out to be something other than a board.

use infer::MatcherType;

use super::drawn::csv;
use super::drawn::grammar;
use super::numbers::coordinate_list;
use super::text::{Line, Lines};
use crate::error::{Error, Result};
use crate::{Format, Remedy};

/// This many lines are enough to recognise other text.
const LINES: usize = 8;
/// A longer line is taken for the row of a board.
const LONGEST_LINE: usize = 1 << 18;

/// Returns a better error than the reader's own, if the input is no board at all. Its lines are
/// looked at only if `is_unknown_text`, which means that nothing has said what format it is.
pub fn explain(lines: &mut Lines<'_>, is_unknown_text: bool) -> Option<Error> {
    let other_file = other_kind_of_file(lines.first_bytes());
    if other_file.is_some() || !is_unknown_text || !lines.restart() {
        return other_file;
    }
    other_kind_of_text(lines).ok()?
}

/// Recognises a picture, an archive or a document by its first bytes.
fn other_kind_of_file(start: &[u8]) -> Option<Error> {
    let kind = infer::get(start)?;
    // Some signatures are just letters, such as a bitmap's `BM`, and a title may start with those.
    let is_text = start.iter().all(|byte| byte.is_ascii_whitespace() || !byte.is_ascii_control());
    if is_text && !["gif", "pdf", "rtf"].contains(&kind.extension()) {
        return None;
    }
    let help = if kind.matcher_type() == MatcherType::Image {
        "pictures can be written, but not read"
    } else {
        "unpack it, or save the document as plain text"
    };
    let cause = format!("this is a {} file, not a board", kind.extension().to_uppercase());
    Some(Error::unsupported(cause).advise(help))
}

/// Recognises text that starts like a grid or a table, but is a picture, a data frame or a list of
/// coordinates. `lines` must be at the start of the input.
fn other_kind_of_text(lines: &mut Lines<'_>) -> Result<Option<Error>> {
    for _ in 0..LINES {
        lines.next_if(|line| grammar::comment(line.text).is_some())?;
    }
    let Some(first) = lines.next()? else { return Ok(None) };
    if first.text.len() > LONGEST_LINE || grammar::generation_line(first.text).is_some() {
        return Ok(None);
    }
    if matches!(first.tag().0, "P1" | "P4") {
        let error =
            Error::unsupported("this is a PBM picture, which cannot be read").at(first.start());
        let help = "of a plain one, keep just the rows, each on a line: that is a grid";
        return Ok(Some(error.advise(help)));
    }
    let first = (first.number, first.whole.to_owned());
    let first = Line::new(first.0, 0, &first.1);
    let header = lines.peek()?.and_then(|second| header(first, second));
    Ok(coordinates(first, lines)?.or(header))
}

/// Recognises the names or the numbers of columns, above a row of cells.
fn header(first: Line<'_>, second: Line<'_>) -> Option<Error> {
    let fields = |line: Line<'_>| -> Vec<String> {
        let fields = line.text.split([',', ';', '\t', ' ']).map(|field| field.trim_matches('"'));
        fields.filter(|field| !field.is_empty()).map(String::from).collect()
    };
    let [names, cells] = [first, second].map(fields);
    let is_numbered =
        names.iter().zip(0..).all(|(name, column): (_, usize)| *name == column.to_string());
    let has_index = cells.len() == names.len() + 1 && ["0", "1"].contains(&cells[0].as_str());
    let has_empty_corner =
        first.with_margins('\t').trim_start_matches('"').starts_with([',', ';', '\t']);
    let are_cells = cells.iter().all(|cell| matches!(grammar::truth(cell), Ok(("", _))));
    let is_table = second.text.contains([',', ';', '\t'])
        && !csv::is_line(first)
        && grammar::size_line(first.text).is_none();
    let has_shape = are_cells && !names.is_empty() && (has_index || cells.len() == names.len());
    let is_indexed = is_numbered && has_index && cells[0] == "0" && has_empty_corner;
    let is_header = has_shape && (is_indexed || is_table || (is_numbered && names.len() > 2));
    is_header.then(|| csv::data_frame_error(first))
}

/// Recognises pairs of numbers that are not all 0 or 1. The first line may be a count, a size or a header.
fn coordinates(first: Line<'_>, lines: &mut Lines<'_>) -> Result<Option<Error>> {
    let is_size = grammar::size_line(first.text).is_some();
    let mut points = coordinate_list(first.text).filter(|_| !is_size).unwrap_or_default();
    for _ in 1..LINES {
        let Some(line) = lines.next()? else { break };
        let Some(more) = coordinate_list(line.text) else { return Ok(None) };
        points.extend(more);
    }
    let is_no_cell = |number| !(0..=1).contains(&number);
    let is_list = points.iter().any(|&(row, column)| is_no_cell(row) || is_no_cell(column));
    Ok(is_list.then(|| {
        first
            .error("this is a list of coordinates, which does not say what order they are in")
            .advise("remove any header, count or size; then, if each is a column and a row, read it as Life 1.06")
            .with_remedy(Remedy::ReadAs(Format::Life106))
    }))
}
