//! Where in the input something went wrong.

use annotate_snippets::{Annotation, AnnotationKind, Snippet};

use super::printable;

/// A position in the input, with as much of its line as a message can show.
#[derive(Clone, Debug)]
pub struct Place {
    pub line: u64,
    pub column: u64,
    /// The characters on both sides of the position, as they were typed.
    excerpt: String,
    /// The byte offset of the position in `excerpt`.
    offset: usize,
}

impl Place {
    const CHARACTERS_EACH_SIDE: usize = 36;

    /// Returns the position between `before` and `after`, which together make up the line.
    ///
    /// The readers keep a place or two for every board, in case an error follows, so this function
    /// must be cheap.
    pub fn new(line: u64, before: &str, after: &str) -> Self {
        let column = before.chars().count() as u64 + 1;
        let start =
            before.char_indices().nth_back(Self::CHARACTERS_EACH_SIDE).map(|(start, _)| start);
        let end = after.char_indices().nth(Self::CHARACTERS_EACH_SIDE).map(|(end, _)| end);
        let before = [start.map_or("", |_| "…"), &before[start.unwrap_or(0)..]];
        let after = [&after[..end.unwrap_or(after.len())], end.map_or("", |_| "…")];
        let offset = before[0].len() + before[1].len();
        Self { line, column, excerpt: [before, after].as_flattened().concat(), offset }
    }

    /// Returns the place that is `characters` ASCII characters further to the right. The caret in
    /// the excerpt stops at the end of the excerpt.
    pub fn further(mut self, characters: usize) -> Self {
        self.column += characters as u64;
        let ascii = self.excerpt[self.offset..].bytes().take(characters).take_while(u8::is_ascii);
        self.offset += ascii.count();
        self
    }

    pub fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let offset = printable(&self.excerpt[..self.offset]).len();
        let caret = AnnotationKind::Primary.span(offset..offset);
        Snippet::source(printable(&self.excerpt)).line_start(self.line as usize).annotation(caret)
    }
}
