//! Run-length encoding, with Golly's `#CXRLE` line for the position and the generation.

mod decoder;
mod encoder;
mod header;
mod short_runs;
mod trailer;

use std::io::Write;

use decoder::Decoder;
pub use decoder::is_runs;
use encoder::Encoder;
use header::Header;
pub use header::{is_header, starts_with_rule};

use crate::board::{Presentation, Space};
use crate::error::{Error, Place, Result};
use crate::format::comments::TAGS;
use crate::format::contents::Contents;
use crate::format::golly::listing::Listing;
use crate::format::golly::states::States;
use crate::format::golly::{Out, rule_line};
use crate::format::overrides::Overrides;
use crate::format::text::Lines;
use crate::{Board, Edges, Format, Region};

/// A line with fewer characters than this does not count as [progress](Lines::note_progress). Such
/// lines add so few cells that an endless input of them would take minutes to reach any other limit.
const SHORT_LINE: usize = 16;

/// Files that release 0.3.0 wrote have this line between two patterns. It is not kept as a comment.
const NEXT_BOARD: &str = "#S next board";

/// Reads one pattern. The lines above line number `end_of_title` are comments or a title.
pub fn read(lines: &mut Lines<'_>, end_of_title: u64, overrides: Overrides) -> Result<Contents> {
    lines.next_if(|line| line.text == NEXT_BOARD)?;
    let mut header = Header::of_comments(lines, end_of_title)?;
    let line = lines.next()?.ok_or_else(|| {
        Error::invalid("there are comments, but no pattern").advise("the file may be cut short")
    })?;
    let first_runs = if is_header(line.text) { header.read_size(line)? } else { line.text };
    let stated = header.stated_rule(overrides)?;
    let corner = header.corner(&stated);

    let mut decoder =
        Decoder::at(corner, States { are_allowed: stated.has_states, has_marks: false });
    let after_end = match decoder.read(line, first_runs)? {
        Some(after_end) => Some(after_end.to_owned()),
        None => read_runs(lines, &mut decoder, &mut header)?,
    };
    let next_pattern = match after_end {
        Some(after_end) => trailer::read(lines, &after_end, &mut header.comments)?,
        None if decoder.has_reached(header.rows) && lines.ends_with_a_line_end() => None,
        None => {
            return Err(Error::invalid("there is no closing `!`, so the pattern may be cut short")
                .at(Place::new(lines.number(), "", ""))
                .advise("if the pattern is complete, add `!` at its end"));
        }
    };
    let frame = Region::sized(corner, header.rows.into(), header.columns.into()).ok();
    Ok(Contents {
        generation: header.generation,
        stated: header.stated_rule(overrides)?,
        presentation: Presentation {
            format: Format::Rle,
            frame: frame.filter(|frame| frame.area() > 0),
            has_position: header.position.is_some(),
            left_out: decoder
                .states
                .left_out()
                .or(header.has_other_fields.then_some("other fields of its header")),
            ..Presentation::default()
        },
        comments: header.comments,
        next_pattern,
        ..Contents::of(Format::Rle, Space::Open(decoder.builder.finish()?))
    })
}

/// Reads lines of runs up to the `!`, and returns the rest of that line. Returns `None` if there is
/// no `!`.
fn read_runs(
    lines: &mut Lines<'_>,
    decoder: &mut Decoder,
    header: &mut Header,
) -> Result<Option<String>> {
    while let Some(line) = lines.next()? {
        if line.text.starts_with('#') {
            header.read_rule_or_remark(line)?;
        } else if let Some(after_end) = decoder.read(line, line.text)? {
            return Ok(Some(after_end.to_owned()));
        } else if line.text.len() >= SHORT_LINE && decoder.has_live_cell_within(line.text.len()) {
            lines.note_progress();
        }
    }
    Ok(None)
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let listing = Listing::of(board)?;
    let (frame, rule) = (listing.extent(), rule_line::spell(board)?);
    // Golly ignores this line if a comment stands above it.
    write!(out, "#CXRLE Pos={},{}", frame.left, frame.top)?;
    if board.generation > 0 {
        write!(out, " Gen={}", board.generation)?;
    }
    let is_empty = board.edges() == Edges::Open && board.bounding_box().is_none();
    let (x, y) = if is_empty { (0, 0) } else { (frame.columns(), frame.rows()) };
    writeln!(out, "\n{}x = {x}, y = {y}, rule = {rule}", TAGS.lines(board))?;
    let mut runs = Encoder::new(frame.top, frame.left, out);
    listing.for_each(|run| runs.add(run))?;
    runs.finish()
}
