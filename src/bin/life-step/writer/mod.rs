//! Writes boards as text, in the format that was asked for.

mod warnings;

use std::io::Write;
use std::sync::Once;

use life_step::cli::failure::{Failure, Result};
use life_step::cli::misreads_own_characters;
use life_step::{Board, Edges, Feature, Format, Region};

use crate::args::{Args, FormatChoice, separator};
use warnings::LineMeter;

pub struct BoardWriter<'a> {
    args: &'a Args,
    format: FormatChoice,
    first_board: Once,
}

impl<'a> BoardWriter<'a> {
    pub fn new(args: &'a Args, format: FormatChoice) -> Self {
        Self { args, format, first_board: Once::new() }
    }

    pub fn write(&self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let format = self.format.for_board(board);
        let separator = separator(format);
        if self.args.every.is_some() && separator.is_none() {
            return Err(self.args.advise_another_output(&format!(
                "{format} holds one board to a file, so --every needs --to kata, grid, rle or gif, or --stats"
            )));
        }
        if let Some(chosen) =
            self.args.board_flags.chars.filter(|&chosen| misreads_own_characters(format, chosen))
        {
            return Err(Failure::usage(format!(
                "{format} is always written in its own characters, which --chars '{chosen}' would read wrongly; add --to grid"
            )));
        }
        let cropped = self.args.crop.map(|region| cropped(board, region, format)).transpose()?;
        let board = cropped.as_ref().unwrap_or(board);
        if self.first_board.is_completed() {
            out.write_all(separator.unwrap_or_default().as_bytes())?;
        }
        // The formats that hold comments are Golly's, and Golly limits the length of a line.
        if format.holds(Feature::Comments) && !self.args.quiet {
            let mut meter = LineMeter::new(out);
            board.write(format, &mut meter)?;
            meter.warn_of_long_lines(format);
        } else {
            board.write(format, &mut *out)?;
        }
        self.first_board.call_once(|| self.warn(board, format));
        Ok(out.flush()?)
    }

    fn warn(&self, board: &Board, format: Format) {
        if !self.args.quiet {
            warnings::of_losses(board, format, self.args.board_flags);
            warnings::of_distance(board, format);
        }
    }
}

/// Returns the part of the board inside `region`. For a format that draws every cell, the result is
/// made finite, so that the whole region is drawn and shows where the cells lie.
fn cropped(board: &Board, region: Region, format: Format) -> Result<Board> {
    let mut cropped = board.crop(region)?;
    if !format.holds(Feature::Position) || matches!(format, Format::Kata | Format::Grid) {
        cropped.set_edges(Edges::Dead)?;
    }
    Ok(cropped)
}
