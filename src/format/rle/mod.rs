//! Run-length encoding, with Golly's `#CXRLE` line for the position and the generation.

mod decoder;
mod encoder;
mod header;

use std::io::Write;

use decoder::Decoder;
use encoder::Encoder;
use header::Header;
pub use header::{is_header, is_rule};

use super::comments::{Comments, TAGS};
use super::contents::Contents;
use super::input::Lines;
use super::output::{Listing, Out};
use super::rule_line::{self, Overrides};
use crate::error::{Error, Result};
use crate::{Board, Edges, Region};

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut header = Header::default();
    while let Some(line) = lines.next_if(|line| line.text.starts_with('#'))? {
        header.read_comment(line)?;
    }
    let line = lines.next()?.ok_or_else(|| {
        Error::invalid("there are comments, but no pattern").advise("the file may be cut short")
    })?;
    let first_runs = if is_header(line.text) { header.read_size(line)? } else { line.text };
    let stated =
        header.rule.as_ref().map(|rule| rule.interpret(overrides)).transpose()?.unwrap_or_default();
    let corner = header.corner(&stated);
    let mut decoder = Decoder::at(corner);
    let mut ended = decoder.read(line, first_runs)?;
    while !ended && let Some(line) = lines.next()? {
        if line.text.starts_with('#') {
            header.comments.add_tagged(line)?;
        } else {
            ended = decoder.read(line, line.text)?;
        }
    }
    let warning = if ended {
        skip_trailer(lines)?
    } else {
        Some("there is no closing `!`, so the pattern may be cut short")
    };
    let frame = Region::sized(corner, header.rows.into(), header.columns.into()).ok();
    Ok(Contents {
        generation: header.generation,
        has_position: header.position.is_some(),
        stated,
        frame: frame.filter(|frame| frame.area() > 0),
        comments: header.comments,
        warning,
        ..Contents::of_tree(decoder.builder.finish()?)
    })
}

/// Text after the `!` means nothing, but a second pattern there deserves a warning.
fn skip_trailer(lines: &mut Lines<'_>) -> Result<Option<&'static str>> {
    let mut trailer = Comments::default();
    while let Some(line) = lines.next()? {
        if is_header(line.text) {
            return Ok(Some("a second pattern follows the closing `!`, and is ignored"));
        }
        trailer.count(line)?;
    }
    Ok(None)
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
    let mut runs = Encoder::new(frame.corner(), out);
    listing.for_each(|run| runs.add(run))?;
    runs.finish()
}
