//! How a board's file looked, kept so that it can be written the same way.

use std::sync::Arc;

use crate::Region;

/// A file format. `docs/formats.md` defines each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A generation line, a size line, and rows of `.` and `*`.
    #[default]
    Kata,
    /// Rows with no generation line, in any two of the usual characters.
    Grid,
    /// Run-length encoding (`.rle`).
    Rle,
    /// Plaintext (`.cells`): `!` comments, and rows of `.` and `O`.
    Cells,
    /// Life 1.05 (`.lif`): blocks of rows.
    Life105,
    /// Life 1.06 (`.lif`): a list of coordinates.
    Life106,
    /// Macrocell (`.mc`): a quadtree, which holds patterns of any size.
    Macrocell,
}

#[derive(Clone, Default)]
pub struct Presentation {
    pub format: Format,
    pub style: Option<Style>,
    pub comments: Arc<[Comment]>,
    /// The rectangle that an RLE header drew round an open pattern, until the first step.
    pub frame: Option<Region>,
}

/// How rows of cells are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub live: u8,
    pub dead: u8,
    pub spaced: bool,
    pub size_line: bool,
}

impl Style {
    pub const PLAIN: Self = Self { live: b'*', dead: b'.', spaced: false, size_line: false };
}

pub enum Comment {
    Name(String),
    Author(String),
    Remark(String),
}
