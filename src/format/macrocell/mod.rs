//! Macrocell: a quadtree, children first, one square to a line, numbered from 1.

mod forest;
mod octet;
mod scribe;

use std::io::Write;

use forest::Forest;

use super::comments::{Comments, TAGS};
use super::input::Lines;
use super::numbers::generation;
use super::output::Out;
use super::pattern::Pattern;
use super::rule_line::{self, Overrides, RuleLine, World};
use crate::Board;
use crate::error::{Error, Result};

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Pattern> {
    let (mut world, mut counter, mut forest) = (World::default(), None, Forest::default());
    let mut comments = Comments::default();
    while let Some(line) = lines.next()? {
        match line.tag() {
            ("#R", rule) => world = World::of(Some(&RuleLine::new(line, rule)), overrides)?,
            ("#G", digits) => counter = Some(generation(line, digits)?),
            ("#FRAMES", _) => {
                return Err(Error::unsupported("timelines are not supported").at(line.start()));
            }
            _ if line.text.starts_with("[M") && forest.is_empty() => comments.count(line)?,
            _ if line.text.starts_with('#') => comments.add_tagged(line)?,
            _ => forest.add(line)?,
        }
    }
    Ok(Pattern { generation: counter, world, comments, ..forest.finish()?.into() })
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let tree = board.cells.to_tree(board.origin_in_files())?;
    writeln!(out, "[M2] (life-step)\n#R {}", rule_line::spell(board))?;
    if board.generation > 0 {
        writeln!(out, "#G {}", board.generation)?;
    }
    write!(out, "{}", TAGS.lines(board))?;
    scribe::write_tree(&tree, out)
}
