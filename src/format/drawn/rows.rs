//! Reads the rows of a drawn board. It checks that they all have the same width, and that their
//! number matches the size.

use std::sync::Arc;

use super::classify::{self, Kind, classify};
use super::dialect::Dialect;
use super::remarks::{Remarks, RowAppearance};
use super::row::RowReader;
use super::sniff::{Guess, Size};
use super::spaces::{Fit, Picture};
use crate::board::{Space, Style};
use crate::cells::{Bitmap, check_size};
use crate::error::{Error, ErrorKind, Result, plural};
use crate::format::contents::Contents;
use crate::format::overrides::Overrides;
use crate::format::text::{Blank, Line, Lines};
use crate::topology::Topology;
use crate::{Format, Remedy, limits};

pub struct Rows {
    format: Format,
    dialect: Dialect,
    size: Option<Size>,
    /// Whether the input may be a series: several boards with blank lines between them.
    is_series: bool,
    remarks: Remarks,
    pub reader: RowReader,
    /// How many rows have been read.
    pub rows: usize,
    /// The width that the size states, or else the width of the first row.
    columns: Option<usize>,
    /// The number of blank lines, comments and rulers between the first two rows.
    usual_gap: Option<u64>,
    /// The number of blank lines, comments and rulers since the last row.
    gap: u64,
    /// The width of the row that was refused for its width.
    wrong_width: Option<usize>,
}

impl Rows {
    pub fn new(guess: Guess, mut remarks: Remarks, overrides: Overrides) -> Self {
        let Guess { format, dialect, layout, size, warning, .. } = guess;
        remarks.warnings.extend(warning);
        Self {
            columns: size.as_ref().map(|size| size.columns),
            is_series: overrides.is_series && format != Format::Kata,
            reader: RowReader::new(layout, overrides.characters),
            format,
            dialect,
            size,
            remarks,
            rows: 0,
            usual_gap: None,
            gap: 0,
            wrong_width: None,
        }
    }

    pub fn read(mut self, lines: &mut Lines<'_>) -> Result<Contents> {
        if let Some(size) = &self.size {
            self.reader.final_words = size.rows * size.columns.div_ceil(64);
        }
        let in_spaces = self.read_picture(lines)?;
        let is_in_spaces = in_spaces.is_some();
        let (bitmap, style) = match in_spaces {
            Some(bitmap) => (bitmap, Style::PLAIN),
            None => self.read_with_dead_characters(lines)?,
        };
        // Do not wait for more lines after the last row of a kata board. The program that writes to
        // the pipe may be waiting for the result.
        let is_awaited = self.format == Format::Kata && self.size.is_some() && lines.is_idle();
        if (self.size.is_some() || is_in_spaces) && !is_awaited {
            self.appearance().read_trailer(lines, self.is_series, &mut self.remarks)?;
        }
        // Warn if each `██` could be one cell. Programs draw cells that way to make them square.
        if self.reader.alphabet.set == Some('█') && self.size.is_none() && is_in_pairs(&bitmap) {
            let help = "draw each cell with one character, or add a size line";
            self.warn(
                Error::invalid("each `█` was read as one cell, though they all come in pairs, so `██` could be one cell"),
                help,
            );
        }
        self.dialect.frame.bottom = self.remarks.last_ruler;
        Ok(Contents {
            appearance: Some(self.appearance()),
            style: Some(style).filter(|_| self.format != Format::Csv),
            dialect: Some(Arc::new(self.dialect)),
            comments: self.remarks.comments,
            warnings: self.remarks.warnings,
            ..Contents::of(Space::Finite(bitmap, Topology::Rectangle))
        })
    }

