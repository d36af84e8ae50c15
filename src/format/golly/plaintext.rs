//! Plaintext (`.cells`): `!` comments, and rows that may be short. An empty line is a dead row.
//!
//! dblife is plaintext with counts, as in `8.3O`, and a line of commands above the rows.

use nom::Parser;
use nom::character::complete::{char, digit0, one_of, u64};
use nom::combinator::{all_consuming, not, opt};
use nom::multi::{many0_count, many1};
use nom::sequence::preceded;

use super::Out;
use super::ragged::Ragged;
use crate::board::{Space, Style};
use crate::error::{Error, Result};
use crate::format::comments::{Comments, Prefixes};
use crate::format::contents::Contents;
use crate::format::drawn::draw::write_rows;
use crate::format::drawn::grammar::is_drawn_in;
use crate::format::facts::{self, Facts};
use crate::format::overrides::Overrides;
use crate::format::text::Lines;
use crate::{Board, Format, Region};

const PREFIXES: Prefixes = Prefixes { name: "!Name: ", author: "!Author: ", remark: "!" };

pub fn read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let mut rows = Ragged::new(overrides.characters);
    let mut comments = Comments::default();
    let mut facts = Facts::default();
    let mut has_ended = false;
    while let (above, Some(line)) = (lines.number(), lines.next()?) {
        if let Some(comment) = line.text.strip_prefix('!') {
            if !facts.read_remark(line, comment.trim(), overrides)? {
                comments.add_labelled(line, comment)?;
            }
            has_ended = rows.at.0 > 0;
        } else if has_ended {
            return Err(line
                .error("a comment between rows could mean two patterns")
                .advise("move the comment to the top, or give each pattern a file"));
        } else if rows.at.0 == 0 && is_commands(line.text) {
            comments.count(line)?;
        } else {
            // Each blank line is a dead row.
            rows.at.0 += i128::from(line.number - above - 1);
            match counted_row(line.text).filter(|_| !is_drawn_in(overrides.characters, line.text)) {
                Some(runs) => rows.add_runs(&runs).map_err(|error| error.at(line.start()))?,
                None => rows.add_row(line)?,
            }
            while rows.add_plain_row(lines)? {}
            lines.note_progress();
        }
    }
    if rows.at.0 == 0 {
        return Err(
            Error::invalid("there are comments, but no rows").advise("the file may be cut short")
        );
    }
    let frame = Region::sized((0, 0), rows.at.0, rows.columns.into()).ok();
    let mut contents =
        Contents { comments, facts, ..Contents::of(Format::Cells, Space::Open(rows.finish()?)) };
    contents.presentation.frame = frame;
    Ok(contents)
}

/// Whether `text` is a line of dblife commands, such as `1k45h@!`. They only moved dblife's cursor
/// to the place of the rows, so they can be ignored.
pub fn is_commands(text: &str) -> bool {
    let movement = (digit0::<_, ()>, one_of("hjkl"));
    all_consuming((many0_count(movement), char('@'), char('!'))).parse(text).is_ok()
}

/// Parses a row with counts, such as `8.3O`, into the count and the character of each run. Returns
/// `None` if the line is not such a row.
fn counted_row(text: &str) -> Option<Vec<(Option<u64>, char)>> {
    // The digits in `.1.` and `0O` are cells, not counts. dblife ends a row with a live cell, and
    // never starts a count with 0.
    if !text.ends_with(['O', 'o', '*']) || !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let count = preceded(not(char('0')), u64::<_, ()>);
    let (_, runs) = all_consuming(many1((opt(count), one_of(".Oo*")))).parse(text).ok()?;
    Some(runs)
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    // A comment from another format must not be read back as the rule, so it gets brackets.
    let as_a_comment = |line: &str| {
        let remark = &line[1..];
        if facts::is_stated_in(remark.trim()) {
            format!("!({remark})\n")
        } else {
            format!("{line}\n")
        }
    };
    let mut heading: String = PREFIXES.lines(board).lines().map(as_a_comment).collect();
    let facts = Facts::of(board, Format::Cells);
    // Always write at least one `!` line. Without it, the rows would be read back as a grid.
    if heading.is_empty() || !facts.is_empty() {
        heading += &format!("!{facts}\n");
    }
    write_rows(&heading, &*board.to_bitmap(board.extent())?, Style::of('.', 'O'), out)
}
