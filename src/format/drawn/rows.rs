//! Turns the rows of a board into bits, and checks that they make a rectangle of the right size.

use super::alphabet::Alphabet;
use super::dialect::{Dialect, Split};
use super::grammar::is_row;
use super::heading::{Heading, Number, Size};
use crate::board::SizeSpelling;
use crate::cells::{Bitmap, Buffer, check_size};
use crate::error::{Error, Result, plural};
use crate::format::bits::{self, RowStyle};
use crate::format::text::Line;
use crate::{Format, Remedy};

pub fn to_bitmap(rows: &[Line<'_>], heading: &Heading<'_>, mut dialect: Dialect) -> Result<Bitmap> {
    // If spaces are dead cells, an editor may have trimmed them, or left some more.
    let is_ragged = matches!(dialect.split, Split::Columns { .. });
    let widths = rows.iter().map(|row| dialect.cells(row.text).count() as u64);
    let width = widths.take(if is_ragged { rows.len() } else { 1 }).max().unwrap_or(0);
    let found = (rows.len() as u64, width);
    let columns = match (heading.size, rows.first()) {
        (Some(size), _) => stated_columns(size, found)?,
        (None, Some(first)) => {
            check_size(found.0, width).map(|()| width).map_err(|error| error.at(first.start()))?
        }
        (None, None) => {
            let error = Error::invalid("the board has no rows").advise("the file may be cut short");
            let Some(line) = heading.last_line() else { return Err(error) };
            return Err(error.at(line.start()));
        }
    } as usize;

    let style = rows.first().and_then(|row| row_style(row.text, &dialect));
    let final_words = rows.len() * columns.div_ceil(64);
    let mut words = Buffer::default();
    for &row in rows {
        if let Some(style) = style {
            let mut append =
                |text: &[u8]| bits::append_row(text, columns, style, &mut words, final_words);
            // Many programs write a space after each comma.
            let without_spaces = || Vec::from_iter(row.text.bytes().filter(|&byte| byte != b' '));
            if append(row.text.as_bytes())?
                || (dialect.delimiter().is_some() && append(&without_spaces())?)
            {
                continue;
            }
        }
        let row = if is_ragged { Line { text: row.text.trim_end(), ..row } } else { row };
        let cells = fill(words.grow(columns.div_ceil(64), final_words)?, row, &mut dialect)?;
        if cells > columns || (cells < columns && !is_ragged) {
            return Err(wrong_width(row, (cells, columns), rows, heading));
        }
    }
    heading.size.map_or(Ok(()), |size| check_rows(size.rows, rows))?;
    Ok(Bitmap::from_words(columns, words))
}

fn check_rows(stated: Number<'_>, rows: &[Line<'_>]) -> Result<()> {
    let (count, found) = (stated.value, rows.len() as u64);
    if found > count {
        return Err(too_many_rows(rows[count as usize], count));
    } else if found < count {
        let cause = format!("too few rows: the size line says {count}, the board has {found}");
        let help = "the file may be cut short; add the rows, or correct the size line";
        return Err(stated.line.error(cause).advise(help));
    }
    Ok(())
}

/// Sets the bits of a row's live cells, as far as `words` goes. Returns the number of cells.
pub fn fill(words: &mut [u64], row: Line<'_>, dialect: &mut Dialect) -> Result<usize> {
    let mut cells = 0;
    for cell in dialect.cells(row.text) {
        let is_live = dialect.is_live(row, cell)?;
        if let Some(word) = words.get_mut(cells / 64) {
            *word |= u64::from(is_live) << (cells % 64);
        }
        cells += 1;
    }
    Ok(cells)
}

/// Returns the bytes that the fast path should expect in each row, given the first row. Returns
/// `None` if the cells are not single bytes.
pub fn row_style(first: &str, dialect: &Dialect) -> Option<RowStyle> {
    // A character that has not appeared yet is given a byte that no line contains.
    let byte =
        |character: Option<char>| u8::try_from(character.unwrap_or('\r')).ok().filter(u8::is_ascii);
    let Alphabet { dead, live, .. } = dialect.alphabet;
    let (dead, separator) = match dialect.split {
        Split::Characters => (dead, dialect.has_gaps(first).then_some(b' ')),
        Split::Columns { has_gaps } => (Some(' '), has_gaps.then_some(b' ')),
        Split::Fields(delimiter) => (dead, Some(byte(Some(delimiter))?)),
        Split::Words => return None,
    };
    Some(RowStyle { dead: byte(dead)?, live: byte(live)?, separator })
}

/// Returns the stated number of columns. Fails if the size is past the limits, or if the rows and
/// columns that were `found` show that its numbers mean something else.
fn stated_columns(Size { rows, columns, spelling }: Size<'_>, found: (u64, u64)) -> Result<u64> {
    check_size(rows.value, columns.value).map_err(|error| error.at(rows.line.start()))?;
    if rows.value != columns.value && found == (columns.value, rows.value) {
        let help = format!("rows come first, then columns: write `{} {}`", found.0, found.1);
        return Err(rows.line.error("rows and columns are swapped in the size line").advise(help));
    }
    if rows.value != columns.value
        && found == (rows.value, rows.value)
        && spelling == SizeSpelling::TwoLines
    {
        return Err(columns.as_steps("this square board has a second number above it"));
    }
    Ok(columns.value)
}

pub fn too_many_rows(extra: Line<'_>, stated: u64) -> Error {
    extra
        .error(format!("too many rows: the size line says {stated}"))
        .advise("remove this line, or correct the size line")
}

fn wrong_width(
    row: Line<'_>,
    (cells, columns): (usize, usize),
    rows: &[Line<'_>],
    heading: &Heading<'_>,
) -> Error {
    let expected = if heading.size.is_some() { "the size line says" } else { "the first row has" };
    let error = row
        .error(format!("this row has {}, but {expected} {columns}", plural(cells as u64, "cell")));
    let is_plaintext = |(row, number): (&Line<'_>, u64)| {
        row.number == number
            && row.text == row.whole
            && is_row(row.text)
            && !row.text.contains([',', ';', '\t', ' '])
    };
    if cells < columns && rows.last().is_some_and(|last| last.number == row.number) {
        error.advise("the file may be cut short; every row needs the same number of cells")
    } else if rows.iter().zip(1..).all(is_plaintext) {
        error
            .advise("the dead cells at the ends of the rows were probably left out; write them out, or read the rows as plaintext")
            .with_remedy(Remedy::ReadAs(Format::Cells))
    } else {
        error.advise("every row needs the same number of cells")
    }
}

/// Returns the error for a line under a size of `columns` columns, if the line is just a number.
/// Returns `None` if the line is anything else, or could be a row.
pub fn as_steps(line: Line<'_>, columns: u64) -> Option<Error> {
    let [number] = Number::all_in(line)?[..] else { return None };
    let is_like_a_row = number.digits.starts_with('0')
        || number.digits.len() > 4
        || (number.digits.len() as u64 == columns && is_row(line.text));
    (!is_like_a_row).then(|| number.as_steps("this line is just a number"))
}
