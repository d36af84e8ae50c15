//! What is done to a board before its first step.

use std::collections::BTreeMap;
use std::path::Path;

use life_step::Board;
use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::looks_like_an_apgcode;
use life_step::cli::source::{BoardFlags, Source};
use life_step::cli::values::Size;

use crate::args::{Args, Flip, Placement};

pub struct Preparation<'a> {
    args: &'a Args,
    /// The board of each file that `--place` names. A file that is placed twice is read only once,
    /// because it may be standard input.
    placed: BTreeMap<&'a Path, Board>,
    /// Whether a table must have tabs, or `None` if the name of the output does not say.
    has_tabs: Option<bool>,
}

impl<'a> Preparation<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let mut placed = BTreeMap::new();
        for Placement { path, .. } in &args.place {
            if !placed.contains_key(path.as_path()) {
                placed.insert(path.as_path(), read_placed(args, path)?);
            }
        }
        let table = args.output_extension().filter(|extension| extension.usual() == "csv");
        Ok(Self { args, placed, has_tabs: table.map(|extension| extension.has_tabs()) })
    }

    /// Returns the board with all the changes made. The edges are set after the size, so that a
    /// pattern on the open plane is padded from its bounding box.
    pub fn apply(&self, mut board: Board) -> Result<Board> {
        let Args { rotate, flip, pad, size, board_flags, ref place, .. } = *self.args;
        if let Some(quarter_turns) = rotate {
            board.rotate(quarter_turns)?;
        }
        match flip {
            Some(Flip::LeftRight) => board.flip_left_right()?,
            Some(Flip::UpDown) => board.flip_up_down()?,
            None => {}
        }
        if let Some(margin) = pad {
            board.pad(margin)?;
        }
        if let Some(Size { rows, columns }) = size {
            board.resize(rows, columns)?;
        }
        board_flags.apply(&mut board)?;
        for Placement { path, row, column } in place {
            let blame =
                |error| Failure::reading(&format!("{}@{row},{column}", name_of(path)), error);
            board.place(&self.placed[path.as_path()], *row, *column).map_err(blame)?;
        }
        // The board itself carries these two choices to its writer.
        board.set_bare(self.args.bare);
        if let Some(has_tabs) = self.has_tabs {
            board.set_tabs(has_tabs);
        }
        Ok(board)
    }
}

/// Returns the board in a file. If there is no such file, `path` may name a classic pattern or be
/// an apgcode.
fn read_placed(args: &Args, path: &Path) -> Result<Board> {
    let name = name_of(path);
    if !path.exists() && (looks_like_an_apgcode(&name) || Board::pattern(&name).is_ok()) {
        return Ok(Board::pattern(&name)?);
    }
    let mut source = Source::open(path, BoardFlags { edges: None, ..args.board_flags })?;
    let board = source.only_board()?;
    if !args.quiet {
        source.pass_on_warnings();
    }
    Ok(board)
}
