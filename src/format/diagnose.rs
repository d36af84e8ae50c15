//! Explains why reading failed, if the input turns out to be something other than a board.

use infer::MatcherType;

use super::drawn::classify;
use super::drawn::data_frame_error;
use super::numbers::coordinate_list;
use super::text::{Line, Lines};
use crate::error::{Error, Result};
use crate::{Format, Remedy};

/// The number of lines to inspect. It is enough to recognise other kinds of text.
const LINES: usize = 8;
/// A line of at least this many bytes is assumed to be a row of a board, and is not inspected.
const LONGEST_LINE: usize = 1 << 18;

/// Returns a better error than the reader's own if the input is not a board at all, and `None`
/// otherwise. The text is inspected only if `is_unknown_text`, which means that neither the input
/// nor the user has named a format.
pub fn explain(lines: &mut Lines<'_>, is_unknown_text: bool) -> Option<Error> {
    let other_file = other_kind_of_file(lines.first_bytes());
    if other_file.is_some() || !lines.restart() {
        return other_file;
    }
    // A tar archive has its signature after the name of its first file.
    if lines.peek_bytes().ok()?.is_some_and(infer::archive::is_tar) {
        return Some(not_a_board("tar", MatcherType::Archive));
    }
    is_unknown_text.then(|| other_kind_of_text(lines).ok())??
}

/// Recognises a picture, an archive or a document by its first bytes.
fn other_kind_of_file(start: &[u8]) -> Option<Error> {
    let kind = infer::get(start)?;
    // Some signatures are just letters, such as a bitmap's `BM`, and a title may start with the
    // same letters.
    let is_text = start.iter().all(|byte| byte.is_ascii_whitespace() || !byte.is_ascii_control());
    let may_be_text = ["bz2", "gif", "pdf", "rtf"].contains(&kind.extension());
    (!is_text || may_be_text).then(|| not_a_board(kind.extension(), kind.matcher_type()))
}

fn not_a_board(extension: &str, kind: MatcherType) -> Error {
    let help = if kind == MatcherType::Image {
        "pictures can be written, but not read"
    } else {
        "unpack it, or save the document as plain text"
    };
    let name = if extension == "bz2" { "bzip2".to_owned() } else { extension.to_uppercase() };
    Error::unsupported(format!("this is a {name} file, not a board")).advise(help)
}

/// Recognises text that starts like a grid or a table, but is a picture, a data frame or a list of
/// coordinates. `lines` must be at the start of the input.
fn other_kind_of_text(lines: &mut Lines<'_>) -> Result<Option<Error>> {
    for _ in 0..LINES {
        lines.next_if(|line| classify::comment(line.text).is_some())?;
    }
    // The line is not decoded, because the binary data of a picture may follow at once.
    if let Some(error) = lines.peek_bytes()?.and_then(picture) {
        return Ok(Some(error));
    }
    let mut numbered = Vec::new();
    while numbered.len() < LINES
        && let Ok(Some(line)) = lines.next_if(|line| line.text.len() < LONGEST_LINE)
    {
        numbered.push((line.number, line.whole.to_owned()));
    }
    let sample: Vec<Line> =
        numbered.iter().map(|(number, text)| Line::new(*number, 0, text)).collect();
    Ok(match sample[..] {
        [] => None,
        [first, ..] if classify::generation_line(first.text).is_some() => None,
        [_] => coordinates(&sample),
        [first, second, ..] => {
            index(&sample).or_else(|| coordinates(&sample)).or_else(|| header(first, second))
        }
    })
}

/// Recognises the first line of a Netpbm picture, such as `P2`.
fn picture(line: &[u8]) -> Option<Error> {
    let ([b'P', kind] | [b'P', kind, b' ' | b'\t', ..]) = line else { return None };
    let (name, help) = match kind {
        b'1' | b'4' => (
            "PBM",
            "if the file is plain text, remove its header and put each row on one line to make a grid",
        ),
        b'2' | b'5' => ("PGM", "pictures can be written, but not read"),
        b'3' | b'6' => ("PPM", "pictures can be written, but not read"),
        _ => return None,
    };
    Some(Error::unsupported(format!("this is a {name} picture, which cannot be read")).advise(help))
}

/// Recognises rows of cells that start with a row number, as in `0,1,0`, `1,1,0` and `2,0,0`.
fn index(sample: &[Line<'_>]) -> Option<Error> {
    let rows: Vec<Vec<&str>> = sample.iter().map(|line| classify::labels(line.text)).collect();
    let has_cells =
        |row: &Vec<&str>| row.len() > 2 && row[1..].iter().all(|cell| classify::is_truth(cell));
    let has_index = rows.len() > 2
        && rows.iter().all(has_cells)
        && classify::counts_from_zero(rows.iter().map(|row| row[0]));
    has_index.then(|| {
        sample[0]
            .error("the first column is an index, which numbers the rows")
            .advise("save the table without it, as with `to_csv(header=False, index=False)`")
    })
}

/// Recognises the names or the numbers of columns, above a row of cells.
fn header(first: Line<'_>, second: Line<'_>) -> Option<Error> {
    let [names, cells] = [first.text, second.text].map(classify::labels);
    let is_numbered = classify::counts_from_zero(names.iter().copied());
    let has_index = cells.len() == names.len() + 1 && ["0", "1"].contains(&cells[0]);
    let are_cells = cells.iter().all(|cell| classify::is_truth(cell));
    let is_table = second.text.contains([',', ';', '\t'])
        && !classify::is_table_row(first)
        && classify::size_line(first.text).is_none();
    let has_shape = are_cells && !names.is_empty() && (has_index || cells.len() == names.len());
    let is_indexed = classify::is_numbered_header(first) && has_index && cells[0] == "0";
    let is_header = has_shape && (is_indexed || is_table || (is_numbered && names.len() > 2));
    is_header.then(|| data_frame_error(first.start()))
}

/// Recognises a list of coordinates: pairs of numbers that are not all 0 or 1. A header or a size
/// may come first, and so may lines that hold a single number.
fn coordinates(sample: &[Line<'_>]) -> Option<Error> {
    let is_count = |line: &Line<'_>| line.text.parse::<u64>().is_ok();
    let last_count = sample[1..].iter().take_while(|line| is_count(line)).count();
    let mut points = coordinate_list(sample[0].text)
        .filter(|_| classify::size_line(sample[0].text).is_none())
        .unwrap_or_default();
    for line in &sample[1 + last_count..] {
        points.extend(coordinate_list(line.text)?);
    }
    let is_no_cell = |number| !(0..=1).contains(&number);
    let is_list = points.iter().any(|&(row, column)| is_no_cell(row) || is_no_cell(column));
    is_list.then(|| {
        sample[0]
            .error("this is a list of coordinates, but it does not say whether the row or the column comes first")
            .advise("remove any header, count or size; then, if the column comes first, read it as Life 1.06")
            .with_remedy(Remedy::ReadAs(Format::Life106))
    })
}
