//! The lines of an input that are not blank, as the readers of the formats take them.

use super::decode::{self, Bytes, Decoded};
use super::line::{Line, clean};
use super::split::{BeforeWait, Splitter};
use crate::error::{Error, Place, Result};
use crate::limits;

pub struct Lines<'a> {
    splitter: Splitter<'a>,
    current: Current,
    /// The lines above this one are a title.
    end_of_title: u64,
}

/// The last line that was taken from the splitter.
#[derive(Clone, Default)]
struct Current {
    text: String,
    /// The number of spaces or tabs in each.
    blank_lines_above: Vec<usize>,
    /// It has only been peeked at, so `next` has yet to give it.
    is_waiting: bool,
    is_the_end: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Bytes<'a>, before_wait: Option<BeforeWait<'a>>) -> Result<Self> {
        let splitter = Splitter::new(Decoded::new(input)?, before_wait);
        Ok(Self { splitter, current: Current::default(), end_of_title: 0 })
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let is_there = std::mem::take(&mut self.current.is_waiting) || self.advance()?;
        Ok(is_there.then(|| self.line()))
    }

    /// The line that `next` will give.
    pub fn peek(&mut self) -> Result<Option<Line<'_>>> {
        self.current.is_waiting = self.current.is_waiting || self.advance()?;
        Ok(self.current.is_waiting.then(|| self.line()))
    }

    /// The next line, if it is wanted. If not, it stays the next.
    pub fn next_if(
        &mut self,
        is_wanted: impl FnOnce(Line<'_>) -> bool,
    ) -> Result<Option<Line<'_>>> {
        if self.peek()?.is_some_and(is_wanted) { self.next() } else { Ok(None) }
    }

    /// The widths of the blank lines above the last line that was given or peeked at, or else at
    /// the end of the input.
    pub fn blank_lines(&self) -> &[usize] {
        &self.current.blank_lines_above
    }

    /// That of the last line that was taken.
    pub fn number(&self) -> u64 {
        self.splitter.position().0
    }

    /// Its place, without its text, which a short cut does not keep.
    pub fn start_of_last(&self) -> Place {
        Place::new(self.number(), "", "")
    }

    /// Whether asking for another line would mean waiting for a live input.
    pub fn is_idle(&self) -> bool {
        !self.current.is_waiting && self.splitter.is_idle()
    }

    /// Short cut: offers the next line as bytes, as [`Splitter::offer`] does.
    #[inline]
    pub fn offer(&mut self, accept: impl FnOnce(&[u8]) -> Result<bool>) -> Result<bool> {
        Ok(!self.current.is_waiting && self.splitter.offer(accept)?)
    }

    /// Lets `look` read on, and then returns to where it started.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let is_needed = self.current.is_waiting || self.current.is_the_end;
        let waiting = is_needed.then(|| self.current.clone());
        self.splitter.mark();
        let seen = look(self);
        self.splitter.rewind();
        self.current = waiting.unwrap_or_default();
        seen
    }

    pub fn bytes_looked_ahead(&self) -> usize {
        self.splitter.bytes_since_mark()
    }

    /// Makes `#` comments of the lines above this one, for the formats that have those.
    pub fn treat_as_title(&mut self, up_to_line: u64) {
        self.end_of_title = up_to_line;
    }

    /// Ends the reading, and fails if the input turns out to have been damaged.
    pub fn finish(mut self) -> Result<()> {
        self.splitter.input.verify()
    }

    fn line(&self) -> Line<'_> {
        let (number, skipped) = self.splitter.position();
        Line { skipped, ..Line::new(number, self.blank_lines().len() as u64, &self.current.text) }
    }

    /// Tells whether there was another line.
    fn advance(&mut self) -> Result<bool> {
        if self.current.is_the_end {
            return Ok(false);
        }
        self.current.blank_lines_above.clear();
        while let Some(bytes) = self.splitter.next()? {
            clean(&decode::text(bytes)?, &mut self.current.text)?;
            let Line { number, text, .. } = self.line();
            if !text.is_empty() {
                if number < self.end_of_title && !text.starts_with('#') {
                    self.current.text = format!("#C {text}");
                }
                return Ok(true);
            }
            let is_spaces = self.current.text.trim_ascii().is_empty();
            self.current.blank_lines_above.push(if is_spaces {
                self.current.text.len()
            } else {
                0
            });
            if self.current.blank_lines_above.len() as u64 > limits::IDLE_LINES {
                let cause = format!("more than {} blank lines in a row", limits::IDLE_LINES);
                return Err(Error::too_large(cause).at(self.line().start()));
            }
        }
        self.current.is_the_end = true;
        Ok(false)
    }
}
