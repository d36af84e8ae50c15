//! Life 1.06: the `x y` of each live cell, one to a line.

use std::io::Write;

use super::Out;
use super::listing::Listing;
use super::preamble::{Preamble, refuse_xlife};
use crate::cells::PlaneBuilder;
use crate::error::Result;
use crate::format::contents::Contents;
use crate::format::numbers::{coordinate_list, no_coordinates};
use crate::format::overrides::Overrides;
use crate::format::text::Lines;
use crate::{Board, Format, Remedy};

pub fn read(lines: &mut Lines<'_>, end_of_title: u64, overrides: Overrides) -> Result<Contents> {
    let mut builder = PlaneBuilder::default();
    let mut preamble = Preamble::after_title(lines, end_of_title, overrides)?;
    while let Some(line) = lines.next()? {
        if !line.text.starts_with('#') {
            for cell in coordinate_list(line.text).ok_or_else(|| no_coordinates(line))? {
                builder.add_run(cell, 1).map_err(|error| error.at(line.start()))?;
            }
            if builder.has_grown() {
                lines.note_progress();
            }
            continue;
        }
        refuse_xlife(line)?;
        let has_size = line.text.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case("#size"));
        if has_size && overrides.edges.is_none() {
            return Err(line
                .error("`#Size` is not part of Life 1.06, so it is not clear which edges it means")
                .advise("remove this line, or choose the edges")
                .with_remedy(Remedy::ReplaceEdges));
        }
        preamble.read(line)?;
    }
    Ok(preamble.into_contents(Format::Life106, builder.finish()?))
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
