//! Output that is collected in memory.

use std::io::{self, Write};

use crate::error::{Error, NoMemory};

/// A buffer of bytes. Unlike a `Vec`, it returns an error when memory runs out, or when a write
/// would exceed its limit.
pub struct TextBuffer {
    /// All that has been written.
    pub bytes: Vec<u8>,
    limit: usize,
}

impl TextBuffer {
    /// Returns an empty buffer that holds at most `limit` bytes.
    pub fn with_limit(limit: usize) -> Self {
        Self { bytes: Vec::new(), limit }
    }
}

impl Write for TextBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.limit - self.bytes.len();
        if bytes.len() > room || self.bytes.try_reserve(bytes.len()).is_err() {
            return Err(io::Error::other(Error::from(NoMemory)));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
