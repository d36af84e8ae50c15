//! The rows of a kata board or a grid: all of one width, and as many as the size line says.

use super::grammar::{generation_line, is_row};
use super::rows::RowReader;
use super::size::SizeLine;
use crate::board::{Space, Style};
use crate::cells::{Bitmap, check_size};
use crate::error::{Error, Place, Result, count};
use crate::format::contents::Contents;
use crate::format::input::{Line, Lines};
use crate::topology::Topology;
use crate::{Format, Remedy, limits};

/// Reads up to the next generation line, or the end.
pub fn read(lines: &mut Lines<'_>, size: Option<SizeLine>) -> Result<Contents> {
    let mut rectangle = Rectangle::new(size);
    while rectangle.read_row_by_short_cut(lines)? || rectangle.read_row(lines)? {
        rectangle.rows += 1;
    }
    rectangle.finish()
}

struct Rectangle {
    size: Option<SizeLine>,
    reader: RowReader,
    /// How many have been read.
    rows: usize,
    /// As the size line says, or else the first row.
    columns: Option<usize>,
    /// How many stand between the first two rows.
    blank_lines: Option<u64>,
}

impl Rectangle {
    fn new(size: Option<SizeLine>) -> Self {
        let mut reader = RowReader::default();
        if let Some(size) = &size {
            reader.expected_words = size.rows * size.columns.div_ceil(64);
        }
        let columns = size.as_ref().map(|size| size.columns);
        Self { size, reader, rows: 0, columns, blank_lines: None }
    }

    /// Tells whether there was a row.
    fn read_row(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        let Some(line) = lines.next_if(|line| generation_line(line.text).is_none())? else {
            return Ok(false);
        };
        self.check_height(line)?;
        let width = self.reader.read(line)?;
        self.check_blank_lines(line)?;
        let columns = *self.columns.get_or_insert(width);
        if width != columns {
            let place = if width < columns { line.end() } else { line.start() };
            return Err(self.wrong_width(width, columns, place, lines)?);
        }
        check_size(self.rows as u64 + 1, width as u64).map_err(|error| error.at(line.start()))?;
        Ok(true)
    }

    /// Reads a row that is just like the others, where it could fail none of the checks above.
    fn read_row_by_short_cut(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        let Some(columns) = self.columns else { return Ok(false) };
        let may_follow = match &self.size {
            Some(size) => self.rows < size.rows,
            None => {
                self.blank_lines == Some(0) && limits::fits(self.rows as u64 + 1, columns as u64)
            }
        };
        Ok(may_follow && lines.offer(|bytes| self.reader.read_like_the_others(bytes, columns))?)
    }

    fn check_height(&self, line: Line<'_>) -> Result<()> {
        if self.size.as_ref().is_none_or(|size| self.rows < size.rows) {
            return Ok(());
        }
        Err(if is_row(line.text) {
            line.error(format!("too many rows: the size line says {}", self.rows))
                .advise("remove this row, or correct the size line")
        } else {
            line.error("there is text after the last row").advise(
                "remove it; only kata boards, each with its generation line, can follow each other",
            )
        })
    }

    /// A size line settles where the board ends. Without one, the rows must be evenly spaced.
    fn check_blank_lines(&mut self, line: Line<'_>) -> Result<()> {
        if self.size.is_some() || self.rows == 0 {
            return Ok(());
        }
        if *self.blank_lines.get_or_insert(line.blank_lines_above) != line.blank_lines_above {
            return Err(line
                .error("blank lines between only some of the rows could mean several boards")
                .advise(
                    "for one board, add a size line; for several, give each a generation line",
                ));
        }
        Ok(())
    }

    /// The likeliest reason why a row is `width` cells wide. It may read on to find out.
    fn wrong_width(
        &self,
        width: usize,
        columns: usize,
        place: Place,
        lines: &mut Lines<'_>,
    ) -> Result<Error> {
        self.reader.refuse_spaces_as_cells()?;
        if let Some(size) = &self.size
            && self.rows == 0
            && width == size.rows
            && 1 + count_rows(lines, columns)? == columns
        {
            return Ok(Error::invalid("rows and columns are swapped in the size line")
                .at(size.place.clone())
                .advise(format!("rows come first, then columns: write `{columns} {width}`")));
        }
        let source = if self.size.is_some() { "the size line says" } else { "the first row has" };
        let cause = format!("this row has {}, but {source} {columns}", count(width, "cell"));
        let error = Error::invalid(cause).at(place);
        if width < columns && matches!(lines.peek(), Ok(None)) {
            return Ok(error.advise("the file ends here, so it may be cut short"));
        }
        let error = error.advise("every row must have the same number of cells");
        let may_be_plaintext = self.size.is_none() && self.reader.style().live == b'O';
        Ok(if may_be_plaintext { error.with_remedy(Remedy::ReadAs(Format::Cells)) } else { error })
    }

    fn finish(self) -> Result<Contents> {
        match &self.size {
            Some(SizeLine { rows, place, .. }) if self.rows < *rows => {
                let cause =
                    format!("too few rows: the size line says {rows}, the board has {}", self.rows);
                let help = "the file may be cut short; add the rows, or correct the size line";
                return Err(Error::invalid(cause).at(place.clone()).advise(help));
            }
            Some(_) => {}
            None => self.reader.refuse_spaces_as_cells()?,
        }
        let columns = self.columns.ok_or_else(|| {
            Error::invalid("the board has no rows").advise("the file may be cut short")
        })?;
        let style = Style { size_line: self.size.is_some(), ..self.reader.style() };
        let bitmap = Bitmap::from_words(columns, self.reader.words);
        Ok(Contents {
            style: Some(style),
            ..Contents::of(Space::Finite(bitmap, Topology::Rectangle))
        })
    }
}

/// Counts the rows up to the end of the board, but no further than `most`.
fn count_rows(lines: &mut Lines<'_>, most: usize) -> Result<usize> {
    let mut rows = 0;
    while rows < most && lines.next()?.is_some_and(|line| is_row(line.text)) {
        rows += 1;
    }
    Ok(rows)
}
