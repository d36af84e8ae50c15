//! Writes a board in a [`Dialect`]. This is the inverse of reading.

use std::io::Write;

use super::dialect::{Dialect, Ruler, SizeSpelling};
use crate::board::Style;
use crate::error::Result;
use crate::format::bits::{self, Punctuation, RowStyle};
use crate::{Board, Format, Region};

/// Writes a grid. A board that was read as a grid keeps its size line, its gaps and its plain
/// characters.
pub fn write_grid(board: &Board, out: &mut dyn Write) -> Result<()> {
    let own = Some(&board.presentation).filter(|own| own.format == Format::Grid);
    let style = own.and_then(|own| own.style).unwrap_or(Style::PLAIN);
    let style = board.presentation.with_chosen_characters(style);
    let size = own.and_then(|own| own.dialect.as_ref()?.size.clone()).map(|size| match size {
        // A size with one number on a line is kept only if the dead cells are visible. If they are
        // spaces, a size such as `10` could be read back as a row of cells.
        SizeSpelling::TwoLines | SizeSpelling::Square if style.characters.dead != ' ' => size,
        SizeSpelling::Joined(_) | SizeSpelling::TwoLines | SizeSpelling::Square => {
            SizeSpelling::usual()
        }
    });
    let dialect = Dialect { size, ..of_style(style) }.unambiguous_for(board.extent().size());
    draw(board, board.extent(), &dialect, out)
}

/// Writes CSV. A table that was read as CSV keeps its delimiter.
pub fn write_csv(board: &Board, out: &mut dyn Write) -> Result<()> {
    let own = board.presentation.dialect.as_ref().filter(|_| board.format() == Format::Csv);
    let delimiter = own.and_then(|own| own.separator.chars().find(|&c| c != ' ')).unwrap_or(',');
    let dialect = Dialect { separator: delimiter.into(), ..Dialect::bare('0', '1') };
    draw(board, board.extent(), &dialect, out)
}

/// Returns the dialect of bare rows in this style.
pub fn of_style(Style { characters, has_gaps }: Style) -> Dialect {
    let separator = if has_gaps { " " } else { "" }.to_owned();
    Dialect { separator, ..Dialect::bare(characters.dead, characters.live) }
}

/// Writes the heading of the dialect, and the cells of `region`.
pub fn draw(board: &Board, region: Region, dialect: &Dialect, out: &mut dyn Write) -> Result<()> {
    let bitmap = board.to_bitmap(region)?;
    let Dialect { prefix, frame, separator, cells, suffix, line_end, .. } = dialect;
    let line = |text: String| format!("{prefix}{text}{line_end}");
    let side = String::from_iter(frame.side);
    let padding = if frame.is_padded { " " } else { "" };
    let start = format!("{prefix}{side}{padding}");
    let end = format!("{padding}{side}{suffix}{line_end}");
    // A ruler, such as `+---+`, has a corner beyond each end of the cells. It is therefore too wide
    // to be read back as a row.
    let inner_width = bitmap.columns() * (cells[0].chars().count() + separator.len())
        - separator.len()
        + 2 * padding.len();
    let ruler = |Ruler { left, middle, right }| {
        format!("{left}{}{right}", String::from(middle).repeat(inner_width))
    };

    let generation_line = dialect
        .generation_line
        .as_ref()
        .map(|[before, after]| format!("{before}{}{after}", board.generation()));
    let above = generation_line.into_iter().chain(dialect.size_lines(region.size()));
    let first = above.chain(frame.top.map(ruler)).map(line).collect::<String>() + &start;
    let last = end.clone() + &frame.bottom.map(ruler).map(line).unwrap_or_default();
    let punctuation = Punctuation { first: &first, between: &(end + &start), last: &last };

    if let (&[dead], &[live], &[] | &[_]) =
        (cells[0].as_bytes(), cells[1].as_bytes(), separator.as_bytes())
    {
        let style = RowStyle { dead, live, separator: separator.bytes().next() };
        return Ok(bits::draw(punctuation, &bitmap, style, out)?);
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
    Ok(out.write_all(last.as_bytes())?)
}
