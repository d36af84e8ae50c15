//! The board: cells, a generation, a rule and edges.

mod characters;
mod compose;
mod orient;
mod presentation;
mod random;
mod reshape;
#[cfg(feature = "cli")]
mod shades;
mod space;
mod symmetry;

use std::borrow::Cow;
use std::fmt;

pub use characters::Characters;
pub(crate) use characters::is_invisible;
pub(crate) use presentation::{Comment, Presentation, SizeSpelling, Style};
#[cfg(feature = "cli")]
pub use shades::{changed_region, shades};
pub(crate) use space::Space;
pub use symmetry::Symmetry;

use crate::cells::{Bitmap, LiveCells, Plane, PlaneBuilder, check_size};
use crate::error::{Error, Result};
use crate::region::{Point, Region};
use crate::topology::Topology;
use crate::{Edges, Format, Rule};

/// A set of live cells, together with a generation counter, a rule and edges.
///
/// A board is either *finite*, with a fixed number of rows and columns, or *open*: a pattern on a
/// plane without edges. On a finite board the top left cell is row 0, column 0. On the open plane,
/// rows and columns are the `y` and `x` of the file.
///
/// A board remembers how its file looked, and is written in the same way. That look is ignored when
/// two boards are compared for equality.
///
/// # Limits
///
/// A finite board has from 1 to 100,000,000 rows, from 1 to 100,000,000 columns, and at most 2^33
/// cells. On the open plane, every row and column must fit in an `i64`.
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

    /// Returns the cells of `region` as a bitmap. If the board is stored as a bitmap of exactly
    /// that region, the bitmap is borrowed. Otherwise the cells are copied.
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

    /// Returns a finite board on which the `(row, column)` pairs of `live` are live. The board is
    /// at generation 0, and has Conway's rule, dead edges and the format [`Format::Kata`].
    ///
    /// Fails if the size is outside the [limits](Board#limits), if a cell is not on the board, or
    /// if memory runs out.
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

    /// Returns a pattern on the open plane in which the `(row, column)` pairs of `live` are live.
    /// The pattern is at generation 0, and has Conway's rule. Its format is [`Format::Rle`], which
    /// records the position of the cells.
    ///
    /// Fails if `live` has more than 2^32 items, or if memory runs out.
    pub fn open(live: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut builder = PlaneBuilder::default();
        for (row, column) in live {
            builder.add_run((row.into(), column.into()), 1)?;
        }
        let mut board = Self::of(Space::Open(builder.finish()?));
        board.presentation.format = Format::Rle;
        board.presentation.has_position = true;
        Ok(board)
    }

    /// Returns the generation counter.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Sets the generation counter. The cells do not change.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.presentation.lacks_generation = false;
    }

    /// Records that the cells have been advanced by `steps` steps. The frame is forgotten, because
    /// the pattern may have left it.
    pub(crate) fn record_steps(&mut self, steps: u64) {
        self.generation += steps;
        self.presentation.frame = None;
    }

    /// Returns the rule that the board is stepped with.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Sets the rule for later steps. The cells do not change.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// Returns the kind of edges. A pattern on the open plane has [`Edges::Open`].
    pub fn edges(&self) -> Edges {
        self.space.edges()
    }

    /// Returns the format that the board was read from. For a board from [`Board::open`] or
    /// [`Board::pattern`] this is RLE. For any other board that was made in code, it is kata.
    pub fn format(&self) -> Format {
        self.presentation.format
    }

    /// Sets the characters for dead and live cells that are used when the board is written as a
    /// grid.
    pub fn set_characters(&mut self, characters: Characters) {
        self.presentation.characters = Some(characters);
    }

    /// Sets whether kata, grid and plaintext leave out the words that state the rule and the edges.
    /// A bare text is easier to compare, but it is read again with that format's usual rule and edges.
    pub fn set_bare(&mut self, is_bare: bool) {
        self.presentation.is_bare = is_bare;
    }

    /// Sets whether CSV is written with tabs between its cells. If not, it has commas, or semicolons
    /// if the board was read with those.
    pub fn set_tabs(&mut self, has_tabs: bool) {
        let other = self.presentation.delimiter.filter(|&delimiter| delimiter != '\t');
        self.presentation.delimiter = if has_tabs { Some('\t') } else { other };
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> u128 {
        self.cells().population()
    }

    /// Returns whether a cell is live. Every cell outside a finite board counts as dead.
    pub fn is_live(&self, row: i64, column: i64) -> bool {
        self.cells().is_live(row, column)
    }

    /// Makes a cell live or dead. Fails if the cell is outside a finite board, or if memory runs
    /// out.
    pub fn set(&mut self, row: i64, column: i64, live: bool) -> Result<()> {
        match &mut self.space {
            Space::Finite(bitmap, _) => set_on_board(bitmap, row, column, live)?,
            Space::Open(plane) => plane.set(row, column, live)?,
        }
        // The frame is forgotten once a live cell lies outside it, because the frame could no
        // longer serve as the size of a finite board.
        self.presentation.frame.take_if(|frame| live && !frame.holds(Region::cell(row, column)));
        Ok(())
    }

    /// Returns the `(row, column)` of every live cell. On a finite board the cells come row by row,
    /// from left to right. On the open plane their order is not specified.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.cells().iter()
    }

    /// Returns the smallest region that contains every live cell, or `None` if no cell is live.
    pub fn bounding_box(&self) -> Option<Region> {
        self.cells().bounding_box()
    }

    /// Returns the region that a grid of this board shows, as in the kata format. This is all of a
    /// finite board, or the bounding box of an open pattern. For an open pattern with no live cell,
    /// it is the single cell at row 0, column 0.
    pub fn extent(&self) -> Region {
        match &self.space {
            Space::Finite(bitmap, _) => bitmap.region(),
            Space::Open(_) => self.bounding_box().unwrap_or(Region::cell(0, 0)),
        }
    }

    /// Returns an open pattern of the cells that are live in exactly one of this board and `other`.
    /// Before the comparison, `other` is moved down by `shift.0` rows and to the right by `shift.1`
    /// columns.
    ///
    /// Fails if a cell of the result lies beyond 64-bit coordinates, or if memory runs out.
    pub fn difference(&self, other: &Self, shift: (i128, i128)) -> Result<Self> {
        /// A shift of this length moves every cell off the plane, so a longer shift would only risk
        /// an overflow.
        const FAR: i128 = 1 << 65;
        let shift = (shift.0.clamp(-FAR, FAR), shift.1.clamp(-FAR, FAR));
        let tree = self.cells().difference(other.cells(), shift)?;
        // This fails if a cell has left the plane.
        tree.bounding_box()?;
        Ok(Self::of(Space::Open(Plane::Tree(tree))))
    }

    /// Returns the position that the cell at row 0, column 0 has in a file that states positions.
    pub(crate) fn origin_in_files(&self) -> Point {
        match &self.space {
            Space::Finite(bitmap, _) => bitmap.region().centred_on_origin().corner(),
            Space::Open(_) => (0, 0),
        }
    }

    /// Returns a copy of the board. Unlike `clone`, this returns an error if memory runs out.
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
