//! Writes the rows of a grid or of CSV. This is the inverse of reading.

use std::io::Write;

use crate::board::{SizeSpelling, Style};
use crate::cells::Bitmap;
use crate::error::Result;
use crate::format::bits::{self, Punctuation, RowStyle};
use crate::format::facts::Facts;
use crate::{Board, Characters, Format};

/// Writes a grid. A board that was read as a grid keeps its size line, its gaps and its plain
/// characters.
pub fn write_grid(board: &Board, out: &mut dyn Write) -> Result<()> {
    let own = Some(&board.presentation).filter(|own| own.format == Format::Grid);
    let style = own.and_then(|own| own.style).unwrap_or(Style::PLAIN);
    let style = board.presentation.with_chosen_characters(style);
    let size = own.and_then(|own| own.size_line);
    let facts = Facts::of(board, Format::Grid);
    let mut heading = if facts.is_empty() { String::new() } else { format!("# {facts}\n") };
    heading
        .extend(size.map(|spelling| size_lines(board.extent().size(), spelling, style.characters)));
    write_rows(&heading, &*board.to_bitmap(board.extent())?, style, out)
}

/// Returns the lines that state a size. They are spelled in another way if they could otherwise be
/// read back as rows.
fn size_lines((rows, columns): (u64, u64), spelling: SizeSpelling, cells: Characters) -> String {
    // A lone number could be a row if the board has one cell, or if the dead cells are spaces.
    let may_be_alone = (rows, columns) != (1, 1) && cells.dead != ' ';
    let lines = match spelling {
        SizeSpelling::Square if may_be_alone && rows == columns => format!("{rows}\n"),
        SizeSpelling::TwoLines if may_be_alone => format!("{rows}\n{columns}\n"),
        SizeSpelling::Square | SizeSpelling::TwoLines | SizeSpelling::Joined => {
            format!("{rows} {columns}\n")
        }
    };
    // If the cells are digits, `2 2` could be a row of a board that is two cells wide.
    let is_like_a_row = |line: &str| {
        let characters = || line.chars().filter(|&c| c != ' ' || cells.has(' '));
        characters().all(|c| cells.has(c)) && characters().count() as u64 == columns
    };
    let sign = if cells.has('x') { '×' } else { 'x' };
    if lines.lines().all(is_like_a_row) { format!("{rows}{sign}{columns}\n") } else { lines }
}

/// Writes CSV. A table that was read as CSV keeps its delimiter.
pub fn write_csv(board: &Board, out: &mut dyn Write) -> Result<()> {
    let delimiter = board.presentation.delimiter.unwrap_or(',');
    let punctuation = Punctuation { first: "", between: "\n", last: "\n" };
    let bitmap = board.to_bitmap(board.extent())?;
    draw(punctuation, &bitmap, ["0", "1"], &delimiter.to_string(), out)
}

pub fn write_rows(heading: &str, bitmap: &Bitmap, style: Style, out: &mut dyn Write) -> Result<()> {
    let punctuation = Punctuation { first: heading, between: "\n", last: "\n" };
    let [dead, live] = [style.characters.dead, style.characters.live].map(String::from);
    draw(punctuation, bitmap, [&dead, &live], if style.has_gaps { " " } else { "" }, out)
}

/// Writes each cell as `cells[0]` if it is dead, and as `cells[1]` if it is live.
pub fn draw(
    punctuation: Punctuation<'_>,
    bitmap: &Bitmap,
    cells: [&str; 2],
    separator: &str,
    out: &mut dyn Write,
) -> Result<()> {
    if let ([&[dead], &[live]], ..=1) = (cells.map(str::as_bytes), separator.len()) {
        let style = RowStyle { dead, live, separator: separator.bytes().next() };
        return Ok(bits::draw(punctuation, bitmap, style, out)?);
    }
    for cell in bitmap.positions() {
        let before = match cell {
            (0, 0) => punctuation.first,
            (_, 0) => punctuation.between,
            (_, _) => separator,
        };
        out.write_all(before.as_bytes())?;
        out.write_all(cells[usize::from(bitmap.is_live(cell))].as_bytes())?;
    }
    Ok(out.write_all(punctuation.last.as_bytes())?)
}
