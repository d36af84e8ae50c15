//! JSON: an array of rows. A row is an array of numbers, booleans or characters, or it is a string.
//! The array may also be a member of an object, if no other member is an array of rows.
//!
//! The output of Python and numpy is read too: `True`, `1.`, an extra or missing comma, `array(…)`,
//! and rows with no outer brackets. The array is read token by token, because a parsed tree would
//! take 100 times the board's memory.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_while1};
use nom::character::complete::{alphanumeric1, anychar, char, none_of, one_of, satisfy, space0};
use nom::combinator::{eof, not, opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::classify::Layout;
use super::grammar;
use super::row::{RowReader, not_a_field};
use crate::board::{EMOJI_SELECTOR, Space};
use crate::cells::check_size;
use crate::error::{Error, Result, plural};
use crate::format::bits::{self, Punctuation, RowStyle};
use crate::format::comments::Comments;
use crate::format::contents::Contents;
use crate::format::output::Out;
use crate::format::text::{Line, Lines};
use crate::topology::Topology;
use crate::{Board, Characters};

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    Cell(bool),
    /// A string, without its quotes.
    Text(&'a str),
}

#[inline]
fn token(input: &str) -> IResult<&str, Token<'_>, ()> {
    let more_of_a_value = satisfy(|c| c.is_ascii_alphanumeric() || c == '.');
    let cell = terminated(grammar::truth, not(more_of_a_value)).map(Token::Cell);
    let item = alt((cell, value(Token::Close, char(']')), string.map(Token::Text)));
    let separator = (space0, opt(satisfy(|c| c == ',' || c == ';')));
    terminated(alt((terminated(item, separator), value(Token::Open, char('[')))), space0)
        .parse(input)
}

/// Parses a string in either kind of quotes, and returns what is between them.
fn string(input: &str) -> IResult<&str, &str, ()> {
    let (_, quote) = peek(one_of("\"'")).parse(input)?;
    let ends = if quote == '"' { "\"\\" } else { "'\\" };
    let content = many0_count(alt((preceded(char('\\'), anychar), none_of(ends))));
    delimited(char(quote), recognize(content), char(quote)).parse(input)
}

/// Parses what a program may put before the array: `array(`, `board =` or `{"board":`.
fn opening(input: &str) -> IResult<&str, &str, ()> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_.\"{ ".contains(c));
    recognize(many0_count((name, one_of("(=:"), space0))).parse(input)
}

/// Parses what a program may put after the array, such as `, dtype=int8)`. The comma has already
/// been consumed.
fn closing(input: &str) -> IResult<&str, &str, ()> {
    recognize((opt((tag("dtype="), alphanumeric1)), is_a(")}; "), eof)).parse(input)
}

/// Whether a line could be the first line of a JSON board, as `[[0,1],` or `{"board":` could.
pub fn is_start(text: &str) -> bool {
    if text
        .strip_prefix('{')
        .is_some_and(|rest| rest.is_empty() || string(rest.trim_start()).is_ok())
    {
        return true;
    }
    let array = opening(text).map_or(text, |(rest, _)| rest);
    let Some(rest) = array.strip_prefix('[').map(str::trim_start) else { return false };
    rest.is_empty() || rest.starts_with('[') || token(rest).is_ok()
}

/// JSON may have a whole board on one line, which would take many times the board's memory. So a
/// long line of JSON is read in pieces. This returns the length of the next piece of
/// such a line, or `None` if the line is not JSON or has no end of a row yet.
pub fn end_of_piece(line: &[u8]) -> Option<usize> {
    // This function is called again each time the line grows, so it searches only the two ends of
    // the line.
    const BYTES_SEARCHED: usize = 1 << 18;
    if !line[..line.len().min(BYTES_SEARCHED)]
        .trim_ascii_start()
        .first()
        .is_some_and(|first| b"[{\"".contains(first))
    {
        return None;
    }
    let start = line.len().saturating_sub(BYTES_SEARCHED);
    let end = |row_end: &[u8]| memchr::memmem::rfind(&line[start..], row_end);
    end(b"],").or_else(|| end(b"\",")).map(|end| start + end + 2)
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
    /// Whether the rows have no outer brackets, as when Python prints one row after another.
    is_bare: bool,
    /// Whether the array is a member of an object. The other members are skipped.
    is_in_object: bool,
    /// Whether the last token outside the array opened a list, which may turn out to be a matrix.
    has_opened_list: bool,
    /// Whether the cells are characters, and not numbers or booleans. The first cell decides.
    has_characters: Option<bool>,
    reader: RowReader,
    rows: usize,
    /// The number of cells in the first row, or `None` until that row has ended.
    columns: Option<usize>,
    /// The number of cells that have been read in the current row.
    cells: usize,
    warnings: Vec<Error>,
}

