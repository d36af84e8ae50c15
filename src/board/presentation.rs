//! How a board's file looked, kept so that it can be written the same way.

use std::sync::Arc;

use crate::format::Dialect;
use crate::{Characters, Format, Region};

#[derive(Clone, Default)]
pub struct Presentation {
    pub format: Format,
    /// How a grid is written back, and how `gol` draws the board.
    pub style: Option<Style>,
    /// The characters that the user has named in place of those of the style.
    pub characters: Option<Characters>,
    /// Just how a kata board, a grid or CSV was drawn. A strict kata board has none.
    pub dialect: Option<Arc<Dialect>>,
    pub comments: Arc<[Comment]>,
    /// The rectangle that an RLE header or the rows of plaintext drew round an open pattern, until the first step.
    pub frame: Option<Region>,
    /// What the file did not state. An answer is not faulted for its counter or its position then.
    pub lacks_generation: bool,
    pub lacks_position: bool,
}

impl Presentation {
    /// Returns `style` in the characters that the user has named, if any.
    pub fn with_chosen_characters(&self, style: Style) -> Style {
        let Some(characters) = self.characters else { return style };
        // Spaces between cells could not be told from dead ones.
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

pub enum Comment {
    Name(String),
    Author(String),
    Remark(String),
}
