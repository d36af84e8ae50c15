//! How the rows of a board are drawn, and how a row is split into its cells.
//!
//! CSV is split here and not by the `csv` crate, for two reasons. An error must point at its
//! column, and the fields of a table in a frame are separated by `│`, which is not one byte.

use super::alphabet::{Alphabet, is_cell, two_of_a_kind};
use super::grammar::{Kind, SIDES, between_sides, classify, is_drawn_in, is_row, truth};
use crate::error::{Error, Result, quote};
use crate::format::text::Line;
use crate::{Characters, Format};

#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether each row stands between the two sides of a frame, as in `|.*.|`.
    pub has_sides: bool,
    pub split: Split,
    pub alphabet: Alphabet,
    /// The number of cells in the first line that is clearly a row.
    pub columns: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    /// Each character is a cell, and white space is ignored.
    Characters,
    /// Each character is a cell, or every second one if there are gaps. A space is a dead cell.
    Columns { has_gaps: bool },
    /// Each word is a cell, such as `0.0` or `True`.
    Words,
    /// Each field between these delimiters is a cell. An empty field is a dead cell.
    Fields(char),
}

/// One cell of a row.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// The character that the text stands for, such as `1` for `True`, or a space for an empty
    /// field. `None` if the text is not a cell.
    pub character: Option<char>,
}

impl Dialect {
    pub fn new(split: Split, chosen: Option<Characters>) -> Self {
        Self { has_sides: false, split, alphabet: Alphabet::new(chosen), columns: 0 }
    }

    /// Returns the dialect of those lines that are clearly rows.
    pub fn of(body: &[Line<'_>], format: Format, chosen: Option<Characters>) -> Self {
        let is_data = |line: &Line<'_>| classify(line.text, chosen) == Kind::Data;
        let mut rows = without_repeats(body.iter().copied()).filter(is_data);
        // A board may also consist of rows such as `---`, which look like rulers.
        let like_a_ruler =
            || body.iter().copied().find(|line| !line.is_blank() && is_row(line.text));
        let Some(first) = rows.next().or_else(like_a_ruler) else {
            return Self::new(Split::Characters, chosen);
        };
        let inner = between_sides(first.text).filter(|_| !is_drawn_in(chosen, first.text));
        let row = inner.unwrap_or(first.text);
        let mut split = Split::of(row, inner.is_some(), body, chosen);
        if format == Format::Csv && !matches!(split, Split::Fields(_)) {
            split = Split::Fields(',');
        }
        let mut dialect = Self { has_sides: inner.is_some(), ..Self::new(split, chosen) };
        dialect.columns = dialect.cells(row).count();
        let rows = [first].into_iter().chain(rows);
        // A mistake in these rows is reported later, when all the rows are known.
        let _ = dialect.learn_characters(rows.map(|line| Line {
            text: inner.and(between_sides(line.text)).unwrap_or(line.text),
            ..line
        }));
        dialect
    }

    pub fn delimiter(&self) -> Option<char> {
        if let Split::Fields(delimiter) = self.split { Some(delimiter) } else { None }
    }

    pub fn remove_sides(&self, rows: &mut [Line<'_>]) -> Result<()> {
        for row in rows.iter_mut().filter(|_| self.has_sides) {
            row.text = between_sides(row.text).ok_or_else(|| {
                row.error("this row lacks a side of the frame")
                    .advise("put `|` at both ends of every row, with nothing after it")
            })?;
        }
        Ok(())
    }

    /// Adds the characters of the rows to the alphabet, until it has a dead and a live one.
    pub fn learn_characters<'a>(&mut self, rows: impl Iterator<Item = Line<'a>>) -> Result<()> {
        let mut look_alike = None;
        for row in without_repeats(rows) {
            for cell in self.cells(row.text) {
                if self.alphabet.is_complete() {
                    return Ok(());
                }
                let is_live = self.is_live(row, cell)?;
                let Characters { dead, live } = self.alphabet.characters();
                let own = if is_live { live } else { dead };
                let other = cell.character.filter(|c| *c != ' ' && !c.eq_ignore_ascii_case(&own));
                look_alike = look_alike.or(other.map(|other| (own, other, is_live, row, cell)));
            }
        }
        // A word processor may replace some `*` with `•`. But on a board that has no other
        // character, one of the two probably means a dead cell.
        let Some((own, other, is_live, row, cell)) =
            look_alike.filter(|_| !self.alphabet.is_complete())
        else {
            return Ok(());
        };
        Err(two_of_a_kind(own, other, is_live).at(row.place(cell.text)))
    }

    /// Returns whether a cell of `row` is live, and adds its character to the alphabet.
    #[inline]
    pub fn is_live(&mut self, row: Line<'_>, cell: Cell<'_>) -> Result<bool> {
        let is_live = match cell.character {
            Some(' ') => Ok(false),
            Some(character) => self.alphabet.add(character),
            None => Err(Error::invalid(format!("{} is not a cell", quote(cell.text)))
                .advise("write 0 or FALSE for a dead cell, and 1 or TRUE for a live one")),
        };
        is_live.map_err(|error| error.at(row.place(cell.text)))
    }

    /// Splits any line as if it were a row, and returns whether each part could be one of the cells.
    pub fn own_cells(&self, line: &str) -> Vec<bool> {
        let mut alphabet = self.alphabet;
        let is_own =
            |cell: Cell<'_>| cell.character.is_some_and(|c| c == ' ' || alphabet.admits(c));
        self.cells(line).map(is_own).collect()
    }

    pub fn cells<'a>(&self, row: &'a str) -> Box<dyn Iterator<Item = Cell<'a>> + 'a> {
        let alphabet = self.alphabet;
        match self.split {
            Split::Characters => Box::new(
                characters(row, alphabet)
                    .filter(|cell| !matches!(cell.character, Some(' ' | '\t'))),
            ),
            Split::Columns { has_gaps } => {
                Box::new(characters(row, alphabet).step_by(1 + usize::from(has_gaps)))
            }
            Split::Words => {
                Box::new(row.split_ascii_whitespace().map(move |word| field(word, alphabet)))
            }
            Split::Fields(delimiter) => {
                let mut is_quoted = false;
                let fields = row.split(move |character| {
                    is_quoted ^= character == '"';
                    character == delimiter && !is_quoted
                });
                Box::new(fields.map(move |text| field(text.trim_ascii(), alphabet)))
            }
        }
    }

