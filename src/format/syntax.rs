//! The parts of reading that the judge uses to find boards in a program's output.

use std::io::{self, BufRead, BufReader, Read};

use super::drawn::grammar;
use super::drawn::stated::take_facts;
use super::overrides::Overrides;
use super::text::{Line, Lines, clean};
use super::{Format, Reader, detect};
use crate::error::{Error, Result};

pub use super::drawn::alphabet::{Alphabet, is_cell};
pub use super::drawn::grammar::{SIDES, truth};
pub use super::facts::Facts;

/// Returns the counter of a line such as `Generation 1:`, or `None` if it is no generation line.
pub fn generation(line: &str) -> Option<String> {
    Some(grammar::generation_line(line)?.replace([',', '_'], ""))
}

/// Returns the numbers of a line such as `4 8`, `4x8` or `4`, or `None` if it is no size line.
pub fn size(line: &str) -> Option<Vec<u64>> {
    Some(
        grammar::size_line(line)?.iter().map(|digits| digits.parse().unwrap_or(u64::MAX)).collect(),
    )
}

/// Returns the format that a line such as `#Life 1.06` starts, or `None` if it starts none of
/// Golly's formats.
pub fn signature(line: &str) -> Option<Format> {
    detect::signature(line, Overrides::default()).filter(|&format| format != Format::Kata)
}

/// Returns the facts that a generation line or a comment states, or `None` if it states none.
pub fn facts(line: &str) -> Option<Facts> {
    let facts = take_facts(&mut [Line::new(1, line)], false, Overrides::default()).ok()?;
    (!facts.is_empty()).then_some(facts)
}

impl<'a> Reader<'a> {
    /// Takes the input out of the reader, as decoded text in which every line ends in `\n`. Fails
    /// if a board has been read already, or if the input is a binary file of a known kind.
    pub(crate) fn take_text(&mut self) -> Result<impl BufRead + use<'a>> {
        let input = self.input.take().ok_or_else(|| Error::invalid("there is no board left"))?;
        let mut lines = Lines::new(input)?;
        if lines.peek_bytes()?.is_some()
            && lines.waiting().contains(&0)
            && let Some(error) = super::diagnose::other_kind_of_file(lines.waiting())
        {
            return Err(error);
        }
        Ok(BufReader::new(CleanText { lines, unread: io::Cursor::default() }))
    }
}

/// The lines of an input as a stream. Blank lines keep their spaces, which may be dead cells.
struct CleanText<'a> {
    lines: Lines<'a>,
    unread: io::Cursor<String>,
}

impl Read for CleanText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.fill_buf()?.is_empty() {
            let number = self.lines.number() + 1;
            let keep = |line: &[u8]| {
                self.unread = io::Cursor::new(clean(line, number)?.into_owned() + "\n");
                Ok(true)
            };
            self.lines.take_if(keep).map_err(io::Error::other)?;
        }
        self.unread.read(buffer)
    }
}
