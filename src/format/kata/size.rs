//! The size line, which may be missing, and may look like a row.

use super::grammar;
use super::rows::RowReader;
use crate::Format;
use crate::cells::check_size;
use crate::error::{Place, Result};
use crate::format::input::Lines;

pub struct SizeLine {
    pub rows: usize,
    pub columns: usize,
    pub place: Place,
}

/// Takes the next line if it is a size line.
pub fn read(lines: &mut Lines<'_>, format: Format) -> Result<Option<SizeLine>> {
    let Some(line) = lines.peek()? else { return Ok(None) };
    let Some((rows, columns)) = grammar::size_line(line.text) else { return Ok(None) };
    let place = line.start();
    let is_doubtful = matches!((rows, columns), (0, _) | (_, 0) | (1, 1));
    if is_doubtful && lines.look_ahead(|lines| is_first_row(lines, format))? {
        return Ok(None);
    }
    check_size(rows, columns).map_err(|error| error.at(place.clone()))?;
    lines.next()?;
    Ok(Some(SizeLine { rows: rows as usize, columns: columns as usize, place }))
}

/// Tells the row `1 1` from the size line `1 1`: it is a row if the next line is a row like it.
fn is_first_row(lines: &mut Lines<'_>, format: Format) -> Result<bool> {
    let mut rows = RowReader::default();
    let Some(Ok(columns)) = lines.next()?.map(|line| rows.read(line)) else { return Ok(false) };
    Ok(match lines.next()? {
        Some(line) => rows.read(line).ok() == Some(columns),
        // Alone it is a whole grid, but more likely a kata board that was cut short.
        None => format == Format::Grid,
    })
}
