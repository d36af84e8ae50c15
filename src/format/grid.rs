//! The grid: rows with no generation line, written back in the characters that they came in.

use super::contents::Contents;
use super::input::{Line, Lines};
use super::kata::{Ending, generation_line, read_rectangle};
use super::output::{Out, write_rows};
use crate::board::Style;
use crate::error::{Error, Result};
use crate::{Board, Format, Remedy};

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    if let Some(error) = lines.peek()?.and_then(refuse_words) {
        return Err(error);
    }
    read_rectangle(lines, Ending::Nothing).map(Contents::from)
}

/// Text at the top could be a mistyped generation line, so it is never skipped.
fn refuse_words(line: Line<'_>) -> Option<Error> {
    let is_letter = |c: char| c.is_alphabetic() && !"oOxX".contains(c);
    (line.text.chars().take(200).filter(|&c| is_letter(c)).count() > 2).then(|| {
        match generation_line(line.text) {
            Some(_) => line
                .error("a grid has no generation line")
                .advise("read it as kata")
                .with_remedy(Remedy::ReadAs(Format::Kata)),
            None => {
                line.error("this is not a generation line, a size line or a row of cells").advise(
                    "write a line like `Generation 1:` here, or below this line if it is a title",
                )
            }
        }
    })
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let own = board.presentation.style.filter(|_| board.format() == Format::Grid);
    let (style, extent) = (own.unwrap_or(Style::PLAIN), board.extent());
    let header = match style.size_line {
        true => format!("{} {}\n", extent.rows(), extent.columns()),
        false => String::new(),
    };
    write_rows(&header, board, extent, style, out)
}
