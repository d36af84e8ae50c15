//! How a board's file looked, kept so that it can be written the same way.

use std::sync::Arc;

use crate::{Format, Region};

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
