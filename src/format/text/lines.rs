//! Gives the non-blank lines of an input to the readers of the formats.

use nom::IResult;

use super::decode::{self, Bytes, Decoded};
use super::line::{Blank, Line, clean};
use super::split::{BeforeWait, Cursor, Cutter, Splitter, Waiting};
use crate::cells::try_push;
use crate::error::{Error, Place, Result};
use crate::limits;

pub struct Lines<'a> {
    splitter: Splitter<'a>,
    current: Current,
    /// The lines above this line number are a title.
    end_of_title: u64,
}

/// The last line that was taken from the splitter.
#[derive(Clone, Default)]
struct Current {
    text: String,
    blank_lines_above: Vec<Blank>,
    /// Whether the line has only been peeked at, so that `next` must still return it.
    is_waiting: bool,
    is_the_end: bool,
}

type LineParser<T> = fn(&[u8]) -> IResult<&[u8], T, ()>;

/// A position that [`Lines::give_up_unless_ready`] may return to.
pub struct Checkpoint(Cursor, Current);

impl<'a> Lines<'a> {
    pub fn new(input: Bytes<'a>, before_wait: Option<BeforeWait<'a>>) -> Result<Self> {
        let splitter = Splitter::new(Decoded::new(input)?, before_wait);
        Ok(Self { splitter, current: Current::default(), end_of_title: 0 })
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let is_there = std::mem::take(&mut self.current.is_waiting) || self.advance()?;
        Ok(is_there.then(|| self.line()))
    }

