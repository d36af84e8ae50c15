//! Where in the input something went wrong.

use annotate_snippets::{Annotation, AnnotationKind, Snippet};

use super::{printable, shorten};

/// A spot in the input, with as much of its line as a message can show.
#[derive(Clone, Debug)]
pub struct Place {
    pub line: u64,
    pub column: u64,
    before: String,
    excerpt: String,
}

impl Place {
    const CHARACTERS_EACH_SIDE: usize = 36;

    /// The spot between `before` and `after`, which together are the line.
    pub fn new(line: u64, before: &str, after: &str) -> Self {
        let column = before.chars().count() as u64 + 1;
        let before = match before.char_indices().nth_back(Self::CHARACTERS_EACH_SIDE) {
            Some((start, _)) => format!("…{}", printable(&before[start..])),
            None => printable(before),
        };
        let excerpt = before.clone() + &printable(&shorten(after, Self::CHARACTERS_EACH_SIDE));
        Self { line, column, before, excerpt }
    }

    pub fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let caret = AnnotationKind::Primary.span(self.before.len()..self.before.len());
        Snippet::source(&self.excerpt).line_start(self.line as usize).annotation(caret)
    }
}
