//! Writes any board exactly as a sample is written, for a program that reads only that form.
//!
//! Reading the sample gives its board and its dialect, which says how the board is drawn. We draw
//! the board again in that dialect, and search for this copy in the sample. The text around the
//! copy, such as a title or `{"board": `, is kept as it is. If the copy is not found, then the
//! dialect does not describe the sample, and the sample is refused.

mod json;
#[cfg(test)]
mod tests;

use std::io::Read;

use super::drawn::dialect::{Dialect, SizeSpelling};
use super::drawn::draw::draw;
use super::writer::text;
use crate::error::{Error, Result};
use crate::{Board, Characters, Feature, Format, Reader};

/// The texts that may follow each row. Our readers ignore them, but another program may depend on
/// them.
const SUFFIXES: [&str; 7] = ["", " ", "\t", ",", ", ", ";", "; "];
/// A sample only has to show how boards are written, so a file of this size is probably the wrong
/// file.
const MAX_SAMPLE_BYTES: u64 = 1 << 26;

/// The form of a sample: everything that is needed to write other boards in the same way.
pub struct Template {
    sample: Board,
    /// `None` for Golly's formats, which are written by their usual writers.
    drawing: Option<Drawing>,
    line_end: &'static str,
    chosen: Option<Characters>,
    is_from_file: bool,
}

struct Drawing {
    dialect: Dialect,
    /// The text before each line of the heading, before the rows, and after the rows.
    gaps: Vec<String>,
}

impl Template {
    /// Returns the form in which we write `format`.
    pub fn of_format(format: Format, chosen: Option<Characters>) -> Result<Self> {
        let text = Board::open([(0, 0), (1, 2)])?.to_text(format)?;
        let sample = Reader::new(text.as_bytes()).format(format).single()?;
        Ok(Self { is_from_file: false, ..Self::new(sample, &text, chosen)? })
    }

    /// Returns the form of the one board in an input that has not been read yet.
    pub fn of_sample(mut reader: Reader<'_>) -> Result<Self> {
        let mut bytes = Vec::new();
        if let Some(input) = reader.take_input() {
            input.take(MAX_SAMPLE_BYTES).read_to_end(&mut bytes)?;
        }
        if bytes.len() as u64 == MAX_SAMPLE_BYTES {
            let cause = format!("a sample must be smaller than {} MiB", MAX_SAMPLE_BYTES >> 20);
            return Err(Error::too_large(cause));
        }
        let sample = reader.sibling(&bytes[..]).single().or_else(|error| {
            reader.overrides.is_width_first = true;
            reader.sibling(&bytes[..]).single().or(Err(error))
        })?;
        Self::new(sample, &String::from_utf8_lossy(&bytes), reader.chosen_characters())
    }

    fn new(sample: Board, text: &str, chosen: Option<Characters>) -> Result<Self> {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let drawing = match sample.format() {
            Format::Json => Some(json::drawing(&sample, text)?),
            Format::Kata | Format::Grid | Format::Csv => {
                let own = sample.presentation.dialect.as_deref().cloned();
                let dialect = own.unwrap_or(Dialect { line_end, ..Dialect::kata() });
                let mut drawing = Drawing::of_lines(&sample, text, &dialect)?;
                if let Some(characters) = chosen.filter(|_| sample.format() != Format::Csv) {
                    drawing.set_characters(characters);
                }
                Some(drawing)
            }
            Format::Rle | Format::Cells | Format::Life105 | Format::Life106 | Format::Macrocell => {
                None
            }
        };
        Ok(Self { sample, drawing, line_end, chosen, is_from_file: true })
    }

    /// Returns the board of the sample.
    pub fn sample(&self) -> &Board {
        &self.sample
    }

    /// Returns the rows and columns of the sample, or `None` if only a format was named.
    pub fn size_of_file(&self) -> Option<(u64, u64)> {
        self.is_from_file.then(|| self.sample.extent().size())
    }

    /// Whether boards are drawn cell by cell, and not written in one of Golly's formats.
    pub fn is_drawn(&self) -> bool {
        self.drawing.is_some()
    }

    /// Whether the size is one number, which only a square board can have.
    pub fn needs_squares(&self) -> bool {
        self.dialect().is_some_and(|dialect| dialect.size == Some(SizeSpelling::Square))
    }

    /// Whether the sample's size is two equal numbers, such as `3 3`. Such a size does not show
    /// whether the rows or the columns come first.
    pub fn hides_order_of_size(&self) -> bool {
        let (rows, columns) = self.sample.extent().size();
        let has_size = self.dialect().is_some_and(|dialect| dialect.size.is_some());
        has_size && !self.needs_squares() && rows == columns
    }

    fn dialect(&self) -> Option<&Dialect> {
        self.drawing.as_ref().map(|drawing| &drawing.dialect)
    }

