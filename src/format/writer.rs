//! Hands a board to the writer of a format.

use std::fmt;
use std::io::{BufWriter, Write};

use super::drawn::{csv, grid, headed as kata, json};
use super::golly::{life105, life106, macrocell, plaintext, rle};
use super::output::write_rows;
use crate::board::Style;
use crate::error::{Error, NoMemory, Result};
use crate::{Board, Format, Region};

impl Board {
    /// Writes the board. Output that would be absurdly large is refused before the first byte.
    ///
    /// Buffers its own writes, and does not flush `out`.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        let mut buffered = BufWriter::new(&mut out as &mut dyn Write);
        let write = match format {
            Format::Kata => kata::write,
            Format::Grid => grid::write,
            Format::Rle => rle::write,
            Format::Cells => plaintext::write,
            Format::Life105 => life105::write,
            Format::Life106 => life106::write,
            Format::Macrocell => macrocell::write,
            Format::Csv => csv::write,
            Format::Json => json::write,
        };
        write(self, &mut buffered)?;
        buffered.into_inner().map_err(|error| error.into_error())?;
        Ok(())
    }

    /// What [`Board::write`] writes, as a string.
    pub fn to_text(&self, format: Format) -> Result<String> {
        text(|out| self.write(format, out))
    }

    /// The rows of `region`, and nothing else.
    pub(crate) fn to_rows(&self, region: Region, style: Style) -> Result<String> {
        text(|out| write_rows("", self, region, style, out))
    }
}

/// The board in its own format, or as macrocell if it is too large for that.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_text(self.format()).or_else(|_| self.to_text(Format::Macrocell)) {
            Ok(text) => f.write_str(&text),
            // Memory has run out. An error from here would make `to_string` panic.
            Err(error) => write!(f, "{error}"),
        }
    }
}

fn text(write: impl FnOnce(&mut FallibleVec) -> Result<()>) -> Result<String> {
    let mut text = FallibleVec(Vec::new());
    write(&mut text)?;
    String::from_utf8(text.0).map_err(|error| Error::invalid(error.to_string()))
}

/// Unlike a `Vec`, it survives running out of memory.
struct FallibleVec(Vec<u8>);

impl Write for FallibleVec {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let no_memory = |_| std::io::Error::other(Error::from(NoMemory));
        self.0.try_reserve(bytes.len()).map_err(no_memory)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
