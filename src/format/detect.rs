//! Tells the formats apart by their first lines.
//!
//! Most have a signature, a line that no other format could hold, and that settles it. Without one,
//! the first line that is not a comment decides.

use super::input::{Line, Lines};
use super::kata::grammar::{generation_line, is_row};
use super::numbers::coordinates;
use super::rle;
use crate::error::{Error, Result};
use crate::{Format, limits};

/// How many lines that are not comments may stand above a signature.
const TITLE_LINES: usize = 100;

/// How much of a line is looked at. A longer one counts as several.
const TELLING_CHARACTERS: usize = 1000;

pub struct Detected {
    pub format: Format,
    /// The lines before this one that the format has no place for are a title.
    pub signature_line: u64,
}

pub fn detect(lines: &mut Lines<'_>, named_cells: bool) -> Result<Detected> {
    let mut clues = Clues { named_cells, ..Clues::default() };
    while !clues.suffice()
        && lines.bytes_looked_ahead() < 2 * limits::COMMENT_BYTES
        && let Some(line) = lines.next()?
    {
        if let Some(format) = signature(line)? {
            let signature_line = if clues.is_no_title { 0 } else { line.number };
            return Ok(Detected { format, signature_line });
        }
        let end = line.text.char_indices().nth(TELLING_CHARACTERS).map(|(end, _)| end);
        clues.note(&line.text[..end.unwrap_or(line.text.len())], line.text.len());
        clues.lines += 1;
    }
    Ok(Detected { format: clues.format(), signature_line: 0 })
}

fn signature(line: Line<'_>) -> Result<Option<Format>> {
    let start = line.text.chars().take(32).filter(|c| !c.is_whitespace()).collect::<String>();
    let starts = |signature| start.to_ascii_lowercase().starts_with(signature);
    if starts("#mcell") {
        return Err(Error::unsupported("this is an MCell file, a format that is not supported")
            .at(line.start())
            .advise("open it in Golly and save it as RLE"));
    }
    let signatures = [
        (Format::Kata, generation_line(line.text).is_some()),
        (Format::Rle, rle::is_header(line.text)),
        (Format::Life105, starts("#life1.05")),
        (Format::Life106, starts("#life1.06")),
        (Format::Macrocell, starts("[m2]")),
    ];
    Ok(signatures.into_iter().find_map(|(format, found)| found.then_some(format)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Data {
    Row,
    Runs,
    Other,
}

#[derive(Default)]
struct Clues {
    named_cells: bool,
    bang_comment: bool,
    hash_comment: bool,
    block_corner: bool,
    first: Option<Data>,
    is_no_title: bool,
    closed: bool,
    other_lines: usize,
    lines: u64,
}

impl Clues {
    fn note(&mut self, text: &str, length: usize) {
        let weight = 1 + length / TELLING_CHARACTERS;
        if text.starts_with('#') {
            return self.note_hash_line(text, weight);
        }
        if text.starts_with('!') && self.first.is_none() {
            self.bang_comment = true;
            return;
        }
        let data = self.classify(text);
        self.is_no_title |= data == Data::Runs || rle::is_rule(text);
        self.first.get_or_insert(data);
        self.closed |= data == Data::Runs && text.contains('!');
        self.other_lines += weight;
    }

    /// A row of cells that starts with `#` looks like a comment, and decides nothing.
    fn note_hash_line(&mut self, text: &str, weight: usize) {
        let corner = text.strip_prefix("#P").map(str::trim);
        self.block_corner |= corner.is_some_and(|at| at.is_empty() || coordinates(at).is_some());
        match is_row(text) {
            true => self.other_lines += weight,
            false => self.hash_comment = true,
        }
    }

    fn classify(&self, text: &str) -> Data {
        let is_all_live = text.bytes().all(|c| c == b'o' || c.is_ascii_digit());
        if is_runs(text) || self.hash_comment && is_all_live {
            Data::Runs
        } else if is_row(text) {
            Data::Row
        } else {
            Data::Other
        }
    }

    fn suffice(&self) -> bool {
        self.first == Some(Data::Row)
            || self.closed
            || self.other_lines > TITLE_LINES
            || self.lines > limits::IDLE_LINES
    }

    fn format(&self) -> Format {
        match self.first {
            _ if self.bang_comment => Format::Cells,
            Some(Data::Runs) => Format::Rle,
            Some(Data::Row) if self.block_corner => Format::Life105,
            Some(Data::Row) if self.named_cells => Format::Cells,
            None if self.hash_comment => Format::Rle,
            _ => Format::Grid,
        }
    }
}

/// Whether a line is RLE runs, and could not be a row of cells with a typing mistake.
fn is_runs(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or(text);
    let made_of = |tags: &str| runs.chars().all(|c| c.is_ascii_digit() || tags.contains(c));
    let two_state =
        made_of("bo$ ") && text.contains(['b', '$', '!']) && runs.contains(['b', 'o', '$']);
    two_state || made_of(".A$ ") && runs.contains('A') && text.contains(['$', '!'])
}
