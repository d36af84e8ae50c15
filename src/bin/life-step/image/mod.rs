//! The results that are pictures: a PNG of the last board, or a GIF of the run.

mod canvas;

use std::io::{self, Write};
use std::num::NonZeroU64;

use life_step::{Edges, Region};

use crate::common::failure::{Failure, Result};
use crate::output::Output;
use crate::simulation::Simulation;
use canvas::{Canvas, Limits, palette};

const PNG: Limits = Limits { name: "PNG", comfortable_side: 2048, side: 1 << 24, pixels: 1 << 32 };
const GIF: Limits = Limits { name: "GIF", comfortable_side: 1024, side: 65_535, pixels: 1 << 27 };
const MOST_FRAMES: u64 = 100_000;

pub fn write_png(mut run: Simulation, out: &mut Output) -> Result<()> {
    let scale = run.args.scale;
    if run.board().edges() != Edges::Open {
        Canvas::fit(run.board().extent(), scale, &PNG)?;
    }
    let board = run.advance(run.steps)?;
    let canvas = Canvas::fit(board.extent(), scale, &PNG)?;
    let mut encoder = png::Encoder::new(out, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(from_png)?;
    let mut pixels = writer.stream_writer().map_err(from_png)?;
    canvas.paint(board, |line| pixels.write_all(line))?;
    pixels.finish().and_then(|()| writer.finish()).map_err(from_png)
}

pub fn write_gif(mut run: Simulation, delay: u16, out: &mut Output) -> Result<()> {
    let every = *run.every.get_or_insert(NonZeroU64::MIN);
    if run.steps.div_ceil(every.get()) > MOST_FRAMES {
        return Err(Failure::Failed(format!(
            "error: a GIF of more than {MOST_FRAMES} frames is too long\n  \
             = help: lower -n, or raise --every"
        )));
    }
    let canvas = Canvas::fit(viewport(&run)?, run.args.scale, &GIF)?;
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &palette()).map_err(from_gif)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
    run.for_each_stop(|board| {
        let mut pixels = Vec::new();
        canvas.paint(board, |line| pixels.write_all(line))?;
        let frame =
            gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
        encoder.write_frame(&frame).map_err(from_gif)
    })?;
    encoder.into_inner().map(drop).map_err(from_gif)
}

/// The region that holds every frame. On the open plane, only a rehearsal can tell.
fn viewport(run: &Simulation) -> Result<Region> {
    let mut viewport = run.board().extent();
    if run.board().edges() == Edges::Open {
        run.rehearsal()?.for_each_stop(|board| {
            viewport = board.bounding_box().map_or(viewport, |live| live.union(viewport));
            Canvas::fit(viewport, run.args.scale, &GIF).map(drop)
        })?;
    }
    Ok(viewport)
}

fn from_png(error: png::EncodingError) -> Failure {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}

fn from_gif(error: gif::EncodingError) -> Failure {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
