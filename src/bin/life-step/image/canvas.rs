//! From cells to pixels: how large they are, and what colour.

use std::io;
use std::num::NonZeroU64;

use life_step::{Board, Region};

use crate::common::failure::{Failure, Result};

pub struct Limits {
    pub name: &'static str,
    /// Left to choose, we go no larger than this.
    pub comfortable_side: u64,
    pub side: u64,
    pub pixels: u64,
}

/// A cell is `scale` pixels on a side, or else a pixel is 2^`zoom` cells.
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    region: Region,
    scale: usize,
    zoom: u32,
}

const PAPER: [u8; 3] = [0xfc, 0xfc, 0xfa];
const GRID_LINE: [u8; 3] = [0xe4, 0xe6, 0xea];
const INK: [u8; 3] = [0x14, 0x22, 0x3c];
/// The palette is the paper, the grid line, and then ever more ink.
const SHADES: u8 = 14;
const LEAST_SCALE_WITH_GRID: usize = 6;

pub fn palette() -> Vec<u8> {
    let shade = |shade: u8| {
        // Even the faintest stands out, or a lone glider would vanish.
        let ink = 0.4 + 0.6 * f32::from(shade) / f32::from(SHADES - 1);
        [0, 1, 2]
            .map(|i| (f32::from(PAPER[i]) * (1.0 - ink) + f32::from(INK[i]) * ink).round() as u8)
    };
    [PAPER, GRID_LINE].into_iter().chain((0..SHADES).map(shade)).flatten().collect()
}

fn colour(share: f32) -> u8 {
    if share > 0.0 { 2 + (share.sqrt() * f32::from(SHADES - 1)).round() as u8 } else { 0 }
}

impl Canvas {
    pub fn fit(region: Region, scale: Option<NonZeroU64>, limits: &Limits) -> Result<Self> {
        let cells = region.rows().max(region.columns());
        let (scale, zoom) = match scale {
            Some(scale) => (scale.get(), 0),
            None => (
                (900 / cells).clamp(1, 48),
                cells.div_ceil(limits.comfortable_side).next_power_of_two().ilog2(),
            ),
        };
        let pixels = |cells: u64| cells.div_ceil(1 << zoom).saturating_mul(scale);
        let (width, height) = (pixels(region.columns()), pixels(region.rows()));
        let Limits { name, side, pixels, .. } = *limits;
        if width.max(height) > side || width * height > pixels {
            return Err(Failure::Failed(format!(
                "error: a {name} {width} pixels wide and {height} high is too large\n  \
                 = help: the limit is {side} on a side and {pixels} in all; lower --scale"
            )));
        }
        Ok(Self { width: width as u32, height: height as u32, region, scale: scale as usize, zoom })
    }

    /// Gives each line of pixels, as indices into the palette.
    pub fn paint(&self, board: &Board, mut put: impl FnMut(&[u8]) -> io::Result<()>) -> Result<()> {
        let has_grid = self.scale >= LEAST_SCALE_WITH_GRID;
        let (mut line, grid_line) = (vec![0; self.width as usize], vec![1; self.width as usize]);
        for band in self.bands() {
            for row in board.shades(band, self.zoom)?.chunks(line.len() / self.scale) {
                for (pixels, &share) in line.chunks_mut(self.scale).zip(row) {
                    pixels.fill(colour(share));
                    pixels[self.scale - usize::from(has_grid)..].fill(1);
                }
                for index in 1..=self.scale {
                    put(if has_grid && index == self.scale { &grid_line } else { &line })?;
                }
            }
        }
        Ok(())
    }

    /// A picture of single cells may be huge, so it is made a few rows at a time.
    fn bands(&self) -> impl Iterator<Item = Region> {
        let Region { top, bottom, .. } = self.region;
        let rows =
            if self.zoom == 0 { ((1 << 22) / self.region.columns()).max(1) } else { u64::MAX };
        let tops = std::iter::successors(Some(top), move |top| top.checked_add_unsigned(rows));
        tops.take_while(move |&top| top <= bottom).map(move |top| Region {
            top,
            bottom: top.saturating_add_unsigned(rows - 1).min(bottom),
            ..self.region
        })
    }
}