pub fn read(lines: &mut Lines<'_>, chosen: Option<Characters>) -> Result<Contents> {
    let mut array = Array {
        depth: Depth::Before,
        is_bare: false,
        is_in_object: false,
        has_opened_list: false,
        has_characters: None,
        reader: RowReader::new(Layout::default(), chosen),
        rows: 0,
        columns: None,
        cells: 0,
        warnings: Vec::new(),
    };
    let mut comments = Comments::default();
    while let Some(line) = lines.next()? {
        let before = (array.rows, array.cells);
        match grammar::comment(line.text) {
            Some(text) => comments.add_any(line, text)?,
            None if array.depth == Depth::After => array.read(line).and(comments.count(line))?,
            None => array.read(line)?,
        }
        if (array.rows, array.cells) != before {
            lines.note_progress();
        }
    }
    let columns = array.columns()?;
    let bitmap = array.reader.take_bitmap(columns, true)?;
    let space = Space::Finite(bitmap, Topology::Rectangle);
    Ok(Contents { comments, warnings: array.warnings, ..Contents::of(space) })
}

impl Array {
    fn read(&mut self, line: Line<'_>) -> Result<()> {
        let mut rest = line.text;
        if self.depth == Depth::Before && !self.is_in_object {
            self.is_in_object = rest.starts_with('{');
            if !self.is_in_object {
                rest = opening(rest).map_or(rest, |(rest, _)| rest);
            }
        }
        while !(rest.is_empty() || self.depth == Depth::After && closing(rest).is_ok()) {
            if self.is_in_object && matches!(self.depth, Depth::Before | Depth::After) {
                rest = self.skip_in_object(line, rest)?;
                continue;
            }
            // Short cut: most tokens are a digit with a comma, and need no parser.
            if let [digit @ (b'0' | b'1'), b',', ..] = *rest.as_bytes()
                && (self.depth, self.has_characters) == (Depth::InRow, Some(false))
            {
                self.add_cell(digit == b'1', false).map_err(|error| error.at(line.place(rest)))?;
                rest = rest[2..].trim_start_matches([' ', '\t']);
                continue;
            }
            let Ok((after, token)) = token(rest) else {
                let end = rest.find([',', ']', ' ']).filter(|&end| end > 0);
                return Err(not_a_field(line, &rest[..end.unwrap_or(rest.len())]));
            };
            self.follow(token, line).map_err(|error| error.at(line.place(rest)))?;
            rest = after;
        }
        Ok(())
    }

    /// Skips one string or one character of an object, and returns the rest of the line. If the
    /// matrix starts here, nothing is skipped.
    fn skip_in_object<'a>(&mut self, line: Line<'a>, rest: &'a str) -> Result<&'a str> {
        let chosen = self.reader.alphabet.chosen;
        let text = string(rest).ok();
        let is_row =
            |(_, text): (&str, &str)| text.chars().count() > 1 && grammar::is_row(chosen, text);
        let is_first_row = rest.starts_with('[') || text.is_some_and(is_row);
        if std::mem::replace(&mut self.has_opened_list, false) && is_first_row {
            if self.depth == Depth::After {
                let error =
                    Error::invalid("this object holds a second matrix").at(line.place(rest));
                return Err(error.advise("keep only the one that is the board"));
            }
            self.depth = Depth::BetweenRows;
            return Ok(rest);
        }
        self.has_opened_list = rest.starts_with('[');
        let Some((after, name)) = text else {
            return Ok(rest[rest.chars().next().map_or(0, char::len_utf8)..].trim_start());
        };
        let is_a_fact =
            ["generation", "rule", "edges"].iter().any(|own| own.eq_ignore_ascii_case(name));
        if is_a_fact && after.trim_start().starts_with(':') && self.warnings.is_empty() {
            let warning =
                Error::invalid(format!("only the cells are read, so `{name}` is not used"));
            self.warnings.push(warning.at(line.place(rest)));
        }
        Ok(after)
    }

