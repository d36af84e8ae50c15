//! The kata: a generation line, a size line, and rows of cells.
//!
//! ```text
//! Generation 1:
//! 3 4
//! ....
//! .***
//! ....
//! ```
//!
//! [`grammar`] defines it. A board is read a line at a time, so that its text is never whole in
//! memory: [`size`] and [`rectangle`] see that the lines fit together, and [`rows`] turns each into
//! bits. [`decoration`], [`layout`] and [`spaces`] deal with the other ways that people draw boards.
//! [`pack`] and [`unpack`] are short cuts, which do that and the reverse by vectors.
//!
//! Grids, CSV, plaintext and Life 1.05 draw their rows in the same way, and borrow these parts.

pub mod alphabet;
pub mod decoration;
pub mod grammar;
pub mod layout;
mod pack;
pub mod rectangle;
pub mod rows;
mod size;
mod spaces;
#[cfg(test)]
mod tests;
pub mod unpack;

use decoration::Decoration;

use super::comments::Comments;
use super::contents::Contents;
use super::input::Lines;
use super::numbers;
use super::output::{Out, write_rows};
use super::rule_line::Overrides;
use crate::board::Style;
use crate::error::{Error, Result};
use crate::{Board, Format};

/// Reads one board, and leaves the generation line of the next, if there is one.
pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut title = Comments::default();
    while let Some(line) = lines.next()? {
        if let Some(digits) = grammar::generation_line(line.text) {
            let generation = numbers::generation(line, digits)?;
            let start = line.start();
            let decoration = Decoration { comments: title, warning: None };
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
pub fn skip_to_next(lines: &mut Lines<'_>, overrides: Overrides) -> Result<()> {
    Decoration::default().skip_rest(lines, overrides.characters)
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let extent = board.extent();
    let heading =
        format!("Generation {}:\n{} {}\n", board.generation, extent.rows(), extent.columns());
    write_rows(&heading, board, extent, Style::PLAIN, out)
}
