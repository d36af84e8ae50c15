//! Life 1.06: the `x y` of each live cell, one to a line.

use std::io::Write;

use super::comments::Comments;
use super::input::Lines;
use super::numbers::{coordinates, no_coordinates};
use super::output::{Listing, Out};
use super::pattern::Pattern;
use super::rule_line::{Overrides, RuleLine, World};
use crate::Board;
use crate::cells::Sketch;
use crate::error::Result;

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Pattern> {
    let (mut sketch, mut comments) = (Sketch::default(), Comments::default());
    let mut world = World::default();
    while let Some(line) = lines.next()? {
        match line.text.split_at_checked(2).unwrap_or((line.text, "")) {
            ("#R", rule) => world = World::of(Some(&RuleLine::new(line, rule)), overrides)?,
            ("#N", "") | ("#L" | "#l", _) => comments.count(line)?,
            _ if line.text.starts_with('#') => comments.add_tagged(line)?,
            _ => {
                let cell = coordinates(line.text).ok_or_else(|| no_coordinates(line))?;
                sketch.add_run(cell, 1).map_err(|error| error.at(line.start()))?;
            }
        }
    }
    Ok(Pattern { world, comments, ..sketch.finish()?.into() })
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
