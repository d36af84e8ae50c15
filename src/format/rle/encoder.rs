//! Writes runs, such as `bo$2bo$3o!`.

use std::io::Write;

use crate::cells::Run;
use crate::error::Result;
use crate::format::output::Out;
use crate::limits;
use crate::region::Point;

/// Joins the runs that touch, and wraps the lines.
pub struct Encoder<'a, 'b> {
    out: &'a mut Out<'b>,
    line: Vec<u8>,
    left: i128,
    /// Where the last run ended.
    row: i128,
    column: i128,
    /// The live cells up to there that have yet to be written.
    live: u64,
}

impl<'a, 'b> Encoder<'a, 'b> {
    /// The most that the format allows.
    const LINE_WIDTH: usize = 70;

    pub fn new((top, left): Point, out: &'a mut Out<'b>) -> Self {
        Self { out, line: Vec::new(), left, row: top, column: left, live: 0 }
    }

    pub fn finish(mut self) -> Result<()> {
        self.put(self.live, b'o')?;
        self.put(1, b'!')?;
        self.end_line()
    }

    pub fn add(&mut self, run: Run) -> Result<()> {
        let row = i128::from(run.row);
        let column = i128::from(run.column);
        if (row, column) != (self.row, self.column) {
            let live = std::mem::take(&mut self.live);
            let from = if row == self.row { self.column } else { self.left };
            self.put(live, b'o')?;
            self.put((row - self.row) as u64, b'$')?;
            self.put((column - from) as u64, b'b')?;
        }
        self.live += u64::from(run.length);
        self.row = row;
        self.column = column + i128::from(run.length);
        // A longer run would not be read again.
        if self.live > limits::SIDE {
            self.live -= limits::SIDE;
            self.put(limits::SIDE, b'o')?;
        }
        Ok(())
    }

    fn put(&mut self, count: u64, tag: u8) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        let digits = match count {
            0 => return Ok(()),
            1 => "",
            _ => digits.format(count),
        };
        if self.line.len() + digits.len() >= Self::LINE_WIDTH {
            self.end_line()?;
        }
        self.line.extend(digits.bytes().chain([tag]));
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
