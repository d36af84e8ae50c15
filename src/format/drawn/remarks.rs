//! Tells the rows of a board from its remarks, which are titles, comments and rulers.
//!
//! A line is passed over only if it cannot be a damaged row. `My glider` is a title, but `---=-`
//! under `-XXX-`, and `### <- here` under `..#`, are rows with a mistake. They are kept among the
//! rows, so that the mistake is reported. A size line settles the doubt.

use std::collections::HashSet;

use super::dialect::{Dialect, Split};
use super::grammar::{Kind, SIDES, classify, comment, generation_line, is_row};
use super::heading::{Heading, rows_above_generation};
use super::stated::refuse_facts;
use crate::Characters;
use crate::error::{Error, NoMemory, Result};
use crate::format::comments::Comments;
use crate::format::text::Line;

/// Returns the rows and the remarks among the lines under the heading. Blank lines are left out.
///
/// A comment or a ruler that could be a damaged row is a remark only if the other rows already make
/// up the stated size.
pub fn separate<'a>(
    body: &[Line<'a>],
    heading: &Heading<'_>,
    dialect: &Dialect,
) -> Result<(Vec<Line<'a>>, Vec<Line<'a>>)> {
    let (mut rows, mut remarks, mut doubtful) = (Vec::new(), Vec::new(), Vec::new());
    rows.try_reserve(body.len()).map_err(NoMemory::from)?;
    let first_row = body.iter().find(|line| !line.is_blank() && is_row(line.text));
    for &line in body.iter().filter(|line| !line.is_blank()) {
        let is_plain = is_plain_row(line.text, dialect);
        let kind = if is_plain { Kind::Data } else { classify(line.text, dialect.alphabet.chosen) };
        let is_doubtful = || {
            could_be_a_row(line.text, kind, dialect)
                || first_row.is_none_or(|&first| could_follow_blanks(line, first, dialect))
        };
        match kind {
            Kind::Generation => return Err(rows_above_generation(line)),
            // A spreadsheet may have an empty row between its title and its cells.
            Kind::Data
                if rows.is_empty()
                    && !remarks.is_empty()
                    && dialect.alphabet.shows_dead()
                    && dialect.cells(line.text).all(|cell| cell.text.is_empty()) => {}
            Kind::Data | Kind::Blank => rows.push(line),
            Kind::Ruler if !dialect.has_sides && !dialect.own_cells(line.text).contains(&false) => {
                rows.push(line)
            }
            Kind::Words if first_row.is_none() && line.text.contains(' ') => {
                return Err(stray_text(line));
            }
            Kind::Words if is_doubtful() => rows.push(line),
            Kind::Words if heading.lines > 0 || !rows.is_empty() => return Err(stray_text(line)),
            Kind::Comment | Kind::Ruler if is_doubtful() => doubtful.push(line),
            Kind::Words | Kind::Comment | Kind::Ruler => remarks.push(line),
        }
    }
    let has_all_rows = heading.size.is_some_and(|size| size.rows.value <= rows.len() as u64);
    let lines = if has_all_rows { &mut remarks } else { &mut rows };
    lines.append(&mut doubtful);
    lines.sort_by_key(|line| line.number);
    Ok((rows, remarks))
}

pub fn stray_text(line: Line<'_>) -> Error {
    line.error("this text is not a row of cells")
        .advise("remove it, or put `//` before it to make it a comment")
}

/// Returns an error about `line`, with advice for the case that the line was meant as a remark.
pub fn advise_on_remark(error: Error, line: Line<'_>) -> Error {
    let is_like_a_remark =
        matches!(classify(line.text, None), Kind::Words | Kind::Comment | Kind::Ruler);
    // A row such as `---` or `abba` needs advice about its characters.
    let has_two_characters = HashSet::<char>::from_iter(line.text.chars()).len() <= 2;
    if !is_like_a_remark || has_two_characters {
        return error;
    }
    error.without_remedy().advise(
        "if this line is a row, correct it; if it is not, put `//` before it to make it a comment",
    )
}

/// Fast path: whether a line has only the board's two characters and separators, as most lines do.
fn is_plain_row(line: &str, dialect: &Dialect) -> bool {
    /// No remark starts with this many cells.
    const BYTES_INSPECTED: usize = 200;
    let Characters { dead, live } = dialect.alphabet.characters();
    let [dead, live] = [dead, live].map(|c| if c.is_ascii() { c as u8 } else { b' ' });
    let is_own = |byte| (byte == dead) | (byte == live) | (byte == b' ') | (byte == b',');
    let is_known = dialect.alphabet.is_complete() && !dialect.has_sides;
    is_known && line.bytes().take(BYTES_INSPECTED).fold(true, |all, byte| all & is_own(byte))
}

