//! The rows of a kata board or a grid: all of one width, and as many as the size line says.

use super::decoration::Decoration;
use super::grammar::{comment, generation_line, is_row, is_ruler};
use super::rows::RowReader;
use super::size::{self, SizeLine};
use super::spaces::{self, Spaces};
use crate::board::{SizeStyle, Space, Style};
use crate::cells::{Bitmap, check_size};
use crate::error::{Error, Place, Result, plural};
use crate::format::contents::Contents;
use crate::format::kata::StrictBoard;
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines};
use crate::topology::Topology;
use crate::{Feature, Format, Remedy, limits};

/// Reads a size, if there is one, and the rows up to the next generation line or the end.
pub fn read(
    lines: &mut Lines<'_>,
    format: Format,
    overrides: Overrides,
    mut decoration: Decoration,
) -> Result<Contents> {
    let chosen = overrides.characters;
    let ending = Stop::of(format, overrides);
    decoration.skip(lines, chosen)?;
    let size = size::read(lines, format, chosen)?;
    let mut rectangle = Rectangle::new(RowReader::new(chosen), size, decoration, ending);
    let Rectangle { size, decoration, .. } = &mut rectangle;
    // No next row could show that the first is a ruler, if it is the only one.
    let is_only_row = |line: Line<'_>| {
        size.as_ref().is_some_and(|size| (size.rows, size.columns) == (1, line.text.len()))
    };
    if size.is_some() && !lines.peek()?.is_some_and(|line| is_only_row(line) && is_ruler(line.text))
    {
        decoration.skip(lines, chosen)?;
    }
    rectangle.read_spaces_or_rows(lines)
}

/// Reads the rest of a board that the strict reader has begun.
pub fn resume(lines: &mut Lines<'_>, board: StrictBoard) -> Result<Contents> {
    let StrictBoard { generation, first_line, rows, columns, words } = board;
    let place = Place::new(first_line + 1, "", &format!("{rows} {columns}"));
    let size = SizeLine { rows, columns, style: SizeStyle::OneLine, place };
    let rows_so_far = words.len() / columns.div_ceil(64);
    let reader = RowReader::after_plain_rows(words, columns);
    let mut rectangle = Rectangle::new(reader, Some(size), Decoration::default(), Stop::LastRow);
    rectangle.rows = rows_so_far;
    let contents = if rectangle.reader.alphabet.clear.is_none() && !rectangle.is_complete() {
        rectangle.read_spaces_or_rows(lines)?
    } else {
        rectangle.read_rows(lines)?
    };
    Ok(Contents { generation: Some(generation), ..contents })
}

/// What ends the rows, besides a generation line and the end of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Nothing,
    /// The last that the size line calls for, if a live input has nothing more for now.
    LastRow,
    BlankLine,
}

impl Stop {
    pub fn of(format: Format, overrides: Overrides) -> Self {
        if format.holds(Feature::SeveralBoards) {
            Self::LastRow
        } else if overrides.is_series {
            Self::BlankLine
        } else {
            Self::Nothing
        }
    }
}

pub struct Rectangle {
    ending: Stop,
    size: Option<SizeLine>,
    reader: RowReader,
    decoration: Decoration,
    /// How many have been read.
    rows: usize,
    /// As the size line says, or else the first row.
    columns: Option<usize>,
    /// The blank lines, comments and rulers between the first two rows, and since the last.
    usual_gap: Option<u64>,
    gap: u64,
}

impl Rectangle {
    pub fn new(
        mut reader: RowReader,
        size: Option<SizeLine>,
        decoration: Decoration,
        ending: Stop,
    ) -> Self {
        if let Some(size) = &size {
            reader.expected_words = size.rows * size.columns.div_ceil(64);
        }
        let columns = size.as_ref().map(|size| size.columns);
        Self { ending, size, reader, decoration, rows: 0, columns, usual_gap: None, gap: 0 }
    }

