//! A board under a generation line, which may have a title above it.

use super::decoration::Decoration;
use super::{grammar, rectangle};
use crate::Format;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::contents::Contents;
use crate::format::numbers;
use crate::format::overrides::Overrides;
use crate::format::text::Lines;

/// Reads one board, and leaves the generation line of the next, if there is one.
pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut title = Comments::default();
    while let Some(line) = lines.next()? {
        if let Some(digits) = grammar::generation_line(line.text) {
            let generation = numbers::generation(line, digits)?;
            let start = line.start();
            let decoration = Decoration { comments: title, warnings: Vec::new() };
            let rows = rectangle::read(lines, Format::Kata, overrides, decoration);
            return Ok(Contents {
                generation: Some(generation),
                ..rows.map_err(|error| error.at(start))?
            });
        }
        if grammar::is_plain_row(line.text) {
            return Err(line.error("this row of cells has no generation line above it").advise(
                "a row of cells is no title: remove it, or start with a line like `Generation 1:`",
            ));
        }
        title.add_title(line)?;
    }
    Err(Error::invalid("there is no generation line")
        .advise("start with a line like `Generation 1:`"))
}

/// Goes on to the next board, after one that did not wait to see what followed it.
pub fn skip_to_next_board(lines: &mut Lines<'_>, overrides: Overrides) -> Result<()> {
    Decoration::default().skip_rest(lines, overrides.characters)
}
