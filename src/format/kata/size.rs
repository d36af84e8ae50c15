//! The size above the rows, which may be missing, and may look like rows itself.

use super::grammar;
use super::rows::RowReader;
use crate::board::SizeStyle;
use crate::cells::check_size;
use crate::error::{Place, Result};
use crate::format::input::{Line, Lines};
use crate::{Characters, Format};

pub struct SizeLine {
    pub rows: usize,
    pub columns: usize,
    pub style: SizeStyle,
    pub place: Place,
}

/// Takes the next line or two, if they are a size.
pub fn read(
    lines: &mut Lines<'_>,
    format: Format,
    chosen: Option<Characters>,
) -> Result<Option<SizeLine>> {
    /// No size is spelled this long, so a longer line need not be parsed.
    const LONGEST: usize = 200;
    let Some(line) = lines.peek()?.filter(|line| line.text.len() < LONGEST) else {
        return Ok(None);
    };
    let Some(numbers) = grammar::size_line(line.text) else { return Ok(None) };
    let place = line.start();
    let is_row = width(line, &mut RowReader::new(chosen)).is_some();
    let is_as_chosen = chosen.is_some_and(|chosen| grammar::is_drawn_in(chosen, line.text));
    let size = match numbers[..] {
        [rows, columns] => {
            // Any other row of two numbers is not as wide as it says.
            let is_doubtful = matches!((rows, columns), (0, _) | (_, 0) | (1, 1)) || is_as_chosen;
            let is_first_row =
                is_doubtful && lines.look_ahead(|lines| is_first_row(lines, format, chosen))?;
            (!is_first_row).then_some((rows, columns, SizeStyle::OneLine))
        }
        [number] => lines.look_ahead(|lines| starting_with(number, lines, chosen))?,
        _ if is_row || numbers.contains(&0) => None,
        _ => {
            let cause = format!(
                "a size line has the rows and the columns, but this has {} numbers",
                numbers.len()
            );
            return Err(line.error(cause).advise("remove the other numbers"));
        }
    };
    let Some((rows, columns, style)) = size else { return Ok(None) };
    check_size(rows, columns).map_err(|error| error.at(place.clone()))?;
    lines.next()?;
    if style == SizeStyle::TwoLines {
        lines.next()?;
    }
    Ok(Some(SizeLine { rows: rows as usize, columns: columns as usize, style, place }))
}

/// The cells in a line, if it is a row that could follow those that `rows` has read.
fn width(line: Line<'_>, rows: &mut RowReader) -> Option<usize> {
    rows.read(line).ok()
}

/// Tells the row `1 1` from the size line `1 1`: it is a row if the next line is a row like it.
fn is_first_row(lines: &mut Lines<'_>, format: Format, chosen: Option<Characters>) -> Result<bool> {
    let mut rows = RowReader::new(chosen);
    let Some(columns) = lines.next()?.and_then(|line| width(line, &mut rows)) else {
        return Ok(false);
    };
    Ok(match lines.next()? {
        Some(line) => width(line, &mut rows) == Some(columns),
        // Alone it is a whole grid, but more likely a kata board that was cut short.
        None => format == Format::Grid && chosen.is_none_or(|chosen| chosen.dead != ' '),
    })
}

/// What a lone number is, by the two lines under it: the side of a square, the number of rows, or
/// no size at all, but a row such as `10`.
fn starting_with(
    first: u64,
    lines: &mut Lines<'_>,
    chosen: Option<Characters>,
) -> Result<Option<(u64, u64, SizeStyle)>> {
    let mut texts = Vec::new();
    while texts.len() < 3
        && let Some(line) = lines.next_if(|line| grammar::generation_line(line.text).is_none())?
    {
        texts.push(line.with_margins(' ').to_owned());
    }
    let are_rows = |texts: &[String]| {
        let mut rows = RowReader::new(chosen);
        let mut widths = texts.iter().map(|text| width(Line::new(0, 0, text), &mut rows));
        widths.next().flatten().filter(|&first| widths.all(|other| other == Some(first)))
    };
    let under = texts.get(1..).unwrap_or_default();
    let second = under
        .first()
        .filter(|text| !text.starts_with('0'))
        .and_then(|text| text.trim().parse::<u64>().ok());
    let size = match second {
        Some(columns) if are_rows(under) != Some(first as usize) => {
            (first, columns, SizeStyle::TwoLines)
        }
        _ => (first, first, SizeStyle::Side),
    };
    // A row of zeros and ones above a mistyped one is no size either.
    let is_wide_enough = under.last().is_some_and(|text| text.len() as u64 >= size.1);
    let is_row = are_rows(&texts[..1]).is_some()
        && (are_rows(&texts).is_some() || !is_wide_enough || size.0.min(size.1) == 0);
    Ok((!is_row).then_some(size))
}
