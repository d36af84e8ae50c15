//! Files that start like a grid or a table but are something else, and what to say about them.

use super::drawn::csv;
use super::drawn::grammar;
use super::numbers::coordinate_list;
use super::text::{Line, Lines};
use crate::error::{Error, Result};
use crate::{Format, Remedy};

/// So many lines are enough to tell, and a longer one is the row of a board.
const LINES: usize = 8;
const LONGEST_LINE: usize = 1 << 18;

pub enum Likeness {
    /// It would be read, but as another board than is meant.
    Certain(Error),
    /// If it cannot be read, this is why.
    IfRefused(Error),
}

pub fn recognise(lines: &mut Lines<'_>) -> Result<Option<Likeness>> {
    for _ in 0..LINES {
        lines.next_if(|line| grammar::comment(line.text).is_some())?;
    }
    let Some(first) = lines.next()? else { return Ok(None) };
    if first.text.len() > LONGEST_LINE || grammar::generation_line(first.text).is_some() {
        return Ok(None);
    }
    if matches!(first.tag().0, "P1" | "P4") {
        let error =
            Error::unsupported("this is a PBM picture, which cannot be read").at(first.start());
        let help = "of a plain one, keep just the rows, each on a line: that is a grid";
        return Ok(Some(Likeness::IfRefused(error.advise(help))));
    }
    let first = (first.number, first.whole.to_owned());
    let first = Line::new(first.0, 0, &first.1);
    let header = lines.peek()?.and_then(|second| header(first, second));
    if matches!(header, Some(Likeness::Certain(_))) {
        return Ok(header);
    }
    Ok(coordinates(first, lines)?.map(Likeness::IfRefused).or(header))
}

/// The names or the numbers of the columns, above a row of cells.
fn header(first: Line<'_>, second: Line<'_>) -> Option<Likeness> {
    let fields = |line: Line<'_>| -> Vec<String> {
        let fields = line.text.split([',', ';', '\t', ' ']).map(|field| field.trim_matches('"'));
        fields.filter(|field| !field.is_empty()).map(String::from).collect()
    };
    let [names, cells] = [first, second].map(fields);
    let is_numbered =
        names.iter().zip(0..).all(|(name, column): (_, usize)| *name == column.to_string());
    let has_index = cells.len() == names.len() + 1 && ["0", "1"].contains(&cells[0].as_str());
    let has_empty_corner =
        first.with_margins('\t').trim_start_matches('"').starts_with([',', ';', '\t']);
    let are_cells = cells.iter().all(|cell| matches!(grammar::truth(cell), Ok(("", _))));
    let is_table = second.text.contains([',', ';', '\t'])
        && !csv::is_line(first)
        && grammar::size_line(first.text).is_none();
    let error = first.error("this is the header of a data frame, and no row of cells").advise(
        "save it without its header and index, as with `to_csv(header=False, index=False)`",
    );
    if !are_cells || names.is_empty() || !(has_index || cells.len() == names.len()) {
        None
    } else if is_numbered && has_index && cells[0] == "0" && has_empty_corner {
        Some(Likeness::Certain(error))
    } else {
        (is_table || (is_numbered && names.len() > 2)).then_some(Likeness::IfRefused(error))
    }
}

/// Pairs of numbers that are not all 0 or 1. The first line may be a count, a size or a header.
fn coordinates(first: Line<'_>, lines: &mut Lines<'_>) -> Result<Option<Error>> {
    let is_size = grammar::size_line(first.text).is_some();
    let mut points = coordinate_list(first.text).filter(|_| !is_size).unwrap_or_default();
    for _ in 1..LINES {
        let Some(line) = lines.next()? else { break };
        let Some(more) = coordinate_list(line.text) else { return Ok(None) };
        points.extend(more);
    }
    let is_no_cell = |number| !(0..=1).contains(&number);
    let is_list = points.iter().any(|&(row, column)| is_no_cell(row) || is_no_cell(column));
    Ok(is_list.then(|| {
        first
            .error("this is a list of coordinates, which does not say what order they are in")
            .advise("remove any header, count or size; then, if each is a column and a row, read it as Life 1.06")
            .with_remedy(Remedy::ReadAs(Format::Life106))
    }))
}
