//! Says what a single line could be, without regard to any other line.

use super::alphabet::Ink;
use super::grammar::{self, SIDES};
pub use super::grammar::{comment, generation_line, is_drawn_in, is_plain_row, is_row, size_line};
use crate::Characters;
use crate::format::text::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Generation,
    Comment,
    /// A line such as `=====`, which can only be the top or the bottom of a frame.
    Ruler,
    /// A line such as `-----`, which could also be a row.
    RulerOrRow,
    /// Any other line: a row of cells, a size line such as `3 4`, or invalid text.
    Other,
}

pub fn classify(line: Line<'_>, chosen: Option<Characters>) -> Kind {
    let is_as_chosen = || chosen.is_some_and(|chosen| is_drawn_in(chosen, line.text));
    if generation_line(line.text).is_some() {
        Kind::Generation
    } else if comment(line.text).is_some() && !is_as_chosen() {
        Kind::Comment
    } else if !grammar::is_ruler(line.text) {
        Kind::Other
    } else if is_row(chosen, line.text) {
        Kind::RulerOrRow
    } else {
        Kind::Ruler
    }
}

/// Returns the ink of a character or of its look-alike, or `None` if it cannot be a cell.
pub fn ink(character: char) -> Option<Ink> {
    let (_, glyph) = grammar::glyph(None, character.encode_utf8(&mut [0; 4])).ok()?;
    Ink::of(glyph.character).filter(|_| glyph.count == 1)
}

/// How the cells of a row are set out in its line.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// Whether the cells stand between the two sides of a frame.
    pub has_sides: bool,
    /// The character between fields, where each field is a cell. `None` if each character is a
    /// cell, in which case spaces are ignored.
    pub delimiter: Option<char>,
}

impl Layout {
    /// Returns the layout that a line has if it is a row.
    pub fn of(line: Line<'_>, chosen: Option<Characters>) -> Self {
        /// The number of bytes to inspect. It is enough for a few fields of any kind.
        const BYTES_INSPECTED: usize = 200;
        if chosen.is_some_and(|chosen| is_drawn_in(chosen, line.text)) {
            return Self::default();
        }
        let inner = grammar::between_sides(line.text);
        let cells = inner.unwrap_or(line.text);
        let start = cells.get(..BYTES_INSPECTED).unwrap_or(cells);
        // The semicolon is tried first, because a row with semicolons may have decimal commas.
        let mut delimiters =
            [';', ','].into_iter().chain(SIDES.into_iter().filter(|_| inner.is_some()));
        let delimiter = delimiters.find(|&delimiter| start.contains(delimiter));
        Self {
            has_sides: inner.is_some(),
            delimiter: delimiter.or(has_words(start).then_some(' ')),
        }
    }

    /// Returns the part of a line that holds its cells, or `None` if the line lacks a side.
    pub fn cells(self, line: Line<'_>) -> Option<&str> {
        match self.delimiter {
            _ if self.has_sides => grammar::between_sides(line.text),
            Some('\t') => Some(line.with_margins('\t')),
            Some(_) | None => Some(line.text),
        }
    }
}

/// Whether the cells are spelled out, as in `0.0 1.0`. One `0.0` alone is a row of three cells.
fn has_words(cells: &str) -> bool {
    let is_spelled_out = |word: &str| word.len() > 1 && is_truth(word);
    let mut words = cells.split_ascii_whitespace();
    let Some(first) = words.next().filter(|word| is_spelled_out(word)) else { return false };
    first.contains(char::is_alphabetic) || words.next().is_some_and(is_spelled_out)
}

/// Whether `text` is a cell as a number or a boolean, such as `1`, `0.0` or `True`.
pub fn is_truth(text: &str) -> bool {
    matches!(grammar::truth(text), Ok(("", _)))
}

/// Returns the delimiter that a line has if it is CSV, or `None` if it has no delimiter.
pub fn table_delimiter(line: Line<'_>) -> Option<char> {
    // The comma is tried last, because a row with tabs or semicolons may have decimal commas.
    let between_cells = ['\t', ';', ','].into_iter().find(|&other| line.text.contains(other));
    // Tabs before or after a lone `1` separate empty fields, which are dead cells. Tabs beside a
    // lone `0` are just indentation.
    let has_empty_fields =
        line.text != "0" && line.with_margins('\t') != line.text && !is_before_spaces(line);
    between_cells.or(has_empty_fields.then_some('\t'))
}

/// Whether spaces follow the text, which shows that any tabs before it are only indentation.
pub fn is_before_spaces(line: Line<'_>) -> bool {
    line.with_margins(' ').ends_with(' ')
}

/// Whether a line is a row of CSV, though perhaps with a bad field.
pub fn is_table_row(line: Line<'_>) -> bool {
    /// The number of fields to inspect. It is enough to tell a table from anything else.
    const FIELDS_INSPECTED: usize = 20;
    let Some(delimiter) = table_delimiter(line) else { return false };
    let all_fields = || grammar::fields(line.with_margins('\t'), delimiter);
    let fields: Vec<&str> = all_fields().take(FIELDS_INSPECTED).collect();
    // Tabs between the characters of a grid are just spaces, unless the dead cells are left empty.
    let live = line.text.chars().next().filter(|&first| Ink::of(first) == Some(Ink::Full));
    let has_empty_dead_cells = fields.len() > 2
        && all_fields().all(|text| text.is_empty() || text.chars().eq(live))
        && all_fields().any(str::is_empty);
    let is_cell = |text| match grammar::field(None, text) {
        Some(Some(cell)) if delimiter == '\t' && !has_empty_dead_cells => matches!(cell, '0' | '1'),
        Some(Some(cell)) => is_row(None, cell.encode_utf8(&mut [0; 4])),
        Some(None) => true,
        None => false,
    };
    let cells = fields.iter().filter(|text| is_cell(text)).count();
    let is_mostly_cells =
        delimiter != '\t' && 2 * cells > fields.len() && comment(line.text).is_none();
    cells == fields.len() || is_mostly_cells
}

/// Returns the fields of a line that are not empty, whatever its delimiter, without their quotes.
pub fn labels(text: &str) -> Vec<&str> {
    let fields = text.split([',', ';', '\t', ' ']).map(|field| field.trim_matches('"'));
    fields.filter(|field| !field.is_empty()).collect()
}

/// Whether a line is like `,0,1`: an empty field, and then the column numbers of a data frame.
pub fn is_numbered_header(line: Line<'_>) -> bool {
    let start = line.with_margins('\t').trim_start_matches('"');
    start.starts_with([',', ';', '\t']) && counts_from_zero(labels(line.text))
}

/// Whether the labels are 0, 1, 2 and so on.
pub fn counts_from_zero<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    labels.into_iter().zip(0_usize..).all(|(label, number)| label == number.to_string())
}
