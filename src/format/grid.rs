//! The grid: a kata board with no generation line, written back in the characters that it came in.

use super::contents::Contents;
use super::input::{Line, Lines};
use super::kata::{grammar, rectangle, size};
use super::output::{Out, write_rows};
use crate::board::Style;
use crate::error::Result;
use crate::{Board, Format, Remedy};

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    if let Some(first) = lines.peek()? {
        refuse_words(first)?;
    }
    let size = size::read(lines, Format::Grid)?;
    let rows = rectangle::read(lines, size)?;
    match lines.next()? {
        None => Ok(rows),
        Some(line) => Err(line
            .error("there are rows of cells above this generation line")
            .advise("they are no title: remove them, or give them a generation line of their own")),
    }
}

/// Text at the top could be a mistyped generation line, so it is never skipped.
fn refuse_words(line: Line<'_>) -> Result<()> {
    /// With no more letters than this, it is more likely a row with a typing mistake.
    const STRAY_LETTERS: usize = 2;
    const CHARACTERS_LOOKED_AT: usize = 200;

    let is_letter = |c: &char| c.is_alphabetic() && !"oOxX".contains(*c);
    if line.text.chars().take(CHARACTERS_LOOKED_AT).filter(is_letter).count() <= STRAY_LETTERS {
        return Ok(());
    }
    Err(if grammar::generation_line(line.text).is_some() {
        line.error("a grid has no generation line")
            .advise("read it as kata")
            .with_remedy(Remedy::ReadAs(Format::Kata))
    } else {
        line.error("this is not a generation line, a size line or a row of cells")
            .advise("write a line like `Generation 1:` here, or below this line if it is a title")
    })
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let own_style = board.presentation.style.filter(|_| board.format() == Format::Grid);
    let style = own_style.unwrap_or(Style::PLAIN);
    let extent = board.extent();
    let size_line = format!("{} {}\n", extent.rows(), extent.columns());
    write_rows(if style.size_line { &size_line } else { "" }, board, extent, style, out)
}
