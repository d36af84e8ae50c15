//! Reads and writes a pattern's name, author and remarks, so that they survive a change of format.

use std::sync::Arc;

use super::drawn::grammar::comment;
use super::text::Line;
use crate::board::Comment;
use crate::error::{Error, Result, printable};
use crate::{Board, limits};

#[derive(Default)]
pub struct Comments {
    list: Vec<Comment>,
    kept_bytes: usize,
    read_bytes: usize,
    /// Whether a comment had bytes that are not UTF-8, which have been replaced.
    pub has_stray_bytes: bool,
}

/// The bytes of memory that a comment uses in addition to its text.
const BYTES_FOR_A_LINE: usize = 32;

/// What a format writes before each kind of comment.
pub struct Prefixes {
    pub name: &'static str,
    pub author: &'static str,
    pub remark: &'static str,
}

/// The prefixes of RLE and macrocell.
pub const TAGS: Prefixes = Prefixes { name: "#N ", author: "#O ", remark: "#C " };

impl Comments {
    pub fn add_title(&mut self, line: Line<'_>) -> Result<()> {
        self.add(line, Comment::Remark, line.text)
    }

    /// Adds a line that starts with `#`. A letter after the `#` may give the kind of comment, as in
    /// `#N Glider`.
    pub fn add_tagged(&mut self, line: Line<'_>) -> Result<()> {
        let text = line.text.strip_prefix('#').unwrap_or(line.text);
        match text.split_once([' ', '\t']).unwrap_or((text, "")) {
            ("N", name) => self.add(line, Comment::Name, name),
            ("O", author) => self.add(line, Comment::Author, author),
            ("C" | "c" | "D" | "", remark) => self.add(line, Comment::Remark, remark),
            _ => self.add(line, Comment::Remark, text),
        }
    }

    /// Adds `text`, unless it is empty. `text` is a slice of `line`, and may start with a tag such
    /// as `#N`.
    pub fn add_any(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        match text.chars().next() {
            Some('#') => self.add_tagged(Line { text, ..line }),
            Some(_) => self.add(line, Comment::Remark, text),
            None => Ok(()),
        }
    }

    /// Adds a comment of a drawn board, such as `// a glider` or `#N Glider`.
    pub fn add_comment(&mut self, line: Line<'_>) -> Result<()> {
        // This line only tells a spreadsheet the delimiter.
        if line.text.starts_with("sep=") {
            return Ok(());
        }
        let unmarked = comment(line.text).filter(|_| !line.text.starts_with('#'));
        self.add_any(line, unmarked.unwrap_or(line.text))
    }

    /// Adds `text`, which may start with `Name:` or `Author:`.
    pub fn add_labelled(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let text = text.strip_prefix(' ').unwrap_or(text);
        match text.split_once(':') {
            Some(("Name", name)) => self.add(line, Comment::Name, name.trim()),
            Some(("Author", author)) => self.add(line, Comment::Author, author.trim()),
            _ => self.add(line, Comment::Remark, text),
        }
    }

    fn add(&mut self, line: Line<'_>, kind: fn(String) -> Comment, text: &str) -> Result<()> {
        let text = printable(text);
        self.kept_bytes += text.len() + BYTES_FOR_A_LINE;
        self.has_stray_bytes |= text.contains(char::REPLACEMENT_CHARACTER);
        self.count(line)?;
        self.list.push(kind(text));
        Ok(())
    }

    /// Counts a line that holds no cells, whether or not it is kept. Fails if there are too many.
    ///
    /// The limit applies to the text that is kept, which is the same in every format. So a board
    /// that was read once can be written and read again. The text that is read, which includes
    /// tags, may be twice as long.
    pub fn count(&mut self, line: Line<'_>) -> Result<()> {
        self.read_bytes += line.whole.len() + BYTES_FOR_A_LINE;
        if self.kept_bytes > limits::COMMENT_BYTES || self.read_bytes > 2 * limits::COMMENT_BYTES {
            return Err(Self::too_many(line));
        }
        Ok(())
    }

    pub fn too_many(line: Line<'_>) -> Error {
        Error::too_large(format!("more than {} MiB of comments", limits::COMMENT_BYTES >> 20))
            .at(line.start())
    }

    pub fn into_list(self) -> Arc<[Comment]> {
        self.list.into()
    }
}

impl Prefixes {
    /// Returns the comments of the board as text, one to a line, each with its prefix.
    pub fn lines(&self, board: &Board) -> String {
        let line = |comment: &Comment| {
            let (prefix, text) = match comment {
                Comment::Name(text) => (self.name, text),
                Comment::Author(text) => (self.author, text),
                Comment::Remark(text) => (self.remark, text),
            };
            format!("{prefix}{text}").trim_end().to_owned() + "\n"
        };
        board.presentation.comments.iter().map(line).collect()
    }
}
