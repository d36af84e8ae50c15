//! Models of wrong programs. Each model is the plain stepper with one mistake that beginners make.

use super::weights::{self, Offset, Position, SIDE, Weights, Window, Zone, offset_of};
use crate::Rule;
use crate::cells::Bitmap;
use crate::engine::plain;
use crate::error::Result;
use crate::rule::Neighbourhood;
use crate::topology::Topology;

#[derive(Clone, Copy)]
pub enum Model {
    /// The program counts these cells everywhere, and handles the edges correctly.
    Counts(Window),
    /// The program reads the wrong cell at some indices.
    Indexes(Indexing),
    /// The program counts every position beyond a dead edge as live.
    LiveBeyond,
    /// The program copies each row back into the board as soon as that row is done.
    CopiesEachRow,
    /// The program never updates the cells of this part. They keep their old state if
    /// `keeps_cells` is set, and are dead otherwise.
    Skips { part: Part, keeps_cells: bool },
    /// From step number `from` on, the program writes into the board that it is reading.
    InPlace { is_by_columns: bool, from: u64 },
    /// All the rows of the input, or of the result, are the same list. If `keeps_live` is set, the
    /// program writes only live cells into that list.
    SharesRows { is_input: bool, keeps_live: bool },
    /// The program never sets its count back to zero, or does so only at the start of a row.
    KeepsCount { is_reset_for_rows: bool },
    /// The program reuses its second board without clearing it. After a step it swaps the two
    /// boards if `swaps` is set, and otherwise copies the second board into the first.
    Stale { writes: Writes, starts_as_copy: bool, swaps: bool },
}

/// Which cell a program reads when it asks for a neighbour.
#[derive(Clone, Copy)]
pub enum Indexing {
    /// The program changes an index that is out of range. If `skips_itself` is set, it leaves out a
    /// neighbour that turns out to be the cell itself.
    Redirected { to: Redirect, skips_itself: bool },
    /// The program reads the cell at a wrong offset. If `checks_neighbour` is set, it still checks
    /// the bounds of the true neighbour.
    Mistyped { offsets: Offsets, checks_neighbour: bool },
    /// The program never counts the cells of this part. If `subtracts_itself` is set, the program
    /// sums a 3 × 3 block and subtracts the centre, even when the centre is in that part and so was
    /// never added.
    Blind { part: Part, subtracts_itself: bool },
}

/// Whether a cell is in the part of a board that a loop or a bounds check leaves out.
pub type Part = fn(size: Position, cell: Position) -> bool;
/// Whether a program writes a cell into its second board.
pub type Writes = fn(was_live: bool, is_live: bool) -> bool;
/// Returns the offset that a program uses in place of the right one.
pub type Offsets = fn(down: isize, right: isize) -> Offset;
/// Returns the position that a program reads in place of `wanted`. If that position is not on the
/// board either, the program counts a dead cell.
pub type Redirect = fn(size: (isize, isize), wanted: (isize, isize)) -> (isize, isize);

impl Indexing {
    /// Returns the cell that is counted for the neighbour at `offset`, and its weight. Returns
    /// `None` if no cell is counted. The weight is 1 for a neighbour. At the offset (0, 0) the
    /// weight is -1, if the program subtracts the cell from its own count without having added it.
    fn counted(
        self,
        size: Position,
        topology: Topology,
        cell: Position,
        offset: Offset,
    ) -> Option<(Position, i8)> {
        if offset == (0, 0) {
            let Self::Blind { part, subtracts_itself: true } = self else { return None };
            return part(size, cell).then_some((cell, -1));
        }
        let at = |(down, right): Offset| (cell.0 as isize + down, cell.1 as isize + right);
        let neighbour = topology.locate(size, at(offset));
        let found = match self {
            Self::Redirected { to, skips_itself } => Topology::Rectangle
                .locate(size, to((size.0 as isize, size.1 as isize), at(offset)))
                .filter(|&other| !(skips_itself && other == cell)),
            Self::Mistyped { checks_neighbour: true, .. } if neighbour.is_none() => None,
            Self::Mistyped { offsets, .. } => {
                topology.locate(size, at(offsets(offset.0, offset.1)))
            }
            Self::Blind { part, .. } => neighbour.filter(|&other| !part(size, other)),
        };
        found.map(|other| (other, 1))
    }

    /// Returns which cells are counted in each zone.
    pub fn weights(self, topology: Topology) -> Weights {
        let size = (SIDE, SIDE);
        let window = |Zone(row, column)| {
            let found = || {
                weights::offsets().filter_map(|at| self.counted(size, topology, (row, column), at))
            };
            Window(std::array::from_fn(|index| {
                let cell = weights::wrap_around_edges(size, (row, column), offset_of(index));
                found().filter(|&(other, _)| other == cell).map(|(_, times)| times).sum()
            }))
        };
        Weights { windows: Zone::ALL.map(window), topology }
    }
}

