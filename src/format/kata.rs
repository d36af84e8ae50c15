//! The kata, exactly as we write it: a generation line, a size line, and rows of `.` and `*`.
//!
//! ```text
//! Generation 1:
//! 3 4
//! ....
//! .***
//! ....
//! ```
//!
//! The generation line also states the [rule and the edges](super::facts), unless they are Conway's
//! rule and dead edges.
//!
//! This reader makes no guesses. It reads one line at a time, so the text of a large board is never
//! whole in memory. At the first line that is not in this form, it puts back what it has read, and
//! leaves the board to the [tolerant reader](super::tolerant).

use std::io::Write;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, u64};
use nom::combinator::{eof, map_res, opt, rest, verify};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::bits::{self, Punctuation, RowStyle};
use super::facts::{self, Facts};
use super::overrides::Overrides;
use super::text::Lines;
use super::text_buffer::TextBuffer;
use crate::board::{SizeSpelling, Space, Style};
use crate::cells::{Bitmap, Buffer};
use crate::error::{Error, Place, Result};
use crate::topology::Topology;
use crate::{Board, Format, limits};

const DEAD: u8 = b'.';
const LIVE: u8 = b'*';
const ROW_STYLE: RowStyle = RowStyle { dead: DEAD, live: LIVE, separator: None };

/// A row with more columns than this is read and written with vector instructions. For a narrower
/// row, setting up the vectors would take longer than a loop over its cells.
const NARROW_COLUMNS: usize = 16;

/// Parses `Generation 1:`, and any words after it, such as `edges wrap`. Like the other parsers, it
/// gets one line without its line end.
fn generation_line(line: &[u8]) -> IResult<&[u8], (u64, Option<String>), ()> {
    let words = verify(map_res(rest, str::from_utf8), |words: &str| facts::has_keyword(words));
    let words = opt(preceded(char(' '), words.map(String::from)));
    terminated((delimited(tag("Generation "), u64, char(':')), words), eof).parse(line)
}

/// Parses `3 4`: the rows, and then the columns.
fn size_line(line: &[u8]) -> IResult<&[u8], (u64, u64), ()> {
    let size = terminated(separated_pair(u64, char(' '), u64), eof);
    verify(size, |&(rows, columns)| rows > 0 && columns > 0 && limits::fits(rows, columns))
        .parse(line)
}

/// Parses a narrow row such as `.***` into a word, with the leftmost cell in the lowest bit.
fn narrow_row(line: &[u8], columns: usize) -> IResult<&[u8], u64, ()> {
    let cells = take_while_m_n(columns, columns, |byte| byte == DEAD || byte == LIVE);
    let to_word =
        |cells: &[u8]| cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == LIVE));
    terminated(cells, eof).map(to_word).parse(line)
}

/// Reads one board. Returns `None`, and takes no line, if the board is not in the strict form.
pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Option<Board>> {
    let Some((generation, words)) = take(lines, generation_line)? else { return Ok(None) };
    let first_line = lines.number();
    let mut facts = Facts::default();
    let has_valid_words =
        words.as_ref().is_none_or(|words| facts.read(words, first_line, overrides).is_ok());
    let size = if has_valid_words { take(lines, size_line)? } else { None };
    let heading = || heading(generation, words.as_deref().unwrap_or_default(), size);
    let Some((rows, columns)) = size else {
        lines.put_back(first_line, heading().as_bytes())?;
        return Ok(None);
    };
    let (rows, columns) = (rows as usize, columns as usize);
    // Each row starts a new 64-bit word.
    let final_words = rows * columns.div_ceil(64);
    let mut cells = Buffer::default();
    while cells.len() < final_words {
        if !lines.take_if(|line| add_row(line, columns, &mut cells, final_words))? {
            return put_back(lines, first_line, &heading(), columns, cells).map(|()| None);
        }
    }
    let mut board =
        Board::of(Space::Finite(Bitmap::from_words(columns, cells), Topology::Rectangle));
    board.generation = generation;
    board.presentation.style = Some(Style::PLAIN);
    board.presentation.size_line = Some(SizeSpelling::Joined);
    facts.apply(&mut board)?;
    Ok(Some(board))
}

