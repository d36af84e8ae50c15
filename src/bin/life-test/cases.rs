//! The boards that every program is tested on. They are always the same, and the small come first.

use life_step::{Board, Error};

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

    fn random(generation: u64, (rows, columns): (usize, usize)) -> Result<Self, Error> {
        const DENSITY: f64 = 0.45;
        let board = Board::random(rows as u64, columns as u64, DENSITY, generation)?;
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

    pub fn board(&self) -> Result<Board, Error> {
        let (rows, columns) = self.size();
        let live = self.live_cells().into_iter().map(|(row, column)| (row as i64, column as i64));
        let mut board = Board::new(rows as u64, columns as u64, live)?;
        board.set_generation(self.generation);
        Ok(board)
    }
}

/// Each with a name that says what it is for.
pub fn all() -> Result<Vec<(String, Case)>, Error> {
    let kata =
        Case::new(1, (4, 8), |row, column| [(1, 4), (2, 3), (2, 4)].contains(&(row, column)));
    let mut cases = vec![
        ("kata".to_owned(), kata),
        ("square".to_owned(), Case::random(2, (6, 6))?),
        ("all-dead".to_owned(), Case::new(3, (3, 4), |_, _| false)),
        ("all-live".to_owned(), Case::new(4, (4, 3), |_, _| true)),
    ];
    cases.extend((0..16).map(|cells| (format!("corners-{cells}"), corners(cells))));
    let more = [
        ("one-live-cell", Case::new(1, (1, 1), |_, _| true)),
        ("one-dead-cell", Case::new(1, (1, 1), |_, _| false)),
        ("one-row", Case::new(5, (1, 7), |_, column| column != 4)),
        ("one-column", Case::new(5, (7, 1), |row, _| row != 4)),
        ("generation-0", Case::random(0, (2, 2))?),
        ("tall", Case::random(9, (14, 3))?),
        ("wide", Case::random(10, (3, 14))?),
        ("two-digits", Case::random(99, (11, 12))?),
        ("long-counter", Case::random(123_456, (5, 7))?),
        ("every-neighbourhood", every_neighbourhood()),
        ("over-64-columns", Case::random(64, (4, 70))?),
        ("top-and-bottom", top_and_bottom()),
        ("left-and-right", top_and_bottom().transposed()),
    ];
    cases.extend(more.map(|(name, case)| (name.to_owned(), case)));
    Ok(cases)
}

/// These four bits as the 2 × 2 cells of each corner.
fn corners(cells: usize) -> Case {
    Case::new(1, (4, 5), |row, column| {
        // How far a cell is from the nearest edges.
        let (down, across) = (row.min(3 - row), column.min(4 - column));
        across < 2 && cells >> (2 * down + across) & 1 == 1
    })
}

/// Each of the 64 neighbourhoods that an edge leaves, along the top and along the bottom.
fn top_and_bottom() -> Case {
    Case::new(1, (4, 3 * 64), |row, column| {
        (column / 3) >> (3 * row.min(3 - row) + column % 3) & 1 == 1
    })
}

/// Each of the 512 neighbourhoods, in a block of its own. It is large and busy enough, at its edges
/// too, that no two mistakes give the same answer on it.
pub fn every_neighbourhood() -> Case {
    const BLOCKS_IN_A_ROW: usize = 16;
    /// Any odd factor shuffles them, so that the empty ones do not all lie along the top.
    const SHUFFLE: usize = 205;
    Case::new(1, (3 * 512 / BLOCKS_IN_A_ROW, 3 * BLOCKS_IN_A_ROW), |row, column| {
        let cells = (row / 3 * BLOCKS_IN_A_ROW + column / 3 + 1) * SHUFFLE % 512;
        cells >> (3 * (row % 3) + column % 3) & 1 == 1
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_neighbourhood_comes_up_inside_on_each_edge_and_in_each_corner() {
        let cases = all().unwrap();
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
        assert!(cases.len() <= 40);
    }
}
