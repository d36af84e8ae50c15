//! Reads a kata board, a grid or CSV: the heading first, and then the [rows](super::rows).

use super::alphabet::Alphabet;
use super::classify::{self, Kind, Layout, classify};
use super::dialect::Dialect;
use super::remarks::Remarks;
use super::row::RowReader;
use super::rows::Rows;
use super::sample::{Sample, SampledLine};
use super::sniff::{Context, Guess, Size, Undecided, sniff};
use crate::board::Space;
use crate::error::{Error, Place, Result};
use crate::format::contents::Contents;
use crate::format::kata::StrictBoard;
use crate::format::numbers;
use crate::format::overrides::Overrides;
use crate::format::text::Lines;
use crate::{Format, limits};

/// The maximum number of lines in a sample. Any real heading has far fewer.
const MAX_SAMPLED_LINES: usize = 200;

/// Reads a board under a generation line, which may have a title above it.
pub fn read_kata(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut remarks = Remarks::default();
    let (line, digits) = loop {
        let line = lines.next()?.ok_or_else(|| {
            Error::invalid("there is no generation line")
                .advise("start with a line like `Generation 1:`")
        })?;
        if let Some(digits) = classify::generation_line(line.text) {
            break (line, digits);
        }
        if classify::is_plain_row(line.text) {
            return Err(line
                .error("this row of cells has no generation line above it")
                .advise("remove this row, or put a line like `Generation 1:` above it"));
        }
        remarks.comments.add_title(line)?;
    };
    let generation = Some(numbers::generation(line, digits)?);
    let (start, prefix) = (line.start(), line.prefix().to_owned());
    let around =
        line.text.split_once(digits).map(|(before, after)| [before, after].map(String::from));

    let context = Context::new(Format::Kata, true, overrides);
    let rows = read_heading(lines, context, &mut remarks).and_then(|mut guess| {
        (guess.dialect.generation_line, guess.dialect.prefix) = (around, prefix);
        Rows::new(guess, remarks, overrides).read(lines)
    });
    let mut contents = Contents { generation, ..rows.map_err(|error| error.at(start.clone()))? };
    if has_row_on_generation_line(&contents) {
        let warning =
            Error::invalid("the end of this line was ignored, though it could be a row of cells");
        contents.warnings.push(warning.at(start).advise("start the rows on a line of their own"));
    }
    Ok(contents)
}

/// Whether the generation line ends in what could be the first row, as `Generation 1: .*.` does.
/// The board must have no size line, and its rows must be as wide as that ending. The stars in
/// `*** Generation 1: ***` are only a banner.
fn has_row_on_generation_line(contents: &Contents) -> bool {
    let Some(Dialect { generation_line: Some([before, after]), size: None, .. }) =
        contents.dialect.as_deref()
    else {
        return false;
    };
    let Space::Finite(bitmap, _) = &contents.space else { return false };
    let Some((_, end)) = after.split_once(' ') else { return false };
    let cells = end.replace(' ', "");
    classify::is_plain_row(&cells) && cells.len() == bitmap.columns() && !before.contains(&cells)
}

/// Reads a grid or CSV. Unless `is_format_certain`, a grid may turn out to be CSV.
pub fn read_bare(
    lines: &mut Lines<'_>,
    format: Format,
    is_format_certain: bool,
    overrides: Overrides,
) -> Result<(Contents, Format)> {
    let mut remarks = Remarks::default();
    let context = Context::new(format, is_format_certain, overrides);
    let guess = read_heading(lines, context, &mut remarks)?;
    let (format, is_headless) = (guess.format, guess.size.is_none());
    let contents = Rows::new(guess, remarks, overrides).read(lines)?;
    if let Some(line) = lines.next_if(|line| classify(line, None) == Kind::Generation)? {
        return Err(line
            .error("there are rows of cells above this generation line")
            .advise("remove those rows, or give them a generation line of their own"));
    }
    // Empty cells between tabs are CSV, even if the first row did not show that.
    let has_empty_fields = contents.dialect.as_ref().is_some_and(|own| {
        own.cells[0].is_empty() && own.separator == "\t" && own.frame.side.is_none()
    });
    let is_table = has_empty_fields && is_headless && !is_format_certain;
    Ok((contents, if is_table { Format::Csv } else { format }))
}

/// Reads the rest of a board that the strict reader has begun.
pub fn resume(lines: &mut Lines<'_>, board: StrictBoard) -> Result<Contents> {
    let StrictBoard { generation, first_line, rows, columns, words } = board;
    let place = Place::new(first_line + 1, "", &format!("{rows} {columns}"));
    let dialect = Dialect { line_end: lines.line_end(), ..Dialect::kata() };
    let size = Some(Size { rows, columns, place });
    let guess = Guess {
        format: Format::Kata,
        dialect,
        layout: Layout::default(),
        size,
        end_of_heading: 0,
        warning: None,
    };
    let mut rest = Rows::new(guess, Remarks::default(), Overrides::default());
    rest.rows = words.len() / columns.div_ceil(64);
    let alphabet = Alphabet::of_plain_rows(&words, rest.rows * columns);
    rest.reader = RowReader::after_plain_rows(words, alphabet);
    Ok(Contents { generation: Some(generation), ..rest.read(lines)? })
}

/// Guesses how the board is drawn, and then consumes the lines above the first row.
fn read_heading(lines: &mut Lines<'_>, context: Context, remarks: &mut Remarks) -> Result<Guess> {
    let guess = lines.look_ahead(|lines| sniff_ahead(lines, context))?;
    while let Some(line) = lines.next_if(|line| line.number <= guess.end_of_heading)? {
        remarks.add(line, classify(line, context.chosen))?;
        if line.number == guess.end_of_heading {
            break;
        }
    }
    remarks.last_ruler = None;
    Ok(guess)
}

/// Adds lines to a sample until [`sniff`] has enough.
fn sniff_ahead(lines: &mut Lines<'_>, context: Context) -> Result<Guess> {
    let mut sample = Sample::default();
    let mut line_end = "\n";
    loop {
        match sniff(&sample, context) {
            Ok(guess) => {
                return Ok(Guess { dialect: Dialect { line_end, ..guess.dialect }, ..guess });
            }
            Err(Undecided::Refused(error)) => return Err(error),
            Err(Undecided::NeedsAnotherLine) => {}
        }
        let (blank_lines, line) = lines.peek_with_blank_lines()?;
        let blank = blank_lines.first().copied().filter(|blank| blank.spaces + blank.tabs > 0);
        let line = line.map(|line| SampledLine::of(line, blank, context.chosen));
        // A generation line starts another board, so it ends the sample. At the top of a grid it is
        // a mistake, and is kept so that `sniff` can report it.
        let is_first_of_a_grid = sample.lines.is_empty() && context.format == Format::Grid;
        match line.filter(|line| line.kind != Kind::Generation || is_first_of_a_grid) {
            Some(line) => sample.add(line),
            None => (sample.is_complete, sample.blank_at_end) = (true, blank),
        }
        if sample.lines.len() == 1 {
            line_end = lines.line_end();
        }
        lines.next()?;
        sample.is_complete |= sample.lines.len() == MAX_SAMPLED_LINES
            || sample.comment_bytes > 2 * limits::COMMENT_BYTES;
    }
}
