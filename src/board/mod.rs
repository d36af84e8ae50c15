//! The board: cells, a generation, a rule and edges.

mod characters;
mod compose;
mod orient;
mod presentation;
mod random;
mod reshape;
mod shades;
mod space;

use std::borrow::Cow;
use std::fmt;

pub use characters::Characters;
pub(crate) use characters::{EMOJI_SELECTOR, is_invisible};
pub(crate) use presentation::{Comment, Presentation, Style};
pub(crate) use space::Space;

use crate::cells::{Bitmap, LiveCells, Plane, PlaneBuilder, check_size};
use crate::error::{Error, Result};
use crate::region::{Point, Region};
use crate::topology::Topology;
use crate::{Edges, Format, Rule};

/// Cells, with their generation, their rule and their edges.
///
/// On a finite board the top left cell is row 0, column 0. On the open plane, rows and columns are
/// the `y` and `x` of the file. A board remembers how its file looked, and is written the same way.
/// Two boards are equal if they differ in nothing but that.
#[derive(Clone)]
pub struct Board {
    pub(crate) space: Space,
    pub(crate) generation: u64,
    pub(crate) rule: Rule,
    pub(crate) presentation: Presentation,
}

impl Board {
    pub(crate) fn of(space: Space) -> Self {
        Self { space, generation: 0, rule: Rule::CONWAY, presentation: Presentation::default() }
    }

    pub(crate) fn cells(&self) -> LiveCells<'_> {
        self.space.cells()
    }

    /// Returns the cells of `region` as a bitmap. They are copied unless they are one already.
    pub(crate) fn to_bitmap(&self, region: Region) -> Result<Cow<'_, Bitmap>> {
        match &self.space {
            Space::Finite(bitmap, _) | Space::Open(Plane::Bitmap(bitmap))
                if bitmap.region() == region =>
            {
                Ok(Cow::Borrowed(bitmap))
            }
            Space::Finite(..) | Space::Open(_) => Ok(Cow::Owned(self.cells().crop(region)?)),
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
            set_on_board(&mut bitmap, row, column, true)?;
        }
        Ok(Self::of(Space::Finite(bitmap, Topology::Rectangle)))
    }

    /// A pattern on the open plane at generation 0, with Conway's rule, and these `(row, column)`
    /// pairs live. Its format is RLE, which keeps their place.
    pub fn open(live: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut builder = PlaneBuilder::default();
        for (row, column) in live {
            builder.add_run((row.into(), column.into()), 1)?;
        }
        let mut board = Self::of(Space::Open(builder.finish()?));
        board.presentation.format = Format::Rle;
        Ok(board)
    }

    /// The generation counter.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Replaces the generation counter, and takes no step.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.presentation.lacks_generation = false;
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
        self.space.edges()
    }

    /// The format that the board was read from. One that was made is kata, or RLE if it is open.
    pub fn format(&self) -> Format {
        self.presentation.format
    }

    /// Makes these the characters that the board is written in as a grid.
    pub fn set_characters(&mut self, characters: Characters) {
        self.presentation.characters = Some(characters);
    }

    /// Makes the board be written like `other`: in its format, its characters and its layout.
    pub fn set_form(&mut self, other: &Self) {
        let Presentation { format, style, characters, dialect, .. } = other.presentation.clone();
        self.presentation =
            Presentation { format, style, characters, dialect, ..self.presentation.clone() };
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells().population()
    }

    /// Whether a cell is live. Nothing outside a finite board is.
    pub fn is_live(&self, row: i64, column: i64) -> bool {
        self.cells().is_live(row, column)
    }

    /// Makes a cell live or dead. One that is not on a finite board is an error.
    pub fn set(&mut self, row: i64, column: i64, live: bool) -> Result<()> {
        match &mut self.space {
            Space::Finite(bitmap, _) => set_on_board(bitmap, row, column, live)?,
            Space::Open(plane) => plane.set(row, column, live)?,
        }
        // A frame that a live cell lies outside of could no longer become the board.
        self.presentation.frame.take_if(|frame| live && !frame.holds(Region::cell(row, column)));
        Ok(())
    }

    /// The `(row, column)` of every live cell: in reading order on a finite board, and in no
    /// promised order on the open plane.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.cells().iter()
    }

    /// The smallest region that holds every live cell, if there is one.
    pub fn bounding_box(&self) -> Option<Region> {
        self.cells().bounding_box()
    }

    /// What is written as kata: all of a finite board, or the bounding box of an open one, which is
    /// a single cell if nothing lives.
    pub fn extent(&self) -> Region {
        match &self.space {
            Space::Finite(bitmap, _) => bitmap.region(),
            Space::Open(_) => self.bounding_box().unwrap_or(Region::cell(0, 0)),
        }
    }

    /// An open board of the cells that are live in only one of this board and `other`, once `other`
    /// has moved by `shift` rows and columns.
    pub fn difference(&self, other: &Self, shift: (i128, i128)) -> Result<Self> {
        /// This takes any cell off the plane, so a longer shift would only risk an overflow.
        const FAR: i128 = 1 << 65;
        let shift = (shift.0.clamp(-FAR, FAR), shift.1.clamp(-FAR, FAR));
        let tree = self.cells().difference(other.cells(), shift)?;
        // This fails if a cell has left the plane.
        tree.bounding_box()?;
        Ok(Self::of(Space::Open(Plane::Tree(tree))))
    }

    /// Where files that state a position put the cell at row 0, column 0.
    pub(crate) fn origin_in_files(&self) -> Point {
        match &self.space {
            Space::Finite(bitmap, _) => bitmap.region().centred_on_origin().corner(),
            Space::Open(_) => (0, 0),
        }
    }

    /// A copy, unless memory runs out.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            space: self.space.try_clone()?,
            presentation: self.presentation.clone(),
            ..*self
        })
    }
}

fn dead_bitmap(rows: u64, columns: u64) -> Result<Bitmap> {
    check_size(rows, columns)?;
    Bitmap::dead(Region::sized((0, 0), rows.into(), columns.into())?)
}

fn set_on_board(bitmap: &mut Bitmap, row: i64, column: i64, live: bool) -> Result<()> {
    if !bitmap.region().holds(Region::cell(row, column)) {
        let (rows, columns) = bitmap.size();
        let cause = format!("row {row}, column {column} is not on a board of {rows} × {columns}");
        return Err(Error::invalid(cause));
    }
    bitmap.set((row as usize, column as usize), live);
    Ok(())
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let facts =
            |board: &Self| (board.generation, board.rule, board.space.topology(), board.extent());
        facts(self) == facts(other) && self.cells().matches(other.cells(), (0, 0)).unwrap_or(false)
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("generation", &self.generation)
            .field("rule", &self.rule)
            .field("edges", &self.edges())
            .field("extent", &self.extent())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
