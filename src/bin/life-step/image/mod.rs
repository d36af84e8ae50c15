//! The results that are pictures: a PNG of the last board, or a GIF of the run.

mod canvas;

use std::io::{self, Write};
use std::num::NonZeroU64;

use life_step::{Board, Edges, Region};

use crate::input::Input;
use crate::output::Output;
use crate::simulation::{Schedule, Simulation};
use canvas::{Canvas, ImageLimits, palette};
use life_step::cli::failure::{Failure, Result, say};

const PNG: ImageLimits =
    ImageLimits { name: "PNG", comfortable_side: 2048, side: 1 << 24, pixels: 1 << 32 };
const GIF: ImageLimits =
    ImageLimits { name: "GIF", comfortable_side: 1024, side: 65_535, pixels: 1 << 27 };
const LIBPNG_SIDE: u32 = 1_000_000;
/// They allow `-n 1e5`, and the start.
const MOST_FRAMES: u64 = 100_001;

/// The scale is the side of a cell in pixels, unless that is left to suit the board.
#[derive(Clone, Copy)]
pub enum Image {
    Png {
        scale: Option<NonZeroU64>,
    },
    /// The delay between frames is in hundredths of a second.
    Gif {
        scale: Option<NonZeroU64>,
        delay: u16,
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
            Self::Gif { scale, delay } => write_gif(board, schedule, scale, delay, &mut out),
        };
        out.error.map_or(written, |error| Err(error.into()))
    }
}

/// Keeps the first error of a writer. The encoders hide its kind, and lose it when they are dropped.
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

    /// That is left to whoever owns the writer.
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

fn write_gif(
    board: Board,
    schedule: &Schedule,
    scale: Option<NonZeroU64>,
    delay: u16,
    out: &mut dyn Write,
) -> Result<()> {
    if schedule.steps.div_ceil(schedule.every.map_or(1, NonZeroU64::get)) >= MOST_FRAMES {
        let cause = format!("a GIF of more than {MOST_FRAMES} frames is too long");
        return Err(Failure::new(cause, "lower -n, or raise --every"));
    }
    let canvas = Canvas::fit(viewport(&board, schedule, scale)?, scale, &GIF)?;
    let mut simulation = Simulation::new(board, schedule)?;
    let [width, height] = [canvas.width, canvas.height].map(|side| side as u16);
    let mut encoder =
        gif::Encoder::new(out, width, height, &palette()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    while let Some(board) = simulation.advance()? {
        let mut pixels = Vec::new();
        canvas.paint(board, |line| pixels.write_all(line))?;
        let frame =
            gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

/// The region of a picture, unless that depends on the run.
fn fixed_viewport(board: &Board, schedule: &Schedule) -> Option<Region> {
    schedule.crop.or_else(|| (board.edges() != Edges::Open).then(|| board.extent()))
}

/// The region that holds every frame. On the open plane, only a first run can tell.
fn viewport(board: &Board, schedule: &Schedule, scale: Option<NonZeroU64>) -> Result<Region> {
    if let Some(viewport) = fixed_viewport(board, schedule) {
        return Ok(viewport);
    }
    let mut viewport = board.extent();
    let mut simulation = Simulation::new(board.try_clone()?, schedule)?;
    while let Some(board) = simulation.advance()? {
        viewport = board.bounding_box().map_or(viewport, |live| live.union(viewport));
        // There is no use in going on once it is too large.
        Canvas::fit(viewport, scale, &GIF)?;
    }
    Ok(viewport)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe that closes after so many bytes.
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
        for (image, every) in
            [(Image::Png { scale }, None), (Image::Gif { scale, delay: 2 }, NonZeroU64::new(1))]
        {
            let schedule = &Schedule {
                steps: 2,
                every,
                crop: None,
                threads: None,
                max_memory: None,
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