    #[inline]
    fn follow(&mut self, token: Token<'_>, line: Line<'_>) -> Result<()> {
        let is_one_cell = |text: &str| {
            text.trim_end_matches(EMOJI_SELECTOR).chars().nth(1).is_none() && text != "…"
        };
        match (self.depth, token) {
            (Depth::InRow, Token::Cell(live)) => self.add_cell(live, false)?,
            (Depth::InRow, Token::Text(text)) if is_one_cell(text) => {
                self.add_characters(text, line)?
            }
            (Depth::BetweenRows, Token::Text(text)) if !self.is_bare && !is_one_cell(text) => {
                self.add_characters(text, line)?;
                self.end_row()?;
            }
            (Depth::Before, Token::Open) => self.depth = Depth::BetweenRows,
            (Depth::BetweenRows, Token::Open) => self.depth = Depth::InRow,
            (Depth::BetweenRows, Token::Cell(_) | Token::Text(_)) if self.rows == 0 => {
                self.is_bare = true;
                self.depth = Depth::InRow;
                self.follow(token, line)?;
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

    /// Adds every character of a string as a cell, even a space.
    fn add_characters(&mut self, mut text: &str, line: Line<'_>) -> Result<()> {
        if text.is_empty() {
            return Err(Error::invalid("an empty string is not a cell"));
        }
        while let Ok((rest, glyph)) = grammar::glyph(self.reader.alphabet.chosen, text) {
            let is_set = self.reader.learn(glyph.character, line, text)?;
            (0..glyph.count).try_for_each(|_| self.add_cell(is_set, true))?;
            text = rest;
        }
        Ok(())
    }

    #[inline]
    fn add_cell(&mut self, is_set: bool, is_character: bool) -> Result<()> {
        if *self.has_characters.get_or_insert(is_character) != is_character {
            return Err(Error::invalid("some cells are in quotes, and others are not")
                .advise("write all the cells in the same way"));
        }
        self.cells += 1;
        self.reader.push_cell(self.cells - 1, is_set)
    }

    fn end_row(&mut self) -> Result<()> {
        let cells = std::mem::take(&mut self.cells);
        let columns = *self.columns.get_or_insert(cells);
        if cells != columns {
            let cells = plural(cells as u64, "cell");
            return Err(Error::invalid(format!(
                "this row has {cells}, but the first row has {columns}"
            ))
            .advise("every row must have the same number of cells"));
        }
        self.rows += 1;
        self.depth = Depth::BetweenRows;
        check_size(self.rows as u64, columns as u64)
    }

    /// Returns the number of columns. Fails if the input did not hold a complete array of rows.
    fn columns(&self) -> Result<usize> {
        let cut_short = "the file may be cut short";
        let (cause, help) = match (self.depth, self.columns) {
            (Depth::BetweenRows, _) if self.is_bare && self.rows == 1 => (
                "this array is flat, so it does not show where each row ends",
                "write it like `[[0,1],[1,0]]`",
            ),
            (Depth::BetweenRows, Some(columns)) if self.is_bare => return Ok(columns),
            (Depth::After, Some(columns)) => return Ok(columns),
            (Depth::After, None) => ("the array has no rows", cut_short),
            (Depth::Before, _) if self.is_in_object => {
                ("this object holds no array of rows", "give it a member like `[[0,1],[1,0]]`")
            }
            (Depth::Before | Depth::BetweenRows | Depth::InRow, _) => {
                ("the array is not closed", cut_short)
            }
        };
        Err(Error::invalid(cause).advise(help))
    }
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let style = RowStyle { dead: b'0', live: b'1', separator: Some(b',') };
    let punctuation = Punctuation { first: "[[", between: "],\n [", last: "]]\n" };
    Ok(bits::draw(punctuation, &*board.to_bitmap(board.extent())?, style, out)?)
}