/// Whether a remark could be a note after a row whose dead cells are white space. It could if it
/// starts with as many blanks and live cells as the `first` row has.
fn could_follow_blanks(line: Line<'_>, first: Line<'_>, dialect: &Dialect) -> bool {
    let live = dialect.alphabet.characters().live;
    let start = line.whole.chars().take_while(|&c| c == live || " \t>".contains(c)).count();
    let tabs = |line: Line<'_>| line.whole.matches('\t').count();
    let has_as_many_tabs = first.whole.trim_start().contains('\t') && tabs(line) >= tabs(first);
    let is_as_wide = start >= first.whole.chars().count() || has_as_many_tabs;
    !dialect.alphabet.shows_dead() && !dialect.has_sides && is_as_wide
}

/// Whether a line that looks like a remark could be a row with a wrong character, or with a note.
fn could_be_a_row(line: &str, kind: Kind, dialect: &Dialect) -> bool {
    let columns = dialect.columns;
    let is_own = dialect.own_cells(line);
    let own = is_own.iter().filter(|&&is_own| is_own).count();
    let first_cells = is_own.iter().take_while(|&&is_own| is_own).count();
    let last_cells = is_own.iter().rev().take_while(|&&is_own| is_own).count();
    let has_one_column =
        columns <= 1 && (dialect.alphabet.shows_dead() || dialect.split != Split::Characters);
    let is_padded =
        first_cells == 0 && dialect.cells(line).skip(1).all(|cell| cell.text.is_empty());
    match (kind, dialect.split) {
        _ if line.starts_with("//") => false,
        _ if dialect.has_sides => line.starts_with(SIDES) || line.ends_with(SIDES),
        (Kind::Ruler, Split::Characters) => {
            own + 1 >= is_own.len() || (is_own.len() <= columns && is_row(line))
        }
        (Kind::Ruler, _) => false,
        // Any word could be a row of one cell with a mistake.
        _ if has_one_column && (kind == Kind::Words || line == "#") => true,
        (_, Split::Characters) => {
            // A title may start with `O`, but hardly with `.` or with two cells.
            let starts_like_a_row =
                first_cells > usize::from(line.starts_with(char::is_alphanumeric));
            let has_a_label = last_cells >= columns;
            first_cells >= columns
                || 2 * own >= is_own.len()
                || (kind == Kind::Words && (starts_like_a_row || has_a_label))
        }
        // A spreadsheet pads a title with empty fields. `#REF!,,` is an error in the first cell.
        _ if is_padded
            && dialect.alphabet.shows_dead()
            && (kind == Kind::Words || line.contains(' ')) =>
        {
            false
        }
        // A word in every field is the header of a data frame, or a row such as `nan nan`.
        _ if is_own.len() == columns && (kind == Kind::Words || !line.contains(' ')) => true,
        _ => 2 * own >= columns,
    }
}

/// Returns the titles and the comments among the lines that are not rows.
///
/// Fails if a remark seems to state something about the board that its heading does not. Passing
/// over such a remark would give another board than its author meant.
pub fn comments<'a>(
    lines: impl Iterator<Item = &'a Line<'a>>,
    heading: &Heading<'_>,
) -> Result<Comments> {
    let mut comments = Comments::default();
    let generation = heading.generation.map(|generation| generation.line.number);
    for &line in lines.filter(|line| !line.is_blank() && Some(line.number) != generation) {
        match classify(line.text, None) {
            _ if Some(line.number) < generation => comments.add_title(line)?,
            Kind::Comment
                if generation.is_none()
                    && comment(line.text).and_then(generation_line).is_some() =>
            {
                return Err(line
                    .error("this comment states a generation, but it is not a generation line")
                    .advise("remove the comment mark to count from that generation, or remove the whole line"));
            }
            Kind::Comment => refuse_facts(line).and(comments.add_comment(line))?,
            Kind::Words if generation.is_some() => return Err(stray_text(line)),
            Kind::Words if is_mistyped_heading(line.text) => {
                return Err(line
                    .error("this is neither a title, nor a generation line or a size line")
                    .advise("write it like `Generation 1:` or `4 8`, or put `//` before it to make it a comment"));
            }
            Kind::Words => comments.add_title(line)?,
            Kind::Blank | Kind::Generation | Kind::Ruler | Kind::Data => {}
        }
    }
    Ok(comments)
}

/// Whether a line is like `Genration 5`, `Round 5:`, `Generation one:` or `Size: 4 by 8`.
fn is_mistyped_heading(line: &str) -> bool {
    const FACTS: [&str; 9] =
        ["size", "rows", "columns", "cols", "width", "height", "steps", "rule", "edges"];
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default().to_lowercase();
    let letters = first.clone() + &words.clone().next().unwrap_or_default().to_lowercase();
    // `generated` differs from `generation` in three letters, and so it may start a title.
    let is_misspelt = |word: &String| {
        strsim::osa_distance(word, "generation") <= 2 || strsim::osa_distance(word, "gen") <= 1
    };
    let is_keyword =
        FACTS.contains(&first.as_str()) || is_misspelt(&first) || is_misspelt(&letters);
    let has_number = line.contains(|c: char| c.is_ascii_digit());
    let is_numbered_label = words.next().is_none() && has_number && line.ends_with(':');
    is_numbered_label || (is_keyword && (has_number || line.contains(':')))
}
