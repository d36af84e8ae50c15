//! Turns cells into pixels. This module chooses the size and the colour of each cell.

use std::io;
use std::num::NonZeroU64;

use life_step::cli::failure::{Failure, Result};
use life_step::cli::shades;
use life_step::{Board, Edges, Region};

/// How large a picture of one format may be, in pixels.
pub struct Limits {
    pub name: &'static str,
    /// Unless a scale is given, a larger board is zoomed out until its longer side fits this
    /// length.
    pub comfortable_side: u64,
    pub side: u64,
    pub pixels: u64,
}

/// The layout of a picture. A cell is `scale` pixels on a side. If the picture is zoomed out, a
/// pixel is 2^`zoom` cells on a side.
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    pub region: Region,
    scale: usize,
    pub zoom: u32,
}

/// A rectangle of a picture, with the position of its top left pixel.
pub struct Part {
    pub canvas: Canvas,
    pub top: usize,
    pub left: usize,
}

/// By default a small board is enlarged to at most this many pixels on a side, which suits a
/// laptop's screen.
const PREFERRED_SIDE: u64 = 900;
/// The maximum side of a cell by default, in pixels. A tiny board looks silly with larger cells.
const LARGEST_DEFAULT_SCALE: u64 = 48;
/// Cells get a border only if they are at least this many pixels wide. A border of one pixel would
/// hide too much of a smaller cell.
const MIN_SCALE_WITH_BORDERS: usize = 6;
/// The number of cells that are painted at a time. Their shades take 16 MiB.
const CELLS_IN_A_BAND: u64 = 1 << 22;

const DEAD_RGB: [u8; 3] = [0xfc, 0xfc, 0xfa];
const BORDER_RGB: [u8; 3] = [0xe4, 0xe6, 0xea];
const LIVE_RGB: [u8; 3] = [0x14, 0x22, 0x3c];

/// Indices into the palette. The palette ends with the tints, which are mixes of the dead and the
/// live colour. They run from the faintest mix to `LIVE_RGB` itself.
const DEAD: u8 = 0;
pub const BORDER: u8 = 1;
const FIRST_TINT: u8 = 2;
/// With `DEAD` and `BORDER` this makes 16 colours, so that a pixel of a GIF takes four bits.
const TINTS: u8 = 14;
/// The share of `LIVE_RGB` in the faintest tint. With much less, a lone glider would be invisible.
const FAINTEST_STRENGTH: f32 = 0.4;

/// Returns three bytes for each colour index: red, green and blue.
pub fn palette() -> Vec<u8> {
    let mut palette = [DEAD_RGB, BORDER_RGB].concat();
    for tint in 0..TINTS {
        let strength =
            FAINTEST_STRENGTH + (1.0 - FAINTEST_STRENGTH) * f32::from(tint) / f32::from(TINTS - 1);
        for (dead, live) in DEAD_RGB.into_iter().zip(LIVE_RGB) {
            let mixed = f32::from(dead) * (1.0 - strength) + f32::from(live) * strength;
            palette.push(mixed.round() as u8);
        }
    }
    palette
}

/// Returns the colour index of a pixel. `shade` is the fraction of its cells that are live.
fn colour(shade: f32) -> u8 {
    if shade <= 0.0 {
        return DEAD;
    }
    // Most patterns are sparse, so the square root gives the low shades more of the tints.
    FIRST_TINT + (shade.sqrt() * f32::from(TINTS - 1)).round() as u8
}