    /// The rows so far, if there are any, must be all live.
    fn read_spaces_or_rows(mut self, lines: &mut Lines<'_>) -> Result<Contents> {
        let alphabet = self.reader.alphabet;
        let Spaces { board, doubt } = spaces::read(lines, self.size.as_ref(), alphabet, self.rows)?;
        self.decoration.warnings.extend(doubt);
        let Some((bitmap, alphabet)) = board else { return self.read_rows(lines) };
        self.reader.alphabet = alphabet;
        if !(self.ending == Stop::LastRow && self.size.is_some() && lines.is_idle()) {
            self.decoration.skip_rest(lines, alphabet.chosen)?;
        }
        Ok(self.into_contents(bitmap, Style::PLAIN))
    }

    pub fn read_rows(mut self, lines: &mut Lines<'_>) -> Result<Contents> {
        // Whoever wrote the last row may be waiting for the result.
        while !(self.ending == Stop::LastRow && self.is_complete() && lines.is_idle())
            && (self.read_row_by_short_cut(lines)? || self.read_line(lines)?)
        {
            if self.gap == 0 {
                lines.note_progress();
            }
        }
        self.finish()
    }

    fn is_complete(&self) -> bool {
        self.size.as_ref().is_some_and(|size| self.rows == size.rows)
    }

    /// Tells whether there was another line of this board.
    fn read_line(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        lines.peek()?;
        self.read_blank_lines(lines.blank_lines())?;
        // Rows that all have blank lines between them are one board.
        let could_end =
            if self.size.is_some() { self.is_complete() } else { self.usual_gap == Some(0) };
        if self.ending == Stop::BlankLine
            && could_end
            && lines
                .peek()?
                .is_some_and(|line| line.blank_lines_above > 0 && comment(line.text).is_none())
            && self.gap > 0
        {
            return Ok(false);
        }
        let Some(line) = lines.next_if(|line| generation_line(line.text).is_none())? else {
            return Ok(false);
        };
        if self.decoration.take(line, &self.reader, self.columns)? {
            self.gap += 1;
            return Ok(true);
        }
        self.check_height(line)?;
        let width = self.reader.read(line)?;
        if !self.is_gap_usual() {
            return Err(line
                .error("blank lines or comments between only some of the rows could mean several boards")
                .advise("for one board, add a size line; for several, give each a generation line"));
        }
        let columns = *self.columns.get_or_insert(width);
        if width != columns {
            let place = if width < columns { line.end() } else { line.start() };
            return Err(self.wrong_width(width, columns, place, lines)?);
        }
        self.rows += 1;
        check_size(self.rows as u64, width as u64).map_err(|error| error.at(line.start()))?;
        Ok(true)
    }

    /// Reads a row that is just like the others, where it could fail none of the checks above.
    fn read_row_by_short_cut(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        let Some(columns) = self.columns else { return Ok(false) };
        let may_follow = match &self.size {
            Some(size) => self.rows < size.rows,
            None => {
                self.usual_gap == Some(0)
                    && self.gap == 0
                    && limits::fits(self.rows as u64 + 1, columns as u64)
            }
        };
        let is_row =
            may_follow && lines.offer(|bytes| self.reader.read_like_the_others(bytes, columns))?;
        self.rows += usize::from(is_row);
        Ok(is_row)
    }

    /// Between tabs, a row of empty fields looks blank.
    fn read_blank_lines(&mut self, widths: &[u32]) -> Result<()> {
        let has_tabs = self.reader.layout.is_some_and(|layout| layout.delimiter == Some('\t'));
        for width in widths.iter().map(|&width| width as usize) {
            if has_tabs && width > 0 && *self.columns.get_or_insert(width + 1) == width + 1 {
                self.reader.read(Line::new(0, 0, &"\t".repeat(width)))?;
                self.rows += 1;
                self.gap = 0;
                check_size(self.rows as u64, width as u64 + 1)?;
            } else {
                self.gap += 1;
            }
        }
        Ok(())
    }

