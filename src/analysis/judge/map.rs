//! The right board with the wrong cells of an answer marked on it.

use crate::{Board, Region};

/// The maximum size of a map. This much fits in a terminal under a report.
const MAX_ROWS: u64 = 20;
const MAX_COLUMNS: u64 = 64;

/// Returns a map of the whole board if it is small, or else of the area around the cell at `focus`.
/// Each line of the text starts with `\n`. `origin` is the cell that is called row 1, column 1.
pub fn draw(result: &Board, differences: &Board, focus: (i64, i64), origin: (i64, i64)) -> String {
    let extent = result.extent();
    let all = differences.bounding_box().map_or(extent, |wrong| wrong.union(extent));
    let (top, bottom) = shown((all.top, all.bottom), focus.0, MAX_ROWS);
    let (left, right) = shown((all.left, all.right), focus.1, MAX_COLUMNS);
    let mark = |row, column| match (result.is_live(row, column), differences.is_live(row, column)) {
        (false, false) => '.',
        (true, false) => '*',
        (true, true) => '+',
        (false, true) => 'x',
    };
    let mut map = "\n  on the board, + should be live and x should be dead".to_owned();
    if all != (Region { top, left, bottom, right }) {
        map += &format!(" (a part of it, from {})", place((top, left), origin));
    }
    map += ":";
    for row in top..=bottom {
        map += "\n    ";
        map.extend((left..=right).map(|column| mark(row, column)));
    }
    map
}

/// Returns a map with its marks in green and red. No word of a map has the letter `x`.
pub fn in_colour(map: &str) -> String {
    map.replace('+', "\x1b[1;32m+\x1b[0m").replace('x', "\x1b[1;31mx\x1b[0m")
}

/// Returns words such as `row 2, column 5` for a cell. `origin` is row 1, column 1.
pub fn place((row, column): (i64, i64), (top, left): (i64, i64)) -> String {
    let number = |index: i64, first: i64| i128::from(index) - i128::from(first) + 1;
    format!("row {}, column {}", number(row, top), number(column, left))
}

/// Returns the first and last index to show. They cover at most `length` of the indices from
/// `first` to `last`, with `focus` near the start.
fn shown((first, last): (i64, i64), focus: i64, length: u64) -> (i64, i64) {
    let reach = length as i64 - 1;
    let start = focus.saturating_sub(reach / 4).min(last.saturating_sub(reach)).max(first);
    (start, start.saturating_add(reach).min(last))
}
