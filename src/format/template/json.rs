//! Finds how a sample in JSON is written, and describes that as a [`Dialect`].
//!
//! JSON can be described as a drawn board too. In `[[0, 1], [1, 0]]` the separator is `, `, the
//! suffix of a row is `], [`, and the rows have no line end of their own. The outer brackets are
//! the text around the drawing.

use std::ops::Range;

use super::{Drawing, cannot_copy, parts};
use crate::Board;
use crate::error::Result;
use crate::format::drawn::classify::is_truth;
use crate::format::drawn::dialect::Dialect;
use crate::format::drawn::row::spell_both;

/// The maximum number of `[` to try as the start of the matrix. An object may have a few other
/// lists before the matrix.
const BRACKETS_TRIED: usize = 20;

pub fn drawing(sample: &Board, text: &str) -> Result<Drawing> {
    for (start, _) in text.match_indices('[').take(BRACKETS_TRIED) {
        let Some((dialect, cells)) = dialect_at(sample, text, start) else { continue };
        if parts(sample, &dialect)? != [&text[cells.clone()]] {
            continue;
        }
        let gaps = [&text[..cells.start], &text[cells.end..]];
        let (rows, columns) = sample.extent().size();
        let mut words = gaps.iter().flat_map(|gap| gap.split(|c: char| !c.is_alphanumeric()));
        if words.any(|word| [rows, columns].iter().any(|&side| word.parse() == Ok(side))) {
            return Err(cannot_copy(
                "the sample seems to state its size outside the array of rows; remove the size",
            ));
        }
        return Ok(Drawing { dialect, gaps: gaps.map(String::from).into() });
    }
    Err(cannot_copy("save it as UTF-8, with at least two rows and two columns, all spaced alike"))
}

/// Assumes that the matrix starts at the byte `start`. Returns its dialect, and the range of bytes
/// from its first cell to its last. Returns `None` if there are too few cells, or if they do not
/// show the dialect.
fn dialect_at(sample: &Board, text: &str, start: usize) -> Option<(Dialect, Range<usize>)> {
    let (rows, columns) = sample.extent().size();
    let (rows, columns) = (rows as usize, columns as usize);
    let cells: Vec<_> = cells_from(text, start).take(rows * columns).collect();
    let whole = cells.first()?.start..cells.get(rows * columns - 1)?.end;
    let after = |cell: usize| Some(&text[cells[cell].end..cells.get(cell + 1)?.start]);

    // A single column shows no separator, and a single row shows no suffix.
    let is_quoted = text[..whole.start].ends_with(['"', '\'']);
    if is_quoted && (rows == 1 || columns == 1) {
        return None;
    }
    let comma = if text.contains(", ") { ", " } else { "," };
    let separator = after(0).filter(|_| columns > 1).unwrap_or(comma).to_owned();
    let suffix = after(columns - 1).map_or_else(|| format!("]{separator}["), String::from);

    let is_live = |cell: usize| sample.is_live((cell / columns) as i64, (cell % columns) as i64);
    let found = [false, true].map(|state| {
        let cell = (0..cells.len()).find(|&cell| is_live(cell) == state)?;
        Some(text[cells[cell].clone()].to_owned())
    });
    let cells = spell_both(found, ['.', '*']);
    Some((Dialect { separator, suffix, cells, line_end: "", ..Dialect::bare('0', '1') }, whole))
}

/// Returns the byte range of each cell from `start` on. A cell is a number, a boolean or one
/// character.
fn cells_from(text: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    let is_punctuation = |c: char| "[],;\"'".contains(c) || c.is_ascii_whitespace();
    let mut is_quoted = false;
    std::iter::from_fn(move || {
        let gap = text[start..].find(|c| !is_punctuation(c))?;
        is_quoted ^= text[start..start + gap].matches(['"', '\'']).count() % 2 == 1;
        start += gap;
        let word = text[start..].split(is_punctuation).next()?;
        let is_one_cell = !is_quoted && is_truth(word);
        let length = if is_one_cell { word.len() } else { word.chars().next()?.len_utf8() };
        start += length;
        Some(start - length..start)
    })
}
