//! What is done to a board before its first step, and the arguments that ask for it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_step::{Board, Region};

use crate::advice::advice;
use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::source::{BoardFlags, Source};
use life_step::cli::values;
use life_step::cli::values::{Size, size};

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

#[derive(Clone, Copy, ValueEnum)]
pub enum Flip {
    LeftRight,
    UpDown,
}

#[derive(Clone, Copy)]
pub enum Reshape {
    Pad(u64),
    Size(Size),
}

#[derive(Clone)]
pub struct Placement {
    pub path: PathBuf,
    row: i64,
    column: i64,
}

impl Shape {
    /// The edges come after the size, so that an open pattern is padded from its bounding box.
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

/// A file that is placed twice is read once, since it may be standard input.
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
            None => {
                refuse_a_name(&placement.path)?;
                let mut source =
                    Source::open(&placement.path, BoardFlags { edges: None, ..board_flags })?;
                let board = source.only_board()?;
                source.protect_marks(output)?;
                if !is_quiet {
                    source.pass_on_warnings(advice);
                }
                board
            }
        };
        placed.push((placement.clone(), board));
    }
    Ok(placed)
}

fn refuse_a_name(path: &Path) -> Result<()> {
    let name = name_of(path);
    if path.exists() || Board::pattern(&name).is_err() {
        return Ok(());
    }
    let help =
        format!("pipe the pattern in: `life-step --pattern {name} | life-step --place -@...`");
    Err(Failure::new(format!("--place takes a file, and there is no `{name}`"), help))
}

impl FromStr for Placement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HELP: &str = "write a file, a row and a column, like glider.rle@10,-20";
        let (path, place) =
            text.rsplit_once('@').filter(|(path, _)| !path.is_empty()).ok_or(HELP)?;
        let (row, column) = place.split_once(',').ok_or(HELP)?;
        Ok(Self { path: path.into(), row: coordinate(row)?, column: coordinate(column)? })
    }
}

pub fn quarter_turns() -> impl TypedValueParser<Value = i32> {
    let degrees = PossibleValuesParser::new(["90", "180", "270"]);
    degrees.try_map(|degrees| degrees.parse().map(|degrees: i32| degrees / 90))
}

pub fn crop(text: &str) -> Result<Region, &'static str> {
    let [top, left, sides] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("write the top row, the left column and the size, like -10,-20,40x80");
    };
    let (top, left) = (coordinate(top)?, coordinate(left)?);
    let Size { rows, columns } = size(sides.trim())?;
    let last = |first: i64, length: u64| {
        first
            .checked_add_unsigned(length - 1)
            .ok_or("it reaches past 2^63 - 1, where the plane ends")
    };
    Ok(Region { top, left, bottom: last(top, rows)?, right: last(left, columns)? })
}

/// Parses a count that may be negative.
fn coordinate(text: &str) -> Result<i64, &'static str> {
    let coordinate = match text.trim().strip_prefix('-') {
        Some(digits) => 0_i64.checked_sub_unsigned(values::count(digits)?),
        None => values::count(text.trim())?.try_into().ok(),
    };
    coordinate.ok_or("rows and columns run from -2^63 to 2^63 - 1")
}
