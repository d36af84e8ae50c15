//! The macrocell format, which stores a quadtree. Each line is one square of the tree, and children
//! come before their parents. The squares are numbered from 1.

mod block;
mod read;
mod write;

use std::io::Write;

use read::TreeReader;

use crate::cells::Plane;
use crate::error::{Error, Result};
use crate::format::comments::TAGS;
use crate::format::contents::Contents;
use crate::format::golly::Out;
use crate::format::golly::preamble::Preamble;
use crate::format::golly::rule_line::{self, RuleLine};
use crate::format::overrides::Overrides;
use crate::format::text::Lines;
use crate::{Board, Format};

pub fn read(lines: &mut Lines<'_>, end_of_title: u64, overrides: Overrides) -> Result<Contents> {
    let mut tree = TreeReader::default();
    let mut preamble = Preamble::after_title(lines, end_of_title, overrides)?;
    while let Some(line) = lines.next()? {
        // `#G` and `#R` may have their value joined to them with no space, as in `#G100`.
        let joined = line.text.get(2..).filter(|rest| !rest.contains(' ')).unwrap_or_default();
        let has_digits = joined.starts_with(|c: char| c.is_ascii_digit());
        match line.tag() {
            ("#G", digits) => preamble.state_generation(line, digits)?,
            _ if line.text.starts_with("#G") && has_digits => {
                preamble.state_generation(line, joined)?
            }
            _ if line.text.starts_with("#R") && !joined.is_empty() => {
                preamble.state_rule(line, &RuleLine::new(line, joined))?;
            }
            ("#FRAMES", _) => {
                return Err(Error::unsupported("timelines are not supported").at(line.start()));
            }
            _ if line.text.starts_with(['#', '[']) => preamble.read(line)?,
            _ => {
                tree.states.are_allowed = preamble.stated.has_states;
                tree.add(line)?;
                lines.note_progress();
            }
        }
    }
    let left_out = tree.states.left_out();
    let mut contents = preamble.into_contents(Format::Macrocell, Plane::Tree(tree.finish()?));
    contents.presentation.left_out = left_out;
    Ok(contents)
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let rule = rule_line::spell(board)?;
    let tree = board.cells().to_tree(board.origin_in_files())?;
    writeln!(out, "[M2] (life-step)\n#R {rule}")?;
    if board.generation > 0 {
        writeln!(out, "#G {}", board.generation)?;
    }
    write!(out, "{}", TAGS.lines(board))?;
    write::write_tree(&tree, out)
}
