//! Copies how a sample draws its board.
//!
//! The text around the sample's cells is copied, and only the numbers of its heading are replaced.
//! The sample is then drawn again in that way, and is refused if the copy differs from it.

use std::cmp::Reverse;
use std::ops::Range;

use nom::Offset;

use crate::error::Result;
use crate::format::bits::Punctuation;
use crate::format::drawn::dialect::{Dialect, Split};
use crate::format::drawn::draw::draw;
use crate::format::drawn::grammar::{Kind, classify};
use crate::format::drawn::heading::Heading;
use crate::format::overrides::Overrides;
use crate::format::text::Text;
use crate::format::{drawn, json, writer};
use crate::{Board, Characters, Format};

pub struct Form {
    before_rows: String,
    /// Where each number stands in `before_rows`, and how to get it from a board. The last number
    /// comes first, so that replacing a number does not move the numbers that are left.
    numbers: Vec<(Range<usize>, NumberOfBoard)>,
    between_rows: String,
    after_rows: String,
    /// The dead cell, and then the live cell.
    cells: [String; 2],
    separator: String,
}

type NumberOfBoard = fn(&Board) -> u64;

impl Form {
    /// Returns `None` if the sample cannot be copied exactly.
    pub fn of(sample: &Board, source: Text<'_>, overrides: Overrides) -> Option<Self> {
        let text = source.text;
        let (heading, dialect, rows) = if sample.format() == Format::Json {
            json_rows(sample, source, overrides)?
        } else {
            drawn_rows(sample, source, overrides)?
        };
        let (first, last) = (span(text, rows[0]), span(text, rows[rows.len() - 1]));
        let between_rows = match rows.get(1) {
            Some(second) => text[first.end..span(text, second).start].to_owned(),
            None if sample.format() == Format::Json => {
                let comma = if text.contains(", ") { "], [" } else { "],[" };
                text[..first.start].ends_with('[').then_some(comma)?.to_owned()
            }
            None => {
                let start = text[..first.start].rsplit('\n').next()?;
                [text[first.end..].lines().next().unwrap_or_default(), "\n", start].concat()
            }
        };
        // Words between two rows are a comment, which must not be repeated between all rows.
        if between_rows.contains(char::is_alphanumeric) {
            return None;
        }
        let cells = spell_cells(sample, &rows, &dialect);
        let columns = sample.extent().columns() as usize;
        let cell = |column: usize| &cells[usize::from(sample.is_live(0, column as i64))];
        // The bytes of the first row that are not cells are shared equally among its separators.
        let spare = first.len().saturating_sub((0..columns).map(|column| cell(column).len()).sum());
        let separator =
            rows[0].get(cell(0).len()..).and_then(|rest| rest.get(..spare / (columns - 1).max(1)));
        let form = Self {
            before_rows: text[..first.start].to_owned(),
            numbers: find_numbers(text, &heading),
            between_rows,
            after_rows: text[last.end..].to_owned(),
            separator: separator.unwrap_or_default().to_owned(),
            cells,
        };
        let copy = form.write(sample).ok()?;
        copy.lines().map(str::trim_end).eq(text.lines().map(str::trim_end)).then_some(form)
    }

    pub fn set_characters(&mut self, chosen: Characters) {
        let cells = [chosen.dead, chosen.live].map(String::from);
        // Spaces between the cells would look like dead cells.
        if chosen.dead == ' ' && self.cells != cells {
            self.separator.clear();
        }
        self.cells = cells;
    }

    pub fn write(&self, board: &Board) -> Result<String> {
        let mut first = self.before_rows.clone();
        for (digits, number) in &self.numbers {
            first.replace_range(digits.clone(), &number(board).to_string());
        }
        let punctuation =
            Punctuation { first: &first, between: &self.between_rows, last: &self.after_rows };
        let cells = self.cells.each_ref().map(String::as_str);
        writer::text(|out| {
            draw(punctuation, &*board.to_bitmap(board.extent())?, cells, &self.separator, out)
        })
    }
}

