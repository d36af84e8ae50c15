//! Tells the formats apart by their first lines.
//!
//! Most have a signature, a line that no other format could hold, and that settles it. Without one,
//! the first line that is not a comment decides.

use super::input::{Line, Lines};
use super::kata::grammar::{generation_line, is_row};
use super::numbers::coordinates;
use super::preamble::is_xlife;
use super::rle;
use crate::error::{Error, Result};
use crate::{Format, limits};

/// How many lines that are not comments may stand above a signature.
const TITLE_LINES: usize = 100;

/// How much of a line is looked at. A longer one counts as several.
const TELLING_CHARACTERS: usize = 1000;

/// Room for all the comments that are allowed, and for as much again in titles and line ends.
const MOST_BYTES: usize = 2 * limits::COMMENT_BYTES;

pub struct Detected {
    pub format: Format,
    /// The lines before this one that the format has no place for are a title.
    pub end_of_title: u64,
}

pub fn detect(lines: &mut Lines<'_>, is_named_cells: bool) -> Result<Detected> {
    let mut seen = Seen::default();
    while !seen.is_enough()
        && lines.bytes_looked_ahead() < MOST_BYTES
        && let Some(line) = lines.next()?
    {
        if let Some(format) = signature(line)? {
            // The kata's reader takes its own title, and what looks like RLE is no title.
            let has_title = format != Format::Kata && !seen.rle;
            return Ok(Detected { format, end_of_title: if has_title { line.number } else { 0 } });
        }
        seen.xlife |= is_xlife(line);
        seen.add(line.text);
    }
    Ok(Detected { format: seen.format(is_named_cells), end_of_title: 0 })
}

fn signature(line: Line<'_>) -> Result<Option<Format>> {
    /// Room for the longest signature, and any likely spaces in it.
    const CHARACTERS: usize = 32;
    let start: String = line.text.chars().take(CHARACTERS).filter(|c| !c.is_whitespace()).collect();
    let starts_with = |signature| start.to_ascii_lowercase().starts_with(signature);
    if starts_with("#mcell") {
        return Err(Error::unsupported("this is an MCell file, a format that is not supported")
            .at(line.start())
            .advise("open it in Golly and save it as RLE"));
    }
    let signatures = [
        (Format::Kata, generation_line(line.text).is_some()),
        (Format::Rle, rle::is_header(line.text)),
        (Format::Life105, starts_with("#life1.05")),
        (Format::Life106, starts_with("#life1.06")),
        (Format::Macrocell, starts_with("[m2]")),
    ];
    Ok(signatures.into_iter().find_map(|(format, found)| found.then_some(format)))
}

/// A line that is no comment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Data {
    Row,
    Runs,
    Other,
}

/// What the lines so far have shown.
#[derive(Default)]
struct Seen {
    lines: u64,
    lines_of_data: usize,
    first_data: Option<Data>,
    /// A comment that starts with `!`, above any data.
    plaintext_comment: bool,
    hash_comment: bool,
    /// The `#P` that starts a block of Life 1.05.
    block_corner: bool,
    xlife: bool,
    /// Runs, or a header's `rule =`.
    rle: bool,
    /// The `!` after the runs.
    end_of_rle: bool,
}

impl Seen {
    fn add(&mut self, line: &str) {
        let weight = 1 + line.len() / TELLING_CHARACTERS;
        let end = line.char_indices().nth(TELLING_CHARACTERS).map_or(line.len(), |(end, _)| end);
        let text = &line[..end];
        self.lines += 1;
        if text.starts_with('#') && is_row(text) {
            // It could be a comment just as well, so it decides nothing.
            self.lines_of_data += weight;
        } else if text.starts_with('#') {
            let corner = text.strip_prefix("#P").map(str::trim);
            self.block_corner |=
                corner.is_some_and(|at| at.is_empty() || coordinates(at).is_some());
            self.hash_comment = true;
        } else if text.starts_with('!') && self.first_data.is_none() {
            self.plaintext_comment = true;
        } else {
            let data = self.classify(text);
            self.first_data.get_or_insert(data);
            self.rle |= data == Data::Runs || rle::starts_with_rule(text);
            self.end_of_rle |= data == Data::Runs && text.contains('!');
            self.lines_of_data += weight;
        }
    }

    fn classify(&self, text: &str) -> Data {
        let is_all_live = text.bytes().all(|byte| byte == b'o' || byte.is_ascii_digit());
        if rle::is_runs(text) || (self.hash_comment && is_all_live) {
            Data::Runs
        } else if is_row(text) {
            Data::Row
        } else {
            Data::Other
        }
    }

    /// Whether no signature can follow any more.
    fn is_enough(&self) -> bool {
        self.first_data == Some(Data::Row)
            || self.end_of_rle
            || self.lines_of_data > TITLE_LINES
            || self.lines > limits::IDLE_LINES
    }

    fn format(&self, is_named_cells: bool) -> Format {
        match self.first_data {
            _ if self.plaintext_comment => Format::Cells,
            // That reader refuses it by name.
            _ if self.xlife => Format::Life105,
            Some(Data::Runs) => Format::Rle,
            Some(Data::Row) if self.block_corner => Format::Life105,
            Some(Data::Row) if is_named_cells => Format::Cells,
            None if self.hash_comment => Format::Rle,
            Some(Data::Row | Data::Other) | None => Format::Grid,
        }
    }
}
