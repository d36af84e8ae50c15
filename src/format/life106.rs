//! Life 1.06: the `x y` of each live cell, one to a line.

use std::io::Write;

use super::contents::Contents;
use super::input::Lines;
use super::numbers::{coordinates, no_coordinates};
use super::output::{Listing, Out};
use super::preamble::Preamble;
use super::rule_line::Overrides;
use crate::Board;
use crate::cells::TreeBuilder;
use crate::error::Result;

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut builder = TreeBuilder::default();
    let mut preamble = Preamble::default();
    while let Some(line) = lines.next()? {
        if line.text.starts_with('#') {
            preamble.read(line, overrides)?;
        } else {
            let cell = coordinates(line.text).ok_or_else(|| no_coordinates(line))?;
            builder.add_run(cell, 1).map_err(|error| error.at(line.start()))?;
        }
    }
    Ok(preamble.into_contents(builder.finish()?))
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let listing = Listing::of(board)?;
    writeln!(out, "#Life 1.06")?;
    listing.for_each(|run| {
        for offset in 0..run.length {
            writeln!(out, "{} {}", run.column + i64::from(offset), run.row)?;
        }
        Ok(())
    })
}
