//! What plaintext and Life 1.05 share: rows of any length, placed on the open plane.

use crate::board::EMOJI_SELECTOR;
use crate::cells::{Plane, PlaneBuilder};
use crate::error::{Error, Result};
use crate::format::drawn::classify::{Layout, is_drawn_in};
use crate::format::drawn::row::RowReader;
use crate::format::text::{Line, Lines};
use crate::region::Point;
use crate::{Characters, Remedy, limits};

pub struct Ragged {
    rows: RowReader,
    pub builder: PlaneBuilder,
    /// Where the next row starts.
    pub at: Point,
    /// The row in which the current block starts.
    top: i128,
    /// The number of cells, dead or live, that the current block has drawn so far.
    drawn_cells: u64,
    /// The number of cells in the widest row.
    pub columns: u64,
}

impl Ragged {
    pub fn new(chosen: Option<Characters>) -> Self {
        let rows = RowReader::new(Layout::default(), chosen);
        Self {
            rows,
            builder: PlaneBuilder::default(),
            at: (0, 0),
            top: 0,
            drawn_cells: 0,
            columns: 0,
        }
    }

    pub fn start_block(&mut self, at: Point) {
        self.at = at;
        self.top = at.0;
        self.drawn_cells = 0;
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
        self.place_row(columns).map_err(|error| error.at(line.start()))
    }

    /// Short cut: adds the next line without decoding it, if it is drawn just like the earlier
    /// rows. Returns whether the line was added.
    pub fn add_row_by_short_cut(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        let mut columns = 0;
        let is_row = lines.offer(|bytes| {
            // A line that starts with one of these bytes cannot be a comment, or start with a
            // count.
            columns = match bytes {
                [b'.' | b'*' | b'O', b' ', ..] => bytes.len().div_ceil(2),
                [b'.' | b'*' | b'O', ..] => bytes.len(),
                _ => return Ok(false),
            };
            self.rows.words.truncate(0);
            self.rows.read_like_the_others(bytes, columns)
        })?;
        if is_row {
            self.place_row(columns).map_err(|error| error.at(lines.start_of_last()))?;
        }
        Ok(is_row)
    }

    /// Adds a row that is given as the length and the character of each run.
    pub fn add_runs(&mut self, runs: &[(Option<u64>, char)]) -> Result<()> {
        let mut column = 0;
        for &(count, character) in runs {
            let length = count.unwrap_or(1);
            if character != '.' {
                self.builder.add_run((self.at.0, column), length)?;
            }
            column += i128::from(length);
        }
        self.end_row(column.try_into().unwrap_or(u64::MAX))
    }

    fn place_row(&mut self, columns: usize) -> Result<()> {
        // The earlier rows are already in the plane, so it is too late to swap dead and live.
        if self.rows.alphabet.is_inverted() {
            return Err(Error::invalid("the first character of the rows could be dead or live")
                .advise("write the cells in `.` and `O`")
                .with_remedy(Remedy::NameCharacters));
        }
        let (row, left) = self.at;
        for (index, &bits) in self.rows.words.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            self.builder.add_word((row, left + 64 * index as i128), bits)?;
        }
        self.drawn_cells += columns as u64;
        self.end_row(columns as u64)
    }

    fn end_row(&mut self, columns: u64) -> Result<()> {
        self.columns = self.columns.max(columns);
        self.at.0 += 1;
        if self.at.0 - self.top > limits::SIDE.into() || self.drawn_cells > limits::CELLS {
            let (rows, cells) = (limits::SIDE, limits::CELLS.ilog2());
            return Err(Error::too_large(format!("there are over {rows} rows or 2^{cells} cells")));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Plane> {
        self.rows.refuse_spaces_as_cells()?;
        self.builder.finish()
    }
}
