//! What is done to a board before its first step.

use std::path::Path;

use life_step::Board;

use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::looks_like_an_apgcode;
use life_step::cli::source::{BoardFlags, Source};
use life_step::cli::values::{Flip, Placement, Size};

/// The changes to a board, in the order in which they are made.
#[derive(Clone)]
pub struct Shape {
    pub quarter_turns: i32,
    pub flip: Option<Flip>,
    pub reshape: Option<Reshape>,
    pub board_flags: BoardFlags,
    /// Each `--place`, with the board that its file holds.
    pub placed: Vec<(Placement, Board)>,
}

#[derive(Clone, Copy)]
pub enum Reshape {
    Pad(u64),
    Size(Size),
}

impl Shape {
    /// Returns the board with all the changes made. The edges are set after the size, so that a
    /// pattern on the open plane is padded from its bounding box.
    pub fn give_to(&self, mut board: Board) -> Result<Board> {
        board.rotate(self.quarter_turns)?;
        match self.flip {
            Some(Flip::LeftRight) => board.flip_left_right()?,
            Some(Flip::UpDown) => board.flip_up_down()?,
            None => {}
        }
        match self.reshape {
            Some(Reshape::Pad(margin)) => board.pad(margin)?,
            Some(Reshape::Size(Size { rows, columns })) => board.resize(rows, columns)?,
            None => {}
        }
        self.board_flags.apply(&mut board)?;
        for (Placement { path, row, column }, other) in &self.placed {
            let name = || format!("{}@{row},{column}", name_of(path));
            board.place(other, *row, *column).map_err(|error| Failure::reading(&name(), error))?;
        }
        Ok(board)
    }
}

/// Returns each placement with its board. A file that is placed twice is read only once, because
/// it may be standard input.
pub fn read_placed(
    placements: &[Placement],
    board_flags: BoardFlags,
    output: Option<&Path>,
    is_quiet: bool,
) -> Result<Vec<(Placement, Board)>> {
    let mut placed: Vec<(Placement, Board)> = Vec::new();
    for placement in placements {
        let board = match placed.iter().find(|(earlier, _)| earlier.path == placement.path) {
            Some((_, board)) => board.try_clone()?,
            None if is_a_pattern(&placement.path) => Board::pattern(&name_of(&placement.path))?,
            None => {
                let mut source =
                    Source::open(&placement.path, BoardFlags { edges: None, ..board_flags })?;
                let board = source.only_board()?;
                source.protect_marks(output)?;
                if !is_quiet {
                    source.pass_on_warnings();
                }
                board
            }
        };
        placed.push((placement.clone(), board));
    }
    Ok(placed)
}

/// Whether a name stands for a classic pattern or an apgcode. Returns false if a file with that
/// name exists.
fn is_a_pattern(path: &Path) -> bool {
    let name = name_of(path);
    !path.exists() && (looks_like_an_apgcode(&name) || Board::pattern(&name).is_ok())
}
