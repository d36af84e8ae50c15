//! The size above the rows, which may be missing, and may look like rows itself.

use super::grammar;
use super::rows::RowReader;
use crate::board::SizeStyle;
use crate::cells::check_size;
use crate::error::{Place, Result};
use crate::format::text::{Line, Lines};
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
        _ if numbers.contains(&0) || RowReader::new(chosen).read(line).is_ok() => None,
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

/// Tells the row `1 1` from the size line `1 1`: it is a row if the next line is a row like it.
fn is_first_row(lines: &mut Lines<'_>, format: Format, chosen: Option<Characters>) -> Result<bool> {
    let mut rows = RowReader::new(chosen);
    let Some(columns) = lines.next()?.and_then(|line| rows.read(line).ok()) else {
        return Ok(false);
    };
    Ok(match lines.next()? {
        Some(line) => rows.read(line).ok() == Some(columns),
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
    let number = |text: &String| text.trim().parse::<u64>().ok().filter(|_| !text.starts_with('0'));
    let under = texts.get(1..).unwrap_or_default();
    let second = under.first().and_then(number);
    if !starts_with_size(&texts, first.min(second.unwrap_or(first)), chosen) {
        return Ok(None);
    }
    let are_rows_of_another_width =
        common_width(under, chosen).is_some_and(|width| width as u64 != first);
    Ok(Some(match second {
        Some(columns) if are_rows_of_another_width || starts_with_size(under, columns, chosen) => {
            (first, columns, SizeStyle::TwoLines)
        }
        _ => (first, first, SizeStyle::Side),
    }))
}

/// Whether the number on the first of these lines is a size, of a board so many `columns` wide. One
/// such as `10` is a row, unless the other lines are no rows like it, not even mistyped ones.
fn starts_with_size(texts: &[String], columns: u64, chosen: Option<Characters>) -> bool {
    let is_unlike =
        |text: &String| text.len() as u64 >= columns || text.contains(|c| !"01 ".contains(c));
    common_width(&texts[..1], chosen).is_none()
        || (columns > 0
            && common_width(texts, chosen).is_none()
            && texts[1..].iter().any(is_unlike))
}

/// The width of these lines, if they are rows of one board.
fn common_width(texts: &[String], chosen: Option<Characters>) -> Option<usize> {
    let mut rows = RowReader::new(chosen);
    let mut widths = texts.iter().map(|text| rows.read(Line::new(0, 0, text)).ok());
    let first = widths.next()??;
    widths.all(|width| width == Some(first)).then_some(first)
}
