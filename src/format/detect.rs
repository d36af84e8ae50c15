//! Tells the formats apart by their first lines.
//!
//! Most formats have a signature: a line that no other format could contain, such as `#Life 1.06`.
//! If the input has no signature, its first line that is not a comment decides.

use super::drawn::classify::{self, generation_line, is_plain_row};
use super::drawn::json;
use super::golly::plaintext;
use super::golly::preamble::is_xlife;
use super::golly::rle;
use super::numbers::coordinates;
use super::overrides::Overrides;
use super::text::{Line, Lines};
use crate::error::{Error, Result};
use crate::{Format, Remedy, limits};

/// The maximum number of title lines above a signature. Most `#` and `!` comments do not count.
const TITLE_LINES: usize = 100;

/// The number of characters that are inspected at the start of each line. A longer line counts as
/// several lines towards [`TITLE_LINES`].
const CHARACTERS_INSPECTED: usize = 1000;

/// The maximum number of bytes to look ahead. It is twice the limit on comments, which leaves room
/// for titles and line ends.
const MAX_BYTES: usize = 2 * limits::COMMENT_BYTES;

/// The maximum number of lines to look ahead. More lines would exceed the limit on comments, and
/// the reader of the format reports that error.
const MAX_LINES: u64 = 1 << 20;

pub struct Detected {
    pub format: Format,
    pub has_signature: bool,
    /// The line number of the signature if the lines above it are a title, and otherwise 0.
    pub end_of_title: u64,
}

pub fn detect(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Detected> {
    let mut evidence = Evidence::default();
    while !evidence.is_enough()
        && lines.bytes_looked_ahead() < MAX_BYTES
        && let Some(line) = lines.next()?
    {
        // If the user has chosen `x` and `=` as the cell characters, a row may look like the header
        // of RLE.
        let is_as_chosen =
            overrides.characters.is_some_and(|own| classify::is_drawn_in(own, line.text));
        if !is_as_chosen && let Some(format) = signature(line)? {
            // The kata reader handles its own title, and lines that look like RLE are not a title.
            let has_title = format != Format::Kata && !evidence.rle;
            return Ok(Detected {
                format,
                has_signature: true,
                end_of_title: if has_title { line.number } else { 0 },
            });
        }
        evidence.add(line, overrides);
    }
    let is_drawn_in_spaces = overrides.characters.is_some_and(|characters| characters.dead == ' ');
    if evidence.lines == 0
        && !(is_drawn_in_spaces && lines.numbered_blank_lines().any(|(_, blank)| blank.spaces > 0))
    {
        return Err(Error::invalid("the input is empty").with_remedy(Remedy::FillInput));
    }
    Ok(Detected { format: evidence.format(overrides), has_signature: false, end_of_title: 0 })
}

fn signature(line: Line<'_>) -> Result<Option<Format>> {
    /// Enough characters for the longest signature, with any spaces that it is likely to have.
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

/// The kind of a line that is not a comment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Data {
    Row,
    Runs,
    /// A row of CSV, which is never plaintext.
    Fields,
    Array,
    Other,
}

/// What the lines so far have shown.
#[derive(Default)]
struct Evidence {
    lines: u64,
    lines_of_data: usize,
    first_data: Option<Data>,
    /// Whether a `!` comment, or a line of dblife commands, came before any data.
    plaintext_comment: bool,
    hash_comment: bool,
    /// Whether there was a `#` comment with a tag, such as `#C`.
    tagged_comment: bool,
    /// Whether there was a `#P` line, which starts a block of Life 1.05.
    block_corner: bool,
    xlife: bool,
    /// Whether there was a line of RLE runs, or a line that starts with `rule =`.
    rle: bool,
    /// Whether the `!` that ends the runs has been seen.
    end_of_rle: bool,
}

impl Evidence {
    fn add(&mut self, line: Line<'_>, overrides: Overrides) {
        let weight = 1 + line.text.len() / CHARACTERS_INSPECTED;
        let end = line.text.char_indices().nth(CHARACTERS_INSPECTED).map(|(end, _)| end);
        let text = line.text[..end.unwrap_or(line.text.len())].trim_end();
        let is_as_chosen =
            overrides.characters.is_some_and(|chosen| classify::is_drawn_in(chosen, text));
        self.lines += 1;
        if text.starts_with('#') && (is_as_chosen || is_plain_row(text)) {
            // A line such as `#..#` could be a row or a comment, so it decides nothing.
            self.lines_of_data += weight;
        } else if is_as_chosen {
            self.first_data.get_or_insert(Data::Row);
            self.lines_of_data += weight;
        } else if text.starts_with('#') && !classify::is_table_row(line) {
            self.add_hash_comment(line);
        } else if (text.starts_with('!') || plaintext::is_commands(text))
            && self.first_data.is_none()
        {
            self.plaintext_comment = true;
        } else if classify::comment(text).is_some() {
            self.lines_of_data += weight;
        } else {
            self.add_data(self.classify(line, text), text);
            self.lines_of_data += weight;
        }
    }

    fn add_hash_comment(&mut self, line: Line<'_>) {
        let corner = line.text.strip_prefix("#P").map(str::trim);
        self.block_corner |= corner.is_some_and(|at| at.is_empty() || coordinates(at).is_some());
        self.xlife |= is_xlife(line);
        self.hash_comment = true;
        self.tagged_comment |= line.tag().0 != "#";
    }

    fn add_data(&mut self, data: Data, text: &str) {
        self.rle |= data == Data::Runs || rle::starts_with_rule(text);
        self.end_of_rle |= (data == Data::Runs || self.tagged_comment) && text.contains('!');
        self.first_data.get_or_insert(data);
    }

    /// Returns the kind of data in `line`. `text` is the part of the line that is inspected.
    fn classify(&self, line: Line<'_>, text: &str) -> Data {
        let is_all_live = text.bytes().all(|byte| byte == b'o' || byte.is_ascii_digit());
        if rle::is_runs(text) || (self.tagged_comment && is_all_live && text.contains('o')) {
            Data::Runs
        } else if self.tagged_comment && is_all_live {
            // The line has only digits. It is an RLE count that continues on the next line, or a
            // row of zeros and ones.
            Data::Other
        } else if json::is_start(text) {
            Data::Array
        } else if classify::is_table_row(line) {
            Data::Fields
        } else if is_plain_row(text) {
            Data::Row
        } else {
            Data::Other
        }
    }

    /// Whether detection can stop, because no signature can follow these lines.
    fn is_enough(&self) -> bool {
        self.first_data == Some(Data::Row)
            || self.end_of_rle
            || self.lines_of_data > TITLE_LINES
            || self.lines > MAX_LINES
    }

    fn format(&self, overrides: Overrides) -> Format {
        match self.first_data {
            _ if self.plaintext_comment => Format::Cells,
            // The Life 1.05 reader reports that Xlife is not supported.
            _ if self.xlife => Format::Life105,
            Some(Data::Runs) => Format::Rle,
            Some(Data::Other) if self.hash_comment && (self.rle || self.end_of_rle) => Format::Rle,
            Some(Data::Row) | None if self.block_corner && self.lines_of_data > 0 => {
                Format::Life105
            }
            Some(Data::Row) if overrides.is_named_cells => Format::Cells,
            Some(Data::Array) => Format::Json,
            None if self.hash_comment && self.lines_of_data == 0 => Format::Rle,
            // The reader of drawn boards decides later whether this is a grid or CSV.
            Some(Data::Row | Data::Fields | Data::Other) | None => Format::Grid,
        }
    }
}
