//! Decides which spaces, tabs and empty fields are dead cells.
//!
//! White space can also be indentation, the gaps between cells, or the padding of a frame. So spaces
//! are dead cells only if the board shows no dead character, and a size line or the equal widths of
//! all lines confirm it.

use super::dialect::{Dialect, Split, characters};
use super::heading::{Heading, Size};
use crate::error::Result;
use crate::format::text::Line;
use crate::{Remedy, limits};

/// Returns the rows with the white space that is part of them, and sets the split to match. Blank
/// lines of `body` that are dead rows are added.
pub fn find_dead_cells<'a>(
    rows: Vec<Line<'a>>,
    body: &[Line<'a>],
    heading: &Heading<'_>,
    dialect: &mut Dialect,
) -> Result<Vec<Line<'a>>> {
    let has_visible_dead_cells =
        dialect.split != Split::Characters || dialect.alphabet.shows_dead();
    if has_visible_dead_cells && dialect.split != Split::Fields('\t') {
        return without_extra_delimiters(rows, dialect);
    }
    let with_margins = |blank| {
        if dialect.has_sides { rows.clone() } else { with_margins(&rows, body, heading, blank) }
    };
    // Tabs are delimiters if there is never more than one cell between two of them.
    let is_a_table =
        |row: &Line<'_>| row.text.split('\t').all(|field| width(field.trim(), dialect) <= 1);
    let has_tabs = dialect.split == Split::Fields('\t')
        || (rows.iter().all(is_a_table)
            && with_margins('\t').iter().any(|line| line.text.contains('\t')));
    let blank = if has_tabs { '\t' } else { ' ' };
    let lines = with_margins(blank);
    let with_blanks = rows.iter().find(|row| row.whole.contains(blank)).or(rows.first());
    let Some(&shown) = with_blanks.or(lines.iter().find(|line| !line.text.is_empty())) else {
        return Ok(rows);
    };
    if dialect.split == Split::Characters && is_all_live(&rows, &lines, heading, dialect) {
        return Ok(rows);
    }
    let is_chosen = dialect.alphabet.is_chosen(' ');
    let found = match heading.size {
        _ if has_tabs => fit_to_tabs(lines, heading, dialect),
        // A terminal draws an emoji as wide as two spaces, so a dead cell could be one or two.
        _ if is_wide(dialect.alphabet.characters().live) && !is_chosen => None,
        Some(size) => fit_to_size(lines, size, dialect),
        None => fit_to_each_other(&lines, heading, dialect),
    };
    let Some((rows, split)) = found else {
        let error = shown
            .error("the white space of this board could be dead cells, or just white space")
            .advise("write each dead cell as `.`, and remove all other white space");
        return Err(if is_chosen || has_tabs {
            error
        } else {
            error.with_remedy(Remedy::NameCharacters)
        });
    };
    dialect.split = split;
    without_extra_delimiters(rows, dialect)
}

/// The rows of a board and their split, or `None` if the text has more than one reading.
type Reading<'a> = Option<(Vec<Line<'a>>, Split)>;

/// Reads a table whose delimiter is a tab. A line of only tabs is a dead row.
fn fit_to_tabs<'a>(
    mut lines: Vec<Line<'a>>,
    heading: &Heading<'_>,
    dialect: &Dialect,
) -> Reading<'a> {
    lines.retain(|line| !line.text.is_empty());
    let is_clear =
        dialect.alphabet.shows_dead() || !has_other_readings(&lines, heading, dialect, '\t');
    is_clear.then_some((lines, Split::Fields('\t')))
}

