//! The table of the wrong programs that are tried on every wrong answer. Each has a [`Model`], which
//! makes the mistake, and a phrase, which names it.
//!
//! A mistake in counting neighbours can be diagnosed without an entry here, since its
//! [weights] can be inferred. An entry lets the judge find it on a board that is too
//! small for inference.

use std::sync::LazyLock;

use super::models::{Indexing, Model, Offsets, Part, Redirect, Writes};
use super::weights::{self, Position, Window, describe};

pub struct Entry {
    /// The phrase completes the sentence "This is exactly what you get from …".
    pub phrase: String,
    pub model: Model,
}

/// The likelier mistakes come first. Several entries may have the same phrase.
pub static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut table = Table(Vec::new());
    let phrase = "updating in place, so that cells count neighbours that have changed already";
    table.add(phrase, in_place(1));
    table.add_wrong_edges();
    table.add_forgotten_sides();
    table.add_wrong_counting();
    table.add_wrong_storage();
    // On a small board this mistake kills the whole border, as several likelier mistakes do.
    table.add("counting the positions beyond the edges as live", [Model::LiveBeyond]);
    for missed in weights::offsets().filter(|&offset| offset != (0, 0)) {
        let window = Window::of(|down, right| ![missed, (0, 0)].contains(&(down, right)));
        table.add(&describe::faults(window, Window::right()), [Model::Counts(window)]);
    }
    table.0
});

const BOTH: [bool; 2] = [false, true];

struct Table(Vec<Entry>);

impl Table {
    fn add(&mut self, phrase: &str, models: impl IntoIterator<Item = Model>) {
        self.0.extend(models.into_iter().map(|model| Entry { phrase: phrase.to_owned(), model }));
    }

    fn add_wrong_edges(&mut self) {
        let model =
            |to: Redirect, skips_itself| Model::Indexes(Indexing::Redirected { to, skips_itself });
        let phrase = "wrapping only sideways, from the last column to the first";
        let sideways: Redirect = |(_, columns), (row, column)| (row, column.rem_euclid(columns));
        self.add(phrase, [model(sideways, false)]);

        let phrase = "wrapping only up and down, from the last row to the first";
        self.add(phrase, [model(|(rows, _), (row, column)| (row.rem_euclid(rows), column), false)]);

        // In Python, an index past the end raises an error, which the program catches.
        let phrase = "wrapping at the top and left, where a negative index, -1, means the last";
        let python: Redirect = |(rows, columns), (row, column)| {
            (if row < 0 { rows - 1 } else { row }, if column < 0 { columns - 1 } else { column })
        };
        self.add(phrase, [model(python, false)]);

        let phrase = "clamping the indices, so that cells on the border are counted twice";
        let clamp: Redirect =
            |(rows, columns), (row, column)| (row.clamp(0, rows - 1), column.clamp(0, columns - 1));
        self.add(phrase, BOTH.map(|skips_itself| model(clamp, skips_itself)));

        let phrase =
            "a flat array with no check of the column, so that each row runs into the next";
        let flat: Redirect = |(_, columns), (row, column)| {
            (row + column.div_euclid(columns), column.rem_euclid(columns))
        };
        self.add(phrase, [model(flat, false)]);
    }

    /// Adds the mistakes in the bounds of a loop or of a check, such as never updating the last row.
    fn add_forgotten_sides(&mut self) {
        const SIDES: [(&str, Part); 6] = [
            ("the first row", |_, (row, _)| row == 0),
            ("the first column", |_, (_, column)| column == 0),
            ("the last row", |(rows, _), (row, _)| row + 1 == rows),
            ("the last column", |(_, columns), (_, column)| column + 1 == columns),
            ("the first row or the first column", is_first),
            ("the last row or the last column", is_last),
        ];
        let skips = |part: Part, keeps_cells| [Model::Skips { part, keeps_cells }];
        let blind = |part: Part| {
            BOTH.map(|subtracts_itself| Model::Indexes(Indexing::Blind { part, subtracts_itself }))
        };
        let border: Part = |size, cell| is_first(size, cell) || is_last(size, cell);
        for (verb, keeps) in
            [("holding the border dead", false), ("never updating the border", true)]
        {
            self.add(&format!("{verb}, though its cells are ordinary cells"), skips(border, keeps));
        }
        self.add("never seeing the border when counting neighbours", blind(border));

        for (name, part) in SIDES {
            let phrase = format!("never updating {name}, and leaving those cells");
            self.add(&format!("{phrase} dead"), skips(part, false));
            self.add(&format!("{phrase} as they were"), skips(part, true));
            self.add(&format!("never seeing {name} when counting neighbours"), blind(part));
        }

        let phrase = "using the height as the width, or the width as the height";
        let past_the_height: Part = |(rows, _), (_, column)| column >= rows;
        let past_the_width: Part = |(_, columns), (row, _)| row >= columns;
        for part in [past_the_height, past_the_width] {
            self.add(phrase, [skips(part, false), skips(part, true)].concat());
            self.add(phrase, blind(part));
        }
    }

