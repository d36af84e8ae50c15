//! What plaintext and Life 1.05 share: rows of any length, placed on the open plane.

use super::kata::grammar::is_drawn_in;
use super::kata::layout::Layout;
use super::kata::rows::RowReader;
use crate::board::EMOJI_SELECTOR;
use crate::cells::{Plane, PlaneBuilder};
use crate::error::{Error, Result};
use crate::format::input::{Line, Lines};
use crate::region::Point;
use crate::{Characters, Remedy, limits};

pub struct Ragged {
    rows: RowReader,
    pub builder: PlaneBuilder,
    /// Where the next row starts.
    pub at: Point,
    /// The row that the block started in.
    top: i128,
    /// The cells in the widest row.
    pub columns: u64,
}

impl Ragged {
    pub fn new(chosen: Option<Characters>) -> Self {
        let rows = RowReader { layout: Some(Layout::default()), ..RowReader::new(chosen) };
        Self { rows, builder: PlaneBuilder::default(), at: (0, 0), top: 0, columns: 0 }
    }

    pub fn start_block(&mut self, at: Point) {
        self.at = at;
        self.top = at.0;
    }

    pub fn add_row(&mut self, line: Line<'_>) -> Result<()> {
        self.rows.words.truncate(0);
        let columns = match self.rows.alphabet.chosen {
            Some(chosen) if chosen.dead == ' ' && is_drawn_in(chosen, line.text) => {
                let mut cells = line.with_margins(' ').chars().filter(|&c| c != EMOJI_SELECTOR);
                cells.try_fold(0, |column, c| {
                    self.rows.push_cell(column, c == chosen.live).map(|()| column + 1)
                })?
            }
            _ => self.rows.read(line)?,
        };
        self.columns = self.columns.max(columns as u64);
        self.place_row().map_err(|error| error.at(line.start()))
    }

    /// Short cut: adds the lines that follow, undecoded, while they are drawn as the rows so far.
    pub fn add_rows_like_it(&mut self, lines: &mut Lines<'_>) -> Result<()> {
        while lines.offer(|bytes| {
            self.rows.words.truncate(0);
            let columns = match bytes {
                [b'.' | b'*' | b'O', b' ', ..] => bytes.len().div_ceil(2),
                [b'.' | b'*' | b'O', ..] => bytes.len(),
                _ => return Ok(false),
            };
            let is_row = self.rows.read_like_the_others(bytes, columns)?;
            if is_row {
                self.columns = self.columns.max(columns as u64);
            }
            Ok(is_row)
        })? {
            self.place_row()?;
        }
        Ok(())
    }

    fn place_row(&mut self) -> Result<()> {
        // The rows above are in their places already, and cannot be inverted any more.
        if self.rows.alphabet.is_inverted() {
            return Err(Error::invalid("the first character of the rows could be dead or live")
                .advise("write the cells in `.` and `O`")
                .with_remedy(Remedy::NameCharacters));
        }
        let (row, left) = self.at;
        for (index, &bits) in self.rows.words.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            self.builder.add_word((row, left + 64 * index as i128), bits)?;
        }
        self.end_row()
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.at.0 += 1;
        if self.at.0 - self.top > limits::SIDE.into() {
            return Err(Error::too_large(format!("there are more than {} rows", limits::SIDE)));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Plane> {
        self.rows.refuse_spaces_as_cells()?;
        self.builder.finish()
    }
}