/// Reads a board with no size line. Its lines must be equally wide, unless the user has chosen
/// spaces as the dead cells.
fn fit_to_each_other<'a>(
    lines: &[Line<'a>],
    heading: &Heading<'_>,
    dialect: &Dialect,
) -> Reading<'a> {
    let is_a_row = |line: &Line<'_>| !line.text.is_empty();
    let rows = &lines[lines.iter().position(is_a_row)?..=lines.iter().rposition(is_a_row)?];
    let are_equal = rows.iter().all(|row| width(row.text, dialect) == width(rows[0].text, dialect));
    let is_clear = dialect.alphabet.is_chosen(' ')
        || (are_equal && !has_other_readings(rows, heading, dialect, ' '));
    is_clear.then(|| (rows.to_vec(), Split::Columns { has_gaps: false }))
}

/// Returns the rows with their margins of `blank`, and with the blank lines between and next to
/// them. The indentation of the heading is left out.
fn with_margins<'a>(
    rows: &[Line<'a>],
    body: &[Line<'a>],
    heading: &Heading<'_>,
    blank: char,
) -> Vec<Line<'a>> {
    let is_row =
        |line: &Line<'_>| rows.binary_search_by_key(&line.number, |row| row.number).is_ok();
    let blocks = body.split(|line| !line.is_blank() && !is_row(line));
    let blocks = blocks.filter(|block| rows.is_empty() || block.iter().any(is_row));
    blocks.flatten().map(|&line| heading.with_margins(line, blank)).collect()
}

