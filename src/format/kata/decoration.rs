//! The comments and the drawn frame round the rows of a board.

use super::grammar;
use super::rows::RowReader;
use crate::Characters;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::input::{Line, Lines};

/// What has been passed over.
#[derive(Default)]
pub struct Decoration {
    pub comments: Comments,
    pub warning: Option<Error>,
}

impl Decoration {
    /// Passes over what stands above the size or the first row.
    pub fn skip(&mut self, lines: &mut Lines<'_>, chosen: Option<Characters>) -> Result<()> {
        while let Some(line) = lines.peek()? {
            let is_decoration = self.take(line, &RowReader::new(chosen), None)?
                // A ruler such as `+---+` could be the first row. Only the next line can tell.
                || (grammar::is_ruler(line.text) && lines.look_ahead(|lines| is_top(lines, chosen))?);
            if !is_decoration {
                break;
            }
            lines.next()?;
        }
        Ok(())
    }

    /// Takes a line that is no row, but a comment or a ruler. It tells whether it was.
    pub fn take(
        &mut self,
        line: Line<'_>,
        rows: &RowReader,
        columns: Option<usize>,
    ) -> Result<bool> {
        let is_chosen =
            || rows.alphabet.chosen.is_some_and(|chosen| grammar::is_drawn_in(chosen, line.text));
        if let Some(text) = grammar::comment(line.text).filter(|_| !is_chosen()) {
            if grammar::generation_line(text).is_some() {
                let doubt = line.error("the generation in this comment is not used");
                self.warning
                    .get_or_insert(doubt.advise("take the comment's mark away, to count from it"));
            }
            self.comments
                .add_any(line, if line.text.starts_with('#') { line.text } else { text })?;
            return Ok(true);
        }
        let is_ruler = grammar::is_ruler(line.text) && is_no_row(line.text, rows, columns);
        if is_ruler {
            self.comments.count(line)?;
        }
        Ok(is_ruler)
    }
}

/// Whether the next line, a ruler, is no row of the board that follows it.
fn is_top(lines: &mut Lines<'_>, chosen: Option<Characters>) -> Result<bool> {
    let ruler = lines.next()?.map(|line| line.text.to_owned()).unwrap_or_default();
    let Some(line) = lines.next()? else { return Ok(false) };
    let mut rows = RowReader::new(chosen);
    Ok(match rows.read(line) {
        Ok(columns) => is_no_row(&ruler, &rows, Some(columns)),
        Err(_) => grammar::comment(line.text).is_some() || grammar::size_line(line.text).is_some(),
    })
}

/// A ruler that has the characters of the board or its width may be a row, or a mistyped one.
fn is_no_row(ruler: &str, rows: &RowReader, columns: Option<usize>) -> bool {
    let cells = || ruler.chars().filter(|&character| character != ' ');
    let has_sides = rows.layout.is_some_and(|layout| layout.has_sides);
    let has_other_width = columns.is_some_and(|columns| cells().count() != columns);
    has_sides
        || !grammar::is_row(rows.alphabet.chosen, ruler)
        || (has_other_width
            && cells().try_fold(rows.alphabet, |alphabet, c| alphabet.with(c)).is_err())
}
