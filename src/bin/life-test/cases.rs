//! The boards that every program is tested on. They never change, and small boards come first.

use std::collections::BTreeSet;

use life_step::{Board, Error};

/// The sizes of board that a program takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Any,
    Square,
    Fixed(usize, usize),
}

impl Shape {
    /// Returns the size to use in place of `(rows, columns)`, so that the program can take it.
    pub fn fit(self, (rows, columns): (usize, usize)) -> (usize, usize) {
        /// The maximum side of a square board. Such a board still has more than 64 columns, and if
        /// it is random it contains nearly every neighbourhood.
        const MAX_SIDE: usize = 70;
        let side = rows.max(columns).min(MAX_SIDE);
        match self {
            Self::Any => (rows, columns),
            Self::Square => (side, side),
            Self::Fixed(rows, columns) => (rows, columns),
        }
    }
}

/// What decides a cell's next state, under one kind of edges.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
    wraps: bool,
    is_live: bool,
    neighbours: usize,
}

/// A board as plain data, which is easy to cut down.
#[derive(Clone, PartialEq)]
pub struct Case {
    pub generation: u64,
    pub rows: Vec<Vec<bool>>,
}

impl Case {
    fn new(
        generation: u64,
        (rows, columns): (usize, usize),
        is_live: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let row = |row| (0..columns).map(|column| is_live(row, column)).collect();
        Self { generation, rows: (0..rows).map(row).collect() }
    }

    pub fn random(
        generation: u64,
        (rows, columns): (usize, usize),
        seed: u64,
    ) -> Result<Self, Error> {
        /// Near this density, all the neighbour counts that matter to the rule occur often.
        const DENSITY: f64 = 0.45;
        let board = Board::random(rows as u64, columns as u64, DENSITY, seed)?;
        Ok(Self::new(generation, (rows, columns), |row, column| {
            board.is_live(row as i64, column as i64)
        }))
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows[0].len())
    }

    pub fn transposed(&self) -> Self {
        let (rows, columns) = self.size();
        Self::new(self.generation, (columns, rows), |row, column| self.rows[column][row])
    }

    /// The `(row, column)` of each live cell.
    pub fn live_cells(&self) -> Vec<(usize, usize)> {
        let (rows, columns) = self.size();
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        cells.filter(|&(row, column)| self.rows[row][column]).collect()
    }

    /// Returns the situation of a cell with dead edges, and then with wrapped ones.
    fn situations(&self, row: usize, column: usize) -> [Situation; 2] {
        let (rows, columns) = self.size();
        let is_live = self.rows[row][column];
        [false, true].map(|wraps| {
            let around = |index: usize, length: usize| {
                let (index, length) = (index as isize, length as isize);
                let beside = (index - 1..=index + 1)
                    .filter(move |other| wraps || (0..length).contains(other));
                beside.map(move |other| other.rem_euclid(length) as usize)
            };
            let block = around(row, rows)
                .flat_map(|row| around(column, columns).map(move |column| self.rows[row][column]));
            let neighbours = block.filter(|&cell| cell).count() - usize::from(is_live);
            Situation { wraps, is_live, neighbours }
        })
    }

    pub fn board(&self) -> Result<Board, Error> {
        let (rows, columns) = self.size();
        let live = self.live_cells().into_iter().map(|(row, column)| (row as i64, column as i64));
        let mut board = Board::new(rows as u64, columns as u64, live)?;
        board.set_generation(self.generation);
        Ok(board)
    }
}