    fn add_wrong_counting(&mut self) {
        const TYPOS: [(&str, Offsets); 3] = [
            ("forgetting the offset of the column, as in `board[r + dr][c]`", |dr, _| (dr, 0)),
            ("forgetting the offset of the row, as in `board[r][c + dc]`", |_, dc| (0, dc)),
            ("using one offset twice, as in `board[r + dr][c + dr]`", |dr, _| (dr, dr)),
        ];
        for (phrase, offsets) in TYPOS {
            let typo = |checks_neighbour| Indexing::Mistyped { offsets, checks_neighbour };
            self.add(phrase, BOTH.map(typo).map(Model::Indexes));
        }

        let counts = |is_counted: fn(isize, isize) -> bool| [Model::Counts(Window::of(is_counted))];
        self.add("counting the cell itself as a neighbour", counts(|_, _| true));
        let phrase = "counting only four neighbours, without the diagonal ones";
        self.add(phrase, counts(|down, right| down.abs() + right.abs() == 1));
        let phrase = "counting only the four diagonal neighbours";
        self.add(phrase, counts(|down, right| down * right != 0));
        let phrase = "loops that stop one too early, as `range(-1, 1)` does";
        self.add(phrase, counts(|down, right| down.max(right) < 1 && down + right < 0));

        let phrase = "never setting the count of neighbours back to zero";
        self.add(phrase, BOTH.map(|is_reset_for_rows| Model::KeepsCount { is_reset_for_rows }));
    }

    fn add_wrong_storage(&mut self) {
        let phrase = "copying each new row back too early, so that the next row counts it";
        self.add(phrase, [Model::CopiesEachRow]);

        let phrase = "all rows being one and the same list, as from `[[0] * columns] * rows`";
        for is_input in BOTH {
            self.add(phrase, BOTH.map(|keeps_live| Model::SharesRows { is_input, keeps_live }));
        }

        let phrase = "`old = new` making both names one board, so that from the second step on it is updated in place";
        self.add(phrase, in_place(2));

        let phrase =
            "using the second board again without writing every cell, so that old cells come back";
        let stale =
            |writes: Writes, starts_as_copy, swaps| Model::Stale { writes, starts_as_copy, swaps };
        self.add(phrase, [true, false].map(|swaps| stale(|_, is_live| is_live, false, swaps)));
        self.add(phrase, [stale(|was_live, is_live| was_live != is_live, true, true)]);
        self.add(phrase, [stale(|was_live, is_live| !(was_live && is_live), true, true)]);
        let unless_still_dead: Writes = |was_live, is_live| was_live || is_live;
        self.add(phrase, BOTH.map(|starts_as_copy| stale(unless_still_dead, starts_as_copy, true)));
    }
}

/// Returns the ways to update a board in place, from step number `from` on.
fn in_place(from: u64) -> [Model; 2] {
    BOTH.map(|is_by_columns| Model::InPlace { is_by_columns, from })
}

/// Whether a cell is in the first row or the first column.
fn is_first(_size: Position, (row, column): Position) -> bool {
    row == 0 || column == 0
}

/// Whether a cell is in the last row or the last column.
fn is_last((rows, columns): Position, (row, column): Position) -> bool {
    row + 1 == rows || column + 1 == columns
}
