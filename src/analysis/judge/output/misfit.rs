//! Reasons to call a board unreadable.
//!
//! A run of another size than the task is usually a wrong answer. But it may also be a right
//! answer, or a part of one, that is drawn in a way that the judge does not know. Such an answer
//! must not be called wrong.

use super::boards::Run;
use super::heading::is_heading;
use super::lines::Line;
use super::row::{Palette, Row, is_stroke};
use super::{Found, Search, escapes};
use crate::error::{Error, Result};

const PLAIN_ROWS: &str = "print one character for each cell, and nothing else on those lines";

impl Search<'_> {
    /// Returns why a run of another size than the task cannot be judged, or `None` if it can.
    pub fn misfit(&self, run: &Run<'_>, lines: &[Line<'_>]) -> Option<Error> {
        let (first, _) = run.rows[0];
        let above = run.lines.start.checked_sub(1).map(|index| &lines[index]);
        let mut neighbours = [above, lines.get(run.lines.end)].into_iter().flatten();
        if let Err(error) = check_colours(&run.rows, run.palette) {
            return Some(error);
        }
        let error = if let Some(line) = neighbours.find(|line| self.is_like_row(line, run)) {
            line.error("this line looks like a row, but does not match the row next to it")
        } else if self.may_hide_dead_cells(run) {
            hidden_dead_cells(first)
        } else if self.may_have_frame(run) {
            first.error("this board is too large, but its outer cells could be a ruler or a frame")
        } else if self.has_double_cells(run) {
            first.error("each cell of this board seems to be two characters wide")
        } else {
            return None;
        };
        Some(error.advise(PLAIN_ROWS))
    }

    /// Whether a line next to a run may be a row of the same board: one of another width, or with
    /// an unknown character, or with a label.
    fn is_like_row(&self, line: &Line<'_>, run: &Run<'_>) -> bool {
        let text = line.text.trim();
        if text.is_empty() || is_heading(text) {
            return false;
        }
        if let Some(row) = line.row() {
            let is_ruler = row.stroke().is_some_and(|stroke| !run.palette.has(stroke));
            return !is_ruler && self.alphabet.join(run.palette, row.palette).is_some();
        }
        let length = run.rows[0].0.text.trim().chars().count();
        let is_drawn = |c: char| c == ' ' || run.palette.has(c);
        let is_as_long = text.chars().count() == length;
        (is_as_long && (self.size.is_some() || text.contains(|c| run.palette.has(c))))
            || (self.size.is_some() && text.chars().take(length).all(is_drawn))
            || (self.size.is_some() && text.chars().rev().take(length).all(is_drawn))
    }

    fn may_hide_dead_cells(&self, run: &Run<'_>) -> bool {
        let is_all_live = run.palette.only().is_some_and(|only| self.alphabet.is_live_alone(only));
        let has_spaces = run.rows.iter().any(|(line, _)| line.text.contains(' '));
        run.palette.has(' ') || (is_all_live && (self.size.is_some() || has_spaces))
    }

    fn may_have_frame(&self, run: &Run<'_>) -> bool {
        let Some((rows, columns)) = self.size else { return false };
        let is_ruler = |index: usize| run.rows[index].1.stroke().is_some();
        let has_side = |side: char| {
            is_stroke(side) && run.rows.iter().all(|(_, row)| row.cells.starts_with(side))
        };
        (run.rows.len() > rows && (is_ruler(0) || is_ruler(rows)))
            || (run.width > columns && run.rows[0].1.cells.starts_with(has_side))
    }

    fn has_double_cells(&self, run: &Run<'_>) -> bool {
        let is_doubled =
            |cells: &str| cells.chars().step_by(2).eq(cells.chars().skip(1).step_by(2));
        self.size.is_some_and(|(_, columns)| run.width == 2 * columns)
            && run.rows.iter().all(|(_, row)| is_doubled(&row.cells))
    }

    /// Returns an error if the lines `below` the last board may hold the result in an unknown
    /// drawing, and otherwise `None`. That is so in three cases:
    ///
    /// - The lines have the shape of a board.
    /// - The lines are a narrow block of digits.
    /// - The lines are long enough for a board, and only a copy of the task was `found`.
    pub fn unread_result(&self, found: &[Found], below: &[Line<'_>]) -> Option<Error> {
        /// Fewer lines than this often have the same length by chance.
        const MIN_ROWS: usize = 3;
        /// Rows share a character near their start. The limit keeps long lines quick.
        const CHARACTERS_COMPARED: usize = 20;
        let (rows, columns) = self.size.filter(|_| !found.is_empty())?;
        let length = |line: &Line<'_>| line.text.chars().count();
        let is_drawing = |lines: &&[Line<'_>]| {
            let varies = lines.iter().any(|line| line.text != lines[0].text);
            lines.len() >= rows.max(MIN_ROWS) && length(&lines[0]) >= columns && varies
        };
        let are_alike = |one: &Line<'_>, next: &Line<'_>| {
            let mut characters = one.text.chars().take(CHARACTERS_COMPARED).filter(|&c| c != ' ');
            length(one) == length(next) && characters.any(|c| next.text.contains(c))
        };
        let is_narrow = |line: &Line<'_>| {
            line.row().is_some_and(|row| row.may_be_numbers() && row.width != columns)
        };
        let narrow_board = || below.windows(2).find(|lines| lines.iter().all(is_narrow));
        let drawing = below.chunk_by(are_alike).find(is_drawing).or_else(narrow_board);
        let has_room = below.iter().map(length).sum::<usize>() >= rows * columns;
        let line = match drawing {
            Some(drawing) => &drawing[0],
            None if has_room && self.is_only_the_task(found) => {
                below.iter().find(|line| !line.is_blank())?
            }
            None => return None,
        };
        Some(line.error("the result may start here, but it cannot be read").advise(PLAIN_ROWS))
    }

    fn is_only_the_task(&self, found: &[Found]) -> bool {
        let (task, result) = self.solution.boards();
        let [Found { board: Ok(only), .. }] = found else { return false };
        matches!((only.has_cells_of(task), only.has_cells_of(result)), (Ok(true), Ok(false)))
    }
}

pub fn hidden_dead_cells(first: &Line<'_>) -> Error {
    let cause = "this board shows no dead cells, and its spaces do not make up its size";
    first.error(cause).advise(PLAIN_ROWS)
}

/// Fails if the cells of a board are all one character, but differ in colour.
pub fn check_colours(rows: &[(&Line<'_>, &Row)], palette: Palette) -> Result<()> {
    // All the rows of a list may come from one line of the output.
    let lines = rows.chunk_by(|(one, _), (next, _)| one.number == next.number);
    let sources = lines.map(|rows| rows[0].0.source);
    if palette.only().is_some_and(|only| escapes::has_several_colours(sources, only)) {
        let error = rows[0].0.error("the cells of this board differ only in colour");
        return Err(error.advise("draw live and dead cells in different characters"));
    }
    Ok(())
}
