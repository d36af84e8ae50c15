//! The results that are pictures: a PNG of the last board, or a GIF of the run.

mod animation;
mod canvas;

use std::io::{self, Write};
use std::num::NonZeroU64;

use life_step::Board;

use crate::input::Input;
use crate::output::Output;
use crate::simulation::{Schedule, Simulation};
use canvas::{Canvas, ImageLimits, fixed_viewport, palette};
use life_step::cli::failure::{Failure, Result, say};

const PNG: ImageLimits =
    ImageLimits { name: "PNG", comfortable_side: 2048, side: 1 << 24, pixels: 1 << 32 };
const LIBPNG_SIDE: u32 = 1_000_000;

/// A kind of picture. `scale` is the side of a cell in pixels, or `None` to fit it to the board.
#[derive(Clone, Copy)]
pub enum Image {
    Png {
        scale: Option<NonZeroU64>,
    },
    /// The delay between frames is in hundredths of a second.
    Gif {
        scale: Option<NonZeroU64>,
        delay: u16,
        /// Whether to stop after one period if the board repeats. This is true unless -n was given.
        may_loop: bool,
    },
}

impl Image {
    pub fn draw(self, input: &mut Input, schedule: &Schedule, out: &mut Output) -> Result<()> {
        if out.is_terminal() {
            return Err(Failure::usage("a picture is not text: send it to a file, not a terminal"));
        }
        self.write(input.only_board()?, schedule, out)
    }

    fn write(self, board: Board, schedule: &Schedule, out: impl Write) -> Result<()> {
        let mut out = FirstFailure { out, error: None };
        let written = match self {
            Self::Png { scale } => write_png(board, schedule, scale, &mut out),
            Self::Gif { scale, delay, may_loop } => {
                let looped = if may_loop { animation::one_period(&board, schedule)? } else { None };
                animation::write(board, looped.as_ref().unwrap_or(schedule), scale, delay, &mut out)
            }
        };
        out.error.map_or(written, |error| Err(error.into()))
    }
}

/// A writer that keeps its first error. The PNG and GIF encoders hide the kind of an error, and
/// lose an error that occurs while they are dropped.
struct FirstFailure<W> {
    out: W,
    error: Option<io::Error>,
}

impl<W: Write> Write for FirstFailure<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.error.is_none() {
            self.error = self.out.write_all(bytes).err();
        }
        self.error.as_ref().map_or(Ok(bytes.len()), |error| Err(error.kind().into()))
    }

    /// Does nothing, because the owner of the inner writer flushes it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_png(
    board: Board,
    schedule: &Schedule,
    scale: Option<NonZeroU64>,
    out: &mut dyn Write,
) -> Result<()> {
    // A picture that is known to be too large is refused before a long run.
    if let Some(region) = fixed_viewport(&board, schedule) {
        Canvas::fit(region, scale, &PNG)?;
    }
    let mut simulation = Simulation::new(board, schedule)?;
    let Some(board) = simulation.advance()? else { return Ok(()) };
    let canvas = Canvas::fit(schedule.crop.unwrap_or_else(|| board.extent()), scale, &PNG)?;
    let mut encoder = png::Encoder::new(out, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    let mut pixels = writer.stream_writer().map_err(io::Error::other)?;
    canvas.paint(board, |line| pixels.write_all(line))?;
    pixels.finish().map_err(io::Error::other)?;
    writer.finish().map_err(io::Error::other)?;
    if canvas.width.max(canvas.height) > LIBPNG_SIDE && !schedule.is_quiet {
        say(&format!(
            "warning: libpng, and so most viewers, refuse a PNG of over {LIBPNG_SIDE} pixels on a side\n  = help: lower `--scale`, or leave it out"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe that closes after the given number of bytes.
    struct Closing(usize);

    impl Write for Closing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_pipe_may_close_at_any_byte() {
        let board = Board::random(9, 9, 0.5, 1).unwrap();
        let scale = NonZeroU64::new(2);
        for (image, every) in [
            (Image::Png { scale }, None),
            (Image::Gif { scale, delay: 2, may_loop: false }, NonZeroU64::new(1)),
        ] {
            let schedule = &Schedule {
                steps: 2,
                every,
                crop: None,
                threads: None,
                max_memory: None,
                max_population: None,
                is_quiet: true,
                halt: None,
            };
            let mut whole = Vec::new();
            assert!(image.write(board.clone(), schedule, &mut whole).is_ok());
            for room in 0..whole.len() {
                let written = image.write(board.clone(), schedule, Closing(room));
                assert!(matches!(written, Err(Failure::ClosedPipe)), "at byte {room}");
            }
        }
    }
}
