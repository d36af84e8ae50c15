//! JSON: an array of rows, each an array of numbers or booleans.
//!
//! What Python and numpy print is read too: `True`, `1.`, a comma too many or too few, `array(…)`,
//! and one row after another. The
//! array is followed token by token, since a parsed one would take 100 times the board's memory.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_while1};
use nom::character::complete::{alphanumeric1, char, one_of, satisfy, space0};
use nom::combinator::{eof, not, opt, recognize, value};
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::grammar;
use super::rows::{RowReader, not_a_field};
use crate::Board;
use crate::board::{Space, Style};
use crate::cells::{Bitmap, check_size};
use crate::error::{Error, Result, plural};
use crate::format::bits::Punctuation;
use crate::format::comments::Comments;
use crate::format::contents::Contents;
use crate::format::output::{Out, write_rows_with};
use crate::format::text::{Line, Lines};
use crate::topology::Topology;

#[derive(Clone, Copy)]
enum Token {
    Open,
    Close,
    Cell(bool),
}

#[inline]
fn token(input: &str) -> IResult<&str, Token, ()> {
    let more_of_a_value = satisfy(|c| c.is_ascii_alphanumeric() || c == '.');
    let cell = terminated(grammar::truth, not(more_of_a_value)).map(Token::Cell);
    let item = alt((cell, value(Token::Close, char(']'))));
    let separator = (space0, opt(satisfy(|c| c == ',' || c == ';')));
    terminated(alt((terminated(item, separator), value(Token::Open, char('[')))), space0)
        .parse(input)
}

/// What a program may put before the array: `array(`, `board =` or `{"board":`.
fn opening(input: &str) -> IResult<&str, &str, ()> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_.\"{ ".contains(c));
    recognize(many0_count((name, one_of("(=:"), space0))).parse(input)
}

/// What it may put after it, such as `, dtype=int8)`, once the comma is gone.
fn closing(input: &str) -> IResult<&str, &str, ()> {
    recognize((opt((tag("dtype="), alphanumeric1)), is_a(")}; "), eof)).parse(input)
}

/// Whether a line could be the first of a board.
pub fn is_start(text: &str) -> bool {
    let array = opening(text).map_or(text, |(rest, _)| rest);
    let Some(rest) = array.strip_prefix('[').map(str::trim_start) else { return false };
    rest.is_empty() || rest.starts_with('[') || token(rest).is_ok()
}

/// JSON may have a whole board on one line, which would take many times the board's memory. So a
/// long line that starts an array is read in pieces. This returns the length of the next piece of
/// such a line, or `None` if the line is no array or has no end of a row yet.
pub fn end_of_piece(line: &[u8]) -> Option<usize> {
    // This is asked again each time the line has grown, so it looks only at its two ends.
    const BYTES_SEARCHED: usize = 1 << 18;
    if !line[..line.len().min(BYTES_SEARCHED)].trim_ascii_start().starts_with(b"[") {
        return None;
    }
    let start = line.len().saturating_sub(BYTES_SEARCHED);
    memchr::memmem::rfind(&line[start..], b"],").map(|end| start + end + 2)
}

/// Where in the array the next token stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Before,
    BetweenRows,
    InRow,
    After,
}

struct Array {
    depth: Depth,
    /// The rows have no brackets round them all, as when Python prints one after the other.
    is_bare: bool,
    reader: RowReader,
    rows: usize,
    /// Of the first row.
    columns: Option<usize>,
    /// Of this one, so far.
    cells: usize,
}

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    let mut array = Array {
        depth: Depth::Before,
        is_bare: false,
        reader: RowReader::new(None),
        rows: 0,
        columns: None,
        cells: 0,
    };
    let mut comments = Comments::default();
    while let Some(line) = lines.next()? {
        match grammar::comment(line.text) {
            Some(text) => comments.add_any(line, text)?,
            None if array.depth == Depth::After => array.read(line).and(comments.count(line))?,
            None => {
                let before = (array.rows, array.cells);
                array.read(line)?;
                if (array.rows, array.cells) != before {
                    lines.note_progress();
                }
            }
        }
    }
    if array.is_bare && array.depth == Depth::BetweenRows {
        if array.rows == 1 {
            return Err(Error::invalid("one flat array could hold any number of rows")
                .advise("write it like `[[0,1],[1,0]]`"));
        }
        array.depth = Depth::After;
    }
    let (Depth::After, Some(columns)) = (array.depth, array.columns) else {
        let cause = if array.depth == Depth::After {
            "the array has no rows"
        } else {
            "the array is not closed"
        };
        return Err(Error::invalid(cause).advise("the file may be cut short"));
    };
    let bitmap = Bitmap::from_words(columns, array.reader.words);
    Ok(Contents { comments, ..Contents::of(Space::Finite(bitmap, Topology::Rectangle)) })
}

impl Array {
    fn read(&mut self, line: Line<'_>) -> Result<()> {
        let mut rest = line.text;
        if self.depth == Depth::Before {
            rest = opening(rest).map_or(rest, |(rest, _)| rest);
        }
        while !(rest.is_empty() || self.depth == Depth::After && closing(rest).is_ok()) {
            let Ok((after, token)) = token(rest) else {
                let end = rest.find([',', ']', ' ']).filter(|&end| end > 0);
                return Err(not_a_field(line, &rest[..end.unwrap_or(rest.len())]));
            };
            self.follow(token).map_err(|error| error.at(line.place(rest)))?;
            rest = after;
        }
        Ok(())
    }

    #[inline]
    fn follow(&mut self, token: Token) -> Result<()> {
        match (self.depth, token) {
            (Depth::InRow, Token::Cell(live)) => {
                self.reader.push_cell(self.cells, live)?;
                self.cells += 1;
            }
            (Depth::Before, Token::Open) => self.depth = Depth::BetweenRows,
            (Depth::BetweenRows, Token::Open) => self.depth = Depth::InRow,
            (Depth::BetweenRows, Token::Cell(_)) if self.rows == 0 => {
                self.is_bare = true;
                self.depth = Depth::InRow;
                self.follow(token)?;
            }
            (Depth::InRow, Token::Close) => self.end_row()?,
            (Depth::BetweenRows, Token::Close) if !self.is_bare => self.depth = Depth::After,
            (Depth::After, _) => {
                return Err(Error::invalid("there is more after the end of the array")
                    .advise("give each board a file of its own"));
            }
            (Depth::Before | Depth::BetweenRows | Depth::InRow, _) => {
                return Err(Error::invalid("this is not an array of rows of cells")
                    .advise("write it like `[[0,1],[1,0]]`"));
            }
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        let cells = std::mem::take(&mut self.cells);
        let columns = *self.columns.get_or_insert(cells);
        if cells != columns {
            let cause = format!(
                "this row has {}, but the first row has {columns}",
                plural(cells as u64, "cell")
            );
            return Err(
                Error::invalid(cause).advise("every row must have the same number of cells")
            );
        }
        self.rows += 1;
        self.depth = Depth::BetweenRows;
        check_size(self.rows as u64, columns as u64)
    }
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let style = Style { separator: Some(b','), ..Style::of('0', '1') };
    let punctuation = Punctuation { first: "[[", between: "],\n [", last: "]]\n" };
    write_rows_with(punctuation, board, board.extent(), style, out)
}
