//! Refuses a board without a size line, if its text could also mean another board.

use super::Drawing;
use super::dialect::Split;
use super::grammar::is_row;
use crate::Characters;
use crate::error::{Error, Result};
use crate::format::text::Line;

/// `is_series` says whether the caller expects several boards, with blank lines between them.
pub fn refuse(drawing: &Drawing<'_>, is_series: bool) -> Result<()> {
    let Drawing { rows, dialect, bitmap, .. } = drawing;
    let first = rows[0];
    let size = format!("{} {}", bitmap.rows(), bitmap.columns());
    let error = if let Some(row) = after_a_break(rows, !is_series) {
        row.error("blank lines or comments between the rows could mean several boards").advise(format!(
            "if this is one board, put the size line `{size}` above it; if it is several, start each with a line like `Generation 1:`"
        ))
    } else if rows.len() == 1
        && dialect.split == Split::Characters
        && !dialect.has_gaps(first.text)
        && first.text.trim().contains(' ')
    {
        first
            .error("these groups of cells could be several rows on one line")
            .advise("put each row on a line of its own, and remove the spaces")
    } else if is_doubled(drawing) {
        first.error("all the blocks come in pairs, so each pair could be one cell").advise(format!(
            "draw each cell as one character, or put the size line `{size}` above the rows if it is so already"
        ))
    } else if has_labels(drawing) {
        first
            .error("this row could be the header of a data frame")
            .advise("remove the labels, or write `0` in the first field")
    } else if let Some((line, end)) = row_on_generation_line(drawing) {
        Error::invalid("the end of the generation line could be a row of cells")
            .at(line.place(end))
            .advise("start the rows on a line of their own, or remove the end of this line")
    } else {
        return Ok(());
    };
    Err(error)
}

/// Returns the first row that has other lines above it, unless all the rows are spaced alike.
pub fn after_a_break<'a>(rows: &[Line<'a>], may_be_double_spaced: bool) -> Option<Line<'a>> {
    let is_spaced = |pair: &[Line<'_>]| pair[1].number > pair[0].number + 1;
    let is_double_spaced = may_be_double_spaced && rows.windows(2).all(is_spaced);
    rows.windows(2).find(|pair| is_spaced(pair) && !is_double_spaced).map(|pair| pair[1])
}

/// Whether the board could be drawn with `██` for each cell, as terminals often do it.
fn is_doubled(Drawing { dialect, bitmap, rows, .. }: &Drawing<'_>) -> bool {
    const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
    let Characters { dead, live } = dialect.alphabet.characters();
    let is_a_block =
        |character| ('▀'..='▟').contains(&character) && !dialect.alphabet.is_chosen(character);
    let shows_both = dialect.alphabet.is_complete() || dialect.split != Split::Characters;
    (is_a_block(dead) || is_a_block(live))
        && shows_both
        && !dialect.has_gaps(rows[0].text)
        && bitmap.columns().is_multiple_of(2)
        && bitmap.words().iter().all(|word| (word ^ word >> 1) & EVEN_BITS == 0)
}

/// Whether a table starts with `,0,1` and then `0,`, as a data frame of two columns does.
fn has_labels(Drawing { dialect, rows, .. }: &Drawing<'_>) -> bool {
    let start = |row: &Line<'_>| -> String {
        dialect.cells(row.text).take(4).filter_map(|cell| cell.character).collect()
    };
    dialect.delimiter().is_some()
        && matches!(&rows[..], [first, second, ..] if start(first) == " 01" && start(second).starts_with('0'))
}

/// Returns the generation line and its end, if that end could be the first row, as in
/// `Generation 1: .*.`. The stars in `*** Generation 1: ***` are only a banner.
fn row_on_generation_line<'a>(drawing: &Drawing<'a>) -> Option<(Line<'a>, &'a str)> {
    let generation = drawing.heading.generation?;
    let (before, after) = generation.line.text.split_once(generation.digits)?;
    let (_, end) = after.split_once(' ')?;
    let is_as_wide = drawing.dialect.cells(end).count() == drawing.bitmap.columns();
    (is_as_wide && is_row(end) && !before.contains(end)).then_some((generation.line, end))
}
