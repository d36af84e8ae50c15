//! The grid: a kata board with no generation line, written back in the characters that it came in.

use std::collections::BTreeSet;

use super::decoration::Decoration;
use super::grammar;
use super::layout::Layout;
use super::rectangle;
use crate::board::{SizeStyle, Style};
use crate::error::Result;
use crate::format::contents::Contents;
use crate::format::output::{Out, write_rows};
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines};
use crate::{Board, Characters, Format, Remedy};

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut decoration = Decoration::default();
    decoration.skip(lines, overrides.characters)?;
    if let Some(first) = lines.peek()? {
        refuse_words(first, overrides.characters)?;
    }
    let rows = rectangle::read(lines, Format::Grid, overrides, decoration)?;
    refuse_generation_line(lines)?;
    Ok(rows)
}

/// Rows above a generation line are neither a grid nor a title.
pub fn refuse_generation_line(lines: &mut Lines<'_>) -> Result<()> {
    let Some(line) = lines.next_if(|line| grammar::generation_line(line.text).is_some())? else {
        return Ok(());
    };
    Err(line
        .error("there are rows of cells above this generation line")
        .advise("they are no title: remove them, or give them a generation line of their own"))
}

/// Text at the top that is not marked as a comment could be a mistyped generation line, so it is
/// never skipped.
fn refuse_words(line: Line<'_>, chosen: Option<Characters>) -> Result<()> {
    /// With no more different letters than this, it is more likely a row.
    const LETTERS_OF_A_ROW: usize = 2;
    const CHARACTERS_LOOKED_AT: usize = 200;

    let start = line.text.chars().take(CHARACTERS_LOOKED_AT);
    let letters: BTreeSet<char> =
        start.filter(|&c| c.is_alphabetic() && !"oOxX".contains(c)).collect();
    if letters.len() <= LETTERS_OF_A_ROW || Layout::of(line, chosen).delimiter == Some(' ') {
        return Ok(());
    }
    Err(if grammar::generation_line(line.text).is_some() {
        line.error("a grid has no generation line")
            .advise("read it as kata")
            .with_remedy(Remedy::ReadAs(Format::Kata))
    } else {
        line.error("this is not a generation line, a size line or a row of cells")
            .advise("write a line like `Generation 1:` here, or put `//` before a comment")
    })
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let own_style = board.presentation.style.filter(|_| board.format() == Format::Grid);
    let style = board.presentation.with_chosen_characters(own_style.unwrap_or(Style::PLAIN));
    let (rows, columns) = board.extent().size();
    // A lone `10` above rows of spaces would be read as the only row.
    let is_blank = style.characters.dead == ' ';
    let heading = match style.size_line.map(|size| if is_blank { SizeStyle::OneLine } else { size })
    {
        None => String::new(),
        // A lone `1` above a row of one cell would be read as another row.
        Some(SizeStyle::Side) if rows == columns && rows > 1 => format!("{rows}\n"),
        Some(SizeStyle::TwoLines) if rows > 1 || columns > 1 => format!("{rows}\n{columns}\n"),
        Some(SizeStyle::OneLine | SizeStyle::TwoLines | SizeStyle::Side) => {
            format!("{rows} {columns}\n")
        }
    };
    write_rows(&heading, board, board.extent(), style, out)
}
