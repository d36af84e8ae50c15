//! How a board's file looked, kept so that it can be written the same way.

use std::sync::Arc;

use crate::{Characters, Format, Region};

#[derive(Clone, Default)]
pub struct Presentation {
    pub format: Format,
    /// The style in which a grid is written back, and in which `gol` draws the board.
    pub style: Option<Style>,
    /// The characters that the user has chosen. They replace the characters of the style.
    pub characters: Option<Characters>,
    /// How the size was stated above the rows, or `None` if it was not.
    pub size_line: Option<SizeSpelling>,
    /// The character between the fields of CSV, or `None` for a comma.
    pub delimiter: Option<char>,
    pub comments: Arc<[Comment]>,
    /// The rectangle around an open pattern that its RLE header or its rows of plaintext state. The
    /// first step resets this to `None`.
    pub frame: Option<Region>,
    /// Whether the file stated no generation. The counter of an answer is then not checked.
    pub lacks_generation: bool,
    /// Whether the file stated where the cells lie on the open plane. If it did not, the position of
    /// an answer is not checked.
    pub has_position: bool,
    /// Whether the rule and the edges are left out of kata, grid and plaintext.
    pub is_bare: bool,
    /// Something that the file has and the board has not kept, such as "the marks on its cells".
    pub left_out: Option<&'static str>,
}

impl Presentation {
    /// Returns `style` with the characters that the user has chosen, or unchanged if the user chose
    /// none.
    pub fn with_chosen_characters(&self, style: Style) -> Style {
        let Some(characters) = self.characters else { return style };
        // If dead cells are spaces, a space between two cells would look like a dead cell.
        Style { characters, has_gaps: style.has_gaps && characters.dead != ' ' }
    }
}

/// How rows of cells are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub characters: Characters,
    /// Whether a space stands between two cells.
    pub has_gaps: bool,
}

impl Style {
    pub const PLAIN: Self = Self::of('.', '*');

    pub const fn of(dead: char, live: char) -> Self {
        Self { characters: Characters { dead, live }, has_gaps: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SizeSpelling {
    /// The rows and the columns on one line.
    Joined,
    TwoLines,
    /// One number, for a square board.
    Square,
}

pub enum Comment {
    Name(String),
    Author(String),
    Remark(String),
}
