//! Wrong programs: the plain stepper, with a switch for each way that beginners depart from it.

use crate::Rule;
use crate::cells::Bitmap;
use crate::engine::plain;
use crate::error::Result;
use crate::rule::Neighbourhood;
use crate::topology::Topology;

type Position = (usize, usize);
/// How far down and to the right a neighbour lies.
pub type Offset = (i8, i8);

#[derive(Clone, Copy)]
pub struct Model {
    /// What an index past the rows and past the columns finds, in place of the true edges.
    pub beyond: Option<(Beyond, Beyond)>,
    /// How often each of the nine cells is counted.
    pub counted: [[u8; 3]; 3],
    /// A neighbour that turns out to be the cell itself is not counted.
    pub skips_own_cell: bool,
    /// All nine are summed, and the cell is taken off, whether or not it was seen.
    pub subtracts_itself: bool,
    pub unseen: Sides,
    pub frozen: Sides,
    pub left_dead: Sides,
    pub destination: Destination,
}

#[derive(Clone, Copy)]
pub enum Beyond {
    Dead,
    Wrap,
    /// As in Python, where -1 is the last, and one past the end is an error that is caught.
    WrapBefore,
    Clamp,
}

/// Where the next generation is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    NewBoard,
    InPlaceByRows,
    InPlaceByColumns,
    /// Into one list that stands for every row. Only live cells may be written.
    OneRow {
        keeps_live: bool,
    },
    /// The input was read into such a list.
    FromOneRow {
        keeps_live: bool,
    },
}

/// Some of the outermost rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides {
    pub top: bool,
    pub left: bool,
    pub bottom: bool,
    pub right: bool,
}

impl Sides {
    const NONE: Self = Self { top: false, left: false, bottom: false, right: false };
    pub const ALL: Self = Self { top: true, left: true, bottom: true, right: true };
    /// What a loop or a bounds check that is off by one leaves out.
    pub const USUAL: [Self; 7] = [
        Self::ALL,
        Self { top: true, ..Self::NONE },
        Self { left: true, ..Self::NONE },
        Self { bottom: true, ..Self::NONE },
        Self { right: true, ..Self::NONE },
        Self { top: true, left: true, ..Self::NONE },
        Self { bottom: true, right: true, ..Self::NONE },
    ];

    fn hold(self, board: &Bitmap, (row, column): Position) -> bool {
        (self.top && row == 0)
            || (self.left && column == 0)
            || (self.bottom && row + 1 == board.rows())
            || (self.right && column + 1 == board.columns())
    }
}

impl Beyond {
    fn locate(self, index: isize, length: usize) -> Option<usize> {
        let last = length as isize - 1;
        match self {
            Self::Dead => Topology::Rectangle.axis(length).locate(index),
            Self::Wrap => Topology::Torus.axis(length).locate(index),
            Self::WrapBefore => Self::Wrap.locate(index, length).filter(|_| index <= last),
            Self::Clamp => Some(index.clamp(0, last) as usize),
        }
    }
}

impl Model {
    pub const RIGHT: Self = Self {
        beyond: None,
        counted: [[1, 1, 1], [1, 0, 1], [1, 1, 1]],
        skips_own_cell: false,
        subtracts_itself: false,
        unseen: Sides::NONE,
        frozen: Sides::NONE,
        left_dead: Sides::NONE,
        destination: Destination::NewBoard,
    };
    pub const IN_PLACE: [Self; 2] =
        [Self::storing(Destination::InPlaceByRows), Self::storing(Destination::InPlaceByColumns)];
    pub const SHARED_ROWS: [Self; 4] = [
        Self::storing(Destination::OneRow { keeps_live: false }),
        Self::storing(Destination::OneRow { keeps_live: true }),
        Self::storing(Destination::FromOneRow { keeps_live: false }),
        Self::storing(Destination::FromOneRow { keeps_live: true }),
    ];

    const fn storing(destination: Destination) -> Self {
        Self { destination, ..Self::RIGHT }
    }

    /// One that counts only some neighbours, by how far down and to the right they lie.
    pub fn counting(is_counted: impl Fn(i8, i8) -> bool) -> Self {
        let times = |down, right| u8::from((down, right) != (0, 0) && is_counted(down, right));
        let row = |down| [-1, 0, 1].map(|right| times(down, right));
        Self { counted: [-1, 0, 1].map(row), ..Self::RIGHT }
    }

    pub fn counting_twice(mut self, (down, right): Offset) -> Self {
        self.counted[(down + 1) as usize][(right + 1) as usize] = 2;
        self
    }

