//! Splits a stream into lines through a small buffer, whatever ends them.

use std::io::{self, Read};
use std::ops::Range;

use super::decode::{Bytes, decode};
use super::line::{Line, clean};
use crate::error::{Error, NoMemory, Place, Result};
use crate::limits;

const FIRST_READ: usize = 1 << 12;
const USUAL_READ: usize = 1 << 17;

pub struct Lines<'a> {
    input: Bytes<'a>,
    buffer: Vec<u8>,
    filled: usize,
    bytes_read: usize,
    exhausted: bool,
    cursor: Cursor,
    /// Where `look_ahead` will return to. The buffer keeps everything from there on.
    mark: Option<Cursor>,
    last_length: usize,
    repeat: bool,
    text: String,
    blank_lines: u64,
    title_ends_at: u64,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines_read: u64,
}

/// A line in the buffer, and where the next one starts.
struct Span {
    bytes: Range<usize>,
    next: usize,
}

impl<'a> Lines<'a> {
    pub fn new(input: Bytes<'a>) -> Result<Self> {
        Ok(Self {
            input: decode(input)?,
            buffer: vec![0; FIRST_READ],
            filled: 0,
            bytes_read: 0,
            exhausted: false,
            cursor: Cursor::default(),
            mark: None,
            last_length: 0,
            repeat: false,
            text: String::new(),
            blank_lines: 0,
            title_ends_at: 0,
        })
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if !std::mem::take(&mut self.repeat) && !self.advance()? {
            return Ok(None);
        }
        Ok(Some(self.current()))
    }

