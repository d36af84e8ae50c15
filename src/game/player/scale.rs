//! How large cells are drawn, from a character each to any number in one dot.

use unicode_width::UnicodeWidthChar;

use crate::board::Style;
use crate::error::Result;
use crate::{Board, Region};

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// In the board's own characters.
    Text,
    /// Two rows of cells to a line.
    HalfBlocks,
    /// Braille, in which a dot is 2 to this power of cells on a side.
    Dots(u32),
}

/// At this zoom one character holds the whole plane.
const MAX_ZOOM: u32 = 63;

/// The bit of each dot of a Braille character, by its row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const FIRST_BRAILLE: u32 = 0x2800;
/// A soup would be all dots, so where this share of them shows, shades are drawn in their place.
const CROWDED: f32 = 0.75;
/// A smaller patch is told better by its outline.
const MIN_DOTS_OF_A_CROWD: usize = 16 * 16;
/// From these densities up. Ash has 3% of live cells, and a soup soon has 10%.
const SHADES: [(f32, char); 4] = [(0.3, '█'), (0.1, '▓'), (0.04, '▒'), (f32::MIN_POSITIVE, '░')];
/// With fewer cells to a dot, the dots still show shapes.
const MIN_ZOOM_WITH_SHADES: u32 = 2;

impl Scale {
    pub fn zoomed_out(self) -> Option<Self> {
        match self {
            Self::Text => Some(Self::HalfBlocks),
            Self::HalfBlocks => Some(Self::Dots(0)),
            Self::Dots(zoom) => (zoom < MAX_ZOOM).then_some(Self::Dots(zoom + 1)),
        }
    }

    pub fn zoomed_in(self) -> Self {
        match self {
            Self::Text | Self::HalfBlocks => Self::Text,
            Self::Dots(0) => Self::HalfBlocks,
            Self::Dots(zoom) => Self::Dots(zoom - 1),
        }
    }

    /// The cells on a side of the smallest thing that is drawn.
    pub fn cells_of_a_dot(self) -> i128 {
        if let Self::Dots(zoom) = self { 1 << zoom } else { 1 }
    }

    /// The rows and columns of cells that so many rows and columns of characters hold.
    pub fn cells_in(self, (rows, columns): (i128, i128), style: Style) -> (i128, i128) {
        let width = |character: char| character.width().unwrap_or(1) as i128;
        let cell = width(style.characters.dead).max(width(style.characters.live)).max(1);
        let gap = i128::from(style.has_gaps);
        match self {
            Self::Text => (rows, ((columns + gap) / (cell + gap)).max(1)),
            Self::HalfBlocks => (2 * rows, columns),
            Self::Dots(zoom) => ((4 * rows) << zoom, (2 * columns) << zoom),
        }
    }

    pub fn draw(self, board: &Board, region: Region, style: Style) -> Result<Vec<String>> {
        let (zoom, height) = match self {
            Self::Text => {
                return Ok(board.to_rows(region, style)?.lines().map(String::from).collect());
            }
            Self::HalfBlocks => (0, 2),
            Self::Dots(zoom) => (zoom, DOTS.len()),
        };
        let width = region.columns().div_ceil(1 << zoom) as usize;
        let shades = board.shades(region, zoom)?;
        let is_crowded = zoom >= MIN_ZOOM_WITH_SHADES && is_crowded(&shades, width);
        let line = |rows: &[f32]| {
            let shade = |row: usize, column: usize| {
                rows.get(row * width + column).filter(|_| column < width).copied().unwrap_or(0.0)
            };
            if self == Self::HalfBlocks {
                return (0..width)
                    .map(|column| half_block(shade(0, column), shade(1, column)))
                    .collect();
            }
            let character = |left| {
                let dots = [0, 1, 2, 3].map(|row| [shade(row, left), shade(row, left + 1)]);
                if is_crowded { by_density(dots) } else { braille(dots) }
            };
            (0..width).step_by(2).map(character).collect()
        };
        Ok(shades.chunks(height * width).map(line).collect())
    }
}

/// Whether most dots show, within the bounding box of those that do.
fn is_crowded(shades: &[f32], width: usize) -> bool {
    let showing: Vec<usize> = (0..shades.len()).filter(|&dot| shades[dot] > 0.0).collect();
    let span = |line: &dyn Fn(&usize) -> usize| {
        let lines = || showing.iter().map(line);
        lines().max().zip(lines().min()).map_or(0, |(last, first)| last - first + 1)
    };
    let area = span(&|dot| dot / width) * span(&|dot| dot % width);
    area >= MIN_DOTS_OF_A_CROWD && showing.len() as f32 > CROWDED * area as f32
}

fn half_block(upper: f32, lower: f32) -> char {
    match (upper > 0.0, lower > 0.0) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}

/// A dot shows if any of its cells is live, or a lone glider would vanish.
fn braille(shades: [[f32; 2]; 4]) -> char {
    let dots = shades.as_flattened().iter().zip(DOTS.as_flattened());
    let bits: u32 = dots.filter(|&(&shade, _)| shade > 0.0).map(|(_, &bit)| u32::from(bit)).sum();
    char::from_u32(FIRST_BRAILLE + bits).filter(|_| bits != 0).unwrap_or(' ')
}

fn by_density(shades: [[f32; 2]; 4]) -> char {
    let density = shades.as_flattened().iter().sum::<f32>() / 8.0;
    SHADES.into_iter().find(|&(least, _)| density >= least).map_or(' ', |(_, shade)| shade)
}