    /// A size line settles where the board ends. Without one, the rows must be evenly spaced.
    fn is_gap_usual(&mut self) -> bool {
        let gap = std::mem::take(&mut self.gap);
        self.size.is_some() || self.rows == 0 || *self.usual_gap.get_or_insert(gap) == gap
    }

    fn check_height(&self, line: Line<'_>) -> Result<()> {
        if !self.is_complete() {
            return Ok(());
        }
        Err(if is_row(self.reader.alphabet.chosen, line.text) {
            line.error(format!("too many rows: the size line says {}", self.rows))
                .advise("remove this row, or correct the size line")
        } else {
            line.error("there is text after the last row").advise(
                "remove it; only kata boards, each with its generation line, can follow each other",
            )
        })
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
        let cause =
            format!("this row has {}, but {source} {columns}", plural(width as u64, "cell"));
        let error = Error::invalid(cause).at(place);
        if width < columns && matches!(lines.peek(), Ok(None)) {
            return Ok(error.advise("the file ends here, so it may be cut short"));
        }
        let error = error.advise("every row must have the same number of cells");
        let may_be_plaintext = self.size.is_none() && self.reader.alphabet.set == Some('O');
        Ok(if may_be_plaintext { error.with_remedy(Remedy::ReadAs(Format::Cells)) } else { error })
    }

    fn finish(mut self) -> Result<Contents> {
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
        if self.rows == 1
            && self.size.is_none()
            && let Some(place) = self.reader.blanks.uneven.take()
        {
            let doubt =
                Error::invalid("this was read as one row, but could be several on one line");
            self.decoration
                .warnings
                .push(doubt.at(place).advise("give each row a line of its own"));
        }
        if self.reader.alphabet.clear.is_some()
            && let Some(place) = self.reader.blanks.empty_row.take()
        {
            let doubt = Error::invalid(
                "this empty row was read as dead cells, though others are spelled out",
            );
            self.decoration.warnings.push(doubt.at(place).advise("fill it in, or remove it"));
        }
        if self.ending == Stop::BlankLine
            && self.usual_gap > Some(0)
            && !self.reader.layout.is_some_and(|layout| layout.has_sides)
        {
            let doubt = Error::invalid(
                "the rows have blank lines between them, and were read as one board",
            );
            self.decoration.warnings.push(doubt.advise("for several, give each a generation line"));
        }
        let style = self.reader.style();
        let bitmap = self.reader.take_bitmap(columns, self.size.is_some())?;
        Ok(self.into_contents(bitmap, style))
    }

    fn into_contents(mut self, bitmap: Bitmap, style: Style) -> Contents {
        // Terminals draw a square cell as two blocks.
        if self.reader.alphabet.set == Some('█') && self.size.is_none() && is_in_pairs(&bitmap) {
            let doubt =
                Error::invalid("each block was read as a cell, though they all come in pairs");
            self.decoration
                .warnings
                .push(doubt.advise("draw each cell with one character, or state the size"));
        }
        Contents {
            style: Some(Style { size_line: self.size.map(|size| size.style), ..style }),
            comments: self.decoration.comments,
            warnings: self.decoration.warnings,
            ..Contents::of(Space::Finite(bitmap, Topology::Rectangle))
        }
    }
}

/// Whether each even column is just like the next, and some cell is dead.
fn is_in_pairs(bitmap: &Bitmap) -> bool {
    let is_like_its_twin =
        |(row, column)| bitmap.is_live((row, column)) == bitmap.is_live((row, column ^ 1));
    bitmap.columns().is_multiple_of(2)
        && bitmap.positions().all(is_like_its_twin)
        && bitmap.positions().any(|cell| !bitmap.is_live(cell))
}

/// Counts the rows up to the end of the board, but no further than `most`.
fn count_rows(lines: &mut Lines<'_>, most: usize) -> Result<usize> {
    let mut rows = 0;
    while rows < most && lines.next()?.is_some_and(|line| is_row(None, line.text)) {
        rows += 1;
    }
    Ok(rows)
}
