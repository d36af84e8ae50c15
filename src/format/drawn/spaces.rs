//! Boards whose dead cells are spaces.
//!
//! Spaces are usually indentation, gaps or the litter of editors. Only a board that shows no dead
//! character can mean more by them, and only the whole of it can tell, so this looks ahead.

use super::alphabet::Alphabet;
use super::grammar;
use super::layout::Layout;
use super::size::SizeLine;
use crate::cells::Bitmap;
use crate::error::{Error, Result};
use crate::format::text::{Line, Lines};
use crate::{Characters, Region, Remedy, limits};

/// What the spaces of a board turn out to be.
#[derive(Default)]
pub struct Spaces {
    /// The board and its live character, if they are cells.
    pub board: Option<(Bitmap, Alphabet)>,
    pub doubt: Option<Error>,
}

/// For each character of a line, whether it is not a space.
type Row = Vec<bool>;

/// The lines of a board that shows one character besides spaces.
struct Drawing {
    rows: Vec<Row>,
    alphabet: Alphabet,
    /// Those that are not blank.
    lines: usize,
}

/// Takes the rows only if their spaces are cells.
pub fn read(
    lines: &mut Lines<'_>,
    size: Option<&SizeLine>,
    mut alphabet: Alphabet,
    live_rows_above: usize,
) -> Result<Spaces> {
    let chosen = alphabet.chosen;
    let above = vec![vec![true; size.map_or(0, |size| size.columns)]; live_rows_above];
    let start = Drawing { rows: above, alphabet, lines: live_rows_above };
    // Nearly every board shows a dead character at once.
    if lines.peek()?.is_some_and(|line| row(line, &mut alphabet).is_none() && live_rows_above == 0)
    {
        return Ok(Spaces::default());
    }
    let Some(drawing) = lines.look_ahead(|lines| start.read(lines, size, chosen))? else {
        return Ok(Spaces::default());
    };
    let is_chosen = chosen.is_some_and(|chosen| {
        chosen.dead == ' ' && drawing.alphabet.set.is_none_or(|c| c == chosen.live)
    });
    let board = match size {
        Some(size) => drawing.fitted_to(size),
        None => drawing.shown_by_widths(is_chosen),
    };
    let Some((rows, columns)) = board else {
        let is_doubtful = size.is_none() && drawing.is_doubtful();
        let cause = "the spaces were not read as dead cells, though they could be";
        return Ok(Spaces { board: None, doubt: is_doubtful.then(|| doubt(cause)) });
    };
    for _ in live_rows_above..drawing.lines {
        lines.next()?;
    }
    let mut bitmap = Bitmap::dead(Region::sized((0, 0), rows.len() as i128, columns as i128)?)?;
    for (index, row) in rows.iter().enumerate() {
        live_columns(row).for_each(|column| bitmap.set((index, column), true));
    }
    let cause = if size.is_none() {
        (!is_chosen && may_have_wide_cells(rows))
            .then_some("every space was read as a dead cell, though some could be gaps")
    } else {
        let has_spare_lines = rows[0].is_empty() && drawing.rows.len() > rows.len();
        has_spare_lines.then_some(
            "there are more lines than rows, and the blank ones at the top were read as rows",
        )
    };
    Ok(Spaces { board: Some((bitmap, drawing.alphabet)), doubt: cause.map(doubt) })
}

fn doubt(cause: &str) -> Error {
    Error::invalid(cause).advise("write each dead cell as `.`").with_remedy(Remedy::NameCharacters)
}

/// Gives nothing if the line has a dead character, a tab, or anything but cells.
fn row(line: Line<'_>, alphabet: &mut Alphabet) -> Option<Row> {
    let has_sides = Layout::of(line, alphabet.chosen).has_sides;
    let mut rest =
        if has_sides { grammar::between_sides(line.text)? } else { line.with_margins(' ') };
    let mut row = Row::new();
    while let Ok((after, glyph)) = grammar::glyph(alphabet.chosen, rest) {
        if glyph.character != ' ' {
            *alphabet = alphabet.with(glyph.character).ok().filter(|new| new.clear.is_none())?;
        }
        row.push(glyph.character != ' ');
        rest = after;
    }
    Some(row)
}