    /// Whether anything stands between the first two cells of a row.
    pub fn has_gaps(&self, row: &str) -> bool {
        match self.split {
            Split::Characters => {
                let second = characters(row.trim_ascii(), self.alphabet).nth(1);
                second.is_some_and(|cell| cell.text.trim_ascii().is_empty())
            }
            Split::Columns { has_gaps } => has_gaps,
            Split::Words | Split::Fields(_) => true,
        }
    }
}

impl Split {
    /// Returns how a board is split, given its first row.
    fn of(row: &str, has_sides: bool, body: &[Line<'_>], chosen: Option<Characters>) -> Self {
        let words = || row.split_ascii_whitespace();
        // `-1` is no cell, but it must not be read as the two cells `-` and `1`.
        let has_numbers =
            words().all(|word| truth(word.trim_matches('"')).is_some() || word == "-1");
        // A lone `0.0` could be a row of three cells, but `1.0` has too many characters for that.
        let is_one_word = |line: &Line<'_>| {
            let word = line.text.trim_matches(SIDES).trim_ascii();
            word.len() > 2 && word.contains(|c| c != '0' && c != '.') && truth(word).is_some()
        };
        let has_words = has_numbers
            && words().any(|word| word.len() > 1)
            && (words().nth(1).is_some() || body.iter().any(is_one_word));
        // The comma is tried last, because a row with other delimiters may have decimal commas.
        let mut delimiters = has_numbers
            .then_some('\t')
            .into_iter()
            .chain(SIDES.into_iter().filter(|_| has_sides))
            .chain([';', ',']);
        match delimiters.find(|&delimiter| row.contains(delimiter)) {
            _ if is_drawn_in(chosen, row) => Self::Characters,
            Some(delimiter) => Self::Fields(delimiter),
            None if has_words => Self::Words,
            None => Self::Characters,
        }
    }
}

/// Leaves out each line that is the same as the line before it. Large boards have many such lines.
fn without_repeats<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = Line<'a>> {
    let mut previous = None;
    lines.filter(move |line| previous.replace(line.text) != Some(line.text))
}

/// Splits a row into its characters. `…` is three cells, and Markdown's `\*` is one.
pub fn characters(row: &str, alphabet: Alphabet) -> impl Iterator<Item = Cell<'_>> {
    row.char_indices().flat_map(move |(start, character)| {
        let end = start + character.len_utf8();
        let (character, count) = match character {
            '…' | '\\' if alphabet.is_chosen(character) => (character, 1),
            '…' => ('.', 3),
            '\\' if row[end..].starts_with(is_cell) => (character, 0),
            _ => (character, 1),
        };
        std::iter::repeat_n(Cell { text: &row[start..end], character: Some(character) }, count)
    })
}

/// Returns the cell that a word or a field stands for. It may be in quotes.
#[inline]
fn field(text: &str, alphabet: Alphabet) -> Cell<'_> {
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    let mut cells = characters(unquoted, alphabet);
    let character = match (cells.next(), cells.next()) {
        (None, _) => Some(' '),
        (Some(cell), None) => {
            cell.character.filter(|&c| !c.is_ascii_digit() || is_cell(c) || alphabet.is_chosen(c))
        }
        (Some(_), Some(_)) => truth(unquoted).map(|is_live| if is_live { '1' } else { '0' }),
    };
    Cell { text, character }
}