    pub fn step(self, mut board: Bitmap, topology: Topology, rule: Rule) -> Result<Bitmap> {
        match self.destination {
            Destination::NewBoard => {
                let old = board.try_clone()?;
                for cell in old.positions() {
                    board.set(cell, self.next(&old, topology, rule, cell));
                }
            }
            Destination::InPlaceByRows | Destination::InPlaceByColumns => {
                for cell in self.order(board.size()) {
                    board.set(cell, self.next(&board, topology, rule, cell));
                }
            }
            Destination::OneRow { keeps_live } => {
                board = plain::step(&board, topology, rule)?;
                share_one_row(&mut board, keeps_live);
            }
            Destination::FromOneRow { keeps_live } => {
                share_one_row(&mut board, keeps_live);
                board = plain::step(&board, topology, rule)?;
            }
        }
        Ok(board)
    }

    /// Whether a few cells show that one step does not give `given`.
    pub fn is_ruled_out(
        self,
        board: &Bitmap,
        topology: Topology,
        rule: Rule,
        given: &Bitmap,
    ) -> Result<bool> {
        let (rows, columns) = board.size();
        Ok(match self.destination {
            // The edges come first, since most models are right everywhere else.
            Destination::NewBoard => {
                let sides = (0..rows).flat_map(|row| [(row, 0), (row, columns - 1)]);
                let ends = (0..columns).flat_map(|column| [(0, column), (rows - 1, column)]);
                let mut cells = sides.chain(ends).chain(board.positions());
                cells.any(|cell| self.next(board, topology, rule, cell) != given.is_live(cell))
            }
            Destination::InPlaceByRows | Destination::InPlaceByColumns => {
                let mut board = board.try_clone()?;
                self.order(board.size()).any(|cell| {
                    board.set(cell, self.next(&board, topology, rule, cell));
                    board.is_live(cell) != given.is_live(cell)
                })
            }
            Destination::OneRow { .. } => given.row(0) != given.row(rows - 1),
            // Equal rows stay equal, but for the first and the last.
            Destination::FromOneRow { .. } => rows > 3 && given.row(1) != given.row(2),
        })
    }

    /// The cells, in the order in which they are updated.
    fn order(self, (rows, columns): (usize, usize)) -> impl Iterator<Item = Position> {
        let is_by_columns = self.destination == Destination::InPlaceByColumns;
        (0..rows * columns).map(move |index| {
            if is_by_columns {
                (index % rows, index / rows)
            } else {
                (index / columns, index % columns)
            }
        })
    }

    fn next(self, board: &Bitmap, topology: Topology, rule: Rule, cell: Position) -> bool {
        let is_live = board.is_live(cell);
        if self.left_dead.hold(board, cell) {
            return false;
        }
        if self.frozen.hold(board, cell) {
            return is_live;
        }
        let times_counted = |down: i8, right: i8| {
            let position =
                (cell.0 as isize + isize::from(down), cell.1 as isize + isize::from(right));
            let Some(other) = self.locate(board, topology, position) else { return 0 };
            let is_skipped =
                self.unseen.hold(board, other) || (self.skips_own_cell && other == cell);
            self.counted[(down + 1) as usize][(right + 1) as usize]
                * u8::from(!is_skipped && board.is_live(other))
        };
        if !rule.is_life_like() {
            let is_seen = |down, right| {
                if (down, right) == (0, 0) { is_live } else { times_counted(down, right) > 0 }
            };
            return rule.apply(Neighbourhood::of(is_seen));
        }
        let in_row =
            |down| times_counted(down, -1) + times_counted(down, 0) + times_counted(down, 1);
        let count = in_row(-1) + in_row(0) + in_row(1);
        let takes_off_too_much = self.subtracts_itself && is_live && self.unseen.hold(board, cell);
        count.checked_sub(takes_off_too_much.into()).is_some_and(|count| rule.next(is_live, count))
    }

    fn locate(
        self,
        board: &Bitmap,
        topology: Topology,
        (row, column): (isize, isize),
    ) -> Option<Position> {
        match self.beyond {
            None => topology.locate(board.size(), (row, column)),
            Some((rows, columns)) => {
                rows.locate(row, board.rows()).zip(columns.locate(column, board.columns()))
            }
        }
    }
}

/// Every row becomes the last one written, or all of them laid over each other.
fn share_one_row(board: &mut Bitmap, keeps_live: bool) {
    let mut shared = board.row(board.rows() - 1).to_vec();
    if keeps_live {
        for row in board.rows_in(0..board.rows()) {
            shared.iter_mut().zip(row).for_each(|(shared, word)| *shared |= word);
        }
    }
    (0..board.rows()).for_each(|row| board.row_mut(row).copy_from_slice(&shared));
}
