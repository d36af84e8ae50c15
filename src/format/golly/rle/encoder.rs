//! Writes runs, such as `bo$2bo$3o!`.

use std::io::Write;

use crate::cells::Run;
use crate::error::Result;
use crate::format::golly::Out;
use crate::limits;

/// The maximum line length that the format allows.
const LINE_WIDTH: usize = 70;
/// The 20 digits of the largest count, and a tag.
const LONGEST_RUN: usize = 21;

/// The digits of each small count, and how many there are. A count of 1 is not written.
const SMALL_COUNTS: [([u8; 2], u8); 100] = {
    let mut table = [([0; 2], 0); 100];
    let mut count = 2;
    while count < 100 {
        table[count as usize] = match count {
            ..10 => ([b'0' + count, 0], 1),
            _ => ([b'0' + count / 10, b'0' + count % 10], 2),
        };
        count += 1;
    }
    table
};

/// Writes runs as RLE. It joins adjacent runs, and wraps the lines.
pub struct Encoder<'a, 'b> {
    out: &'a mut Out<'b>,
    /// A buffer whose first `length` bytes are the current line.
    line: [u8; LINE_WIDTH + LONGEST_RUN],
    length: usize,
    left: i64,
    /// The row and column just after the last run. After the last column of the plane, the column
    /// wraps around.
    row: i64,
    column: i64,
    /// The length of the live run that ends at `row` and `column`, and has not been written yet.
    live: u64,
}

impl<'a, 'b> Encoder<'a, 'b> {
    pub fn new(top: i64, left: i64, out: &'a mut Out<'b>) -> Self {
        let line = [0; LINE_WIDTH + LONGEST_RUN];
        Self { out, line, length: 0, left, row: top, column: left, live: 0 }
    }

    pub fn finish(mut self) -> Result<()> {
        self.put(self.live, b'o')?;
        self.put(1, b'!')?;
        self.end_line(self.length)
    }

    #[inline]
    pub fn add(&mut self, run: Run) -> Result<()> {
        if (run.row, run.column) != (self.row, self.column) {
            let live = std::mem::take(&mut self.live);
            self.put(live, b'o')?;
            if run.row != self.row {
                self.put(run.row.abs_diff(self.row), b'$')?;
                self.row = run.row;
                self.column = self.left;
            }
            self.put(run.column.abs_diff(self.column), b'b')?;
        }
        self.live += u64::from(run.length);
        self.column = run.column.wrapping_add(run.length.into());
        // Our reader would refuse a longer run, so the run is split.
        if self.live > limits::SIDE {
            self.live -= limits::SIDE;
            self.put(limits::SIDE, b'o')?;
        }
        Ok(())
    }

    /// Appends one run, such as `12o`. The CPU cannot predict how many digits a small count has, so
    /// two bytes are always copied, which avoids a branch.
    #[inline]
    fn put(&mut self, count: u64, tag: u8) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let start = self.length;
        let rest = &mut self.line[start..];
        let digits = if count < SMALL_COUNTS.len() as u64 {
            let (digits, length) = SMALL_COUNTS[count as usize];
            rest[..2].copy_from_slice(&digits);
            length.into()
        } else {
            put_large(count, rest)
        };
        rest[digits] = tag;
        self.length += digits + 1;
        if self.length > LINE_WIDTH { self.end_line(start) } else { Ok(()) }
    }

    /// Writes the first `length` bytes of the buffer as a line. The other bytes start the next
    /// line.
    #[inline(never)]
    fn end_line(&mut self, length: usize) -> Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.out.write_all(b"\n")?;
        self.line.copy_within(length..self.length, 0);
        self.length -= length;
        Ok(())
    }
}

/// Writes `count` at the start of `text`, and returns the number of digits.
#[inline(never)]
fn put_large(count: u64, text: &mut [u8]) -> usize {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(count).as_bytes();
    text[..digits.len()].copy_from_slice(digits);
    digits.len()
}
