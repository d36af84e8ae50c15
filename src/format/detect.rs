//! Tells the formats apart by their first lines.
//!
//! Most formats have a signature: a line that no other format could contain, such as `#Life 1.06`.
//! If the input has no signature, its first line that is not a comment decides.

use super::drawn::alphabet::is_cell;
use super::drawn::grammar::{
    Kind, classify, comment, generation_line, is_drawn_in, is_punctuation, is_row,
};
use super::golly::preamble::is_xlife;
use super::golly::{plaintext, rle};
use super::numbers::coordinates;
use super::overrides::Overrides;
use super::text::{Line, Lines, Taken, clean};
use super::{apgcode, json};
use crate::error::{Error, Result};
use crate::{Format, Remedy, limits};

/// The maximum number of title lines above a signature. `#` and `!` comments do not count.
const TITLE_LINES: usize = 100;
/// The number of bytes that are inspected at the start of each line.
const BYTES_INSPECTED: usize = 1000;

pub struct Detected {
    pub format: Format,
    /// The number of the line that has the signature, or `None` if there is no signature.
    pub signature_line: Option<u64>,
    /// The first lines of the input. They have not been taken from it.
    pub head: Taken,
}

pub fn detect(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Detected> {
    let taken = take_head(lines, overrides)?;
    let head = taken.text();
    let is_whole = lines.waiting().is_empty();
    lines.put_back(head.first_line, head.text.as_bytes())?;
    let mut visible = head.lines()?;
    visible.retain(|line| !line.is_blank());
    visible.iter_mut().for_each(|line| line.text = inspected(line.text));
    let has_dead_cells = overrides.characters.is_some_and(|chosen| head.text.contains(chosen.dead));
    if visible.is_empty() && is_whole && !has_dead_cells {
        return Err(Error::invalid("the input is empty")
            .advise("give it a board")
            .with_remedy(Remedy::FillInput));
    }
    if let Some(line) = visible.iter().find(|line| line.text.to_lowercase().starts_with("#mcell")) {
        return Err(Error::unsupported("this is an MCell file, a format that is not supported")
            .at(line.start())
            .advise("open it in Golly and save it as RLE"));
    }
    // Only a title may stand above a signature. A line of cells or `rule = B36/S23` is not a title.
    let mut top = visible
        .iter()
        .take_while(|line| !has_cells(line.text) && !rle::starts_with_rule(line.text));
    let signed = top.find_map(|line| Some((signature(line.text, overrides)?, Some(line.number))));
    let (format, signature_line) =
        signed.unwrap_or_else(|| (without_signature(&visible, overrides), None));
    Ok(Detected { format, signature_line, head: taken })
}

/// Takes the lines up to a signature, or else up to the first few lines of cells.
fn take_head(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Taken> {
    /// This many lines are enough to show that a file is a data frame or a list of coordinates.
    const LINES_OF_CELLS: usize = 4;
    let (mut bytes, mut titles, mut rows) = (0, 0, 0);
    let mut has_enough = false;
    lines.take_while(|line| {
        if has_enough {
            return false;
        }
        let start = clean(&line[..line.len().min(BYTES_INSPECTED)], 1);
        let text = start.as_ref().map_or("", |start| Line::new(1, start).text);
        bytes += line.len() + limits::IDLE_BYTES_OF_A_LINE as usize;
        titles += usize::from(!text.is_empty() && !text.starts_with(['#', '!']));
        rows += usize::from(rows > 0 || has_cells(text));
        let is_long = titles > TITLE_LINES || bytes > 2 * limits::COMMENT_BYTES;
        let is_decisive = rows == LINES_OF_CELLS || signature(text, overrides).is_some();
        has_enough = is_long || is_decisive || start.is_err();
        true
    })
}

/// Whether a line is RLE or a row in ASCII, so that it is neither a title nor a comment.
fn has_cells(line: &str) -> bool {
    rle::is_runs(line)
        || (line.is_ascii()
            && is_row(line)
            && !line.starts_with('#')
            && classify(line, None) == Kind::Data)
}

fn inspected(text: &str) -> &str {
    text.char_indices().nth(BYTES_INSPECTED).map_or(text, |(end, _)| &text[..end])
}

pub fn signature(line: &str, overrides: Overrides) -> Option<Format> {
    let start: String =
        line.chars().filter(|c| !c.is_whitespace()).take("#life1.05".len()).collect();
    let starts_with = |signature| start.to_ascii_lowercase().starts_with(signature);
    let signatures = [
        (Format::Kata, generation_line(line).is_some()),
        (Format::Rle, rle::is_header(line)),
        (Format::Life105, starts_with("#life1.05")),
        (Format::Life106, starts_with("#life1.06")),
        (Format::Macrocell, starts_with("[m2]")),
    ];
    let (format, _) = signatures.into_iter().find(|&(_, is_found)| is_found)?;
    // If the user has chosen `x` and `=` as the cells, a row may look like the header of RLE.
    (!is_drawn_in(overrides.characters, line)).then_some(format)
}

fn without_signature(lines: &[Line<'_>], overrides: Overrides) -> Format {
    let is_as_chosen = |line: &Line<'_>| is_drawn_in(overrides.characters, line.text);
    let is_of_plaintext =
        |line: &Line<'_>| line.text.starts_with('!') || plaintext::is_commands(line.text);
    let is_comment = |line: &&Line<'_>| {
        !is_as_chosen(line)
            && (line.text.starts_with('#') || is_of_plaintext(line) || comment(line.text).is_some())
    };
    let (comments, data) = lines.split_at(lines.iter().take_while(is_comment).count());
    let first = data.first().filter(|line| !is_as_chosen(line)).map_or("", |line| line.text);
    let has_rows = data.first().is_some_and(|line| is_row(line.text) || is_as_chosen(line));
    let starts_a_block = |line: &Line<'_>| {
        line.text
            .strip_prefix("#P")
            .is_some_and(|at| at.is_empty() || coordinates(at.trim()).is_some())
    };
    // Under a comment such as `#N Glider`, even `ooo` and `12` may be the start of RLE.
    let is_tagged =
        |line: &Line<'_>| line.text.starts_with('#') && line.tag().0 != "#" && !is_row(line.text);
    let is_like_runs = !has_rows || first.bytes().all(|byte| byte == b'o' || byte.is_ascii_digit());
    let has_end_of_rle = data.iter().any(|line| line.text.contains(['!', '$']));

    if is_a_damaged_grid(lines) && !overrides.is_named_cells && !json::is_start(first) {
        Format::Grid
    } else if comments.iter().any(is_of_plaintext) {
        Format::Cells
    } else if comments.iter().any(|&line| is_xlife(line) || (has_rows && starts_a_block(&line))) {
        // The Life 1.05 reader reports that Xlife is not supported.
        Format::Life105
    } else if lines.first().is_some_and(|&line| apgcode::is_code(line))
        || rle::is_runs(first)
        || (comments.iter().any(is_tagged) && is_like_runs && (has_end_of_rle || data.is_empty()))
    {
        Format::Rle
    } else if has_rows && overrides.is_named_cells {
        Format::Cells
    } else if json::is_start(first)
        || data.get(1).is_some_and(|line| line.text.starts_with("[[") && !is_as_chosen(line))
    {
        Format::Json
    } else {
        // The reader of drawn boards decides whether this is a grid or CSV.
        Format::Grid
    }
}

/// Whether the lines are rows in which one character is wrong. That character must not turn `!*.`
/// into a comment of plaintext, or `oo$` into RLE.
fn is_a_damaged_grid(lines: &[Line<'_>]) -> bool {
    let is_foreign = |c| !is_cell(c) && !is_punctuation(c);
    let foreign: usize = lines.iter().map(|line| line.text.matches(is_foreign).count()).sum();
    let length = |line: &Line<'_>| line.with_margins(' ').text.chars().count();
    // We write a lone `!` above plaintext that has no comments.
    matches!(lines, [first, second, ..] if first.text != "!" && foreign == 1 && length(first).abs_diff(length(second)) <= 1)
}
