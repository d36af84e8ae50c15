//! The comments and the drawn frame round the rows of a board.

use super::grammar;
use super::rows::RowReader;
use crate::Characters;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::text::{Line, Lines};

/// What has been passed over.
#[derive(Default)]
pub struct Decoration {
    pub comments: Comments,
    pub warnings: Vec<Error>,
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

    /// Passes over what stands between a board that is complete and the next generation line.
    pub fn skip_rest(&mut self, lines: &mut Lines<'_>, chosen: Option<Characters>) -> Result<()> {
        while let Some(line) =
            lines.next_if(|line| grammar::generation_line(line.text).is_none())?
        {
            if grammar::is_ruler(line.text) && !line.text.contains(['*', '#']) {
                self.comments.count(line)?;
            } else if !self.take(line, &RowReader::new(chosen), None)? {
                let what = if grammar::is_row(chosen, line.text) {
                    "too many rows: this is one"
                } else {
                    "there is text"
                };
                return Err(line
                    .error(format!("{what} after the last row"))
                    .advise("remove it, or correct the size"));
            }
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
                if self.warnings.is_empty() {
                    self.warnings
                        .push(doubt.advise("take the comment's mark away, to count from it"));
                }
            }
            self.comments
                .add_any(line, if line.text.starts_with('#') { line.text } else { text })?;
            return Ok(true);
        }
        let is_wider = |cells| columns.is_some_and(|columns| cells > columns);
        let is_ruler = grammar::is_ruler(line.text) && is_no_row(line.text, rows, is_wider);
        if is_ruler {
            self.comments.count(line)?;
        }
        Ok(is_ruler)
    }
}

/// Whether the next line, a ruler, is no row of the board that follows it.
fn is_top(lines: &mut Lines<'_>, chosen: Option<Characters>) -> Result<bool> {
    /// A comment may be this long, and still have a ruler above it.
    const MOST_LINES: usize = 100;
    let ruler = lines.next()?.map(|line| line.text.to_owned()).unwrap_or_default();
    let mut is_in_heading = false;
    for _ in 0..MOST_LINES {
        let Some(line) = lines.next()? else { break };
        let mut rows = RowReader::new(chosen);
        match rows.read(line) {
            Ok(_) if is_in_heading && line.text == ruler => {}
            Ok(columns) => return Ok(is_no_row(&ruler, &rows, |cells| cells != columns)),
            Err(_) if grammar::size_line(line.text).is_some() => return Ok(true),
            Err(_) if grammar::comment(line.text).is_some() => is_in_heading = true,
            Err(_) => break,
        }
    }
    Ok(false)
}

/// A ruler may be a row, or a mistyped one, unless both its characters and its width stand out.
fn is_no_row(ruler: &str, rows: &RowReader, stands_out: impl Fn(usize) -> bool) -> bool {
    let cells = || ruler.chars().filter(|&character| character != ' ');
    let has_sides = rows.layout.is_some_and(|layout| layout.has_sides);
    let has_other_characters =
        || cells().try_fold(rows.alphabet, |alphabet, c| alphabet.with(c)).is_err();
    has_sides
        || !grammar::is_row(rows.alphabet.chosen, ruler)
        || (stands_out(cells().count()) && has_other_characters())
}
