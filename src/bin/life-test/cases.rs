//! The boards that every program is tested on. They never change, and small boards come first.

use std::collections::BTreeSet;

use life_step::{Board, Error};

/// The rows and the columns of a board.
pub type Size = (i64, i64);

/// The sizes of board that a program takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Any,
    Square,
    Fixed(Size),
}

impl Shape {
    /// Returns the size to use in place of `(rows, columns)`, so that the program can take it.
    pub fn fit(self, (rows, columns): Size) -> Size {
        /// The maximum side of a square board. Such a board still has more than 64 columns, and if
        /// it is random it contains nearly every neighbourhood.
        const MAX_SIDE: i64 = 70;
        let side = rows.max(columns).min(MAX_SIDE);
        match self {
            Self::Any => (rows, columns),
            Self::Square => (side, side),
            Self::Fixed(size) => size,
        }
    }
}

pub fn dimensions(board: &Board) -> Size {
    (board.extent().bottom + 1, board.extent().right + 1)
}

pub fn random(generation: u64, (rows, columns): Size, seed: u64) -> Result<Board, Error> {
    /// Near this density, all the neighbour counts that matter to the rule occur often.
    const DENSITY: f64 = 0.45;
    let mut board = Board::random(rows as u64, columns as u64, DENSITY, seed)?;
    board.set_generation(generation);
    Ok(board)
}

fn drawn(generation: u64, size: Size, is_live: impl Fn(i64, i64) -> bool) -> Result<Board, Error> {
    let live = positions(size).filter(|&(row, column)| is_live(row, column));
    let mut board = Board::new(size.0 as u64, size.1 as u64, live)?;
    board.set_generation(generation);
    Ok(board)
}

fn positions((rows, columns): Size) -> impl Iterator<Item = (i64, i64)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// Returns each board with a name such as `01-kata`, which says what it is for.
pub fn all(shape: Shape) -> Result<Vec<(String, Board)>, Error> {
    let is_kata = |row, column| [(1, 4), (2, 3), (2, 4)].contains(&(row, column));
    let mut cases = vec![
        ("kata".to_owned(), drawn(1, shape.fit((4, 8)), is_kata)),
        ("square".to_owned(), random(2, (6, 6), 2)),
        ("all-dead".to_owned(), drawn(3, shape.fit((3, 4)), |_, _| false)),
        ("all-live".to_owned(), drawn(4, shape.fit((4, 3)), |_, _| true)),
    ];
    cases.extend(
        (0..16).map(|cells| (format!("corners-{cells}"), corners(cells, shape.fit((4, 5))))),
    );
    let more = [
        ("one-live-cell", drawn(1, (1, 1), |_, _| true)),
        ("one-dead-cell", drawn(1, (1, 1), |_, _| false)),
        ("one-row", drawn(5, (1, 7), |_, column| column != 4)),
        ("one-column", drawn(5, (7, 1), |row, _| row != 4)),
        ("generation-0", random(0, (2, 2), 0)),
        ("tall", random(9, (14, 3), 9)),
        ("wide", random(10, (3, 14), 10)),
        ("two-digits", random(99, (11, 12), 99)),
        ("long-counter", random(123_456, (5, 7), 123_456)),
        ("every-neighbourhood", every_neighbourhood()),
        ("over-64-columns", random(64, (4, 70), 64)),
        ("top-and-bottom", drawn(1, (4, 3 * 64), is_live_along_edges)),
        ("left-and-right", drawn(1, (3 * 64, 4), |row, column| is_live_along_edges(column, row))),
    ];
    cases.extend(more.map(|(name, board)| (name.to_owned(), board)));

    // Some boards exist to test a size. If the program cannot take that size, the board is replaced
    // by a random board of a size that it can take.
    let mut fitted = Vec::new();
    for (number, (name, board)) in (1..).zip(cases) {
        let board = board?;
        fitted.push(match shape.fit(dimensions(&board)) {
            size if size == dimensions(&board) => (format!("{number:02}-{name}"), board),
            size => (format!("{number:02}-random"), random(board.generation(), size, number)?),
        });
    }
    add_missing_counts(&mut fitted, shape.fit((3, 3)))?;
    Ok(fitted)
}