    /// The line that `next` will give.
    pub fn peek(&mut self) -> Result<Option<Line<'_>>> {
        self.repeat = self.repeat || self.advance()?;
        Ok(self.repeat.then(|| self.current()))
    }

    /// The next line, if it is wanted. If not, it stays the next.
    pub fn next_if(
        &mut self,
        is_wanted: impl FnOnce(Line<'_>) -> bool,
    ) -> Result<Option<Line<'_>>> {
        if self.peek()?.is_some_and(is_wanted) { self.next() } else { Ok(None) }
    }

    /// The fast path: offers the next line undecoded, and moves past it if it is accepted.
    ///
    /// If a line end stands where the last line had its own, there is no search for an earlier one,
    /// so `accept` must refuse line ends.
    #[inline]
    pub fn offer(&mut self, accept: impl FnOnce(&[u8]) -> Result<bool>) -> Result<bool> {
        if self.repeat {
            return Ok(false);
        }
        let guess = self.cursor.offset + self.last_length;
        let ends_there = matches!(self.buffer[..self.filled].get(guess), Some(b'\n' | b'\r'));
        let Some(span) = self.find_line(if ends_there { self.last_length } else { 0 })? else {
            return Ok(false);
        };
        let accepted = accept(&self.buffer[span.bytes.clone()])?;
        if accepted {
            self.pass(&span);
        }
        Ok(accepted)
    }

    /// Lets `look` read on, and then returns to where it started.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (repeat, blank_lines) = (self.repeat, self.blank_lines);
        let text = if repeat { self.text.clone() } else { String::new() };
        self.mark = Some(self.cursor);
        let seen = look(self);
        self.cursor = self.mark.take().unwrap_or(self.cursor);
        (self.repeat, self.blank_lines, self.text) = (repeat, blank_lines, text);
        seen
    }

    /// Makes `#` comments of the lines above this one, for the formats that have those.
    pub fn treat_as_title(&mut self, up_to_line: u64) {
        self.title_ends_at = up_to_line;
    }

    pub fn bytes_looked_ahead(&self) -> usize {
        self.mark.map_or(0, |mark| self.cursor.offset - mark.offset)
    }

    fn current(&self) -> Line<'_> {
        Line::new(self.cursor.lines_read, self.blank_lines, &self.text)
    }

    fn advance(&mut self) -> Result<bool> {
        self.blank_lines = 0;
        while let Some(span) = self.find_line(0)? {
            if break_at_rare_line_ends(&mut self.buffer[span.bytes.clone()]) {
                continue;
            }
            self.refuse_binary(span.bytes.clone())?;
            clean(&self.buffer[span.bytes.clone()], &mut self.text)?;
            self.pass(&span);
            let Line { number, text, .. } = self.current();
            if !text.is_empty() {
                if number < self.title_ends_at && !text.starts_with('#') {
                    self.text = format!("#C {text}");
                }
                return Ok(true);
            }
            self.blank_lines += 1;
            if self.blank_lines > limits::IDLE_LINES {
                let cause = format!("more than {} blank lines in a row", limits::IDLE_LINES);
                return Err(Error::too_large(cause).at(self.current().start()));
            }
        }
        Ok(false)
    }

    fn pass(&mut self, span: &Span) {
        self.last_length = span.bytes.len();
        self.cursor = Cursor { offset: span.next, lines_read: self.cursor.lines_read + 1 };
    }

    #[inline]
    fn find_line(&mut self, mut searched: usize) -> Result<Option<Span>> {
        loop {
            let start = self.cursor.offset;
            let rest = &self.buffer[start..self.filled];
            let end = memchr::memchr2(b'\n', b'\r', &rest[searched..]);
            searched = end.map_or(rest.len(), |end| searched + end);
            let ending = match rest[searched..] {
                [] | [b'\r'] | [b'\r', b'\r'] if !self.exhausted => {
                    self.refill()?;
                    continue;
                }
                [] if searched == 0 => return Ok(None),
                [] => 0,
                // A CRLF file that was converted to CRLF once more.
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                _ => 1,
            };
            return Ok(Some(Span {
                bytes: start..start + searched,
                next: start + searched + ending,
            }));
        }
    }

    fn refill(&mut self) -> Result<()> {
        if self.filled == self.buffer.len() {
            self.make_room()?;
        }
        let end = self.buffer.len().min(self.filled + USUAL_READ);
        match self.input.read(&mut self.buffer[self.filled..end]) {
            Ok(length) => {
                (self.filled, self.exhausted) = (self.filled + length, length == 0);
                self.bytes_read = self.bytes_read.wrapping_add(length);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn make_room(&mut self) -> Result<()> {
        let (kept, length) =
            (self.mark.unwrap_or(self.cursor).offset..self.filled, self.buffer.len());
        if kept.len() > length / 2 {
            self.refuse_binary(self.cursor.offset..self.filled)?;
            if kept.len() > limits::LINE_BYTES {
                let cause = format!("the line is longer than {} MiB", limits::LINE_BYTES >> 20);
                return Err(Error::too_large(cause).at(self.place_ahead(0)));
            }
        }
        if kept.len() > length / 2 || length < USUAL_READ {
            let more = length.clamp(USUAL_READ - FIRST_READ, limits::LINE_BYTES / 8);
            self.buffer.try_reserve_exact(more).map_err(NoMemory::from)?;
            self.buffer.resize(length + more, 0);
        }
        // The kernel copies up to five times as fast when both ends lie alike in their cache lines.
        let address = self.buffer.as_ptr().addr() + kept.len();
        let start = self.bytes_read.wrapping_sub(address) % 64;
        self.buffer.copy_within(kept.clone(), start);
        self.filled = start + kept.len();
        for cursor in self.mark.iter_mut().chain([&mut self.cursor]) {
            cursor.offset = cursor.offset - kept.start + start;
        }
        Ok(())
    }

    fn refuse_binary(&self, line: Range<usize>) -> Result<()> {
        let Some(offset) = memchr::memchr(0, &self.buffer[line]) else { return Ok(()) };
        Err(Error::invalid("this is a binary file, not a board: it holds a NUL byte")
            .at(self.place_ahead(offset))
            .advise("save the board as plain text"))
    }

    /// A place in the line that has not been read yet.
    fn place_ahead(&self, offset: usize) -> Place {
        let (before, after) = self.buffer[self.cursor.offset..self.filled].split_at(offset);
        let [before, after] = [before, &after[..after.len().min(8)]].map(String::from_utf8_lossy);
        Place::new(self.cursor.lines_read + 1, &before, &after)
    }
}

/// Overwrites the line ends of word processors with line feeds, and tells whether there were any.
fn break_at_rare_line_ends(line: &mut [u8]) -> bool {
    let (mut found, mut start) = (false, 0);
    while let Some(offset) = memchr::memchr3(0x0b, 0xc2, 0xe2, &line[start..]) {
        start += offset;
        let replacement: &[u8] = match line[start..] {
            [0x0b, ..] => b"\n",
            [0xc2, 0x85, ..] => b"\r\n",
            [0xe2, 0x80, 0xa8 | 0xa9, ..] => b"\r\r\n",
            _ => b"",
        };
        line[start..][..replacement.len()].copy_from_slice(replacement);
        (found, start) = (found || !replacement.is_empty(), start + 1);
    }
    found
}