    /// Reads lines for as long as no dead character appears. Returns the board if its spaces turn
    /// out to be cells, and otherwise `None`. The lines are also read as ordinary rows, so that
    /// reading can continue after `None`.
    fn read_picture(&mut self, lines: &mut Lines<'_>) -> Result<Option<Bitmap>> {
        let RowReader { layout, alphabet, .. } = self.reader;
        if layout.delimiter.is_some() || alphabet.has_dead() {
            return Ok(None);
        }
        let has_heading = self.format == Format::Kata || self.size.is_some();
        let mut picture =
            Picture::new(layout, alphabet, has_heading.then(|| Blank::of(&self.dialect.prefix)));
        for _ in 0..self.rows {
            picture.add_line(&[], Line::new(0, 0, &"*".repeat(self.columns.unwrap_or(0))))?;
        }
        let mut error = None;
        if self.fill_picture(&mut picture, lines, &mut error)? {
            let (fit, warning) = picture.best_fit(self.size.as_ref());
            self.remarks.warnings.extend(warning);
            if let Some(fit) = fit {
                self.reader.alphabet = picture.alphabet;
                self.note_spaces(fit);
                return picture.into_bitmap(fit).map(Some);
            }
        }
        if let Some(error) = error {
            let error = self.explain(error, picture.drawn_lines, lines);
            if self.wrong_width.is_some() && picture.has_ambiguous_spaces() {
                return Err(error.advise("if the spaces are dead cells, write each of them as `.`"));
            }
            return Err(error);
        }
        drop(picture);
        self.reader.replace_by_live_rows(self.rows, self.columns.unwrap_or(0))?;
        Ok(None)
    }

    /// Adds lines to the picture, and returns whether it now has the whole board. `error` receives
    /// the first error from reading the same lines as ordinary rows.
    fn fill_picture(
        &mut self,
        picture: &mut Picture,
        lines: &mut Lines<'_>,
        error: &mut Option<Error>,
    ) -> Result<bool> {
        while self.size.as_ref().is_none_or(|size| picture.drawn_lines < size.rows) {
            let (blank_lines, line) = lines.peek_with_blank_lines()?;
            let are_empty = blank_lines.iter().all(|blank| blank.count(false) == 0);
            if error.is_none() && are_empty && line.is_some_and(|line| self.ends_series(line)) {
                break;
            }
            if !line.map_or(Ok(false), |line| picture.add_line(blank_lines, line))? {
                let is_end = line.is_none_or(|line| picture.ends_at(line));
                picture.add_blank_lines(if is_end { blank_lines } else { &[] })?;
                return Ok(is_end);
            }
            // The picture has taken this line, so the blank lines above it did not end the board.
            let is_series = std::mem::replace(&mut self.is_series, false);
            let read =
                if error.is_none() { self.read_line(lines) } else { lines.next().map(|_| true) };
            self.is_series = is_series;
            match read {
                Err(fault) if fault.kind() == ErrorKind::Invalid && error.is_none() => {
                    *error = Some(fault)
                }
                Err(fault) => return Err(fault),
                Ok(_) => {}
            }
            // These rows are all live, so only their number needs to be kept.
            self.reader.words.truncate(0);
            lines.note_progress();
        }
        Ok(true)
    }

    fn note_spaces(&mut self, Fit { spacing, has_tabs, .. }: Fit) {
        let blank = if has_tabs { "\t" } else { " " };
        let dialect = &mut self.dialect;
        dialect.cells =
            [" ".repeat(spacing.dead_width), self.reader.alphabet.characters().live.into()];
        dialect.separator = blank.repeat(spacing.gap);
        if dialect.frame.side.is_some() {
            dialect.frame.is_padded = spacing.offset > 0;
        } else {
            dialect.prefix =
                dialect.prefix.trim_end_matches(blank).to_owned() + &blank.repeat(spacing.offset);
        }
        self.reader.alphabet.clear = Some(' ');
    }

    fn read_with_dead_characters(&mut self, lines: &mut Lines<'_>) -> Result<(Bitmap, Style)> {
        while self.size.as_ref().is_none_or(|size| self.rows < size.rows) {
            let rows = self.rows;
            match self
                .read_row_by_short_cut(lines)
                .and_then(|is_row| Ok(is_row || self.read_line(lines)?))
            {
                Ok(true) if self.rows > rows => lines.note_progress(),
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => return Err(self.explain(error, self.rows + 1, lines)),
            }
        }
        let columns = self.check_height()?;
        self.warn_of_blanks();
        self.dialect.cells = self.reader.spellings();
        Ok((self.reader.take_bitmap(columns, self.size.is_some())?, self.reader.style()))
    }