/// Takes the next line if `parser` accepts it, and returns the parsed value.
fn take<T>(
    lines: &mut Lines<'_>,
    parser: impl Fn(&[u8]) -> IResult<&[u8], T, ()>,
) -> Result<Option<T>> {
    let mut parsed = None;
    lines.take_if(|line| {
        parsed = parser(line).ok().map(|(_, value)| value);
        Ok(parsed.is_some())
    })?;
    Ok(parsed)
}

/// Returns the generation line, and the size line if there is a size.
fn heading(generation: u64, words: &str, size: Option<(u64, u64)>) -> String {
    let space = if words.is_empty() { "" } else { " " };
    match size {
        Some((rows, columns)) => {
            format!("Generation {generation}:{space}{words}\n{rows} {columns}\n")
        }
        None => format!("Generation {generation}:{space}{words}\n"),
    }
}

/// Appends `line` to `words` if it is a row of `columns` cells, and returns whether it was.
fn add_row(
    line: &[u8],
    columns: usize,
    words: &mut Buffer<u64>,
    final_words: usize,
) -> Result<bool> {
    if columns > NARROW_COLUMNS {
        return Ok(bits::append_row(line, columns, ROW_STYLE, words, final_words)?);
    }
    let Ok((_, word)) = narrow_row(line, columns) else { return Ok(false) };
    words.grow(1, final_words)?[0] = word;
    Ok(true)
}

/// Writes the heading and the rows that have been read as text again, and puts that text back.
#[cold]
fn put_back(
    lines: &mut Lines<'_>,
    first_line: u64,
    heading: &str,
    columns: usize,
    words: Buffer<u64>,
) -> Result<()> {
    if words.is_empty() {
        return Ok(lines.put_back(first_line, heading.as_bytes())?);
    }
    let rows = Bitmap::from_words(columns, words);
    if rows.rows() * (columns + 1) > limits::TEXT_BYTES {
        return Err(Error::invalid(format!("a row of {columns} cells is missing here"))
            .at(Place::new(lines.number() + 1, "", ""))
            .advise("a board of this size may have nothing but `.` and `*` in its rows"));
    }
    let mut text = TextBuffer::with_limit(usize::MAX);
    write_rows(heading, &rows, &mut text)?;
    Ok(lines.put_back(first_line, &text.bytes)?)
}

/// Whether the input ends here, or another board starts.
pub fn is_between_boards(lines: &mut Lines<'_>) -> Result<bool> {
    Ok(lines.peek_bytes()?.is_none_or(|line| generation_line(line).is_ok()))
}

/// Writes one board. A pattern on the open plane is written as its bounding box.
pub fn write(board: &Board, out: &mut impl Write) -> Result<()> {
    let (extent, facts) = (board.extent(), Facts::of(board, Format::Kata));
    let words = if facts.is_empty() { String::new() } else { facts.to_string() };
    let heading = heading(board.generation, &words, Some(extent.size()));
    write_rows(&heading, &*board.to_bitmap(extent)?, out)
}

fn write_rows(heading: &str, bitmap: &Bitmap, out: &mut impl Write) -> Result<()> {
    let columns = bitmap.columns();
    if columns > NARROW_COLUMNS {
        let punctuation = Punctuation { first: heading, between: "\n", last: "\n" };
        return Ok(bits::draw(punctuation, bitmap, ROW_STYLE, out)?);
    }
    out.write_all(heading.as_bytes())?;
    // A narrow row is one word.
    for word in bitmap.words() {
        let mut line = [DEAD; NARROW_COLUMNS + 1];
        for (column, cell) in line.iter_mut().enumerate() {
            *cell = if word >> column & 1 == 1 { LIVE } else { DEAD };
        }
        line[columns] = b'\n';
        out.write_all(&line[..=columns])?;
    }
    Ok(())
}
