//! Splits a stream into lines of bytes, using a small buffer. It accepts every kind of line end.

use std::io::{self, Read};
use std::ops::Range;

use super::decode::Decoded;
use crate::error::{Error, NoMemory, Place, Result};
use crate::limits;

/// The size of the first buffer. Most inputs fit in one page, and zeroing a larger buffer would
/// measurably slow down a small job.
const FIRST_READ: usize = 1 << 12;
/// Reads of this size need few system calls, and the text is still in the cache when it is parsed.
const USUAL_READ: usize = 1 << 17;
/// The maximum number of bytes that the buffer grows by at once, so that the buffer never exceeds
/// [`limits::LINE_BYTES`] by much.
const LARGEST_GROWTH: usize = limits::LINE_BYTES / 8;

/// A line of at least this many bytes is passed to the [`Cutter`].
const LONG_LINE: usize = USUAL_READ / 2;

/// A function that cuts a long line. It returns the length of the first piece, or `None` to leave
/// the line whole.
pub type Cutter = fn(&[u8]) -> Option<usize>;

pub type BeforeWait<'a> = Box<dyn FnMut() + 'a>;

pub struct Splitter<'a> {
    pub input: Decoded<'a>,
    /// The function to call before each read, which may block. It is set only for a live input,
    /// such as a pipe.
    before_wait: Option<BeforeWait<'a>>,
    pub cutter: Option<Cutter>,
    pub waiting: Waiting,
    has_ended: bool,
    /// Whether the buffer has dropped the start of the input.
    has_moved_on: bool,
    buffer: Vec<u8>,
    filled: usize,
    pub cursor: Cursor,
    /// Where `rewind` will return to. The buffer keeps everything from there on.
    mark: Option<Cursor>,
}

/// Whether the splitter may read more from a live input. Such a read may block for any time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    Allowed,
    Forbidden,
    /// Waiting was forbidden, and for that reason a line could not be returned.
    Refused,
}

/// A position in the input.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// Where the next line starts in the buffer.
    offset: usize,
    lines_read: u64,
    last_length: usize,
    /// If a line was cut into pieces, this is the number of its bytes before the latest piece.
    skipped: u64,
    /// Whether more pieces of the same line follow.
    goes_on: bool,
    /// The bytes read since a reader last made progress, as [`limits::IDLE_BYTES`] counts them.
    pub idle_bytes: u64,
}

/// A line in the buffer, and where the next one starts.
struct RawLine {
    bytes: Range<usize>,
    next: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(input: Decoded<'a>, before_wait: Option<BeforeWait<'a>>) -> Self {
        let buffer = vec![0; FIRST_READ];
        Self {
            input,
            before_wait,
            cutter: None,
            waiting: Waiting::Allowed,
            has_ended: false,
            has_moved_on: false,
            buffer,
            filled: 0,
            cursor: Cursor::default(),
            mark: None,
        }
    }

    /// Returns the number of the last line, and how many of its bytes came in earlier pieces.
    pub fn position(&self) -> (u64, u64) {
        (self.cursor.lines_read, self.cursor.skipped)
    }

    /// Returns the next line without its line end, or `None` at the end of the input.
    pub fn next(&mut self) -> Result<Option<&[u8]>> {
        while let Some(line) = self.find_line(0)? {
            if !replace_rare_line_ends(&mut self.buffer[line.bytes.clone()]) {
                self.refuse_binary(line.bytes.clone())?;
                self.move_past(&line);
                return Ok(Some(&self.buffer[line.bytes]));
            }
        }
        Ok(None)
    }