/// Returns each board with a name such as `01-kata`, which says what it is for.
pub fn all(shape: Shape) -> Result<Vec<(String, Case)>, Error> {
    let random = |generation, size| Case::random(generation, size, generation);
    let is_kata = |row, column| [(1, 4), (2, 3), (2, 4)].contains(&(row, column));
    let mut cases = vec![
        ("kata".to_owned(), Case::new(1, shape.fit((4, 8)), is_kata)),
        ("square".to_owned(), random(2, (6, 6))?),
        ("all-dead".to_owned(), Case::new(3, shape.fit((3, 4)), |_, _| false)),
        ("all-live".to_owned(), Case::new(4, shape.fit((4, 3)), |_, _| true)),
    ];
    cases.extend(
        (0..16).map(|cells| (format!("corners-{cells}"), corners(cells, shape.fit((4, 5))))),
    );
    let more = [
        ("one-live-cell", Case::new(1, (1, 1), |_, _| true)),
        ("one-dead-cell", Case::new(1, (1, 1), |_, _| false)),
        ("one-row", Case::new(5, (1, 7), |_, column| column != 4)),
        ("one-column", Case::new(5, (7, 1), |row, _| row != 4)),
        ("generation-0", random(0, (2, 2))?),
        ("tall", random(9, (14, 3))?),
        ("wide", random(10, (3, 14))?),
        ("two-digits", random(99, (11, 12))?),
        ("long-counter", random(123_456, (5, 7))?),
        ("every-neighbourhood", every_neighbourhood()),
        ("over-64-columns", random(64, (4, 70))?),
        ("top-and-bottom", top_and_bottom()),
        ("left-and-right", top_and_bottom().transposed()),
    ];
    cases.extend(more.map(|(name, case)| (name.to_owned(), case)));

    // Some boards exist to test a size. If the program cannot take that size, the board is replaced
    // by a random board of a size that it can take.
    let fit = |(number, (name, case)): (u64, (String, Case))| match shape.fit(case.size()) {
        size if size == case.size() => Ok((format!("{number:02}-{name}"), case)),
        size => Ok((format!("{number:02}-random"), Case::random(case.generation, size, number)?)),
    };
    let mut cases: Vec<_> = (1..).zip(cases).map(fit).collect::<Result<_, Error>>()?;
    add_missing_counts(&mut cases, shape.fit((3, 3)));
    Ok(cases)
}

/// Adds a board of this size for each pair of a state and a number of neighbours that the boards
/// lack, as random boards often do. Each pair is covered both with dead and with wrapped edges.
fn add_missing_counts(cases: &mut Vec<(String, Case)>, size @ (rows, columns): (usize, usize)) {
    /// Only this many rows and columns of each board are searched, so that large boards take no
    /// longer. It is the width of [`every_neighbourhood`]. At worst, a needless board is added.
    const SEARCHED: usize = 48;
    let mut seen = BTreeSet::new();
    for (_, case) in cases.iter() {
        let (rows, columns) = case.size();
        for row in 0..rows.min(SEARCHED) {
            seen.extend((0..columns.min(SEARCHED)).flat_map(|column| case.situations(row, column)));
        }
    }
    // Try every way to fill the top left 3 × 3 cells, which hold all the neighbours of their centre.
    let window = (rows.min(3), columns.min(3));
    for cells in 0..512 {
        let is_live = |row, column| row < 3 && column < 3 && cells >> (3 * row + column) & 1 == 1;
        let situations = Case::new(1, window, is_live).situations(window.0 / 2, window.1 / 2);
        if let Some(new) = situations.iter().find(|new| !seen.contains(*new)) {
            let state = if new.is_live { "live" } else { "dead" };
            let name = format!("{:02}-{state}-with-{}", cases.len() + 1, new.neighbours);
            cases.push((name, Case::new(1, size, is_live)));
            seen.extend(situations);
        }
    }
}

/// Returns a board in which the four bits of `cells` give the 2 × 2 cells of each corner.
fn corners(cells: usize, size @ (rows, columns): (usize, usize)) -> Case {
    Case::new(1, size, |row, column| {
        // These say how far a cell is from the nearest edges.
        let (down, across) = (row.min(rows - 1 - row), column.min(columns - 1 - column));
        down < 2 && across < 2 && cells >> (2 * down + across) & 1 == 1
    })
}

/// Returns a board with all 64 neighbourhoods of a cell on an edge, along the top and the bottom.
fn top_and_bottom() -> Case {
    Case::new(1, (4, 3 * 64), |row, column| {
        (column / 3) >> (3 * row.min(3 - row) + column % 3) & 1 == 1
    })
}

/// Returns a board with each of the 512 neighbourhoods in a 3 × 3 block of its own. The board has
/// enough live cells, at its edges too, that no two mistakes give the same answer on it.
pub fn every_neighbourhood() -> Case {
    const BLOCKS_IN_A_ROW: usize = 16;
    /// Multiplying by this shuffles the blocks, so that the emptiest blocks do not all lie along
    /// the top. The factor must be odd, so that each block still occurs once.
    const SHUFFLE: usize = 205;
    Case::new(1, (3 * 512 / BLOCKS_IN_A_ROW, 3 * BLOCKS_IN_A_ROW), |row, column| {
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
        for (_, case) in cases.iter().filter(|(_, case)| case.size().0.min(case.size().1) > 1) {
            let (rows, columns) = case.size();
            let cell = |row: usize, column: usize| {
                case.rows.get(row.checked_sub(1)?)?.get(column.checked_sub(1)?)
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
