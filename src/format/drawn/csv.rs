//! CSV: a table of cells, as spreadsheets and data frames write it. It is a grid with a delimiter.

use super::alphabet::Ink;
use super::decoration::Decoration;
use super::grammar;
use super::grid;
use super::layout::Layout;
use super::rectangle::{Rectangle, Stop};
use super::rows::RowReader;
use crate::board::Style;
use crate::error::{Error, Result};
use crate::format::contents::Contents;
use crate::format::output::{Out, write_rows};
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines};
use crate::{Board, Format};

/// A decimal comma may stand beside either of the first two.
const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// As many as tell a table from anything else.
const TELLING_FIELDS: usize = 20;

/// Whether a line is one of a table of cells.
pub fn is_line(line: Line<'_>) -> bool {
    let Some(delimiter) = delimiter(line) else { return false };
    let has_marks_and_blanks =
        marks(line).is_some_and(|(marks, fields)| marks < fields && fields > 2);
    let is_cell = |text| match grammar::field(None, text) {
        // Tabs between the characters of a grid are just spaces.
        Some(Some(character)) if delimiter == '\t' && !has_marks_and_blanks => {
            matches!(character, '0' | '1')
        }
        Some(Some(character)) => grammar::is_row(None, character.encode_utf8(&mut [0; 4])),
        Some(None) => true,
        None => false,
    };
    let fields: Vec<&str> = line.with_margins('\t').split(delimiter).take(TELLING_FIELDS).collect();
    let cells = fields.iter().filter(|text| is_cell(text)).count();
    // A bad field among cells is best explained by the reader of tables.
    let is_mostly_cells =
        delimiter != '\t' && 2 * cells > fields.len() && grammar::comment(line.text).is_none();
    cells == fields.len() || is_mostly_cells
}

/// If a line has nothing but tabs and one live character: how many of those, and how many fields.
pub fn marks(line: Line<'_>) -> Option<(usize, usize)> {
    let mark = line.text.chars().next().filter(|&c| Ink::of(c) == Some(Ink::Full))?;
    let fields = || line.with_margins('\t').split('\t');
    let marks = fields().filter(|text| text.chars().eq([mark])).count();
    let is_plain = fields().filter(|text| !text.is_empty()).count() == marks;
    Some((marks, fields().count())).filter(|&(_, fields)| is_plain && fields > 1)
}

fn delimiter(line: Line<'_>) -> Option<char> {
    let between_cells = DELIMITERS.into_iter().find(|&delimiter| line.text.contains(delimiter));
    // A lone `1` with tabs beside it has empty fields there. A lone `0` is just indented.
    let has_empty_fields = line.text != "0" && line.with_margins('\t') != line.text;
    between_cells.or(has_empty_fields.then_some('\t'))
}

pub fn data_frame_error(header: Line<'_>) -> Error {
    header
        .error("this is the header of a data frame, and no row of cells")
        .advise("save it without its header and index, as with `to_csv(header=False, index=False)`")
}

/// A data frame of one or two columns starts like `,0,1` and `0,1,1`. Its labels would pass for
/// cells, so it has to be refused before it is read.
pub fn refuse_small_data_frame(lines: &mut Lines<'_>) -> Result<()> {
    const LONGEST_LINE: usize = 200;
    let labels = |line: Line<'_>| -> Vec<String> {
        let fields = line.text.split([',', ';', '\t', ' ']).map(|field| field.trim_matches('"'));
        fields.filter(|field| !field.is_empty()).map(String::from).collect()
    };
    while lines.next_if(|line| grammar::comment(line.text).is_some())?.is_some() {}
    let Some(first) = lines.next()?.filter(|line| line.text.len() < LONGEST_LINE) else {
        return Ok(());
    };
    let names = labels(first);
    let has_empty_corner = first.with_margins('\t').trim_start_matches('"').starts_with(DELIMITERS);
    let is_header = has_empty_corner && (names == ["0"] || names == ["0", "1"]);
    let error = data_frame_error(first);
    let second = lines.next_if(|_| is_header)?.map(labels).unwrap_or_default();
    if second.len() == names.len() + 1 && second[0] == "0" { Err(error) } else { Ok(()) }
}

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut decoration = Decoration::default();
    decoration.skip(lines, overrides.characters)?;
    let delimiter = lines.peek()?.and_then(delimiter).unwrap_or(',');
    let mut reader = RowReader::new(overrides.characters);
    reader.layout = Some(Layout { has_sides: false, delimiter: Some(delimiter) });
    let rows = Rectangle::new(reader, None, decoration, Stop::of(Format::Csv, overrides))
        .read_rows(lines)?;
    grid::refuse_generation_line(lines)?;
    Ok(Contents { style: None, delimiter: Some(delimiter as u8), ..rows })
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let separator = board.presentation.delimiter.or(Some(b','));
    write_rows("", board, board.extent(), Style { separator, ..Style::of('0', '1') }, out)
}
