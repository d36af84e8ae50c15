//! What plaintext and Life 1.05 share: rows of any length, placed on the open plane.

use crate::cells::{Buffer, Plane, PlaneBuilder};
use crate::error::{Error, Place, Result};
use crate::format::bits;
use crate::format::drawn::dialect::{Dialect, Split};
use crate::format::drawn::grammar::is_drawn_in;
use crate::format::drawn::rows::{fill, row_style};
use crate::format::text::{Line, Lines};
use crate::region::Point;
use crate::{Characters, Remedy, limits};

pub struct Ragged {
    dialect: Dialect,
    /// The cells of the latest row.
    words: Buffer<u64>,
    /// The number of bytes before the first row's cells, or `None` until that row has been read.
    indentation: Option<usize>,
    /// The first row whose spaces would matter if they were dead cells.
    spaced_row: Option<Place>,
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
        Self {
            dialect: Dialect::new(Split::Characters, chosen),
            words: Buffer::default(),
            indentation: None,
            spaced_row: None,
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

    pub fn add_row(&mut self, mut line: Line<'_>) -> Result<()> {
        let earlier = self.dialect.alphabet;
        let indentation = *self.indentation.get_or_insert(line.prefix().len());
        self.dialect.split = Split::Characters;
        if earlier.is_chosen(' ') && is_drawn_in(earlier.chosen, line.text) {
            line = line.with_margins(' ');
            self.dialect.split = Split::Columns { has_gaps: false };
        } else if line.prefix().len() != indentation || line.text.contains(' ') {
            self.spaced_row.get_or_insert_with(|| line.start());
        }
        self.dialect.learn_characters([line].into_iter())?;
        // The earlier rows are already in the plane, so it is too late to swap dead and live.
        if !self.dialect.alphabet.agrees_with(earlier) {
            return Err(line
                .error("the first character of the rows could be dead or live")
                .advise("write the cells in `.` and `O`")
                .with_remedy(Remedy::NameCharacters));
        }
        self.words.truncate(0);
        let columns =
            fill(self.words.grow(line.text.len().div_ceil(64), 0)?, line, &mut self.dialect)?;
        self.place_row(columns).map_err(|error| error.at(line.start()))
    }

    /// Fast path: adds the next line without cleaning it, if it has only the characters that the
    /// earlier rows have shown. Returns whether the line was added.
    pub fn add_plain_row(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        let Some(style) = row_style("", &self.dialect) else { return Ok(false) };
        let mut columns = 0;
        let is_row = lines.take_if(|bytes| {
            columns = bytes.len();
            self.words.truncate(0);
            // A line that starts with one of these bytes cannot be a comment, or start with a count.
            let starts_with_a_cell = matches!(bytes, [b'.' | b'*' | b'O', ..]);
            Ok(starts_with_a_cell && bits::append_row(bytes, columns, style, &mut self.words, 0)?)
        })?;
        if is_row {
            self.place_row(columns)
                .map_err(|error| error.at(Place::new(lines.number(), "", "")))?;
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
        let (row, left) = self.at;
        for (index, &bits) in self.words.iter().enumerate().filter(|(_, bits)| **bits != 0) {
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
        if let Some(place) = self.spaced_row.filter(|_| !self.dialect.alphabet.shows_dead()) {
            return Err(Error::invalid(
                "the spaces of this pattern could be dead cells, or just spaces",
            )
            .at(place)
            .advise("write each dead cell as `.`, and remove any other spaces")
            .with_remedy(Remedy::NameCharacters));
        }
        self.builder.finish()
    }
}