    /// Passes the next line to `accept`, with no check for binary data or rare line ends. If
    /// `accept` returns true, this moves past the line and returns true.
    ///
    /// Short cut: rows usually have equal lengths. If there is a line end at the length of the
    /// previous line, the text up to there is tried first, with no search for an earlier line end.
    /// So `accept` must refuse any text that contains a line end.
    #[inline]
    pub fn offer(&mut self, mut accept: impl FnMut(&[u8]) -> Result<bool>) -> Result<bool> {
        let Cursor { offset, last_length, .. } = self.cursor;
        let is_as_long =
            matches!(self.buffer[offset..self.filled].get(last_length), Some(b'\n' | b'\r'));
        for known_length in is_as_long.then_some(last_length).into_iter().chain([0]) {
            let Some(line) = self.find_line(known_length)? else { break };
            if accept(&self.buffer[line.bytes.clone()])? {
                self.move_past(&line);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the input is live, and nothing more has come yet.
    pub fn is_idle(&self) -> bool {
        let rest = &self.buffer[self.cursor.offset..self.filled];
        // gzip input is never idle, because it cannot be trusted until its checksum has arrived.
        let is_live = self.before_wait.is_some() && !self.input.was_gzipped;
        is_live && !self.has_ended && rest.iter().all(u8::is_ascii_whitespace)
    }

    pub fn line_end(&self) -> &'static str {
        let read = &self.buffer[..self.cursor.offset];
        ["\r\n", "\r"].into_iter().find(|end| read.ends_with(end.as_bytes())).unwrap_or("\n")
    }

    /// Returns the next line without moving past it, or `None` at the end of the input. There is no
    /// check for binary data or rare line ends.
    pub fn peek(&mut self) -> Result<Option<&[u8]>> {
        Ok(self.find_line(0)?.map(|line| &self.buffer[line.bytes]))
    }

    /// Moves back to the start of the input if the buffer still holds it. Returns whether it did.
    pub fn restart(&mut self) -> bool {
        if !self.has_moved_on {
            self.cursor = Cursor::default();
        }
        !self.has_moved_on
    }

    /// Removes the mark, and keeps the current position.
    pub fn unmark(&mut self) {
        self.mark = None;
    }

    pub fn mark(&mut self) {
        debug_assert!(self.mark.is_none(), "there is room for one mark only");
        self.mark = Some(self.cursor);
    }

    pub fn bytes_since_mark(&self) -> usize {
        self.mark.map_or(0, |mark| self.cursor.offset - mark.offset)
    }

    pub fn rewind(&mut self) {
        self.cursor = self.mark.take().unwrap_or(self.cursor);
    }

    fn move_past(&mut self, line: &RawLine) {
        let Cursor { lines_read, last_length, skipped, goes_on, idle_bytes, .. } = self.cursor;
        self.cursor = Cursor {
            offset: line.next,
            lines_read: lines_read + u64::from(!goes_on),
            last_length: line.bytes.len(),
            skipped: if goes_on { skipped + last_length as u64 } else { 0 },
            goes_on: line.next == line.bytes.end,
            idle_bytes: idle_bytes + line.bytes.len() as u64 + limits::IDLE_BYTES_OF_A_LINE,
        };
    }

    /// Finds the end of the next line, which is known to have at least `length` bytes.
    #[inline]
    fn find_line(&mut self, mut length: usize) -> Result<Option<RawLine>> {
        loop {
            let start = self.cursor.offset;
            let rest = &self.buffer[start..self.filled];
            length = memchr::memchr2(b'\n', b'\r', &rest[length..])
                .map_or(rest.len(), |more| length + more);
            if length >= LONG_LINE
                && let Some(piece) = self.cutter.and_then(|cut| cut(&rest[..length]))
            {
                return Ok(Some(RawLine { bytes: start..start + piece, next: start + piece }));
            }
            if length > limits::LINE_BYTES {
                return Err(self.too_long("the line is"));
            }
            let line_end = match rest[length..] {
                // More of the line, or of its end, may follow.
                [] | [b'\r'] | [b'\r', b'\r'] if !self.has_ended => {
                    self.refill()?;
                    continue;
                }
                [] if length == 0 => return Ok(None),
                [] => 0,
                // A CRLF file that was converted to CRLF once more.
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                _ => 1,
            };
            let end = start + length;
            return Ok(Some(RawLine { bytes: start..end, next: end + line_end }));
        }
    }

    fn refill(&mut self) -> Result<()> {
        if self.before_wait.is_some() && self.waiting != Waiting::Allowed {
            self.waiting = Waiting::Refused;
            return Err(io::Error::from(io::ErrorKind::WouldBlock).into());
        }
        if self.filled == self.buffer.len() {
            self.make_room()?;
        }
        let end = self.buffer.len().min(self.filled + USUAL_READ);
        if let Some(before_wait) = &mut self.before_wait {
            before_wait();
        }
        match self.input.bytes.read(&mut self.buffer[self.filled..end]) {
            Ok(0) => self.has_ended = true,
            Ok(length) => self.filled += length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Drops the bytes before the mark, or before the cursor if there is no mark. A buffer smaller
    /// than `USUAL_READ` keeps all its bytes. The buffer grows if less than half of it was freed.
    fn make_room(&mut self) -> Result<()> {
        let size = self.buffer.len();
        // The start of the input is kept for as long as it fits, since it may explain an error.
        let dropped = if size < USUAL_READ { 0 } else { self.mark.unwrap_or(self.cursor).offset };
        self.has_moved_on |= dropped > 0;
        let is_crowded = dropped < size / 2;
        if is_crowded && size >= USUAL_READ {
            self.refuse_binary(self.cursor.offset..self.filled)?;
            // The lines since the mark stay in the buffer, so they count towards the limit too.
            if size - dropped > limits::LINE_BYTES {
                return Err(self.too_long("the lines that show how the board is drawn are"));
            }
        }
        if is_crowded {
            let more = size.clamp(USUAL_READ - FIRST_READ, LARGEST_GROWTH);
            self.buffer.try_reserve_exact(more).map_err(NoMemory::from)?;
            self.buffer.resize(size + more, 0);
        }
        self.buffer.copy_within(dropped..self.filled, 0);
        self.filled -= dropped;
        self.cursor.offset -= dropped;
        if let Some(mark) = &mut self.mark {
            mark.offset = 0;
        }
        Ok(())
    }

    #[cold]
    fn too_long(&self, what: &str) -> Error {
        let cause = format!("{what} longer than {} MiB", limits::LINE_BYTES >> 20);
        Error::too_large(cause).at(self.place_ahead(0))
    }

    fn refuse_binary(&self, line: Range<usize>) -> Result<()> {
        let Some(offset) = memchr::memchr(0, &self.buffer[line]) else { return Ok(()) };
        Err(Error::invalid("this is a binary file, not a board: it holds a NUL byte")
            .at(self.place_ahead(offset))
            .advise("save the board as plain text"))
    }

    /// Returns the place that is `offset` bytes into the next line.
    fn place_ahead(&self, offset: usize) -> Place {
        const BYTES_SHOWN: usize = 8;
        let (before, after) = self.buffer[self.cursor.offset..self.filled].split_at(offset);
        let after = &after[..after.len().min(BYTES_SHOWN)];
        let number = self.cursor.lines_read + 1;
        Place::new(number, &String::from_utf8_lossy(before), &String::from_utf8_lossy(after))
    }
}

/// Overwrites the line ends of word processors with ordinary line ends of the same length. Returns
/// whether there were any.
fn replace_rare_line_ends(line: &mut [u8]) -> bool {
    const VERTICAL_TAB: u8 = 0x0b;
    let mut found = false;
    let mut start = 0;
    while let Some(offset) = memchr::memchr3(VERTICAL_TAB, 0xc2, 0xe2, &line[start..]) {
        start += offset;
        let usual: &[u8] = match line[start..] {
            [VERTICAL_TAB, ..] => b"\n",
            // Unicode's "next line".
            [0xc2, 0x85, ..] => b"\r\n",
            // Unicode's line separator and paragraph separator.
            [0xe2, 0x80, 0xa8 | 0xa9, ..] => b"\r\r\n",
            _ => b"",
        };
        line[start..][..usual.len()].copy_from_slice(usual);
        found |= !usual.is_empty();
        start += 1;
    }
    found
}
