//! How the cells of a row are set out in its line. The first row settles it for the others.

use super::grammar::{self, SIDES};
use crate::Characters;
use crate::format::text::Line;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// The rows stand between the two sides of a drawn frame.
    pub has_sides: bool,
    /// With this, each cell is a field. Without it, each is a character, and spaces do not count.
    pub delimiter: Option<char>,
}

impl Layout {
    pub fn of(line: Line<'_>, chosen: Option<Characters>) -> Self {
        /// Enough to hold a few fields of any kind.
        const TELLING_BYTES: usize = 200;
        if chosen.is_some_and(|chosen| grammar::is_drawn_in(chosen, line.text)) {
            return Self::default();
        }
        let inner = grammar::between_sides(line.text);
        let cells = inner.unwrap_or(line.text);
        let start = cells.get(..TELLING_BYTES).unwrap_or(cells);
        // A semicolon comes first, since it leaves the comma to decimals.
        let mut delimiters =
            [';', ','].into_iter().chain(SIDES.into_iter().filter(|_| inner.is_some()));
        let delimiter = delimiters.find(|&delimiter| start.contains(delimiter));
        Self {
            has_sides: inner.is_some(),
            delimiter: delimiter.or(has_words(start).then_some(' ')),
        }
    }

    /// The part of a line that holds its cells, unless it lacks a side.
    pub fn cells<'a>(self, line: Line<'a>) -> Option<&'a str> {
        match self.delimiter {
            _ if self.has_sides => grammar::between_sides(line.text),
            Some('\t') => Some(line.with_margins('\t')),
            _ => Some(line.text),
        }
    }
}

/// Whether the cells are spelled out, as in `0.0 1.0`. One `0.0` alone is a row of three cells.
fn has_words(cells: &str) -> bool {
    let is_spelled_out = |word: &str| word.len() > 1 && matches!(grammar::truth(word), Ok(("", _)));
    let mut words = cells.split_ascii_whitespace();
    let Some(first) = words.next().filter(|word| is_spelled_out(word)) else { return false };
    first.contains(char::is_alphabetic) || words.next().is_some_and(is_spelled_out)
}