    /// Returns the next line without consuming it, or `None` at the end of the input.
    pub fn peek(&mut self) -> Result<Option<Line<'_>>> {
        self.current.is_waiting = self.current.is_waiting || self.advance()?;
        Ok(self.current.is_waiting.then(|| self.line()))
    }

    /// Consumes and returns the next line if `is_wanted` accepts it. Otherwise returns `None`.
    pub fn next_if(
        &mut self,
        is_wanted: impl FnOnce(Line<'_>) -> bool,
    ) -> Result<Option<Line<'_>>> {
        if self.peek()?.is_some_and(is_wanted) { self.next() } else { Ok(None) }
    }

    /// Returns the blank lines that come next, and peeks at the line after them. That line is
    /// `None` at the end of the input.
    pub fn peek_with_blank_lines(&mut self) -> Result<(&[Blank], Option<Line<'_>>)> {
        let is_there = self.peek()?.is_some();
        Ok((&self.current.blank_lines_above, is_there.then(|| self.line())))
    }

    /// Returns the blank lines above the last line that was given or peeked at, with their numbers.
    pub fn numbered_blank_lines(&self) -> impl Iterator<Item = (u64, Blank)> {
        let blank_lines = &self.current.blank_lines_above;
        let first = self.number() + u64::from(self.current.is_the_end) - blank_lines.len() as u64;
        (first..).zip(blank_lines.iter().copied())
    }

    /// Returns how the last line ended.
    pub fn line_end(&self) -> &'static str {
        self.splitter.line_end()
    }

    /// Returns the number of the last line that was taken or peeked at.
    pub fn number(&self) -> u64 {
        self.splitter.position().0
    }

    /// Returns the start of the last line. The place has no text, because a short cut does not keep
    /// the text.
    pub fn start_of_last(&self) -> Place {
        Place::new(self.number(), "", "")
    }

    /// Whether asking for another line would mean waiting for a live input.
    pub fn is_idle(&self) -> bool {
        !self.current.is_waiting && self.splitter.is_idle()
    }

    /// Short cut: passes the next line to `accept` as bytes, as [`Splitter::offer`] does. Returns
    /// false if the line was refused, or has already been peeked at.
    #[inline]
    pub fn offer(&mut self, accept: impl FnMut(&[u8]) -> Result<bool>) -> Result<bool> {
        Ok(!self.current.is_waiting && self.splitter.offer(accept)?)
    }

    /// Takes the next line if `accept` returns true for its bytes, which are not decoded or cleaned.
    #[inline]
    pub fn take_if(&mut self, mut accept: impl FnMut(&[u8]) -> Result<bool>) -> Result<bool> {
        if !self.current.is_waiting {
            return self.splitter.offer(accept);
        }
        self.current.is_waiting = !accept(self.current.text.as_bytes())?;
        Ok(!self.current.is_waiting)
    }

    /// Consumes the next line if `parser` accepts its bytes, and returns the parsed value.
    /// Otherwise returns `None`.
    pub fn parse<T>(&mut self, parser: LineParser<T>) -> Result<Option<T>> {
        let mut parsed = None;
        self.take_if(|line| {
            parsed = parser(line).ok().map(|(_, value)| value);
            Ok(parsed.is_some())
        })?;
        Ok(parsed)
    }

    /// Returns the bytes of the next line without taking it, or `None` at the end of the input.
    pub fn peek_bytes(&mut self) -> Result<Option<&[u8]>> {
        if self.current.is_waiting {
            return Ok(Some(self.current.text.as_bytes()));
        }
        self.splitter.peek()
    }

    /// Calls `read`, and then puts back all the lines that it consumed, unless it returns `Some`.
    pub fn attempt<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.read_on(read, Option::is_some)
    }

    /// Calls `inspect`, and then puts back all the lines that it consumed.
    pub fn look_ahead<T>(&mut self, inspect: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.read_on(inspect, |_| false)
    }

    fn read_on<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
        keeps_lines: fn(&T) -> bool,
    ) -> Result<T> {
        let is_needed = self.current.is_waiting || self.current.is_the_end;
        let waiting = is_needed.then(|| self.current.clone());
        self.splitter.mark();
        let result = read(self);
        if result.as_ref().is_ok_and(keeps_lines) {
            self.splitter.unmark();
        } else {
            self.splitter.rewind();
            self.current = waiting.unwrap_or_default();
        }
        result
    }

    /// Stops reading from a live input. Asking for a line that has not arrived is then an error.
    pub fn forbid_waiting(&mut self) -> Checkpoint {
        self.splitter.waiting = Waiting::Forbidden;
        Checkpoint(self.splitter.cursor, self.current.clone())
    }

    /// Allows waiting again. If a line was asked for that had not come yet, this puts back all lines
    /// since the checkpoint, and returns true.
    pub fn give_up_unless_ready(&mut self, Checkpoint(cursor, current): Checkpoint) -> bool {
        let was_refused = self.splitter.waiting == Waiting::Refused;
        self.splitter.waiting = Waiting::Allowed;
        if was_refused {
            self.splitter.cursor = cursor;
            self.current = current;
        }
        was_refused
    }

    /// Returns to the first line, and returns whether that was possible.
    pub fn restart(&mut self) -> bool {
        self.current = Current::default();
        self.end_of_title = 0;
        self.splitter.restart()
    }

    /// Returns the first few bytes of the input.
    pub fn first_bytes(&self) -> &[u8] {
        &self.splitter.input.start
    }

    /// Lets `cutter` cut very long lines into pieces. Each piece is then returned as a line, and
    /// all pieces of a line have the same line number.
    pub fn cut_long_lines(&mut self, cutter: Option<Cutter>) {
        self.splitter.cutter = cutter;
    }

    /// A reader calls this when a line has added to its board. Input that goes on for too long
    /// without doing so is refused.
    #[inline]
    pub fn note_progress(&mut self) {
        self.splitter.cursor.idle_bytes = 0;
    }

    fn refuse_endless_input(&self) -> Result<()> {
        if self.splitter.cursor.idle_bytes <= limits::IDLE_BYTES {
            return Ok(());
        }
        let limit = limits::IDLE_BYTES >> 20;
        let cause =
            format!("more than {limit} MiB of lines have added few or no cells to the board");
        Err(Error::too_large(cause).at(self.line().start()))
    }

    pub fn bytes_looked_ahead(&self) -> usize {
        self.splitter.bytes_since_mark()
    }

    /// Turns the lines above line number `up_to_line` into `#C` comments, for the formats that have
    /// such comments.
    pub fn treat_as_title(&mut self, up_to_line: u64) {
        self.end_of_title = up_to_line;
    }

    /// Ends the reading, and fails if the input turns out to have been damaged.
    pub fn finish(&mut self) -> Result<()> {
        // A read that was refused because it would block will be tried again, and needs the rest of
        // the input.
        if self.splitter.waiting == Waiting::Refused {
            return Ok(());
        }
        self.splitter.input.verify()
    }

    fn line(&self) -> Line<'_> {
        let (number, skipped) = self.splitter.position();
        Line {
            skipped,
            ..Line::new(number, self.current.blank_lines_above.len() as u64, &self.current.text)
        }
    }

    /// Moves to the next line that is not blank, and returns whether there was one.
    fn advance(&mut self) -> Result<bool> {
        if self.current.is_the_end {
            return Ok(false);
        }
        self.current.blank_lines_above.clear();
        while let Some(bytes) = self.splitter.next()? {
            clean(&decode::text(bytes)?, &mut self.current.text)?;
            self.refuse_endless_input()?;
            let Line { number, text, .. } = self.line();
            if !text.is_empty() {
                if number < self.end_of_title && !text.starts_with('#') {
                    self.current.text = format!("#C {text}");
                }
                return Ok(true);
            }
            try_push(&mut self.current.blank_lines_above, Blank::of(&self.current.text))?;
        }
        self.current.is_the_end = true;
        Ok(false)
    }
}
