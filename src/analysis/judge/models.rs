//! Models of wrong programs. Each model is the plain stepper with one mistake that beginners make.

use super::weights::{self, Offset, Position, SIDE, Weights, Window, Zone, offset_of};
use crate::Rule;
use crate::cells::Bitmap;
use crate::engine::plain;
use crate::error::Result;
use crate::rule::Neighbourhood;
use crate::topology::Topology;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    /// The program counts these cells everywhere, and handles the edges correctly.
    Counts(Counted),
    /// The program reads the wrong cell at some indices.
    Indexes(Indexing),
    /// The program counts every position beyond a dead edge as live.
    LiveBeyond,
    /// The program copies each row back into the board as soon as that row is done.
    CopiesEachRow,
    /// The program never updates the cells of these sides. They keep their old state if
    /// `keeps_cells` is set, and are dead otherwise.
    Skips { sides: Sides, keeps_cells: bool },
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

/// The cells that a program counts as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counted {
    WithItself,
    Straight,
    Diagonal,
    /// The loops stop before the offset 1.
    ShortLoops,
    AllBut(Offset),
    Window(Window),
}

/// The cells that a program writes into its second board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Writes {
    Live,
    Changed,
    UnlessStillLive,
    UnlessStillDead,
}

/// The offsets that a program adds to the row and the column of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offsets {
    OnlyOfRow,
    OnlyOfColumn,
    OfRowTwice,
}

/// Which cell a program reads when it asks for a row and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indexing {
    /// What the program reads when the row is out of range, and when the column is out of range.
    Beyond(Beyond, Beyond),
    /// The program clamps both indices, and leaves out a neighbour that turns out to be the cell
    /// itself.
    ClampedToOthers,
    /// The program checks only that `row * columns + column` lies in its array.
    Flat,
    /// The program reads the cell at a wrong offset. If `checks_neighbour` is set, it still checks
    /// the bounds of the true neighbour.
    Mistyped { offsets: Offsets, checks_neighbour: bool },
    /// The program never counts the cells of these sides. If `subtracts_itself` is set, the program
    /// sums a 3 × 3 block and subtracts the centre, even when the centre is on such a side and so
    /// was never added.
    Blind { sides: Sides, subtracts_itself: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Beyond {
    Dead,
    Wrap,
    /// As in Python: index -1 means the last cell, and an index past the end raises an error, which
    /// the program catches.
    WrapBefore,
    Clamp,
}

/// The part of a board that a loop or a bounds check leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    Border,
    Top,
    Left,
    Bottom,
    Right,
    TopAndLeft,
    BottomAndRight,
    /// The columns whose index is at least the number of rows, as when the height is used as the
    /// width.
    PastTheHeight,
    PastTheWidth,
}

impl Counted {
    pub fn window(self) -> Window {
        match self {
            Self::WithItself => Window::of(|_, _| true),
            Self::Straight => Window::of(|down, right| down.abs() + right.abs() == 1),
            Self::Diagonal => Window::of(|down, right| down * right != 0),
            Self::ShortLoops => Window::of(|down, right| down.max(right) < 1 && down + right < 0),
            Self::AllBut(missed) => {
                Window::of(|down, right| ![missed, (0, 0)].contains(&(down, right)))
            }
            Self::Window(window) => window,
        }
    }
}

impl Writes {
    fn includes(self, was_live: bool, is_live: bool) -> bool {
        match self {
            Self::Live => is_live,
            Self::Changed => was_live != is_live,
            Self::UnlessStillLive => !(was_live && is_live),
            Self::UnlessStillDead => was_live || is_live,
        }
    }
}

impl Sides {
    pub const ALL: [Self; 9] = {
        use Sides::*;
        [Border, Top, Left, Bottom, Right, TopAndLeft, BottomAndRight, PastTheHeight, PastTheWidth]
    };

    fn hold(self, (rows, columns): Position, (row, column): Position) -> bool {
        let (top, left) = (row == 0, column == 0);
        let (bottom, right) = (row + 1 == rows, column + 1 == columns);
        match self {
            Self::Border => top || left || bottom || right,
            Self::Top => top,
            Self::Left => left,
            Self::Bottom => bottom,
            Self::Right => right,
            Self::TopAndLeft => top || left,
            Self::BottomAndRight => bottom || right,
            Self::PastTheHeight => column >= rows,
            Self::PastTheWidth => row >= columns,
        }
    }
}

impl Beyond {
    fn locate(self, index: isize, length: usize) -> Option<usize> {
        let last = length as isize - 1;
        match self {
            Self::Dead => usize::try_from(index).ok().filter(|&index| index < length),
            Self::Wrap => Some(index.rem_euclid(length as isize) as usize),
            Self::WrapBefore => Self::Wrap.locate(index, length).filter(|_| index <= last),
            Self::Clamp => Some(index.clamp(0, last) as usize),
        }
    }
}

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
            let Self::Blind { sides, subtracts_itself: true } = self else { return None };
            return sides.hold(size, cell).then_some((cell, -1));
        }
        let (row, column) = (cell.0 as isize + offset.0, cell.1 as isize + offset.1);
        let beyond = |rows: Beyond, columns: Beyond| {
            rows.locate(row, size.0).zip(columns.locate(column, size.1))
        };
        let found = match self {
            Self::Beyond(rows, columns) => beyond(rows, columns),
            Self::ClampedToOthers => {
                beyond(Beyond::Clamp, Beyond::Clamp).filter(|&other| other != cell)
            }
            Self::Flat => Beyond::Dead
                .locate(row * size.1 as isize + column, size.0 * size.1)
                .map(|index| (index / size.1, index % size.1)),
            Self::Mistyped { offsets, checks_neighbour } => {
                let (down, right) = match offsets {
                    Offsets::OnlyOfRow => (offset.0, 0),
                    Offsets::OnlyOfColumn => (0, offset.1),
                    Offsets::OfRowTwice => (offset.0, offset.0),
                };
                let is_refused = checks_neighbour && topology.locate(size, (row, column)).is_none();
                topology
                    .locate(size, (cell.0 as isize + down, cell.1 as isize + right))
                    .filter(|_| !is_refused)
            }
            Self::Blind { sides, .. } => {
                topology.locate(size, (row, column)).filter(|&other| !sides.hold(size, other))
            }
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
        Weights { windows: Zone::ALL.map(window), is_torus: topology == Topology::Torus }
    }
}

/// A model, with the edges and the rule that it should follow.
pub struct WrongProgram {
    pub model: Model,
    pub topology: Topology,
    pub rule: Rule,
}

#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "a model departs in one place, and is right elsewhere"
)]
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
                Model::Stale { writes, .. } if !writes.includes(was_live, is_live) => {}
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
            Model::Counts(counted) => {
                let live =
                    weights::live_around(board, cell) & weights::reachable(size, *topology, cell);
                weights::next(rule, is_live, counted.window().count(live))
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
            Model::Skips { sides, keeps_cells } if sides.hold(size, cell) => keeps_cells && is_live,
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
