//! Splits an input into lines, using a small buffer.
//!
//! `BufRead::lines` would not do, because a line may also end in a bare CR, and because a reader
//! must be able to look at a line without taking it.
//!
//! There are three ways to take lines:
//!
//! - [`Lines::next`] gives one clean line, and skips blank lines. Golly's formats are read with it.
//! - [`Lines::take_if`] offers the bytes of one line. The strict kata is read with it.
//! - [`Lines::take_while`] gives many clean lines as one text. Drawn boards and JSON are read with it.

use std::io::{self, Read};
use std::ops::Range;

use super::decode::{Bytes, decode};
use super::line::{Line, Text, binary_file, clean, is_clean};
use crate::cells::Buffer;
use crate::error::{Error, NoMemory, Place, Result};
use crate::limits;

/// The size of the first buffer. Most inputs fit in one page, and zeroing a larger buffer would
/// measurably slow down a small job.
const FIRST_READ: usize = 1 << 12;
/// Reads of this size need few system calls, and the text is still in the cache when it is parsed.
const USUAL_READ: usize = 1 << 17;
/// The maximum number of bytes that the buffer grows by at once, so that the buffer never exceeds
/// [`limits::TEXT_BYTES`] by much.
const LARGEST_GROWTH: usize = limits::TEXT_BYTES / 8;

pub struct Lines<'a> {
    input: Bytes<'a>,
    is_gzipped: bool,
    has_ended: bool,
    /// The last byte that has been read from the input.
    last_byte: u8,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read from the input, but not taken yet.
    waiting: Range<usize>,
    /// The number of lines that have been taken.
    taken: u64,
    /// The text of the last [`Line`] that was returned.
    current: String,
    /// The bytes read since a reader last made progress, as [`limits::IDLE_BYTES`] counts them.
    idle_bytes: u64,
}

/// A line in the buffer, and where the next one starts.
struct RawLine {
    bytes: Range<usize>,
    next: usize,
}

/// The clean text of some lines that were taken together.
pub struct Taken {
    first_line: u64,
    /// A large `Buffer` has huge pages. With a `String`, a large grid takes half as long again.
    text: Buffer<u8>,
}

impl Taken {
    pub fn text(&self) -> Text<'_> {
        Text { first_line: self.first_line, text: str::from_utf8(&self.text).unwrap_or_default() }
    }
}

impl<'a> Lines<'a> {
    pub fn new(input: Bytes<'a>) -> Result<Self> {
        let (input, is_gzipped) = decode(input)?;
        Ok(Self {
            input,
            is_gzipped,
            has_ended: false,
            last_byte: 0,
            buffer: vec![0; FIRST_READ],
            waiting: 0..0,
            taken: 0,
            current: String::new(),
            idle_bytes: 0,
        })
    }

    /// Returns the number of the last line that was taken.
    pub fn number(&self) -> u64 {
        self.taken
    }

