//! The results that are pictures: a PNG of the last board, or a GIF of the run.

mod animation;
mod canvas;

use std::io::{self, Write};

use life_step::Board;
use life_step::cli::failure::{Failure, Outcome, Result, say};

use crate::args::{Args, Picture};
use crate::input::Input;
use crate::job::Job;
use crate::output::Output;
use canvas::{Canvas, Limits, fixed_viewport, palette};

const PNG: Limits = Limits { name: "PNG", comfortable_side: 2048, side: 1 << 24, pixels: 1 << 32 };
/// The longest side that libpng opens by default.
const LIBPNG_SIDE: u32 = 1_000_000;

pub fn draw(job: &Job, input: Input, picture: Picture, out: &mut Output) -> Result<Outcome> {
    if out.is_terminal() {
        return Err(Failure::usage("a picture is not text: send it to a file, not a terminal"));
    }
    write(job, input.only_board()?, picture, out)?;
    Ok(Outcome::Success)
}

fn write(job: &Job, board: Board, picture: Picture, out: impl Write) -> Result<()> {
    let mut out = FirstFailure { out, error: None };
    let written = match picture {
        Picture::Png => write_png(job, board, &mut out),
        Picture::Gif => animation::write(job, board, &mut out),
    };
    out.error.map_or(written, |error| Err(error.into()))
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

fn write_png(job: &Job, board: Board, out: &mut dyn Write) -> Result<()> {
    let Args { crop, scale, quiet, .. } = *job.args;
    // A picture that is known to be too large is refused before a long run.
    if let Some(region) = fixed_viewport(&board, crop) {
        Canvas::fit(region, scale, &PNG)?;
    }
    let mut stepper = job.checked_stepper(board)?;
    stepper.advance(job.steps)?;
    let board = stepper.board();
    let canvas = Canvas::fit(crop.unwrap_or_else(|| board.extent()), scale, &PNG)?;
    let mut encoder = png::Encoder::new(out, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    let mut pixels = writer.stream_writer().map_err(io::Error::other)?;
    canvas.paint(board, |line| pixels.write_all(line))?;
    pixels.finish().map_err(io::Error::other)?;
    writer.finish().map_err(io::Error::other)?;
    if canvas.width.max(canvas.height) > LIBPNG_SIDE && !quiet {
        say(&format!(
            "warning: libpng, and so most viewers, refuse a PNG of over {LIBPNG_SIDE} pixels on a side\n  = help: lower `--scale`, or leave it out"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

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
        for (picture, name) in [(Picture::Png, "png"), (Picture::Gif, "gif")] {
            let args = Args::parse_from(["life-step", "-", "-n2", "--scale=2", "--to", name]);
            let Ok(job) = &Job::new(&args) else { panic!("the arguments were refused") };
            let mut whole = Vec::new();
            assert!(write(job, board.clone(), picture, &mut whole).is_ok());
            for room in 0..whole.len() {
                let written = write(job, board.clone(), picture, Closing(room));
                assert!(matches!(written, Err(Failure::ClosedPipe)), "at byte {room}");
            }
        }
    }
}
