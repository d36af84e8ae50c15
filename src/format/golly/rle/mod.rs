//! Run-length encoding, with Golly's `#CXRLE` line for the position and the generation.

mod decoder;
mod encoder;
mod header;
mod short_runs;

use std::io::Write;

use decoder::Decoder;
pub use decoder::is_runs;
use encoder::Encoder;
use header::Header;
pub use header::{is_header, starts_with_rule};

use crate::board::{Presentation, Space};
use crate::error::{Error, Place, Result};
use crate::format::comments::{Comments, TAGS};
use crate::format::contents::Contents;
use crate::format::golly::rule_line;
use crate::format::golly::states::States;
use crate::format::output::{Listing, Out};
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines};
use crate::{Board, Edges, Format, Region};

/// A line with fewer characters than this does not count as progress, so it counts against the
/// limit on input without cells. Short lines add few cells for the time that they take to read, so
/// an endless input of them would take minutes to reach any other limit.
const SHORT_LINE: usize = 16;

/// This comment is written between the boards of a stream. Without it, the reader ignores a second
/// pattern. No other comment is written with the tag `#S`.
pub const NEXT_BOARD: &str = "#S next board\n";

const SECOND_PATTERN: &str = "a second pattern follows the closing `!`, so the rest of the input is ignored; \
    to read several boards, put the line `#S next board` between them";

/// Whether a line starts the next board of a stream.
pub fn is_next_board(line: Line<'_>) -> bool {
    line.text == NEXT_BOARD.trim_end()
}

pub fn read(lines: &mut Lines<'_>, end_of_title: u64, overrides: Overrides) -> Result<Contents> {
    lines.next_if(is_next_board)?;
    let mut header = Header::of_comments(lines, end_of_title)?;
    let line = lines.next()?.ok_or_else(|| {
        Error::invalid("there are comments, but no pattern").advise("the file may be cut short")
    })?;
    let has_header = is_header(line.text);
    let first_runs = if has_header { header.read_size(line)? } else { line.text };
    let stated = header.stated_rule(overrides)?;
    let corner = header.corner(&stated);

    let mut decoder =
        Decoder::at(corner, States { are_allowed: stated.has_states, has_marks: false });
    let mut trailer = Comments::default();
    let has_ended = decoder.read(line, first_runs, &mut trailer)?
        || read_runs(lines, &mut decoder, &mut header, &mut trailer)?;
    let warning = if !has_ended && !has_header {
        return Err(Error::invalid(
            "this looks like RLE, but it has neither a header nor a closing `!`",
        )
        .at(Place::new(lines.number(), "", ""))
        .advise("if the pattern is complete, add `!` at its end"));
    } else if !has_ended {
        Some("there is no closing `!`, so the pattern may be cut short")
    } else if read_trailer(lines, &mut trailer)? {
        header.comments.append(trailer)?;
        None
    } else {
        Some(SECOND_PATTERN)
    };
    let frame = Region::sized(corner, header.rows.into(), header.columns.into()).ok();
    Ok(Contents {
        space: Space::Open(decoder.builder.finish()?),
        generation: header.generation,
        stated: header.stated_rule(overrides)?,
        presentation: Presentation {
            format: Format::Rle,
            frame: frame.filter(|frame| frame.area() > 0),
            lacks_position: header.position.is_none(),
            has_marks: decoder.states.has_marks,
            ..Presentation::default()
        },
        comments: header.comments,
        warnings: Vec::from_iter(warning.map(String::from)),
    })
}

/// Reads lines of runs up to the `!`, and returns whether there was one.
fn read_runs(
    lines: &mut Lines<'_>,
    decoder: &mut Decoder,
    header: &mut Header,
    trailer: &mut Comments,
) -> Result<bool> {
    while let Some(line) = lines.next_if(|line| !is_next_board(line))? {
        if line.text.starts_with('#') {
            header.read_rule_or_remark(line)?;
        } else if decoder.read(line, line.text, trailer)? {
            return Ok(true);
        } else if line.text.len() >= SHORT_LINE && decoder.has_live_cell_within(line.text.len()) {
            lines.note_progress();
        }
    }
    Ok(false)
}

/// Reads the lines after the `!` as comments. Returns false if a second pattern follows, because
/// the comments then belong to that pattern.
fn read_trailer(lines: &mut Lines<'_>, trailer: &mut Comments) -> Result<bool> {
    while let Some(line) = lines.next_if(|line| !is_next_board(line))? {
        if is_header(line.text) || (is_runs(line.text) && line.text.contains(['$', '!'])) {
            return Ok(false);
        }
        trailer.add_any(line, line.text)?;
    }
    Ok(true)
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let listing = Listing::of(board)?;
    let frame = listing.extent();
    write!(out, "#CXRLE Pos={},{}", frame.left, frame.top)?;
    if board.generation > 0 {
        write!(out, " Gen={}", board.generation)?;
    }
    let is_empty = board.edges() == Edges::Open && board.bounding_box().is_none();
    let (x, y) = if is_empty { (0, 0) } else { (frame.columns(), frame.rows()) };
    writeln!(out, "\n{}x = {x}, y = {y}, rule = {}", TAGS.lines(board), rule_line::spell(board))?;
    let mut runs = Encoder::new(frame.top, frame.left, out);
    listing.for_each(|run| runs.add(run))?;
    runs.finish()
}
