//! The board: cells, a generation, a rule and edges.

mod presentation;
mod random;
mod reshape;

use std::fmt;

pub use presentation::Format;
pub(crate) use presentation::{Comment, Presentation, Style};

use crate::cells::{self, Bitmap, Cells, check_size};
use crate::error::{Error, Result};
use crate::region::{Point, Region};
use crate::{Edges, Rule};

/// Cells, with their generation, their rule and their edges.
///
/// On a finite board the top left cell is row 0, column 0. On the open plane, rows and columns are
/// the `y` and `x` of the file. A board remembers how its file looked, and is written the same way.
/// Two boards are equal if they differ in nothing but those looks.
#[derive(Clone)]
pub struct Board {
    pub(crate) cells: Cells,
    pub(crate) generation: u64,
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    pub(crate) presentation: Presentation,
}

impl Board {
    pub(crate) fn of(cells: Cells, edges: Edges) -> Self {
        Self {
            cells,
            generation: 0,
            rule: Rule::CONWAY,
            edges,
            presentation: Presentation::default(),
        }
    }

    /// A kata board at generation 0, with Conway's rule, dead edges, and these `(row, column)`
    /// pairs live. A cell that is not on the board is an error.
    pub fn new(
        rows: u64,
        columns: u64,
        live: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self> {
        let mut bitmap = dead_bitmap(rows, columns)?;
        for (row, column) in live {
            if !bitmap.region().holds(Region::cell(row, column)) {
                return Err(Error::invalid(format!(
                    "row {row}, column {column} is not on a board of {rows} × {columns}"
                )));
            }
            bitmap.row_mut(row as usize)[column as usize / 64] |= 1 << (column % 64);
        }
        Ok(Self::of(Cells::Bitmap(bitmap), Edges::Dead))
    }

    /// The generation counter.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Replaces the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// The edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The format that the board was read from, or [`Format::Kata`].
    pub fn format(&self) -> Format {
        self.presentation.format
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// Whether a cell is live. Nothing outside a finite board is.
    pub fn is_live(&self, row: i64, column: i64) -> bool {
        self.cells.is_live(row, column)
    }

    /// The `(row, column)` of every live cell: in reading order on a finite board, and in no
    /// promised order on the open plane.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.cells.live_cells()
    }

    /// The smallest region that holds every live cell, if there is one.
    pub fn bounding_box(&self) -> Option<Region> {
        self.cells.bounding_box()
    }

    /// What is written as kata: all of a finite board, or the bounding box of an open one, which is
    /// a single cell if nothing lives.
    pub fn extent(&self) -> Region {
        match &self.cells {
            Cells::Bitmap(bitmap) if self.edges != Edges::Open => bitmap.region(),
            cells => cells.bounding_box().unwrap_or(Region::cell(0, 0)),
        }
    }

    /// An open board of the cells that are live in only one of this board and `other`, once `other`
    /// has moved by `shift` rows and columns.
    pub fn difference(&self, other: &Self, shift: (i128, i128)) -> Result<Self> {
        let off_the_plane_at_most = |distance: i128| distance.clamp(-(1 << 65), 1 << 65);
        let shift = (off_the_plane_at_most(shift.0), off_the_plane_at_most(shift.1));
        let tree = self.cells.difference(&other.cells, shift)?;
        tree.bounding_box()?;
        Ok(Self::of(Cells::Tree(tree), Edges::Open))
    }

    /// For drawing: cuts `region` into blocks of 2^`zoom` cells on a side, and gives the share of
    /// each that is live, row by row. At zoom 0 that is exact. Above it, a cell may be counted in
    /// the block above or to the left of its own, so that no pattern is too vast to draw.
    pub fn shades(&self, region: Region, zoom: u32) -> Result<Vec<f32>> {
        let zoom = zoom.min(63);
        let blocks = |length: u64| length.div_ceil(1 << zoom);
        let (rows, columns) = (blocks(region.rows()), blocks(region.columns()));
        check_size(rows, columns)?;
        let mut shades: Vec<f32> = cells::zeroed((rows * columns) as usize)?;
        let ((top, left), cell_share) = (region.corner(), 0.25_f64.powi(zoom as i32));
        self.cells.for_each_piece(region, zoom, |(row, column), population| {
            let block = |offset: i128, blocks: u64| {
                let block = offset.max(0) >> zoom;
                (offset > -(1 << zoom) && block < blocks.into()).then_some(block as u64)
            };
            if let (Some(row), Some(column)) =
                (block(row - top, rows), block(column - left, columns))
            {
                let shade = &mut shades[(row * columns + column) as usize];
                *shade = (*shade + (population as f64 * cell_share) as f32).min(1.0);
            }
        });
        Ok(shades)
    }

    /// Where files that state a position put the cell at row 0, column 0.
    pub(crate) fn origin_in_files(&self) -> Point {
        match self.edges {
            Edges::Open => (0, 0),
            _ => Region::centred(self.extent().rows(), self.extent().columns()).corner(),
        }
    }

    /// A copy, unless memory runs out.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            presentation: self.presentation.clone(),
            ..*self
        })
    }
}

fn dead_bitmap(rows: u64, columns: u64) -> Result<Bitmap> {
    check_size(rows, columns)?;
    Bitmap::dead(Region::sized((0, 0), rows.into(), columns.into())?)
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let facts = |board: &Self| (board.generation, board.rule, board.edges, board.extent());
        facts(self) == facts(other) && self.cells.matches(&other.cells, (0, 0)).unwrap_or(false)
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("generation", &self.generation)
            .field("rule", &self.rule)
            .field("edges", &self.edges)
            .field("extent", &self.extent())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
