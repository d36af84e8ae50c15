//! The lines of a program's output, as a terminal would show them.

use super::row::Row;
use super::{Search, escapes};
use crate::error::{Error, Place};

pub struct Line<'a> {
    pub number: u64,
    /// The line of the output that this line comes from, with its escape codes.
    pub source: &'a str,
    pub text: String,
    pub kind: Kind,
}

pub enum Kind {
    Row(Row),
    /// The top or the bottom of a frame, where that line could be taken for a row.
    Ruler,
    /// The list `[]` or `[[]]`.
    EmptyList,
    /// The end of a board that has no line of its own: a cleared screen, or the end of a list.
    Break,
    /// Anything else, blank lines included.
    Text,
}

impl<'a> Line<'a> {
    /// Returns another line that comes from the same line of the output.
    pub fn part(&self, text: &str, kind: Kind) -> Line<'a> {
        Line { text: text.to_owned(), kind, ..*self }
    }

    pub fn row(&self) -> Option<&Row> {
        match &self.kind {
            Kind::Row(row) => Some(row),
            Kind::Ruler | Kind::EmptyList | Kind::Break | Kind::Text => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether the line has no letter and no digit, as a blank line or a ruler has none.
    pub fn is_wordless(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    pub fn error(&self, cause: &str) -> Error {
        Error::invalid(cause).at(Place::new(self.number, "", &self.text))
    }
}

impl Search<'_> {
    /// Returns the lines of a text, each with its cells if it is a row.
    pub fn lines<'a>(&self, text: &'a str) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for (number, source) in (1..).zip(text.lines()) {
            for (index, text) in escapes::frames(source).into_iter().enumerate() {
                let line = Line { number, source, text, kind: Kind::Text };
                lines.extend((index > 0).then(|| line.part("", Kind::Break)));
                lines.push(line);
            }
        }
        let mut lines = self.unfold_lists(lines);
        for line in lines.iter_mut().filter(|line| matches!(line.kind, Kind::Text)) {
            line.kind = self.row(&line.text).map_or(Kind::Text, Kind::Row);
        }
        self.remove_decoration(&mut lines);
        lines
    }

    pub fn row(&self, text: &str) -> Option<Row> {
        self.alphabet.row(text, self.size.map(|(_, columns)| columns))
    }
}
