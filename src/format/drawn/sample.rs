//! The first lines of a board, with what [`sniff`](super::sniff) needs to know of each.

use super::alphabet::Alphabet;
use super::classify::{self, Kind, Layout, classify};
use super::row::RowReader;
use crate::Characters;
use crate::error::{Place, shorten};
use crate::format::comments::BYTES_FOR_A_LINE;
use crate::format::text::{Blank, Line};

/// The maximum number of characters that are kept of a line. No size line, and no header of a small
/// table, is longer.
const CHARACTERS_KEPT: usize = 200;

pub struct SampledLine {
    pub number: u64,
    pub place: Place,
    pub kind: Kind,
    /// The indentation or the `>` quoting before the text.
    pub prefix: String,
    /// The text after the prefix, shortened to [`CHARACTERS_KEPT`].
    pub text: String,
    /// The number of characters, including the spaces at both ends.
    pub full_width: usize,
    /// The number of characters other than spaces.
    pub visible_width: usize,
    /// The number of tabs, including the tabs at both ends.
    pub tabs: usize,
    /// Whether spaces follow the text.
    pub is_before_spaces: bool,
    /// The first blank line above this line, if it has white space that could be dead cells.
    pub blank_above: Option<Blank>,
    /// The numbers in the line, or `None` if the line cannot be a size.
    pub numbers: Option<Vec<u64>>,
    pub layout: Layout,
    /// The number of cells and their characters, or `None` if the line cannot be a row.
    pub row: Option<(usize, Alphabet)>,
    /// Whether the line has only the dead and the live character that the user chose.
    pub is_as_chosen: bool,
    /// Whether the line could be one cell that is written as a decimal, such as `0.0`.
    pub is_one_decimal: bool,
    pub is_table_row: bool,
    pub table_delimiter: Option<char>,
    pub is_numbered_header: bool,
}

/// The first lines of a board, without its generation line. Consecutive comments count as one line.
#[derive(Default)]
pub struct Sample {
    pub lines: Vec<SampledLine>,
    /// Whether no more lines will be added, as at the end of the input.
    pub is_complete: bool,
    /// The first blank line after the last line, if the blank line has spaces or tabs.
    pub blank_at_end: Option<Blank>,
    /// The size of the comments so far. It is limited, because the comments could be endless.
    pub comment_bytes: usize,
}

impl Sample {
    pub fn add(&mut self, line: SampledLine) {
        if line.kind == Kind::Comment {
            self.comment_bytes += line.full_width + BYTES_FOR_A_LINE;
            self.lines.pop_if(|above| above.kind == Kind::Comment);
        }
        self.lines.push(line);
    }
}

impl SampledLine {
    pub fn of(line: Line<'_>, blank_above: Option<Blank>, chosen: Option<Characters>) -> Self {
        let is_short = line.text.len() < CHARACTERS_KEPT;
        let layout = Layout::of(line, chosen);
        let mut reader = RowReader::new(layout, chosen);
        Self {
            number: line.number,
            place: line.start(),
            kind: classify(line, chosen),
            prefix: shorten(line.prefix(), CHARACTERS_KEPT),
            text: shorten(line.text, CHARACTERS_KEPT),
            full_width: line.with_margins(' ').chars().count(),
            visible_width: line.text.chars().filter(|&character| character != ' ').count(),
            tabs: line.with_margins('\t').matches('\t').count(),
            is_before_spaces: classify::is_before_spaces(line),
            blank_above,
            numbers: if is_short { classify::size_line(line.text) } else { None },
            layout,
            row: reader.read(line).ok().map(|columns| (columns, reader.alphabet)),
            is_as_chosen: chosen.is_some_and(|chosen| classify::is_drawn_in(chosen, line.text)),
            is_one_decimal: layout
                .cells(line)
                .is_some_and(|cell| cell.contains('.') && classify::is_truth(cell.trim())),
            is_table_row: classify::is_table_row(line),
            table_delimiter: classify::table_delimiter(line),
            is_numbered_header: is_short && classify::is_numbered_header(line),
        }
    }
}

/// Returns the number of cells in each of these lines, if they could be rows of one board.
pub fn common_width(lines: &[SampledLine]) -> Option<usize> {
    let (columns, mut alphabet) = lines.first()?.row?;
    for line in &lines[1..] {
        let (width, characters) = line.row?;
        alphabet = alphabet.with_all(characters.seen()).filter(|_| width == columns)?;
    }
    Some(columns)
}
