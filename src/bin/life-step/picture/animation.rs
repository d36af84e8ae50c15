//! A GIF of the run.

use std::io::{self, Write};
use std::mem;
use std::num::NonZeroU64;

use life_step::cli::changed_region;
use life_step::cli::failure::{Failure, Result};
use life_step::{Board, Region};

use super::canvas::{BORDER, Canvas, Limits, Part, fixed_viewport, palette};
use crate::job::Job;

const GIF: Limits = Limits { name: "GIF", comfortable_side: 1024, side: 65_535, pixels: 1 << 27 };
/// This allows a frame for the starting board, and one for each step of `-n 1e5`.
const MAX_FRAMES: u64 = 100_001;
const DEFAULT_FPS: f64 = 10.0;
/// The minimum time between two frames, in hundredths of a second. Browsers treat less as 10.
const MIN_DELAY: u16 = 2;
/// Finding out whether a live cell has changed takes about as long as painting this many pixels. So a
/// small view of a large pattern is painted whole.
const PIXELS_FOR_A_COMPARED_CELL: u128 = 32;
/// The transparent colour, for a pixel that is the same as in the frame before. The borders of the
/// cells never change, so later frames do not need the border colour, and can reuse its index.
const UNCHANGED: u8 = BORDER;

/// Returns the number of steps to draw. Without -n, the GIF stops just before the board is back at
/// its start, so that it loops smoothly.
fn steps(job: &Job, board: &Board) -> Result<u64> {
    if let Some(steps) = job.args.steps {
        return Ok(steps);
    }
    let every = job.every.map_or(1, NonZeroU64::get);
    let mut stepper = job.stepper(board.try_clone()?);
    for steps in (1..=job.steps / every).map(|frame| frame * every) {
        stepper.advance(every)?;
        let now = stepper.board();
        let is_alike = now.population() == board.population() && now.extent() == board.extent();
        if is_alike && now.difference(board, (0, 0))?.population() == 0 {
            return Ok(steps - every);
        }
    }
    Ok(job.steps)
}

pub fn write(job: &Job, board: Board, out: &mut dyn Write) -> Result<()> {
    let job = &Job { steps: steps(job, &board)?, ..job.clone() };
    if job.steps.div_ceil(job.every.map_or(1, NonZeroU64::get)) >= MAX_FRAMES {
        let cause = format!("a GIF of more than {MAX_FRAMES} frames is too long");
        return Err(Failure::new(cause, "lower -n, or raise --every"));
    }
    let canvas = Canvas::fit(viewport(job, &board)?, job.args.scale, &GIF)?;
    let mut stepper = job.checked_stepper(board)?;
    let [width, height] = [canvas.width, canvas.height].map(|side| side as u16);
    let mut encoder =
        gif::Encoder::new(out, width, height, &palette()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let pixels = u128::from(width) * u128::from(height);
    let delay = delay(job.args.fps);
    // `shown` holds the pixels of the last frame. `previous` holds its board, if that board is sparse
    // enough that finding its changes is quicker than painting everything.
    let (mut shown, mut previous) = (Vec::new(), None);
    for steps in job.steps_to_each_result() {
        stepper.advance(steps)?;
        let board = stepper.board();
        let is_sparse = board.population() < pixels / PIXELS_FOR_A_COMPARED_CELL;
        let before = mem::replace(&mut previous, is_sparse.then(|| board.try_clone()).transpose()?);
        let frame = if shown.is_empty() {
            canvas.paint(board, |line| shown.write_all(line))?;
            gif::Frame { width, height, buffer: shown[..].into(), ..gif::Frame::default() }
        } else {
            let changed = before.map(|before| changed_region(&before, board, canvas.zoom));
            let part = canvas.part(changed.unwrap_or(Ok(Some(canvas.region)))?);
            let mut pixels = Vec::new();
            part.canvas.paint(board, |line| pixels.write_all(line))?;
            changes(&mut shown, width.into(), &part, &pixels)
        };
        let frame = gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

/// Returns the time between two frames, in hundredths of a second.
fn delay(fps: Option<f64>) -> u16 {
    let hundredths = (100.0 / fps.unwrap_or(DEFAULT_FPS)).round();
    (hundredths as u16).max(MIN_DELAY)
}

/// Returns the region that holds every frame. On the open plane, the pattern is run one extra time
/// to find that region.
fn viewport(job: &Job, board: &Board) -> Result<Region> {
    if let Some(viewport) = fixed_viewport(board, job.args.crop) {
        return Ok(viewport);
    }
    let mut viewport = board.extent();
    let mut stepper = job.checked_stepper(board.try_clone()?)?;
    for steps in job.steps_to_each_result() {
        stepper.advance(steps)?;
        viewport = stepper.board().bounding_box().map_or(viewport, |live| live.union(viewport));
        // Fail as soon as the picture is too large.
        Canvas::fit(viewport, job.args.scale, &GIF)?;
    }
    Ok(viewport)
}

/// Puts the `pixels` of a part into the picture `shown`, and returns the smallest frame that does the
/// same.
fn changes(
    shown: &mut [u8],
    width_of_shown: usize,
    part: &Part,
    pixels: &[u8],
) -> gif::Frame<'static> {
    let width = part.canvas.width as usize;
    let start_of = |row: usize| (part.top + row) * width_of_shown + part.left;
    let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
    for (row, new) in pixels.chunks(width).enumerate() {
        let old = &shown[start_of(row)..][..width];
        let differs = |&column: &usize| old[column] != new[column];
        if old != new {
            (top, bottom) = (top.min(row), row);
            left = left.min((0..width).find(differs).unwrap_or(0));
            right = right.max((0..width).rfind(differs).unwrap_or(0));
        }
    }
    // If nothing has changed, the frame is one pixel.
    let (top, left) = (top.min(bottom), left.min(right));
    let mut buffer = Vec::new();
    for row in top..=bottom {
        let old = &mut shown[start_of(row)..][left..=right];
        let new = &pixels[row * width..][left..=right];
        buffer.extend(
            old.iter().zip(new).map(|(old, &new)| if *old == new { UNCHANGED } else { new }),
        );
        old.copy_from_slice(new);
    }
    gif::Frame {
        top: (part.top + top) as u16,
        left: (part.left + left) as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(UNCHANGED),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}
