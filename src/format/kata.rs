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
//! This reader makes no guesses and reports no mistakes. It stops at the first line that is not in
//! this form, and the [tolerant reader](super::tolerant) goes on from there. It reads one line at a
//! time, so the text of a large board is never whole in memory.

use std::io::Write;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, u64};
use nom::combinator::{eof, verify};
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};

use super::bits::{self, Punctuation, RowStyle};
use super::text::Lines;
use crate::board::{Space, Style};
use crate::cells::{Bitmap, Buffer};
use crate::error::Result;
use crate::topology::Topology;
use crate::{Board, limits};

const DEAD: u8 = b'.';
const LIVE: u8 = b'*';
const ROW_STYLE: RowStyle = RowStyle { dead: DEAD, live: LIVE, separator: None };

/// A row with more columns than this is read and written with vector instructions. For a narrower
/// row, setting up the vectors would take longer than a loop over its cells.
const NARROW_COLUMNS: usize = 16;

/// Parses `Generation 1:`. Like the other parsers, it gets one line without its line end.
fn generation_line(line: &[u8]) -> IResult<&[u8], u64, ()> {
    delimited(tag("Generation "), u64, (char(':'), eof)).parse(line)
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

/// How much of a board the strict reader has read.
pub enum Reading {
    Whole(StrictBoard),
    /// The board began in the strict form, but a row is missing or the next line is not strict.
    Interrupted(StrictBoard),
    /// The next lines are not a strict heading and a strict row. No line has been consumed.
    NotStarted,
}

/// A heading, and the rows that have been read under it.
pub struct StrictBoard {
    pub generation: u64,
    /// The number of the line that states the generation.
    pub first_line: u64,
    /// The size that the heading states.
    pub rows: usize,
    pub columns: usize,
    /// The cells of the rows that have been read. Each row starts a new 64-bit word.
    pub words: Buffer<u64>,
}

/// Reads one board.
pub fn read(lines: &mut Lines<'_>) -> Result<Reading> {
    let Some(mut board) = lines.attempt(read_start)? else { return Ok(Reading::NotStarted) };
    for _ in 1..board.rows {
        if !lines.take_if(|line| board.add_row(line))? {
            return Ok(Reading::Interrupted(board));
        }
    }
    // Do not wait for an idle pipe, because its writer may want the result before it sends more.
    if !lines.is_idle() && !is_between_boards(lines)? {
        return Ok(Reading::Interrupted(board));
    }
    Ok(Reading::Whole(board))
}

/// Reads the heading and the first row. The line `1 1` could also be a row of two live cells, so
/// the first row has to confirm that it is a size.
fn read_start(lines: &mut Lines<'_>) -> Result<Option<StrictBoard>> {
    let Some(generation) = lines.parse(generation_line)? else { return Ok(None) };
    let first_line = lines.number();
    let Some((rows, columns)) = lines.parse(size_line)? else { return Ok(None) };
    let (rows, columns) = (rows as usize, columns as usize);
    let words = Buffer::default();
    let mut board = StrictBoard { generation, first_line, rows, columns, words };
    Ok(lines.take_if(|line| board.add_row(line))?.then_some(board))
}

/// Whether the input ends here, or another board starts.
pub fn is_between_boards(lines: &mut Lines<'_>) -> Result<bool> {
    Ok(lines.peek_bytes()?.is_none_or(|line| generation_line(line).is_ok()))
}

impl StrictBoard {
    /// Appends `line` if it is a row of this board, and returns whether it was.
    fn add_row(&mut self, line: &[u8]) -> Result<bool> {
        let final_words = self.rows * self.columns.div_ceil(64);
        if self.columns > NARROW_COLUMNS {
            return Ok(bits::append_row(
                line,
                self.columns,
                ROW_STYLE,
                &mut self.words,
                final_words,
            )?);
        }
        let Ok((_, word)) = narrow_row(line, self.columns) else { return Ok(false) };
        self.words.grow(1, final_words)?[0] = word;
        Ok(true)
    }

    /// Returns the finished board. All its rows must have been read.
    pub fn finish(self) -> Board {
        let bitmap = Bitmap::from_words(self.columns, self.words);
        let mut board = Board::of(Space::Finite(bitmap, Topology::Rectangle));
        board.generation = self.generation;
        board.presentation.style = Some(Style::PLAIN);
        board
    }
}

/// Writes one board. A pattern on the open plane is written as its bounding box.
pub fn write(board: &Board, out: &mut impl Write) -> Result<()> {
    let bitmap = board.to_bitmap(board.extent())?;
    let (rows, columns) = bitmap.size();
    let heading = format!("Generation {}:\n{rows} {columns}\n", board.generation);
    if columns > NARROW_COLUMNS {
        return Ok(bits::draw(
            Punctuation { first: &heading, between: "\n", last: "\n" },
            &bitmap,
            ROW_STYLE,
            out,
        )?);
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
