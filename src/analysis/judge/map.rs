//! The right board with the wrong cells of an answer marked on it.

use std::fmt;

use crate::{Board, Region};

/// The maximum size of a map. This much fits in a terminal under a report.
const MAX_ROWS: u64 = 20;
const MAX_COLUMNS: u64 = 64;

#[derive(Debug)]
pub struct Map {
    /// The top left cell of the map, as an offset from the cell that the report calls row 1, column
    /// 1.
    corner: (i128, i128),
    is_whole: bool,
    rows: Vec<Vec<Symbol>>,
}

#[derive(Clone, Copy, Debug)]
enum Symbol {
    Dead,
    Live,
    ShouldBeLive,
    ShouldBeDead,
}

impl Map {
    /// Returns a map of the whole board if it is small, or else of the area around the cell at
    /// `focus`. `origin` is the cell that the report calls row 1, column 1.
    pub fn new(result: &Board, differences: &Board, focus: (i64, i64), origin: (i64, i64)) -> Self {
        let extent = result.extent();
        let all = differences.bounding_box().map_or(extent, |wrong| wrong.union(extent));
        let (top, bottom) = window((all.top, all.bottom), focus.0, MAX_ROWS);
        let (left, right) = window((all.left, all.right), focus.1, MAX_COLUMNS);
        let mark =
            |row, column| match (result.is_live(row, column), differences.is_live(row, column)) {
                (false, false) => Symbol::Dead,
                (true, false) => Symbol::Live,
                (true, true) => Symbol::ShouldBeLive,
                (false, true) => Symbol::ShouldBeDead,
            };
        Self {
            corner: (
                i128::from(top) - i128::from(origin.0),
                i128::from(left) - i128::from(origin.1),
            ),
            is_whole: all == Region { top, left, bottom, right },
            rows: (top..=bottom)
                .map(|row| (left..=right).map(|column| mark(row, column)).collect())
                .collect(),
        }
    }
}

/// Returns the first and last index to show. They cover at most `length` of the indices from
/// `first` to `last`, with `focus` near the start.
fn window((first, last): (i64, i64), focus: i64, length: u64) -> (i64, i64) {
    let reach = length as i64 - 1;
    let start = focus.saturating_sub(reach / 4).min(last.saturating_sub(reach)).max(first);
    (start, start.saturating_add(reach).min(last))
}

/// Each line starts with `\n`. With `{:#}`, the wrong cells are in colour.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_colour = f.alternate();
        let draw = |mark| match (mark, has_colour) {
            (Symbol::Dead, _) => ".",
            (Symbol::Live, _) => "*",
            (Symbol::ShouldBeLive, false) => "+",
            (Symbol::ShouldBeDead, false) => "x",
            (Symbol::ShouldBeLive, true) => "\x1b[1;32m+\x1b[0m",
            (Symbol::ShouldBeDead, true) => "\x1b[1;31mx\x1b[0m",
        };
        let [live, dead] = [Symbol::ShouldBeLive, Symbol::ShouldBeDead].map(draw);
        write!(f, "\n  on the board, {live} should be live and {dead} should be dead")?;
        let (top, left) = self.corner;
        if !self.is_whole {
            write!(f, " (a part of it, from row {}, column {})", top + 1, left + 1)?;
        }
        f.write_str(":")?;
        for row in &self.rows {
            write!(f, "\n    {}", row.iter().copied().map(draw).collect::<String>())?;
        }
        Ok(())
    }
}