/// Adds a board of this size for each pair of a state and a number of neighbours that the boards
/// lack, as random boards often do. Each pair is covered both with dead and with wrapped edges.
fn add_missing_counts(cases: &mut Vec<(String, Board)>, size: Size) -> Result<(), Error> {
    /// Only this many rows and columns of each board are searched, so that large boards take no
    /// longer. It is the width of [`every_neighbourhood`]. At worst, a needless board is added.
    const SEARCHED: i64 = 48;
    let mut seen = BTreeSet::new();
    for (_, board) in cases.iter() {
        let (rows, columns) = dimensions(board);
        let searched = positions((rows.min(SEARCHED), columns.min(SEARCHED)));
        seen.extend(searched.flat_map(|cell| situations(board, cell)));
    }
    // Try every way to fill the top left 3 × 3 cells, which hold all the neighbours of their centre.
    let window = (size.0.min(3), size.1.min(3));
    for cells in 0..512 {
        let is_live = |row, column| row < 3 && column < 3 && cells >> (3 * row + column) & 1 == 1;
        let situations = situations(&drawn(1, window, is_live)?, (window.0 / 2, window.1 / 2));
        if let Some(new) = situations.iter().find(|new| !seen.contains(*new)) {
            let state = if new.is_live { "live" } else { "dead" };
            let name = format!("{:02}-{state}-with-{}", cases.len() + 1, new.neighbours);
            cases.push((name, drawn(1, size, is_live)?));
            seen.extend(situations);
        }
    }
    Ok(())
}

/// What decides a cell's next state, under one kind of edges.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
    wraps: bool,
    is_live: bool,
    neighbours: usize,
}

/// Returns the situation of a cell with dead edges, and then with wrapped ones.
fn situations(board: &Board, (row, column): (i64, i64)) -> [Situation; 2] {
    let (rows, columns) = dimensions(board);
    let is_live = board.is_live(row, column);
    [false, true].map(|wraps| {
        let wrap = |index: i64, length| if wraps { index.rem_euclid(length) } else { index };
        let live = positions((3, 3)).filter(|(down, right)| {
            board.is_live(wrap(row + down - 1, rows), wrap(column + right - 1, columns))
        });
        Situation { wraps, is_live, neighbours: live.count() - usize::from(is_live) }
    })
}

/// Returns a board in which the four bits of `cells` give the 2 × 2 cells of each corner.
fn corners(cells: i64, size @ (rows, columns): Size) -> Result<Board, Error> {
    drawn(1, size, |row, column| {
        // These say how far a cell is from the nearest edges.
        let (down, across) = (row.min(rows - 1 - row), column.min(columns - 1 - column));
        down < 2 && across < 2 && cells >> (2 * down + across) & 1 == 1
    })
}

/// Gives the cells of a board of four rows, which has all 64 neighbourhoods of a cell on an edge
/// along its top and its bottom.
fn is_live_along_edges(row: i64, column: i64) -> bool {
    (column / 3) >> (3 * row.min(3 - row) + column % 3) & 1 == 1
}

/// Returns a board with each of the 512 neighbourhoods in a 3 × 3 block of its own. The board has
/// enough live cells, at its edges too, that no two mistakes give the same answer on it.
pub fn every_neighbourhood() -> Result<Board, Error> {
    const BLOCKS_IN_A_ROW: i64 = 16;
    /// Multiplying by this shuffles the blocks, so that the emptiest blocks do not all lie along
    /// the top. The factor must be odd, so that each block still occurs once.
    const SHUFFLE: i64 = 205;
    drawn(1, (3 * 512 / BLOCKS_IN_A_ROW, 3 * BLOCKS_IN_A_ROW), |row, column| {
        let cells = (row / 3 * BLOCKS_IN_A_ROW + column / 3 + 1) * SHUFFLE % 512;
        cells >> (3 * (row % 3) + column % 3) & 1 == 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_neighbourhood_comes_up_inside_on_each_edge_and_in_each_corner() {
        let cases = all(Shape::Any).unwrap();
        let mut seen = BTreeSet::new();
        for (_, board) in &cases {
            let (rows @ 2.., columns @ 2..) = dimensions(board) else { continue };
            let cell = |row, column| {
                let is_inside = (1..=rows).contains(&row) && (1..=columns).contains(&column);
                is_inside.then(|| board.is_live(row - 1, column - 1))
            };
            for index in 0..rows * columns {
                let around = (0..9).map(|i| cell(index / columns + i / 3, index % columns + i % 3));
                seen.insert(around.collect::<Vec<_>>());
            }
        }
        assert_eq!(seen.len(), 512 + 4 * 64 + 4 * 16);
        assert_eq!(cases.len(), 33);
    }
}
