//! Writes boards as text, in the format that was asked for.

use std::io::Write;
use std::sync::Once;

use life_step::{Board, Edges, Feature, Format, Region};

use crate::warnings::LineMeter;
use crate::{clashes, warnings};
use life_step::cli::NEXT_BOARD;
use life_step::cli::failure::{Failure, Result};
use life_step::cli::source::BoardFlags;

pub struct WriteOptions {
    pub format: FormatChoice,
    /// Whether several generations of one board are to be written.
    pub is_series: bool,
    pub board_flags: BoardFlags,
    pub is_reshaped: bool,
    pub has_output_file: bool,
    /// The extension of the output file, or `None` if `--to` has named a format.
    pub extension: Option<String>,
    pub is_quiet: bool,
}

impl WriteOptions {
    /// Whether the input may hold several boards, because the output can hold all their results.
    pub fn takes_several(&self) -> bool {
        let output = self.format.for_input(Format::Kata);
        !self.is_series && matches!(output, Format::Kata | Format::Rle)
    }

    /// Whether boards that come in this format can be written one after another.
    pub fn can_follow_each_other(&self, input: Format) -> bool {
        separator(self.format.for_input(input)).is_some()
    }
}

#[derive(Clone, Copy)]
pub enum FormatChoice {
    AsRead,
    Exactly(Format),
    /// This format, unless the input's own format has the same extension.
    WithExtensionOf(Format),
}

impl FormatChoice {
    fn for_input(self, input: Format) -> Format {
        match self {
            Self::AsRead => input,
            Self::WithExtensionOf(format) if format.extension() == input.extension() => input,
            Self::WithExtensionOf(format) | Self::Exactly(format) => format,
        }
    }
}

pub struct BoardWriter {
    options: WriteOptions,
    first_board: Once,
}

impl BoardWriter {
    pub fn new(options: WriteOptions) -> Self {
        Self { options, first_board: Once::new() }
    }

    pub fn write(&self, board: &Board, crop: Option<Region>, out: &mut dyn Write) -> Result<()> {
        let format = self.options.format.for_input(board.format());
        let separator = separator(format);
        if self.options.is_series && separator.is_none() {
            let more = clashes::about_output(self.options.has_output_file);
            return Err(Failure::usage(format!(
                "{format} holds one board to a file, so --every needs --to kata, grid, rle or gif, or --stats{more}"
            )));
        }
        let cropped = crop.map(|region| cropped(board, region, format)).transpose()?;
        let board = cropped.as_ref().unwrap_or(board);
        if self.first_board.is_completed() {
            out.write_all(separator.unwrap_or_default().as_bytes())?;
        }
        // The formats that hold comments are Golly's, and Golly limits the length of a line.
        if format.holds(Feature::Comments) && !self.options.is_quiet {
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
        let WriteOptions { board_flags, is_reshaped, ref extension, is_quiet, .. } = self.options;
        if is_quiet {
            return;
        }
        // A kata, grid or CSV board that keeps its format has no rule, edges or position to lose.
        if format != board.format() || format.holds(Feature::Position) {
            warnings::of_losses(board, format, board_flags);
            warnings::of_distance(board, format);
            warnings::of_inversion(board, format, board_flags);
            if !board_flags.has_edges() && !is_reshaped {
                warnings::of_walls(board, format);
            }
        }
        if let Some(chosen) = board_flags.chars {
            warnings::of_characters(format, chosen);
        }
        if let Some(extension) = extension {
            warnings::of_extension(extension, format);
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
fn separator(format: Format) -> Option<&'static str> {
    if matches!(format, Format::Grid | Format::Csv) {
        Some("\n")
    } else if format == Format::Rle {
        Some(NEXT_BOARD)
    } else {
        format.holds(Feature::SeveralBoards).then_some("")
    }
}
