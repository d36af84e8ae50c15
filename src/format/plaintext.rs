//! Plaintext (`.cells`): `!` comments, and rows that may be short. An empty line is a dead row.

use super::comments::{Comments, Prefixes};
use super::contents::Contents;
use super::input::Lines;
use super::output::{Out, write_rows};
use super::ragged::Ragged;
use crate::Board;
use crate::board::Style;
use crate::error::{Error, Result};

const PREFIXES: Prefixes = Prefixes { name: "!Name: ", author: "!Author: ", remark: "!" };

pub fn read(lines: &mut Lines<'_>) -> Result<Contents> {
    let mut rows = Ragged::default();
    let mut comments = Comments::default();
    let mut has_ended = false;
    while let Some(line) = lines.next()? {
        if let Some(comment) = line.text.strip_prefix('!') {
            comments.add_labelled(line, comment)?;
            has_ended = rows.at.0 > 0;
        } else if has_ended {
            return Err(line
                .error("a comment between rows could mean two patterns")
                .advise("move the comment to the top, or give each pattern a file"));
        } else {
            rows.at.0 += i128::from(line.blank_lines_above);
            rows.add_row(line)?;
        }
    }
    if rows.at.0 == 0 {
        return Err(
            Error::invalid("there are comments, but no rows").advise("the file may be cut short")
        );
    }
    Ok(Contents { has_position: false, comments, ..Contents::of_tree(rows.finish()?) })
}

pub fn write(board: &Board, out: &mut Out<'_>) -> Result<()> {
    let comments = PREFIXES.lines(board);
    // Without a comment, the rows would be read back as a grid.
    let header = if comments.is_empty() { "!\n" } else { &comments };
    write_rows(header, board, board.extent(), Style { live: b'O', ..Style::PLAIN }, out)
}
