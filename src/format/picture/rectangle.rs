//! What kata and grid share: perhaps a size line, and then rows of one width.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, separated_pair};

use super::{Rows, is_row};
use crate::board::Style;
use crate::cells::{Grid, check_size};
use crate::error::{Error, Place, Result, count};
use crate::format::input::{Line, Lines};
use crate::limits;

/// What may follow the last row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    AnotherBoard,
    Nothing,
}

/// The digits of a line such as `Generation 1:`, `gen: 1,000` or `**GENERATION #1**`.
pub fn generation_line(text: &str) -> Option<&str> {
    let any_of = |set: &'static str| take_while(move |c| set.contains(c));
    let word = alt((tag_no_case("generation"), tag_no_case("gen")));
    let thousands = (one_of(",_"), take_while_m_n(3, 3, |c: char| c.is_ascii_digit()));
    let number = recognize((digit1::<_, ()>, many0_count(thousands)));
    let line = delimited((any_of("*"), word, any_of(" \t.:：#=")), number, any_of(" \t.:：*"));
    all_consuming(line).parse(text).ok().map(|(_, digits)| digits)
}

fn size_line(text: &str) -> Option<(u64, u64)> {
    let number = || digit1::<_, ()>.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    let separator = alt((recognize((space0, one_of("xX×,"), space0)), space1));
    all_consuming(separated_pair(number(), separator, number()))
        .parse(text)
        .ok()
        .map(|(_, size)| size)
}

struct Size {
    rows: usize,
    columns: usize,
    place: Place,
}

pub fn read_rectangle(lines: &mut Lines<'_>, ending: Ending) -> Result<(Grid, Style)> {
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

fn read_size(lines: &mut Lines<'_>, ending: Ending) -> Result<Option<Size>> {
    let Some(line) = lines.peek()? else { return Ok(None) };
    let Some((rows, columns)) = size_line(line.text) else { return Ok(None) };
    let place = line.start();
    let could_be_cells =
        (rows == 0 || columns == 0 || (rows, columns) == (1, 1)) && is_row(line.text);
    if could_be_cells && lines.look_ahead(|lines| starts_with_two_like_rows(lines, ending))? {
        return Ok(None);
    }
    check_size(rows, columns).map_err(|error| error.at(place.clone()))?;
    lines.next()?;
    Ok(Some(Size { rows: rows as usize, columns: columns as usize, place }))
}

/// Tells the row `1 1` from the size line `1 1`. Alone in a grid, it is a row.
fn starts_with_two_like_rows(lines: &mut Lines<'_>, ending: Ending) -> Result<bool> {
    let mut rows = Rows::new();
    let Some(Ok(first)) = lines.next()?.map(|line| rows.parse(line)) else { return Ok(false) };
    Ok(lines.next()?.map_or(ending == Ending::Nothing, |line| rows.parse(line).ok() == Some(first)))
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
    fn read_row(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        if let Some(columns) = self.columns
            && self.has_room()
            && self.height > 1
            && (self.gap == Some(0) || !self.blank_lines_matter())
            && lines.offer(|line| self.rows.pack(line, columns))?
        {
            self.height += 1;
            return Ok(true);
        }
        let Some(line) = lines.next()? else { return Ok(false) };
        if generation_line(line.text).is_some() {
            if self.ending == Ending::Nothing {
                return Err(line.error("there are rows of cells above this generation line").advise(
                    "they are no title: remove them, or give them a generation line of their own",
                ));
            }
            lines.put_back();
            return Ok(false);
        }
        self.check_room(line)?;
        let width = match self.columns {
            Some(columns)
                if self.height > 0 && self.rows.pack(line.whole.as_bytes(), columns)? =>
            {
                columns
            }
            _ => self.rows.parse(line)?,
        };
        self.check_blank_lines(line)?;
        if *self.columns.get_or_insert(width) != width {
            let place = if Some(width) < self.columns { line.end() } else { line.start() };
            return Err(self.explain_width(width, place, lines)?);
        }
        self.height += 1;
        check_size(self.height as u64, width as u64).map_err(|error| error.at(line.start()))?;
        Ok(true)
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
        self.size.is_none() && self.ending == Ending::Nothing
    }

    fn check_blank_lines(&mut self, line: Line<'_>) -> Result<()> {
        let gap = line.blank_lines_above;
        if self.height == 0 || *self.gap.get_or_insert(gap) == gap || !self.blank_lines_matter() {
            return Ok(());
        }
        Err(line.error("blank lines between only some of the rows could mean several boards").advise(
            "for one board, remove them or add a size line; for several, give each a generation line",
        ))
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
        let help = match width < columns && matches!(lines.peek(), Ok(None)) {
            true => "the file ends here, so it may be cut short",
            false => "every row must have the same number of cells",
        };
        Ok(Error::invalid(format!("this row has {cells}, but {expected}")).at(place).advise(help))
    }

    fn finish(self) -> Result<(Grid, Style)> {
        match &self.size {
            Some(size) if self.height < size.rows => {
                let (rows, height) = (size.rows, self.height);
                return Err(Error::invalid(format!(
                    "too few rows: the size line says {rows}, but the board has {height}"
                ))
                .at(size.place.clone())
                .advise(
                    "the file may be cut short; add the missing rows, or correct the size line",
                ));
            }
            Some(_) => {}
            None => self.rows.refuse_spaces_as_cells()?,
        }
        let columns = self.columns.ok_or_else(|| {
            Error::invalid("the board has no rows").advise("the file may be cut short")
        })?;
        let style = self.rows.style(self.size.is_some());
        Ok((Grid::from_words(columns, self.rows.words), style))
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