    /// Takes the next line that is not blank. Returns `None` at the end of the input.
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        self.next_if(|_| true)
    }

    /// Takes the next line that is not blank, if `is_wanted` accepts it.
    pub fn next_if(
        &mut self,
        is_wanted: impl FnOnce(Line<'_>) -> bool,
    ) -> Result<Option<Line<'_>>> {
        let Some(raw) = self.skip_blank_lines()? else { return Ok(None) };
        let line = Line::new(self.taken + 1, &self.current);
        if !is_wanted(line) {
            return Ok(None);
        }
        self.waiting.start = raw.next;
        self.taken += 1;
        Ok(Some(line))
    }

    /// Returns the next line that is not blank, without taking it.
    pub fn peek(&mut self) -> Result<Option<Line<'_>>> {
        Ok(self.skip_blank_lines()?.map(|_| Line::new(self.taken + 1, &self.current)))
    }

    /// Returns the bytes of the next line without taking it, or `None` at the end of the input.
    pub fn peek_bytes(&mut self) -> Result<Option<&[u8]>> {
        Ok(self.find_line()?.map(|line| &self.buffer[line.bytes]))
    }

    /// Takes the next line if `accept` returns true for its bytes, which are not cleaned.
    #[inline]
    pub fn take_if(&mut self, accept: impl FnOnce(&[u8]) -> Result<bool>) -> Result<bool> {
        let Some(line) = self.find_line()? else { return Ok(false) };
        let is_accepted = accept(&self.buffer[line.bytes.clone()])?;
        if is_accepted {
            self.idle_bytes += line.bytes.len() as u64 + limits::IDLE_BYTES_OF_A_LINE;
            self.waiting.start = line.next;
            self.taken += 1;
        }
        Ok(is_accepted)
    }

    /// Takes lines for as long as `is_wanted` accepts their bytes, and returns them as one text.
    pub fn take_while(&mut self, mut is_wanted: impl FnMut(&[u8]) -> bool) -> Result<Taken> {
        let mut taken = Taken { first_line: self.taken + 1, text: Buffer::default() };
        loop {
            // The lines are cleaned in parts that fit in the CPU's cache.
            let (first_line, mut part) = (self.taken + 1, Vec::new());
            while part.len() < USUAL_READ
                && let Some(line) = self.find_line()?
                && is_wanted(&self.buffer[line.bytes.clone()])
            {
                part.try_reserve(line.bytes.len() + 1).map_err(NoMemory::from)?;
                part.extend(&self.buffer[line.bytes]);
                part.push(b'\n');
                self.waiting.start = line.next;
                self.taken += 1;
            }
            let is_last = part.len() < USUAL_READ;
            let text =
                if is_clean(&part) { part } else { clean(&part, first_line)?.into_owned().into() };
            if taken.text.len() + text.len() > limits::TEXT_BYTES
                || self.taken + 1 - taken.first_line > limits::TEXT_LINES
            {
                return Err(self.too_long());
            }
            taken.text.grow(text.len(), limits::TEXT_BYTES)?.copy_from_slice(&text);
            if is_last {
                return Ok(taken);
            }
        }
    }

    /// Makes `text` the next lines, in place of all the lines that were taken from `first_line` on.
    pub fn put_back(&mut self, first_line: u64, text: &[u8]) -> Result<(), NoMemory> {
        if let Some(start) = self.waiting.start.checked_sub(text.len()) {
            self.buffer[start..self.waiting.start].copy_from_slice(text);
            self.waiting.start = start;
        } else {
            self.buffer.try_reserve_exact(text.len())?;
            self.buffer.splice(..self.waiting.start, text.iter().copied());
            self.waiting = 0..text.len() + self.waiting.len();
        }
        self.taken = first_line - 1;
        Ok(())
    }

    /// Returns the bytes that have arrived, but have not been taken.
    pub fn waiting(&self) -> &[u8] {
        &self.buffer[self.waiting.clone()]
    }

    /// Whether nothing of another board has arrived yet, although the input has not ended.
    pub fn is_idle(&self) -> bool {
        // gzip input is never idle, because it cannot be trusted until its checksum has arrived.
        !self.has_ended && !self.is_gzipped && self.waiting().iter().all(u8::is_ascii_whitespace)
    }

    /// Whether the input so far ends with a line end.
    pub fn ends_with_a_line_end(&self) -> bool {
        matches!(self.last_byte, b'\n' | b'\r')
    }

    /// A reader calls this when a line has added to its board. Input that goes on for too long
    /// without doing so is refused.
    #[inline]
    pub fn note_progress(&mut self) {
        self.idle_bytes = 0;
    }

    /// Fails if gzip input is damaged. The checksum is at the end, so this reads all the input.
    pub fn finish(&mut self) -> Result<()> {
        if self.is_gzipped {
            io::copy(&mut self.input, &mut io::sink())?;
        }
        Ok(())
    }

    /// Takes any blank lines. Returns the line after them, and puts its clean text in `current`.
    fn skip_blank_lines(&mut self) -> Result<Option<RawLine>> {
        while let Some(raw) = self.find_line()? {
            let text = clean(&self.buffer[raw.bytes.clone()], self.taken + 1)?;
            self.current.clear();
            self.current.try_reserve(text.len()).map_err(NoMemory::from)?;
            self.current.push_str(&text);
            let line = Line::new(self.taken + 1, &self.current);
            if self.idle_bytes > limits::IDLE_BYTES {
                let limit = limits::IDLE_BYTES >> 20;
                let cause = format!("more than {limit} MiB of lines have added few or no cells");
                return Err(Error::too_large(cause).at(line.start()));
            }
            self.idle_bytes += raw.bytes.len() as u64 + limits::IDLE_BYTES_OF_A_LINE;
            if !line.is_blank() {
                return Ok(Some(raw));
            }
            self.waiting.start = raw.next;
            self.taken += 1;
        }
        Ok(None)
    }

    #[inline]
    fn find_line(&mut self) -> Result<Option<RawLine>> {
        let mut length = 0;
        loop {
            let rest = &self.waiting()[length..];
            length += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let line_end = match self.waiting()[length..] {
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
            let end = self.waiting.start + length;
            return Ok(Some(RawLine { bytes: self.waiting.start..end, next: end + line_end }));
        }
    }

    fn refill(&mut self) -> Result<()> {
        if self.waiting.len() > limits::TEXT_BYTES {
            return Err(self.too_long());
        }
        let size = self.buffer.len();
        if self.waiting.end == size {
            // A binary file may have no line end at all, so it is refused before the buffer grows.
            if self.waiting.len() == size && self.waiting().contains(&0) {
                return Err(binary_file().at(Place::new(self.taken + 1, "", "")));
            }
            self.buffer.copy_within(self.waiting.clone(), 0);
            self.waiting = 0..self.waiting.len();
            if size < USUAL_READ || self.waiting.len() > size / 2 {
                let more = size.clamp(USUAL_READ - FIRST_READ, LARGEST_GROWTH);
                self.buffer.try_reserve_exact(more).map_err(NoMemory::from)?;
                self.buffer.resize(size + more, 0);
            }
        }
        match self.input.read(&mut self.buffer[self.waiting.end..]) {
            Ok(0) => self.has_ended = true,
            Ok(length) => {
                self.waiting.end += length;
                self.last_byte = self.buffer[self.waiting.end - 1];
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    #[cold]
    fn too_long(&self) -> Error {
        let (size, lines) = (limits::TEXT_BYTES >> 30, limits::TEXT_LINES.ilog2());
        Error::too_large(format!("the text of this board is past {size} GiB or 2^{lines} lines"))
            .at(Place::new(self.taken + 1, "", ""))
            .advise("a larger board must be in one of Golly's formats, or be a kata board with a line like `Generation 1:`, a line like `4 8`, and only rows of `.` and `*`")
    }
}