/// Whether the board is a solid block of live cells, so that its white space means nothing.
fn is_all_live(
    rows: &[Line<'_>],
    lines: &[Line<'_>],
    heading: &Heading<'_>,
    dialect: &Dialect,
) -> bool {
    let cells = |text: &str| dialect.cells(text).count() as u64;
    let has_blanks = |line: &Line<'_>| line.text.contains([' ', '\t']);
    match heading.size {
        Some(Size { rows: height, columns, .. }) => {
            let is_full = |row: &Line<'_>| cells(row.text) == columns.value;
            // Under a full row, a short row with no white space anywhere has probably been cut off.
            (rows.len() as u64 >= height.value && rows.iter().all(is_full))
                || (is_full(&lines[0]) && !lines.iter().any(has_blanks))
        }
        None if dialect.alphabet.is_chosen(' ') => false,
        // `* * *` is how a grid with gaps is written, so it is three cells and not five.
        None => {
            let mut visible = lines.iter().filter(|line| !line.text.is_empty());
            !lines.iter().any(has_blanks)
                || rows.first().is_some_and(|first| {
                    first.text.split([' ', '\t']).all(|word| cells(word) == 1)
                        && visible.all(|line| line.text == first.text)
                })
        }
    }
}

/// Reads the rows that make up the stated size.
fn fit_to_size<'a>(mut lines: Vec<Line<'a>>, size: Size<'_>, dialect: &Dialect) -> Reading<'a> {
    let columns = size.columns.value.min(limits::SIDE) as usize;
    let has_width = |line: &Line<'_>, widths: &[usize]| widths.contains(&width(line.text, dialect));
    let is_padded = |line: &Line<'_>| {
        has_width(line, &[columns + 2, 2 * columns + 1])
            && line.text.starts_with(' ')
            && line.text.ends_with(' ')
    };
    if dialect.has_sides && columns > 0 && lines.iter().all(is_padded) {
        lines.iter_mut().for_each(|line| line.text = &line.text[1..line.text.len() - 1]);
    }
    // An editor may have trimmed the ends of the lines. If it has not, an empty line is no row.
    if lines.iter().any(|line| line.text.ends_with(' ')) {
        lines.retain(|line| !line.text.is_empty());
    }
    // Surplus blank lines can be dropped only if they are all at one end.
    let is_dead = |line: &&Line<'_>| line.text.trim_start().is_empty();
    let surplus = lines.len().saturating_sub(size.rows.value as usize);
    let above = lines.iter().take(surplus).take_while(is_dead).count();
    let below = lines.iter().rev().take(surplus).take_while(is_dead).count();
    let lines = lines.get(above..lines.len() - below).filter(|_| above.min(below) == 0)?;

    let widest = lines.iter().map(|line| width(line.text.trim_end(), dialect)).max().unwrap_or(0);
    let are_all = |widths: &[usize]| lines.iter().all(|line| has_width(line, widths));
    let may_have_gaps = could_have_gaps(lines, dialect) && !are_all(&[columns]);
    let is_wide_enough =
        widest > columns || lines.iter().all(|line| width(line.text, dialect) + 1 >= 2 * columns);
    let has_gaps = may_have_gaps && is_wide_enough;
    // Trimmed lines with gaps may be so short that they also fit the size without gaps.
    if may_have_gaps && !has_gaps && widest > 1 && !dialect.alphabet.is_chosen(' ') {
        return None;
    }
    Some((lines.to_vec(), Split::Columns { has_gaps }))
}

/// Whether the blanks of a board could also be indentation, padding or gaps.
///
/// A square with a margin on both sides is taken as it stands. That is how people draw a pattern,
/// and indentation or gaps would hardly make such a square by chance.
fn has_other_readings(
    lines: &[Line<'_>],
    heading: &Heading<'_>,
    dialect: &Dialect,
    blank: char,
) -> bool {
    let has_left_margin = lines.iter().all(|line| line.text.starts_with(blank));
    let has_right_margin = lines.iter().all(|line| line.text.ends_with(blank));
    let could_be_indented = has_left_margin && heading.lines == 0 && !dialect.has_sides;
    let first = lines[0].text;
    let (columns, is_ambiguous) = if blank == '\t' {
        (first.split('\t').count(), could_be_indented)
    } else {
        let could_be_padded = dialect.has_sides && has_left_margin && has_right_margin;
        let is_a_block = lines.iter().all(|line| line.text == first);
        let columns = width(first, dialect);
        let may_have_gaps = columns > 2 && could_have_gaps(lines, dialect);
        (columns, could_be_indented || could_be_padded || is_a_block || may_have_gaps)
    };
    let has_live_cells = lines.iter().any(|line| !line.text.trim().is_empty());
    is_ambiguous
        && !(has_live_cells && has_left_margin && has_right_margin && columns == lines.len())
}

/// Whether every second character of every line is a space.
fn could_have_gaps(lines: &[Line<'_>], dialect: &Dialect) -> bool {
    let between_cells = |line: &Line<'_>| {
        characters(line.text, dialect.alphabet).skip(1).step_by(2).all(|cell| cell.text == " ")
    };
    lines.iter().all(between_cells)
}

fn width(text: &str, dialect: &Dialect) -> usize {
    characters(text, dialect.alphabet).count()
}

fn is_wide(character: char) -> bool {
    character >= '\u{1f300}' || "◾⬛⚫❤⭐✅".contains(character)
}

/// Removes a first or last column of empty fields from a table that spells its dead cells out,
/// because such a column comes from an extra delimiter. Fails if such a table has an empty row.
fn without_extra_delimiters<'a>(
    mut rows: Vec<Line<'a>>,
    dialect: &Dialect,
) -> Result<Vec<Line<'a>>> {
    let Some(delimiter) = dialect.delimiter().filter(|_| dialect.alphabet.shows_dead()) else {
        return Ok(rows);
    };
    let is_blank = |c| c == delimiter || c == ' ';
    if let Some(row) = rows.iter().find(|row| row.text.chars().all(is_blank)) {
        return Err(row
            .error("this empty row could be a row of dead cells, or a blank line")
            .advise("remove it, or write out its dead cells"));
    }
    let at_start = rows.iter().all(|row| row.text.trim_start_matches(' ').starts_with(delimiter));
    let at_end = rows.iter().all(|row| row.text.trim_end_matches(' ').ends_with(delimiter));
    let extra = usize::from(at_start) + usize::from(at_end);
    let empty_fields =
        |row: &Line<'_>| dialect.cells(row.text).filter(|cell| cell.text.is_empty()).count();
    if extra > 0 && rows.iter().all(|row| empty_fields(row) == extra) {
        rows.iter_mut().for_each(|row| row.text = row.text.trim_matches(is_blank));
    }
    Ok(rows)
}
