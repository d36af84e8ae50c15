//! The scales at which cells are drawn, from one character for each cell to many cells in one dot.

use unicode_width::UnicodeWidthChar;

use crate::board::{Style, shades};
use crate::error::Result;
use crate::{Board, Region};

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// Each cell is drawn in the board's own characters.
    Text,
    /// Each line of text shows two rows of cells.
    HalfBlocks,
    /// Braille characters. With the value `n`, one dot covers 2^`n` cells on a side.
    Dots(u32),
}

/// At this zoom one character holds the whole plane.
const MAX_ZOOM: u32 = 63;

/// The bit of each dot of a Braille character, by its row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const FIRST_BRAILLE: u32 = 0x2800;
/// If more than this fraction of the dots are set, shades are drawn instead of dots. A random soup
/// would otherwise look like a solid block of dots.
const CROWDED: f32 = 0.75;
/// The minimum area, in dots, that is drawn in shades. A smaller patch is easier to recognise by
/// its outline.
const MIN_DOTS_OF_A_CROWD: usize = 16 * 16;
/// Each shade, with the minimum density that it stands for. About 3% of the cells are live in a
/// soup that has settled, and about 10% in a young soup.
const SHADES: [(f32, char); 4] = [(0.3, '█'), (0.1, '▓'), (0.04, '▒'), (f32::MIN_POSITIVE, '░')];
/// The minimum zoom at which shades are used. At a lower zoom, the dots still show shapes.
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

    /// Returns how many cells wide the smallest unit of the drawing is.
    pub fn cells_of_a_dot(self) -> i128 {
        if let Self::Dots(zoom) = self { 1 << zoom } else { 1 }
    }

    /// Returns how many rows and columns of cells fit in the given rows and columns of characters.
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
        let shades = shades(board, region, zoom)?;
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

/// Returns whether most dots are set, within the bounding box of the dots that are set.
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

/// Returns the Braille character for eight blocks of cells. A dot is set if its block has any live
/// cell, because otherwise a lone glider would vanish.
fn braille(shades: [[f32; 2]; 4]) -> char {
    let dots = shades.as_flattened().iter().zip(DOTS.as_flattened());
    let bits: u32 = dots.filter(|&(&shade, _)| shade > 0.0).map(|(_, &bit)| u32::from(bit)).sum();
    char::from_u32(FIRST_BRAILLE + bits).filter(|_| bits != 0).unwrap_or(' ')
}

fn by_density(shades: [[f32; 2]; 4]) -> char {
    let density = shades.as_flattened().iter().sum::<f32>() / 8.0;
    SHADES.into_iter().find(|&(min, _)| density >= min).map_or(' ', |(_, shade)| shade)
}