    fn appearance(&self) -> RowAppearance {
        let RowReader { alphabet, layout, .. } = self.reader;
        let stated_rows = self.size.as_ref().map(|size| size.rows);
        RowAppearance { alphabet, has_sides: layout.has_sides, stated_rows }
    }

    /// Whether `line` starts the next board of a series. Rows that all have blank lines between
    /// them are one board, even in a series.
    fn ends_series(&self, line: Line<'_>) -> bool {
        self.is_series
            && self.usual_gap == Some(0)
            && self.size.is_none()
            && line.blank_lines_above > 0
            && classify(line, self.reader.alphabet.chosen) != Kind::Comment
    }

    /// Reads the next row, comment or ruler. Returns false if this board has no more lines.
    fn read_line(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        lines.peek()?;
        self.read_blank_lines(lines)?;
        let chosen = self.reader.alphabet.chosen;
        let mut kind = Kind::Other;
        let is_own = |line: Line<'_>| {
            kind = classify(line, chosen);
            kind != Kind::Generation && !(self.gap > 0 && self.ends_series(line))
        };
        let Some(line) = lines.next_if(is_own)? else { return Ok(false) };
        let is_wider =
            || self.columns.is_some_and(|columns| line.text.replace(' ', "").len() > columns);
        if self.appearance().is_remark(line, kind, is_wider) {
            self.gap += 1;
            return self.remarks.add(line, kind).map(|()| true);
        }
        let width = self.reader.read(line)?;
        // A size line says where the board ends. Without a size line, every pair of adjacent rows
        // must have the same number of other lines between them.
        let gap = std::mem::take(&mut self.gap);
        if self.size.is_none() && self.rows > 0 && *self.usual_gap.get_or_insert(gap) != gap {
            return Err(line
                .error("blank lines or comments between only some of the rows could mean several boards")
                .advise("if this is one board, add a size line; if it is several, start each with a line like `Generation 1:`"));
        }
        let columns = *self.columns.get_or_insert(width);
        if width != columns {
            self.reader.refuse_spaces_as_cells()?;
            self.wrong_width = Some(width);
            let source =
                if self.size.is_some() { "the size line says" } else { "the first row has" };
            let cause =
                format!("this row has {}, but {source} {columns}", plural(width as u64, "cell"));
            return Err(Error::invalid(cause).at(if width < columns {
                line.end()
            } else {
                line.start()
            }));
        }
        self.rows += 1;
        check_size(self.rows as u64, width as u64).map_err(|error| error.at(line.start()))?;
        Ok(true)
    }

    /// Handles the blank lines above the next line. In CSV with tabs, a row of empty fields looks
    /// like a blank line, and is added as a row.
    fn read_blank_lines(&mut self, lines: &Lines<'_>) -> Result<()> {
        for (number, blank) in lines.numbered_blank_lines() {
            let width = blank.count(true) + 1;
            let has_tabs = self.reader.layout.delimiter == Some('\t');
            if has_tabs && width > 1 && *self.columns.get_or_insert(width) == width {
                self.reader.read(Line::new(number, 0, &"\t".repeat(width - 1)))?;
                (self.rows, self.gap) = (self.rows + 1, 0);
                check_size(self.rows as u64, width as u64)?;
            } else {
                self.gap += 1;
            }
        }
        Ok(())
    }

    /// Short cut: reads the next row if it is drawn just like the others, and none of the checks in
    /// [`Rows::read_line`] could fail. Returns whether a row was read.
    fn read_row_by_short_cut(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        let Some(columns) = self.columns else { return Ok(false) };
        let may_follow = self.size.is_some()
            || (self.usual_gap == Some(0)
                && self.gap == 0
                && limits::fits(self.rows as u64 + 1, columns as u64));
        let is_row =
            may_follow && lines.offer(|bytes| self.reader.read_like_the_others(bytes, columns))?;
        self.rows += usize::from(is_row);
        Ok(is_row)
    }

    /// Returns the number of columns. Fails if the board has no rows, or fewer than its size says.
    fn check_height(&self) -> Result<usize> {
        match &self.size {
            Some(Size { rows, place, .. }) if self.rows < *rows => {
                let cause =
                    format!("too few rows: the size line says {rows}, the board has {}", self.rows);
                let help = "the file may be cut short; add the rows, or correct the size line";
                return Err(Error::invalid(cause).at(place.clone()).advise(help));
            }
            Some(_) => {}
            None => self.reader.refuse_spaces_as_cells()?,
        }
        self.columns.ok_or_else(|| {
            Error::invalid("the board has no rows").advise("the file may be cut short")
        })
    }

    fn warn_of_blanks(&mut self) {
        let blanks = &self.reader.blanks;
        let groups = blanks.uneven.clone().filter(|_| self.rows == 1 && self.size.is_none());
        let empty_row = blanks.empty_row.clone().filter(|_| self.reader.alphabet.has_dead());
        if let Some(place) = groups {
            let cause = "this was read as one row, but could be several on one line";
            self.warn(Error::invalid(cause).at(place), "give each row a line of its own");
        }
        if let Some(place) = empty_row {
            let cause = "this empty row was read as dead cells, though other rows have their dead cells written out";
            self.warn(Error::invalid(cause).at(place), "fill it in, or remove it");
        }
        if self.is_series && self.usual_gap > Some(0) && !self.reader.layout.has_sides {
            let cause = "the rows have blank lines between them, and were read as one board";
            self.warn(
                Error::invalid(cause),
                "if they are several boards, start each with a line like `Generation 1:`",
            );
        }
    }

    fn warn(&mut self, warning: Error, help: &str) {
        self.remarks.warnings.push(warning.advise(help));
    }

    /// Reads further to give a better error for a bad row, but never waits for a pipe. `rows_taken`
    /// is the number of rows consumed so far, including the bad row and any after it.
    fn explain(&mut self, error: Error, rows_taken: usize, lines: &mut Lines<'_>) -> Error {
        /// The number of further rows to inspect. It is enough to show whether a board has only two
        /// characters.
        const ROWS_INSPECTED: usize = 8;
        let columns = self.columns.unwrap_or(0);
        let is_last =
            rows_taken == self.rows + 1 && !lines.is_idle() && matches!(lines.peek(), Ok(None));
        let mut next_row = |is_row: &dyn Fn(Line<'_>) -> bool| {
            let line = if lines.is_idle() { None } else { lines.next_if(is_row).ok()? };
            line.map(|line| line.text.to_owned())
        };
        let Some(width) = self.wrong_width else {
            let is_row = |line: Line<'_>| classify(line, None) == Kind::Other;
            let rows = std::iter::from_fn(|| next_row(&is_row)).take(ROWS_INSPECTED);
            return self.reader.check_advice(error, rows);
        };
        if let Some(size) = self.size.as_ref().filter(|size| self.rows == 0 && width == size.rows) {
            let rows = std::iter::from_fn(|| next_row(&|line| classify::is_row(None, line.text)));
            if rows_taken + rows.take(columns).count() == columns {
                return Error::invalid("rows and columns are swapped in the size line")
                    .at(size.place.clone())
                    .advise(format!("rows come first, then columns: write `{columns} {width}`"));
            }
        }
        if width < columns && is_last {
            return error.advise("the file ends here, so it may be cut short");
        }
        let error = error.advise("every row must have the same number of cells");
        let may_be_plaintext = self.size.is_none() && self.reader.alphabet.set == Some('O');
        if may_be_plaintext { error.with_remedy(Remedy::ReadAs(Format::Cells)) } else { error }
    }
}

/// Whether column 0 equals column 1, column 2 equals column 3, and so on. Returns false if no cell
/// is dead.
fn is_in_pairs(bitmap: &Bitmap) -> bool {
    let is_like_its_twin =
        |(row, column)| bitmap.is_live((row, column)) == bitmap.is_live((row, column ^ 1));
    bitmap.columns().is_multiple_of(2)
        && bitmap.positions().all(is_like_its_twin)
        && bitmap.positions().any(|cell| !bitmap.is_live(cell))
}