impl Drawing {
    fn read(
        self,
        lines: &mut Lines<'_>,
        size: Option<&SizeLine>,
        chosen: Option<Characters>,
    ) -> Result<Option<Self>> {
        let mut drawing = self;
        while size.is_none_or(|size| drawing.lines < size.rows) {
            lines.peek()?;
            drawing
                .rows
                .extend(lines.blank_lines().iter().map(|&width| vec![false; width as usize]));
            let Some(line) = lines.next()? else { break };
            let mut alphabet = drawing.alphabet;
            let Some(row) = row(line, &mut alphabet) else {
                let is_the_end = grammar::generation_line(line.text).is_some()
                    || grammar::comment(line.text).is_some()
                    || (grammar::is_ruler(line.text) && drawing.ends_at(line));
                return Ok(is_the_end.then_some(drawing));
            };
            drawing.rows.push(row);
            drawing.alphabet = alphabet;
            drawing.lines += 1;
            let is_chosen = chosen.is_some_and(|chosen| chosen.dead == ' ');
            if !is_chosen && lines.bytes_looked_ahead() > limits::SPACES_BYTES {
                return Ok(None);
            }
        }
        Ok(Some(drawing))
    }

    /// A ruler such as `---` is a row of dead cells if it is as wide as the others.
    fn ends_at(&self, ruler: Line<'_>) -> bool {
        let cells = ruler.text.chars().filter(|&character| character != ' ').count();
        let is_as_wide = |row: &Row| live_columns(row).count() == cells;
        !grammar::is_row(self.alphabet.chosen, ruler.text) || !self.rows.iter().any(is_as_wide)
    }

    /// The rows, without the empty lines above and below them.
    fn trimmed(&self) -> &[Row] {
        let start = self.rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
        let end = self.rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        &self.rows[start..end]
    }

    /// With no size line, all lines must be as wide, and their spaces more than indentation.
    fn shown_by_widths(&self, is_chosen: bool) -> Option<(&[Row], usize)> {
        let rows = self.trimmed();
        let columns = rows.iter().map(Vec::len).max()?;
        let first = &rows[0];
        let has_both_margins = first.first() == Some(&false) && first.last() == Some(&false);
        let is_shown = rows.len() > 1
            && rows.iter().all(|row| row.len() == columns)
            && (has_both_margins || rows.iter().any(|row| row != first));
        (is_shown || is_chosen).then_some((rows, columns))
    }

    /// With a size line, the spaces are cells if it takes them to make up that size. An editor may
    /// have trimmed those at the ends of lines.
    fn fitted_to(&self, size: &SizeLine) -> Option<(&[Row], usize)> {
        let is_full = |row: &&Row| live_columns(row).count() == size.columns;
        if self.rows.iter().filter(is_full).count() == size.rows {
            return None;
        }
        let rows = if self.trimmed().len() == size.rows { self.trimmed() } else { &self.rows };
        let (rows, below) = rows.split_at_checked(size.rows)?;
        let fits = rows.iter().flat_map(live_columns).all(|column| column < size.columns)
            && below.iter().all(|row| !row.contains(&true));
        // Without these it would be a board that was cut short.
        let has_spaces = rows.iter().any(|row| row.is_empty() || row.contains(&false));
        let has_anything = rows.iter().any(|row| !row.is_empty());
        (fits && has_spaces && has_anything).then_some((rows, size.columns))
    }

    /// There is no doubt about the dead character beside `1`, or beside one that the user named.
    fn is_doubtful(&self) -> bool {
        let Alphabet { set, chosen, .. } = self.alphabet;
        let has_partner = set == Some('1') || chosen.is_some_and(|chosen| set == Some(chosen.live));
        !has_partner && self.rows.iter().any(|row| row.contains(&false))
    }
}

fn live_columns(row: &Row) -> impl Iterator<Item = usize> {
    row.iter().enumerate().filter_map(|(column, &is_live)| is_live.then_some(column))
}

/// Whether the live cells lie in several columns, but only ever in every other one.
fn may_have_wide_cells(rows: &[Row]) -> bool {
    let columns = || rows.iter().flat_map(live_columns);
    let Some(first) = columns().next() else { return false };
    columns().any(|column| column != first) && columns().all(|column| column % 2 == first % 2)
}
