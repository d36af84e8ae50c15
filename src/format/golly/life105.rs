//! Life 1.05: a rule, and blocks of rows that each start with `#P x y`.

use std::collections::BTreeMap;
use std::io::Write;

use super::listing::Listing;
use super::preamble::{Preamble, refuse_xlife};
use super::ragged::Ragged;
use super::{Out, rule_line};
use crate::error::Result;
use crate::format::comments::Prefixes;
use crate::format::contents::Contents;
use crate::format::numbers::{coordinates, no_coordinates};
use crate::format::overrides::Overrides;
use crate::format::text::Lines;
use crate::{Board, Edges, Format, Rule};

const PREFIXES: Prefixes = Prefixes { name: "#D Name: ", author: "#D Author: ", remark: "#D " };

/// The width and height of the blocks that we write. The format allows lines of 80 characters.
const BLOCK_SIDE: u64 = 64;
type Rows = [u64; BLOCK_SIDE as usize];

pub fn read(lines: &mut Lines<'_>, end_of_title: u64, overrides: Overrides) -> Result<Contents> {
    let mut rows = Ragged::new(overrides.characters);
    let mut preamble = Preamble::after_title(lines, end_of_title, overrides)?;
    loop {
        if rows.builder.has_grown() {
            lines.note_progress();
        }
        if rows.add_plain_row(lines)? {
            continue;
        }
        let Some(line) = lines.next()? else {
            return Ok(preamble.into_contents(Format::Life105, rows.finish()?));
        };
        refuse_xlife(line)?;
        match line.text.split_at_checked(2).unwrap_or((line.text, "")) {
            ("#P" | "#p", "") => rows.start_block((0, 0)),
            ("#P" | "#p", at) => {
                rows.start_block(coordinates(at.trim()).ok_or_else(|| no_coordinates(line))?);
            }
            ("#D" | "#C", text) => preamble.comments.add_labelled(line, text)?,
            _ if line.text.starts_with('#') => preamble.read(line)?,
            _ => rows.add_row(line)?,
        }
    }
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let listing = Listing::of(board)?;
    let rule = rule_line::spell(board)?;
    write!(out, "#Life 1.05\n{}", PREFIXES.lines(board))?;
    if board.rule == Rule::CONWAY && board.edges() == Edges::Open {
        writeln!(out, "#N")?;
    } else {
        writeln!(out, "#R {rule}")?;
    }
    let extent = listing.extent();
    let block_start = |index: i64, first: i64| index - (index.abs_diff(first) % BLOCK_SIDE) as i64;
    // A band is the blocks that lie side by side. It is written once all its rows are known.
    let mut band = BTreeMap::new();
    let mut top = extent.top;
    listing.for_each(|run| {
        if block_start(run.row, extent.top) != top {
            write_band(top, std::mem::take(&mut band), out)?;
            top = block_start(run.row, extent.top);
        }
        for column in (0..run.length).map(|offset| run.column + i64::from(offset)) {
            let left = block_start(column, extent.left);
            let block: &mut Rows = band.entry(left).or_insert([0; _]);
            block[(run.row - top) as usize] |= 1 << (column - left);
        }
        Ok(())
    })?;
    write_band(top, band, out)
}

fn write_band(top: i64, blocks: BTreeMap<i64, Rows>, out: &mut Out<'_>) -> Result<()> {
    for (left, block) in blocks {
        let first = block.iter().position(|&row| row != 0).unwrap_or(0);
        let last = block.iter().rposition(|&row| row != 0).unwrap_or(0);
        writeln!(out, "#P {left} {}", top + first as i64)?;
        for row in &block[first..=last] {
            // An empty row is written as one dead cell, because a reader would skip a blank line.
            let last_column = row.checked_ilog2().unwrap_or(0);
            let cell = |column| if row >> column & 1 == 1 { '*' } else { '.' };
            writeln!(out, "{}", (0..=last_column).map(cell).collect::<String>())?;
        }
    }
    Ok(())
}