/// Returns where `part`, which is a slice of `text`, lies in it.
fn span(text: &str, part: &str) -> Range<usize> {
    text.offset(part)..text.offset(part) + part.len()
}

fn find_numbers(text: &str, heading: &Heading<'_>) -> Vec<(Range<usize>, NumberOfBoard)> {
    let mut numbers: Vec<(_, NumberOfBoard)> = Vec::new();
    if let Some(generation) = heading.generation {
        numbers.push((span(text, generation.digits), Board::generation));
    }
    if let Some(size) = heading.size {
        numbers.push((span(text, size.rows.digits), |board| board.extent().rows()));
        numbers.push((span(text, size.columns.digits), |board| board.extent().columns()));
    }
    numbers.sort_by_key(|(digits, _)| Reverse(digits.start));
    // The size of a square is one number.
    numbers.dedup_by_key(|(digits, _)| digits.start);
    numbers
}

/// The heading and the dialect of a sample, and the text of each row from its first cell to its last.
type Parts<'a> = (Heading<'a>, Dialect, Vec<&'a str>);

/// Returns `None` if the text around the rows states the size, because that text is only copied.
fn json_rows<'a>(sample: &Board, source: Text<'a>, overrides: Overrides) -> Option<Parts<'a>> {
    let rows = json::find_rows(source, overrides.characters).ok()?;
    let (text, (height, width)) = (source.text, sample.extent().size());
    let around = [&text[..span(text, rows[0]).start], &text[span(text, rows.last()?).end..]];
    let mut words = around.iter().flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
    let states_size =
        words.any(|word| word.parse().is_ok_and(|side| [height, width].contains(&side)));
    let split = match rows[0] {
        row if !row.starts_with('[') => Split::Characters,
        row if row.contains(',') => Split::Fields(','),
        _ => Split::Words,
    };
    let rows = rows.iter().map(|row| row[1..row.len() - 1].trim_ascii()).collect();
    (!states_size).then_some((Heading::default(), Dialect::new(split, None), rows))
}

/// Returns `None` if the rows have a border above or below them, whose length depends on the size.
fn drawn_rows<'a>(sample: &Board, text: Text<'a>, overrides: Overrides) -> Option<Parts<'a>> {
    let lines = text.lines().ok()?;
    let drawing = drawn::parse(&lines, sample.format(), overrides).ok()?;
    let (top, bottom) = (drawing.rows.first()?.number, drawing.rows.last()?.number);
    let mut around = lines.iter().filter(|line| [top - 1, bottom + 1].contains(&line.number));
    let is_padded = matches!(drawing.dialect.split, Split::Characters | Split::Words);
    let rows =
        drawing.rows.iter().map(|row| if is_padded { row.text.trim_ascii() } else { row.text });
    let has_border = around.any(|line| classify(line.text, None) == Kind::Ruler);
    (!has_border).then(|| (drawing.heading, drawing.dialect, rows.collect()))
}

/// Returns how the sample spells a dead cell and a live cell. If it shows only one of them, the
/// other is its usual partner.
fn spell_cells(sample: &Board, rows: &[&str], dialect: &Dialect) -> [String; 2] {
    const PARTNERS: [[&str; 2]; 5] =
        [["false", "true"], ["False", "True"], ["FALSE", "TRUE"], ["0", "1"], [".", "*"]];
    let mut found = [None, None];
    for (row, text) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(dialect.cells(text)) {
            found[usize::from(sample.is_live(row, column))].get_or_insert(cell.text);
        }
    }
    let partner = |state: usize| {
        let other = found[1 - state]?;
        let pair = PARTNERS.iter().find(|pair| other.contains(pair[1 - state]))?;
        Some(other.replacen(pair[1 - state], pair[state], 1))
    };
    [0, 1].map(|state| {
        found[state]
            .map(String::from)
            .or_else(|| partner(state))
            .unwrap_or_else(|| [".", "*"][state].to_owned())
    })
}
