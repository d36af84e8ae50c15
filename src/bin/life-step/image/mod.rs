//! The results that are pictures: a PNG of the last board, or a GIF of the run.

mod canvas;

use std::io::{self, Write};
use std::num::NonZeroU64;

use life_step::{Board, Edges, Region};

use crate::args::usage;
use crate::common::failure::{Failure, Result};
use crate::input::Input;
use crate::output::Output;
use crate::simulation::{Schedule, Simulation};
use canvas::{Canvas, ImageLimits, palette};

const PNG: ImageLimits =
    ImageLimits { name: "PNG", comfortable_side: 2048, side: 1 << 24, pixels: 1 << 32 };
const GIF: ImageLimits =
    ImageLimits { name: "GIF", comfortable_side: 1024, side: 65_535, pixels: 1 << 27 };
const MOST_FRAMES: u64 = 100_000;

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
    pub fn draw(self, input: &mut Input, schedule: Schedule, out: &mut Output) -> Result<()> {
        if out.is_terminal() {
            return Err(usage("a picture is not text: send it to a file, not a terminal"));
        }
        match self {
            Self::Png { scale } => write_png(input.only_board()?, schedule, scale, out),
            Self::Gif { scale, delay } => {
                write_gif(input.only_board()?, schedule, scale, delay, out)
            }
        }
    }
}

fn write_png(
    board: Board,
    schedule: Schedule,
    scale: Option<NonZeroU64>,
    out: &mut Output,
) -> Result<()> {
    // A finite board keeps its size, so one that is too large is refused before a long run.
    if board.edges() != Edges::Open {
        Canvas::fit(board.extent(), scale, &PNG)?;
    }
    let mut simulation = Simulation::new(board, schedule)?;
    let Some(board) = simulation.advance()? else { return Ok(()) };
    let canvas = Canvas::fit(board.extent(), scale, &PNG)?;
    let mut encoder = png::Encoder::new(out, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(from_png)?;
    let mut pixels = writer.stream_writer().map_err(from_png)?;
    canvas.paint(board, |line| pixels.write_all(line))?;
    pixels.finish().map_err(from_png)?;
    writer.finish().map_err(from_png)
}

fn write_gif(
    board: Board,
    schedule: Schedule,
    scale: Option<NonZeroU64>,
    delay: u16,
    out: &mut Output,
) -> Result<()> {
    if schedule.steps.div_ceil(schedule.every.map_or(1, NonZeroU64::get)) > MOST_FRAMES {
        let cause = format!("a GIF of more than {MOST_FRAMES} frames is too long");
        return Err(Failure::new(cause, "lower -n, or raise --every"));
    }
    let canvas = Canvas::fit(viewport(&board, schedule, scale)?, scale, &GIF)?;
    let mut simulation = Simulation::new(board, schedule)?;
    let [width, height] = [canvas.width, canvas.height].map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &palette()).map_err(from_gif)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
    while let Some(board) = simulation.advance()? {
        let mut pixels = Vec::new();
        canvas.paint(board, |line| pixels.write_all(line))?;
        let frame =
            gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
        encoder.write_frame(&frame).map_err(from_gif)?;
    }
    encoder.into_inner().map(drop).map_err(from_gif)
}

/// The region that holds every frame. On the open plane, only a first run can tell.
fn viewport(board: &Board, schedule: Schedule, scale: Option<NonZeroU64>) -> Result<Region> {
    let mut viewport = board.extent();
    if board.edges() == Edges::Open {
        let mut simulation = Simulation::new(board.try_clone()?, schedule)?;
        while let Some(board) = simulation.advance()? {
            viewport = board.bounding_box().map_or(viewport, |live| live.union(viewport));
            // There is no use in going on once it is too large.
            Canvas::fit(viewport, scale, &GIF)?;
        }
    }
    Ok(viewport)
}

fn from_png(error: png::EncodingError) -> Failure {
    if let png::EncodingError::IoError(error) = error {
        error.into()
    } else {
        io::Error::other(error).into()
    }
}

fn from_gif(error: gif::EncodingError) -> Failure {
    if let gif::EncodingError::Io(error) = error {
        error.into()
    } else {
        io::Error::other(error).into()
    }
}
