//! What kata and grid share: perhaps a size line, and then rows of one width.

use super::heading::{Ending, Size, generation_line, read_size};
use super::{Rows, is_row};
use crate::board::Style;
use crate::cells::{Bitmap, check_size};
use crate::error::{Error, Place, Result, count};
use crate::format::input::{Line, Lines};
use crate::limits;

pub fn read_rectangle(lines: &mut Lines<'_>, ending: Ending) -> Result<(Bitmap, Style)> {
    let size = read_size(lines, ending)?;
    let columns = size.as_ref().map(|size| size.columns);
    let mut rectangle =
        Rectangle { rows: Rows::new(), height: 0, columns, size, ending, gap: None };
    if let Some(size) = &rectangle.size {
        rectangle.rows.expected_words = size.rows * size.columns.div_ceil(64);
    }
    while rectangle.read_row(lines)? {}
    rectangle.finish()
}

struct Rectangle {
    rows: Rows,
    height: usize,
    columns: Option<usize>,
    size: Option<Size>,
    ending: Ending,
    /// The blank lines between the first two rows.
    gap: Option<u64>,
}

impl Rectangle {
    /// Tells whether there was a row.
    fn read_row(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        if let Some(columns) = self.columns.filter(|_| self.is_in_its_stride())
            && lines.offer(|line| self.rows.pack(line, columns))?
        {
            self.height += 1;
            return Ok(true);
        }
        let Some(line) = lines.next()? else { return Ok(false) };
        if generation_line(line.text).is_some() {
            self.allow_another_board(line)?;
            lines.put_back();
            return Ok(false);
        }
        self.check_room(line)?;
        let width = self.rows.read(line)?;
        self.check_blank_lines(line)?;
        if *self.columns.get_or_insert(width) != width {
            let place = if Some(width) < self.columns { line.end() } else { line.start() };
            return Err(self.explain_width(width, place, lines)?);
        }
        self.height += 1;
        check_size(self.height as u64, width as u64).map_err(|error| error.at(line.start()))?;
        Ok(true)
    }

    /// Whether a clean row, right here, would need no other check.
    fn is_in_its_stride(&self) -> bool {
        self.height > 1 && self.has_room() && (self.gap == Some(0) || !self.blank_lines_matter())
    }

    fn allow_another_board(&self, line: Line<'_>) -> Result<()> {
        let help = "they are no title: remove them, or give them a generation line of their own";
        match self.ending {
            Ending::AnotherBoard => Ok(()),
            Ending::Nothing => {
                Err(line.error("there are rows of cells above this generation line").advise(help))
            }
        }
    }

    fn has_room(&self) -> bool {
        let (rows, columns) = (self.height as u64 + 1, self.columns.unwrap_or(1) as u64);
        match &self.size {
            Some(size) => self.height < size.rows,
            None => rows <= limits::SIDE && rows * columns <= limits::CELLS,
        }
    }

    fn check_room(&self, line: Line<'_>) -> Result<()> {
        let Some(size) = self.size.as_ref().filter(|_| !self.has_room()) else { return Ok(()) };
        Err(match is_row(line.text) {
            true => line
                .error(format!("too many rows: the size line says {}", size.rows))
                .advise("remove this row, or correct the size line"),
            false => line.error("there is text after the last row").advise(
                "remove it; only kata boards, each with its generation line, can follow each other",
            ),
        })
    }

    fn blank_lines_matter(&self) -> bool {
        self.size.is_none()
    }

    fn check_blank_lines(&mut self, line: Line<'_>) -> Result<()> {
        let gap = line.blank_lines_above;
        if self.height == 0 || *self.gap.get_or_insert(gap) == gap || !self.blank_lines_matter() {
            return Ok(());
        }
        let cause = "blank lines between only some of the rows could mean several boards";
        let help = "for one board, add a size line; for several, give each a generation line";
        Err(line.error(cause).advise(help))
    }

    fn explain_width(&self, width: usize, place: Place, lines: &mut Lines<'_>) -> Result<Error> {
        self.rows.refuse_spaces_as_cells()?;
        let (cells, columns) = (count(width, "cell"), self.columns.unwrap_or(width));
        if let Some(size) = &self.size
            && (self.height, width) == (0, size.rows)
            && rows_left(lines, size.columns)? == size.columns - 1
        {
            return Ok(Error::invalid("rows and columns are swapped in the size line")
                .at(size.place.clone())
                .advise(format!("rows come first, then columns: write `{columns} {width}`")));
        }
        let expected = match self.size {
            Some(_) => format!("the size line says {columns}"),
            None => format!("the first row has {columns}"),
        };
        let error = Error::invalid(format!("this row has {cells}, but {expected}")).at(place);
        if width < columns && matches!(lines.peek(), Ok(None)) {
            return Ok(error.advise("the file ends here, so it may be cut short"));
        }
        let error = error.advise("every row must have the same number of cells");
        let may_be_plaintext = self.size.is_none() && self.rows.style(false).live == b'O';
        Ok(if may_be_plaintext {
            error.with_remedy(crate::Remedy::ReadAs(crate::Format::Cells))
        } else {
            error
        })
    }

    fn finish(self) -> Result<(Bitmap, Style)> {
        match &self.size {
            Some(size) if self.height < size.rows => {
                let (rows, has) = (size.rows, self.height);
                let cause = format!("too few rows: the size line says {rows}, the board has {has}");
                let help = "the file may be cut short; add the rows, or correct the size line";
                return Err(Error::invalid(cause).at(size.place.clone()).advise(help));
            }
            Some(_) => {}
            None => self.rows.refuse_spaces_as_cells()?,
        }
        let columns = self.columns.ok_or_else(|| {
            Error::invalid("the board has no rows").advise("the file may be cut short")
        })?;
        let style = self.rows.style(self.size.is_some());
        Ok((Bitmap::from_words(columns, self.rows.words), style))
    }
}

/// Counts the rows up to the end of the board, but no further than `most`.
fn rows_left(lines: &mut Lines<'_>, most: usize) -> Result<usize> {
    let mut rows = 0;
    while rows < most && lines.next()?.is_some_and(|line| is_row(line.text)) {
        rows += 1;
    }
    Ok(rows)
}
