//! Boards as people draw them: a line of characters, or of fields, for each row of cells.
//!
//! [`bounds`] takes the lines of one board from the input, and [`stated`] takes out the words that
//! state the rule and the edges. [`parse`] then either returns the board or refuses it:
//!
//! 1. [`heading`] takes the generation line and the size from the top.
//! 2. [`dialect`] sees how the rows are split into cells, and [`alphabet`] says which of their two
//!    characters is live.
//! 3. [`remarks`] passes over titles, comments and rulers, unless they could be damaged rows.
//! 4. [`blanks`] decides which spaces, tabs and empty fields are dead cells.
//! 5. [`rows`] turns the cells into bits, and checks their number.
//! 6. [`ambiguity`] refuses a board without a size line that could also mean another board.
//!
//! [`grammar`] says what a single line is, and [`draw`](mod@draw) is the inverse of reading.

pub mod alphabet;
pub mod ambiguity;
mod blanks;
pub mod bounds;
pub mod dialect;
pub mod draw;
pub mod grammar;
pub mod heading;
mod remarks;
pub mod rows;
pub mod stated;

use dialect::{Dialect, Split};
use heading::Heading;

use super::comments::Comments;
use super::contents::Contents;
use super::overrides::Overrides;
use super::text::{Line, Lines};
use crate::Format;
use crate::board::{Space, Style};
use crate::cells::Bitmap;
use crate::error::{Error, Result};
use crate::topology::Topology;

/// A board, and how its text draws it.
pub struct Drawing<'a> {
    pub heading: Heading<'a>,
    pub dialect: Dialect,
    /// The text of each row reaches from its first cell to its last.
    pub rows: Vec<Line<'a>>,
    bitmap: Bitmap,
    comments: Comments,
}

/// Reads a kata board, a grid or CSV. If `format` is a grid, the board may turn out to be CSV.
pub fn read(lines: &mut Lines<'_>, format: Format, overrides: Overrides) -> Result<Contents> {
    let taken = bounds::take_board(lines, format, overrides)?;
    let mut lines = taken.text().lines()?;
    let facts = stated::take_facts(&mut lines, format == Format::Kata, overrides)?;
    let drawing = parse(&lines, format, overrides)?;
    Ok(Contents { facts, ..drawing.into_contents(overrides.format) })
}

/// Returns the board that all of `lines` draw.
pub fn parse<'a>(lines: &[Line<'a>], format: Format, overrides: Overrides) -> Result<Drawing<'a>> {
    let heading = Heading::of(lines, format, overrides)?;
    let (above, body) = lines.split_at(heading.lines);
    let mut dialect = Dialect::of(body, format, overrides.characters);
    let (rows, remarks) = remarks::separate(body, &heading, &dialect)?;
    let comments = remarks::comments(above.iter().chain(&remarks), &heading)?;
    let (rows, bitmap) = read_rows(rows, body, &heading, &mut dialect)
        .map_err(|error| explain(error, body, &heading))?;
    let drawing = Drawing { heading, dialect, rows, bitmap, comments };
    if heading.size.is_none() {
        ambiguity::refuse(&drawing, overrides.is_series)?;
    }
    Ok(drawing)
}

fn read_rows<'a>(
    mut rows: Vec<Line<'a>>,
    body: &[Line<'a>],
    heading: &Heading<'_>,
    dialect: &mut Dialect,
) -> Result<(Vec<Line<'a>>, Bitmap)> {
    dialect.remove_sides(&mut rows)?;
    dialect.learn_characters(rows.iter().copied())?;
    let rows = blanks::find_dead_cells(rows, body, heading, dialect)?;
    let bitmap = rows::to_bitmap(&rows, heading, *dialect)?;
    Ok((rows, bitmap))
}

/// Improves the error about a row, if that line was probably not meant as a row.
fn explain(error: Error, body: &[Line<'_>], heading: &Heading<'_>) -> Error {
    let number = error.position().map(|(number, _)| number);
    let Some(&line) = body.iter().find(|line| Some(line.number) == number) else { return error };
    let steps = heading.size.and_then(|size| rows::as_steps(line, size.columns.value));
    steps.unwrap_or_else(|| remarks::advise_on_remark(error, line))
}

impl Drawing<'_> {
    /// Returns the board, and what is needed to write it back much as it came.
    fn into_contents(self, stated_format: Option<Format>) -> Contents {
        let Self { heading, dialect, rows, bitmap, comments } = self;
        let delimiter = dialect.delimiter().filter(|_| !dialect.has_sides);
        let format = match (heading.generation, heading.size, delimiter) {
            (Some(_), _, _) => Format::Kata,
            (None, None, Some(_)) => stated_format.unwrap_or(Format::Csv),
            (None, _, _) => Format::Grid,
        };
        let has_unseen_cells = matches!(dialect.split, Split::Columns { .. })
            || (dialect.split == Split::Fields('\t') && !dialect.alphabet.shows_dead());
        let own_style = Style {
            characters: dialect.alphabet.to_write(),
            has_gaps: bitmap.columns() > 1 && dialect.has_gaps(rows[0].text),
        };
        let mut contents = Contents::of(format, Space::Finite(bitmap, Topology::Rectangle));
        contents.generation = heading.generation.map(|generation| generation.value);
        contents.comments = comments;
        contents.presentation.style = Some(if has_unseen_cells { Style::PLAIN } else { own_style });
        contents.presentation.size_line = heading.size.map(|size| size.spelling);
        contents.presentation.delimiter = delimiter.filter(|_| format == Format::Csv);
        contents
    }
}