/// A model, with the edges and the rule that it should follow.
pub struct WrongProgram {
    pub model: Model,
    pub topology: Topology,
    pub rule: Rule,
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a model is wrong in only one place")]
impl WrongProgram {
    pub fn run(&self, start: &Bitmap, steps: u64) -> Result<Bitmap> {
        let mut board = start.try_clone()?;
        let mut second = match self.model {
            Model::Stale { starts_as_copy: true, .. } => start.try_clone()?,
            _ => Bitmap::dead(start.region())?,
        };
        for step in 1..=steps {
            self.step(step, &mut board, &mut second)?;
        }
        Ok(board)
    }

    fn step(&self, number: u64, board: &mut Bitmap, second: &mut Bitmap) -> Result<()> {
        match self.model {
            Model::InPlace { is_by_columns, from } if number >= from => {
                for cell in order(board.size(), is_by_columns) {
                    board.set(cell, self.next(board, cell));
                }
                return Ok(());
            }
            Model::SharesRows { is_input: true, keeps_live } => share_one_row(board, keeps_live),
            _ => {}
        }
        let mut count = 0_u8;
        for cell in board.positions() {
            let (was_live, is_live) = (board.is_live(cell), self.next(board, cell));
            match self.model {
                Model::Stale { writes, .. } if !writes(was_live, is_live) => {}
                Model::KeepsCount { is_reset_for_rows } => {
                    let before = if is_reset_for_rows && cell.1 == 0 { 0 } else { count };
                    let around = plain::neighbourhood(board, self.topology, cell);
                    count = before.saturating_add(around.live_neighbours());
                    second.set(cell, self.rule.next(was_live, count));
                }
                _ => second.set(cell, is_live),
            }
            if let Model::CopiesEachRow = self.model
                && cell.1 + 1 == board.columns()
            {
                board.row_mut(cell.0).copy_from_slice(second.row(cell.0));
            }
        }
        match self.model {
            Model::Stale { swaps: false, .. } => *board = second.try_clone()?,
            _ => std::mem::swap(board, second),
        }
        if let Model::SharesRows { is_input: false, keeps_live } = self.model {
            share_one_row(board, keeps_live);
        }
        Ok(())
    }

    /// Whether a quick test shows that one step from `board` does not give `given`. That saves
    /// running the whole step.
    pub fn is_ruled_out(&self, board: &Bitmap, given: &Bitmap) -> bool {
        let (rows, columns) = board.size();
        // The cells on the edges are checked first, since most models are right everywhere else.
        let sides = (0..rows).flat_map(|row| [(row, 0), (row, columns - 1)]);
        let ends = (0..columns).flat_map(|column| [(0, column), (rows - 1, column)]);
        let mut cells = sides.chain(ends).chain(board.positions());
        match self.model {
            Model::Counts(_) | Model::Indexes(_) | Model::LiveBeyond | Model::Skips { .. } => {
                cells.any(|cell| self.next(board, cell) != given.is_live(cell))
            }
            // These models take their first step correctly.
            Model::InPlace { from: 2.., .. } | Model::Stale { .. } => true,
            _ => false,
        }
    }

    /// Returns what becomes of one cell, if the mistake lies in counting or in skipping cells.
    fn next(&self, board: &Bitmap, cell: Position) -> bool {
        let Self { topology, rule, .. } = self;
        let (size, is_live) = (board.size(), board.is_live(cell));
        match self.model {
            Model::Counts(window) => {
                let live =
                    weights::live_around(board, cell) & weights::reachable(size, *topology, cell);
                weights::next(rule, is_live, window.count(live))
            }
            Model::Indexes(indexing) => {
                let times = |offset| {
                    let counted = indexing.counted(size, *topology, cell, offset);
                    counted.map_or(0, |(other, times)| times * i8::from(board.is_live(other)))
                };
                if rule.is_life_like() {
                    return weights::next(rule, is_live, weights::offsets().map(times).sum());
                }
                rule.apply(Neighbourhood::of(|down, right| match (down, right) {
                    (0, 0) => is_live,
                    _ => times((down.into(), right.into())) > 0,
                }))
            }
            Model::LiveBeyond => rule.apply(Neighbourhood::of(|down, right| {
                let position =
                    (cell.0 as isize + isize::from(down), cell.1 as isize + isize::from(right));
                topology.locate(size, position).is_none_or(|other| board.is_live(other))
            })),
            Model::Skips { part, keeps_cells } if part(size, cell) => keeps_cells && is_live,
            _ => rule.apply(plain::neighbourhood(board, *topology, cell)),
        }
    }
}

/// Returns the cells in the order in which they are updated.
fn order((rows, columns): Position, is_by_columns: bool) -> impl Iterator<Item = Position> {
    (0..rows * columns).map(move |index| {
        if is_by_columns {
            (index % rows, index / rows)
        } else {
            (index / columns, index % columns)
        }
    })
}

/// Sets every row to the last row. If `keeps_live` is set, every row becomes the union of all the
/// rows instead.
fn share_one_row(board: &mut Bitmap, keeps_live: bool) {
    let mut shared = board.row(board.rows() - 1).to_vec();
    if keeps_live {
        for row in board.rows_in(0..board.rows()) {
            shared.iter_mut().zip(row).for_each(|(shared, word)| *shared |= word);
        }
    }
    (0..board.rows()).for_each(|row| board.row_mut(row).copy_from_slice(&shared));
}
