//! Writes boards as text, in the format that was asked for.

mod warnings;

use std::io::Write;
use std::sync::Once;

use life_step::cli::NEXT_BOARD;
use life_step::cli::failure::Result;
use life_step::{Board, Edges, Feature, Format, Region};

use crate::args::{Args, FormatChoice};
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
        let format = self.format.for_input(board.format());
        let separator = separator(format);
        if self.args.every.is_some() && separator.is_none() {
            return Err(self.args.advise_another_output(&format!(
                "{format} holds one board to a file, so --every needs --to kata, grid, rle or gif, or --stats"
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
        let Args { board_flags, to, quiet, .. } = *self.args;
        if quiet {
            return;
        }
        // A kata, grid or CSV board that keeps its format has no rule, edges or position to lose.
        if format != board.format() || format.holds(Feature::Position) {
            warnings::of_losses(board, format, board_flags);
            warnings::of_distance(board, format);
            warnings::of_inversion(board, format, board_flags);
            if !board_flags.has_edges() && !self.args.is_resized() {
                warnings::of_walls(board, format);
            }
        }
        if let Some(chosen) = board_flags.chars {
            warnings::of_characters(format, chosen);
        }
        if let Some(extension) = self.args.output_extension().filter(|_| to.is_none()) {
            warnings::of_extension(&extension, format);
        }
    }
}

/// Returns the part of the board inside `region`. For a format that stores no position, the result
/// is made finite, so that the whole region is drawn and shows where the cells lie.
fn cropped(board: &Board, region: Region, format: Format) -> Result<Board> {
    let mut cropped = board.crop(region)?;
    if !format.holds(Feature::Position) {
        cropped.set_edges(Edges::Dead)?;
    }
    Ok(cropped)
}

/// Returns what goes between two boards, or `None` if the format holds only one. Only `--stats` can
/// read a series of grids or CSV again.
pub fn separator(format: Format) -> Option<&'static str> {
    if matches!(format, Format::Grid | Format::Csv) {
        Some("\n")
    } else if format == Format::Rle {
        Some(NEXT_BOARD)
    } else {
        format.holds(Feature::SeveralBoards).then_some("")
    }
}
