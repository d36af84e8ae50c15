//! How a board's file looked, kept so that it can be written the same way.

use std::sync::Arc;

use crate::{Characters, Format, Region};

#[derive(Clone, Default)]
pub struct Presentation {
    pub format: Format,
    pub style: Option<Style>,
    /// What the user wants in place of those of the style.
    pub characters: Option<Characters>,
    /// What stood between the fields of a table.
    pub delimiter: Option<u8>,
    pub comments: Arc<[Comment]>,
    /// The rectangle that an RLE header or the rows of plaintext drew round an open pattern, until the first step.
    pub frame: Option<Region>,
}

impl Presentation {
    /// `style`, in the characters that the user has named, if any.
    pub fn with_chosen_characters(&self, style: Style) -> Style {
        let Some(characters) = self.characters else { return style };
        // Spaces between cells could not be told from dead ones.
        let separator = style.separator.filter(|_| characters.dead != ' ');
        Style { characters, separator, ..style }
    }
}

/// How rows of cells are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub characters: Characters,
    /// What stands between two cells.
    pub separator: Option<u8>,
    pub size_line: Option<SizeStyle>,
}

impl Style {
    pub const PLAIN: Self = Self::of('.', '*');

    pub const fn of(dead: char, live: char) -> Self {
        Self { characters: Characters { dead, live }, separator: None, size_line: None }
    }
}

/// How the size is stated above the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SizeStyle {
    OneLine,
    TwoLines,
    /// One number, for a square.
    Side,
}

pub enum Comment {
    Name(String),
    Author(String),
    Remark(String),
}