impl Canvas {
    pub fn fit(region: Region, scale: Option<NonZeroU64>, limits: &Limits) -> Result<Self> {
        let longer_side = region.rows().max(region.columns());
        let zoom = match scale {
            Some(_) => 0,
            None => longer_side.div_ceil(limits.comfortable_side).next_power_of_two().ilog2(),
        };
        let scale = match scale {
            Some(scale) => scale.get(),
            None => (PREFERRED_SIDE / longer_side).clamp(1, LARGEST_DEFAULT_SCALE),
        };
        let to_pixels = |cells: u64| cells.div_ceil(1 << zoom).saturating_mul(scale);
        let width = to_pixels(region.columns());
        let height = to_pixels(region.rows());
        let Limits { name, side, pixels, .. } = *limits;
        // The sides are checked first, so that their product cannot overflow.
        if width.max(height) > side || width * height > pixels {
            return Err(Failure::new(
                format!("a {name} {width} pixels wide and {height} high is too large"),
                format!("the limit is {side} on a side and {pixels} in all; lower --scale"),
            ));
        }
        Ok(Self { width: width as u32, height: height as u32, region, scale: scale as usize, zoom })
    }

    /// Returns a part of the picture that has all the pixels that these cells can affect. The part has
    /// at least one cell, even if `cells` is `None` or lies outside the picture.
    pub fn part(&self, cells: Option<Region>) -> Part {
        let all = self.region;
        let cells = cells.unwrap_or(Region { bottom: all.top, right: all.left, ..all });
        // This returns the first and last cell, the first pixel and the number of pixels on one axis.
        let span = |(from, to): (i64, i64), (first, last): (i64, i64)| {
            let [from, to] =
                [from, to].map(|cell| cell.clamp(first, last).abs_diff(first) >> self.zoom);
            let start = |block: u64| first.saturating_add_unsigned(block << self.zoom);
            let end = start(to).saturating_add_unsigned((1 << self.zoom) - 1).min(last);
            let pixels = |blocks: u64| blocks as usize * self.scale;
            (start(from), end, pixels(from), pixels(to + 1 - from) as u32)
        };
        let (top, bottom, y, height) = span((cells.top, cells.bottom), (all.top, all.bottom));
        let (left, right, x, width) = span((cells.left, cells.right), (all.left, all.right));
        let region = Region { top, left, bottom, right };
        Part { canvas: Self { width, height, region, ..*self }, top: y, left: x }
    }

    /// Calls `put` with each line of pixels, as indices into the palette.
    pub fn paint(&self, board: &Board, mut put: impl FnMut(&[u8]) -> io::Result<()>) -> Result<()> {
        // A cell's border is its last column and its last line of pixels.
        let border_width = usize::from(self.scale >= MIN_SCALE_WITH_BORDERS);
        let inner_width = self.scale - border_width;
        let border_line = vec![BORDER; self.width as usize];
        let mut line = border_line.clone();
        let shades_per_row = line.len() / self.scale;
        for band in self.bands() {
            for row in shades(board, band, self.zoom)?.chunks(shades_per_row) {
                for (pixels, &shade) in line.chunks_mut(self.scale).zip(row) {
                    pixels[..inner_width].fill(colour(shade));
                }
                for _ in 0..inner_width {
                    put(&line)?;
                }
                for _ in 0..border_width {
                    put(&border_line)?;
                }
            }
        }
        Ok(())
    }

    /// Splits the region into bands of rows, which are painted one at a time, because a picture
    /// that is not zoomed out may be huge. A picture that is zoomed out is small, so it has only
    /// one band.
    fn bands(&self) -> impl Iterator<Item = Region> {
        let region = self.region;
        let rows = match self.zoom {
            0 => (CELLS_IN_A_BAND / region.columns()).max(1),
            _ => u64::MAX,
        };
        let tops =
            std::iter::successors(Some(region.top), move |top| top.checked_add_unsigned(rows));
        tops.take_while(move |&top| top <= region.bottom).map(move |top| {
            let bottom = top.saturating_add_unsigned(rows - 1).min(region.bottom);
            Region { top, bottom, ..region }
        })
    }
}

/// Returns the region to draw, or `None` for an uncropped pattern on the open plane, whose region
/// depends on the run.
pub fn fixed_viewport(board: &Board, crop: Option<Region>) -> Option<Region> {
    crop.or_else(|| (board.edges() != Edges::Open).then(|| board.extent()))
}
