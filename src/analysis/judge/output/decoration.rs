//! Frames, rulers and prompts. One line alone does not show whether `####` is a row, so these are
//! told from rows by the lines around them.

use super::Search;
use super::lines::{Kind, Line};
use super::row::{Row, is_stroke};

/// The characters that end a prompt.
pub const PROMPT_ENDS: [char; 3] = [':', '>', '?'];

impl Search<'_> {
    pub fn remove_decoration(&self, lines: &mut [Line<'_>]) {
        if let Some((rows, columns)) = self.size {
            for top in 0..lines.len().saturating_sub(rows + 1) {
                self.remove_border(&mut lines[top..top + rows + 2], columns);
            }
        }
        self.remove_prompts(lines);
    }

    /// If the lines are a board between two equal rulers, or in a frame of a character such as `#`,
    /// this leaves only the cells of the board.
    fn remove_border(&self, lines: &mut [Line<'_>], columns: usize) {
        let [top, inside @ .., bottom] = lines else { return };
        let Some(stroke) = bottom.text.trim().chars().next().filter(|&c| is_stroke(c)) else {
            return;
        };
        let Some(prompt) = top.text.strip_suffix(&bottom.text).map(str::trim) else { return };
        let is_ruler = bottom.text.chars().all(|c| c == stroke || c == ' ');
        if !is_ruler || !(prompt.is_empty() || prompt.ends_with(PROMPT_ENDS)) {
            return;
        }
        // Rows with gaps or sides differ from a plain ruler even if they have its character.
        let is_plain = !bottom.text.trim().contains(' ');
        let is_unlike_ruler = |line: &Line<'_>| {
            let row = line.row().filter(|row| row.width == columns);
            row.is_some_and(|row| !row.palette.has(stroke) || (is_plain && !row.is_bare))
        };
        let is_wide = bottom.text.matches(stroke).count() >= columns + 2;
        let framed = inside.iter().map(|line| self.row_between(stroke, &line.text, columns));
        if is_wide && let Some(rows) = framed.collect::<Option<Vec<Row>>>() {
            inside.iter_mut().zip(rows).for_each(|(line, row)| line.kind = Kind::Row(row));
        } else if !inside.iter().all(is_unlike_ruler) {
            return;
        }
        (top.kind, bottom.kind) = (Kind::Ruler, Kind::Ruler);
    }

    /// Returns the cells between the two sides of a frame, or `None` if the line is no such row.
    fn row_between(&self, side: char, line: &str, columns: usize) -> Option<Row> {
        let cells = line.trim().strip_prefix(side)?.strip_suffix(side)?;
        let row = self.row(cells).filter(|row| row.width == columns)?;
        // A ring of dead cells is no frame, but padding that the program forgot to remove.
        let is_padding = row.palette.has(side) && !self.alphabet.is_live_alone(side);
        (!is_padding).then_some(Row { is_bare: false, ..row })
    }

    /// A prompt has no line end, so the first row of a board may follow it on the same line. This
    /// takes the end of such a line as a row, if the board below lacks exactly that row.
    fn remove_prompts(&self, lines: &mut [Line<'_>]) {
        let has_rows = lines.iter().any(|line| line.row().is_some());
        for index in 0..lines.len() {
            let Line { text, kind: Kind::Text, .. } = &lines[index] else { continue };
            let Some((_, rest)) = text.rsplit_once(PROMPT_ENDS) else { continue };
            let Some(row) = self.row(rest.strip_prefix(' ').unwrap_or(rest)) else { continue };
            let below = lines[index + 1..].iter().filter(|line| !line.text.is_empty());
            let below = below.map_while(Line::row).take_while(|r| r.width == row.width).count();
            let completes_board = self.size.is_none_or(|(rows, columns)| {
                row.width == columns && (below + 1).is_multiple_of(rows)
            });
            // A line such as `Population: 10` is no board of one row.
            let is_count = row.may_be_numbers() && below == 0 && has_rows;
            if completes_board && !is_count {
                lines[index].kind = Kind::Row(row);
            }
        }
    }
}