    /// Gives a board the sample's format, and removes a generation or a position that the sample's
    /// form does not state.
    pub fn adapt(&self, board: &mut Board) {
        let own = &self.sample.presentation;
        board.set_form(&self.sample);
        // In RLE, the generation and the position share the `#CXRLE` line. So a sample that states
        // a position can hold a generation too.
        let has_generation =
            own.format.holds(Feature::Generation) && !(own.lacks_generation && own.lacks_position);
        if !has_generation {
            board.generation = 0;
        }
        board.presentation.lacks_generation = board.generation == 0 && own.format != Format::Kata;
        board.presentation.lacks_position = own.lacks_position;
    }

    /// Writes a board that has been [adapted](Self::adapt).
    pub fn write(&self, board: &Board) -> Result<String> {
        if let Some(Drawing { dialect, gaps }) = &self.drawing {
            let mut parts = parts(board, dialect)?.into_iter();
            return Ok(gaps
                .iter()
                .map(|gap| gap.clone() + &parts.next().unwrap_or_default())
                .collect());
        }
        let text = board.to_text(self.sample.format())?;
        let has_no_position = self.sample.presentation.lacks_position;
        let lines = text.lines().filter(|line| !(has_no_position && line.starts_with("#CXRLE")));
        Ok(lines.map(|line| line.to_owned() + self.line_end).collect())
    }

    /// Returns a reader that expects this form's characters, and its order of the size.
    pub fn reader<'a>(&self, text: &'a [u8]) -> Reader<'a> {
        let mut reader = Reader::new(text);
        reader.overrides.characters = self.chosen;
        reader.overrides.is_width_first = self.dialect().is_some_and(|own| own.is_width_first);
        reader
    }
}

impl Drawing {
    fn of_lines(sample: &Board, text: &str, dialect: &Dialect) -> Result<Self> {
        for suffix in SUFFIXES {
            let dialect = Dialect { suffix: suffix.to_owned(), ..dialect.clone() };
            if let Some(gaps) = gaps_around(&parts(sample, &dialect)?, text, &dialect) {
                return Ok(Self { dialect, gaps });
            }
        }
        // Try again without trailing spaces. If their number differs from row to row, the other
        // program cannot depend on them.
        let trimmed = |text: &str| {
            let lines = text.split(dialect.line_end).map(|line| line.trim_end_matches([' ', '\t']));
            lines.collect::<Vec<_>>().join(dialect.line_end)
        };
        let parts: Vec<String> = parts(sample, dialect)?.iter().map(|part| trimmed(part)).collect();
        if let Some(gaps) = gaps_around(&parts, &trimmed(text), dialect) {
            return Ok(Self { dialect: dialect.clone(), gaps });
        }
        Err(cannot_copy(
            "save it as UTF-8, with every row in full, all rows spaced alike, and nothing between them",
        ))
    }

    fn set_characters(&mut self, Characters { dead, live }: Characters) {
        let cells = [dead, live].map(String::from);
        // Drop the separator, because spaces between the cells would look like dead cells.
        if dead == ' ' && self.dialect.cells != cells {
            self.dialect.separator.clear();
        }
        self.dialect.cells = cells;
    }
}

/// Draws the board, and returns each line of the heading and then all the rows as one string. The
/// final line end of each part is left out.
fn parts(board: &Board, dialect: &Dialect) -> Result<Vec<String>> {
    let Dialect { generation_line, suffix, line_end, .. } = dialect;
    let drawn = text(|out| draw(board, board.extent(), dialect, out))?;
    let drawn = drawn.strip_suffix(line_end).unwrap_or(&drawn);
    let drawn = drawn.strip_suffix(suffix).unwrap_or(drawn);
    let size_lines = dialect.size_lines(board.extent().size()).len();
    let heading_lines = usize::from(generation_line.is_some()) + size_lines;
    Ok(drawn.splitn(heading_lines + 1, line_end).map(String::from).collect())
}

/// Returns the text before, between and after the parts, or `None` unless each part is whole lines
/// of `text`.
fn gaps_around(parts: &[String], mut text: &str, dialect: &Dialect) -> Option<Vec<String>> {
    let mut gaps = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let ends_with_row = index + 1 == parts.len() && dialect.frame.bottom.is_none();
        let suffix = if ends_with_row { &dialect.suffix } else { "" };
        let is_whole_lines = |&start: &usize| {
            let before = text[..start].trim_start_matches('\u{feff}');
            let after = text[start + part.len()..].strip_prefix(suffix);
            (before.is_empty() || before.ends_with(dialect.line_end))
                && after
                    .is_some_and(|after| after.is_empty() || after.starts_with(dialect.line_end))
        };
        let start = text.match_indices(part).map(|(start, _)| start).find(is_whole_lines)?;
        gaps.push(text[..start].to_owned());
        text = &text[start + part.len()..];
    }
    gaps.push(text.to_owned());
    Some(gaps)
}

fn cannot_copy(help: &str) -> Error {
    Error::invalid("other boards cannot be written exactly as this sample is").advise(help)
}
