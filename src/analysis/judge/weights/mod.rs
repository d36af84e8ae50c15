//! Which cells a program counts as neighbours.
//!
//! A [`Window`] says how often each of the 5 × 5 cells around a cell is counted. Most bugs in
//! counting show only at an edge, so [`Weights`] has a window for each [`Zone`] of the board. Near
//! an edge, the window wraps around to the far side of the board, because wrong programs often read
//! cells there. For example, row -1 is the last row in Python, and in a flat array each row runs
//! into the next.
//!
//! [`infer`] finds the weights from a program's answers, and [`describe`] puts them into words.

pub mod describe;
pub mod infer;

use crate::Rule;
use crate::cells::Bitmap;
use crate::topology::Topology;

pub type Position = (usize, usize);
/// How far down and to the right a cell lies from another.
pub type Offset = (isize, isize);

/// A window reaches this many cells from its centre. So this many rows or columns along each edge
/// have a [`Zone`] of their own.
pub const REACH: usize = 2;
pub const SIDE: usize = 2 * REACH + 1;
pub const CELLS: usize = SIDE * SIDE;
pub const CENTRE: usize = CELLS / 2;

/// How often each cell around a centre is counted, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window(pub [i8; CELLS]);

/// A set of cells of a window, such as the live cells, with one bit for each cell.
pub type Bits = u32;

/// Returns the offsets of a cell and of its eight neighbours, in reading order.
pub fn offsets() -> impl Iterator<Item = Offset> {
    (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)))
}

/// Returns the offset of a cell of a window.
pub fn offset_of(index: usize) -> Offset {
    ((index / SIDE) as isize - REACH as isize, (index % SIDE) as isize - REACH as isize)
}

impl Window {
    /// Returns the window that counts each of the nine middle cells once if `is_counted` is true
    /// for its offset, and counts no other cell.
    pub fn of(is_counted: impl Fn(isize, isize) -> bool) -> Self {
        Self(std::array::from_fn(|index| {
            let (down, right) = offset_of(index);
            i8::from(down.abs() <= 1 && right.abs() <= 1 && is_counted(down, right))
        }))
    }

    /// Returns the correct window, which counts each of the eight neighbours once.
    pub fn right() -> Self {
        Self::of(|down, right| (down, right) != (0, 0))
    }

    /// Returns this window without the cells that are not in `kept`.
    pub fn only(self, kept: Bits) -> Self {
        Self(std::array::from_fn(|index| self.0[index] * (kept >> index & 1) as i8))
    }

    pub fn count(&self, live: Bits) -> i8 {
        self.0.iter().enumerate().map(|(index, weight)| weight * (live >> index & 1) as i8).sum()
    }
}

/// Returns whether a cell is live after one step of a Life-like rule. A count below 0 or above 8
/// gives a dead cell.
pub fn next(rule: &Rule, is_live: bool, count: i8) -> bool {
    u8::try_from(count).is_ok_and(|count| rule.next(is_live, count))
}

/// Returns the cell at an offset from another, on a board whose edges are joined.
pub fn wrap_around_edges(
    (rows, columns): Position,
    cell: Position,
    (down, right): Offset,
) -> Position {
    let moved = |index: usize, by: isize, length: usize| {
        (index as isize + by).rem_euclid(length as isize) as usize
    };
    (moved(cell.0, down, rows), moved(cell.1, right, columns))
}

/// Returns the live cells of the window around `cell`. The window wraps around the edges.
pub fn live_around(board: &Bitmap, cell: Position) -> Bits {
    bits(|offset| board.is_live(wrap_around_edges(board.size(), cell, offset)))
}

/// Returns the cells of the window around `cell` that do not lie beyond a dead edge.
pub fn reachable((rows, columns): Position, topology: Topology, cell: Position) -> Bits {
    let is_inside =
        |index: usize, by, length| index.checked_add_signed(by).is_some_and(|to| to < length);
    bits(|(down, right)| {
        topology == Topology::Torus
            || (is_inside(cell.0, down, rows) && is_inside(cell.1, right, columns))
    })
}

fn bits(is_set: impl Fn(Offset) -> bool) -> Bits {
    (0..CELLS).map(|index| Bits::from(is_set(offset_of(index))) << index).sum()
}

/// A part of a board, such as the first row, whose cells all see the board's edges at the same
/// place in their windows. The 2 × 2 cells of each corner are in no zone.
///
/// A zone is named by the position that its cells would have on a board of 5 × 5: `Zone(2, 2)` is
/// the inside, `Zone(0, 2)` the first row, and `Zone(2, 3)` the second-to-last column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Zone(pub usize, pub usize);

impl Zone {
    pub const INSIDE: Self = Self(REACH, REACH);
    pub const ALL: [Self; 9] = [
        Self::INSIDE,
        Self(0, 2),
        Self(4, 2),
        Self(2, 0),
        Self(2, 4),
        Self(1, 2),
        Self(3, 2),
        Self(2, 1),
        Self(2, 3),
    ];

    /// Returns the index in [`Zone::ALL`] of a cell's zone. Returns `None` for a cell in a corner,
    /// and for every cell of a board that is smaller than a window.
    pub fn index_of((rows, columns): Position, (row, column): Position) -> Option<usize> {
        let place = |index: usize, length: usize| {
            let from_end = (index + SIDE).saturating_sub(length);
            (length >= SIDE).then_some(if index < REACH { index } else { from_end.max(REACH) })
        };
        let zone = Self(place(row, rows)?, place(column, columns)?);
        Self::ALL.iter().position(|&other| other == zone)
    }

    /// Returns what a program counts in this zone, if it counts `window` inside the board and
    /// handles the edges correctly.
    pub fn clip(self, window: Window, topology: Topology) -> Window {
        window.only(reachable((SIDE, SIDE), topology, (self.0, self.1)))
    }
}

/// What a program counts in each zone of a board with dead or wrapped edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weights {
    /// One window for each zone, in the order of [`Zone::ALL`].
    pub windows: [Window; 9],
    /// A rectangle or a torus.
    pub topology: Topology,
}

impl Weights {
    /// Returns the weights of a program that counts `window` everywhere, and handles the edges
    /// correctly.
    pub fn uniform(window: Window, topology: Topology) -> Self {
        Self { windows: Zone::ALL.map(|zone| zone.clip(window, topology)), topology }
    }

    /// Returns the window that is used everywhere, or `None` if the weights are not
    /// [uniform](Weights::uniform). Only uniform weights say what happens in the corners.
    pub fn only_window(&self) -> Option<Window> {
        let inside = self.windows[0];
        (*self == Self::uniform(inside, self.topology)).then_some(inside)
    }

    /// Returns each zone in which the wrong cells are counted, with the program's window and then
    /// the correct window.
    pub fn wrong_zones(&self) -> impl Iterator<Item = (Zone, Window, Window)> {
        let right = Self::uniform(Window::right(), self.topology).windows;
        let zones = (0..right.len())
            .map(move |index| (Zone::ALL[index], self.windows[index], right[index]));
        zones.filter(|(_, window, right)| window != right)
    }

    /// Returns whether a cell is live after one step, or `None` if the cell is in no zone.
    pub fn next(&self, board: &Bitmap, rule: &Rule, cell: Position) -> Option<bool> {
        let window = &self.windows[Zone::index_of(board.size(), cell)?];
        Some(next(rule, board.is_live(cell), window.count(live_around(board, cell))))
    }
}
