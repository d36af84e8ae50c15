//! Writes a board by calling the writer of the chosen format.

use std::fmt;
use std::io::{BufWriter, Write};

use super::drawn::draw;
use super::golly::{life105, life106, macrocell, plaintext, rle};
use super::text_buffer::TextBuffer;
use super::{json, kata};
use crate::board::Style;
use crate::error::{Error, ErrorKind, Result};
use crate::{Board, Format, Region, Remedy};

impl Board {
    /// Writes the board to `out` in `format`. This method buffers its own writes, and does not
    /// flush `out`.
    ///
    /// Fails if `out` fails, if memory runs out, or if the format cannot hold the board. That is
    /// so if the board is too large, or if it has a B0 rule and Golly would invert its cells. Such a
    /// board is refused before the first byte is written.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        let mut buffered = BufWriter::new(&mut out as &mut dyn Write);
        let written = match format {
            Format::Kata => kata::write(self, &mut buffered),
            Format::Grid => draw::write_grid(self, &mut buffered),
            Format::Rle => rle::write(self, &mut buffered),
            Format::Cells => plaintext::write(self, &mut buffered),
            Format::Life105 => life105::write(self, &mut buffered),
            Format::Life106 => life106::write(self, &mut buffered),
            Format::Macrocell => macrocell::write(self, &mut buffered),
            Format::Csv => draw::write_csv(self, &mut buffered),
            Format::Json => json::write(self, &mut buffered),
        };
        written.map_err(suggest_macrocell)?;
        buffered.into_inner().map_err(|error| error.into_error())?;
        Ok(())
    }

    /// Returns the board as text in `format`.
    ///
    /// Fails if the board is too large for the format, or if memory runs out. To avoid holding the
    /// whole text in memory, use [`Board::write`].
    pub fn to_text(&self, format: Format) -> Result<String> {
        text(|out| self.write(format, out))
    }

    /// Returns the rows of `region`, with no heading.
    pub(crate) fn to_rows(&self, region: Region, style: Style) -> Result<String> {
        text(|out| draw::write_rows("", &*self.to_bitmap(region)?, style, out))
    }
}

/// Writes the board in its own format. If that format cannot hold it, the board is written as
/// macrocell, or else as kata.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.to_text(self.format()).or_else(|_| self.to_text(Format::Macrocell));
        match text.or_else(|_| self.to_text(Format::Kata)) {
            Ok(text) => f.write_str(&text),
            // Memory has run out. An error from here would make `to_string` panic.
            Err(error) => write!(f, "{error}"),
        }
    }
}

pub(super) fn text(write: impl FnOnce(&mut TextBuffer) -> Result<()>) -> Result<String> {
    let mut text = TextBuffer::with_limit(usize::MAX);
    write(&mut text)?;
    String::from_utf8(text.bytes).map_err(|error| Error::invalid(error.to_string()))
}

fn suggest_macrocell(error: Error) -> Error {
    if error.kind() != ErrorKind::TooLarge {
        return error;
    }
    error
        .advise("write it as macrocell, which holds a pattern of any size")
        .with_remedy(Remedy::WriteAs(Format::Macrocell))
}
