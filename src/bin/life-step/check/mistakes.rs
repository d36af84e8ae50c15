//! The common mistakes, each made on purpose, to see whether it gives the submitted answer.

use life_step::{Board, Edges};

use super::Solution;
use super::answer::Submitted;
use super::explain::live_neighbours;
use crate::common::failure::Result;

/// A mistake that the engine cannot make is made cell by cell, for this many updates at most.
const MOST_UPDATES: u64 = 30_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    DeadBorder,
    FrozenBorder,
    InPlace,
}

pub fn that_give(submitted: &Submitted, solution: &Solution) -> Result<Vec<&'static str>> {
    let Solution { start, previous, result } = solution;
    let steps = result.generation() - start.generation();
    let attempts: [(_, &dyn Fn() -> Option<Board>); _] = [
        ("wrapping the edges, beyond which nothing should live", &|| {
            with_edges(start, Edges::Dead, Edges::Wrap, steps)
        }),
        ("dead edges, where they should wrap", &|| {
            with_edges(start, Edges::Wrap, Edges::Dead, steps)
        }),
        ("holding the border dead, though its cells are ordinary cells", &|| {
            slip(start, Slip::DeadBorder, steps)
        }),
        ("never updating the border, though its cells are ordinary cells", &|| {
            slip(start, Slip::FrozenBorder, steps)
        }),
        ("updating in place, so that cells count neighbours that have changed already", &|| {
            slip(start, Slip::InPlace, steps)
        }),
        ("one step too many", &|| advanced(result.try_clone().ok()?, 1)),
        ("one step too few", &|| previous.as_ref()?.try_clone().ok()),
    ];
    let mut found = Vec::new();
    for (mistake, attempt) in attempts {
        if let Some(board) = attempt()
            && submitted.differences(&board)?.population() == 0
        {
            found.push(mistake);
        }
    }
    if found.is_empty() && submitted.differences_in_shape(result)?.population() == 0 {
        found.push("putting the right pattern in the wrong place");
    }
    Ok(found)
}

fn advanced(mut board: Board, steps: u64) -> Option<Board> {
    board.advance(steps).ok().map(|()| board)
}

fn with_edges(start: &Board, right: Edges, wrong: Edges, steps: u64) -> Option<Board> {
    // Under other edges the board may take far longer to repeat than the right one did.
    let work = start.extent().rows().saturating_mul(start.extent().columns()).saturating_mul(steps);
    let mut board =
        (start.edges() == right && work / 10_000 <= MOST_UPDATES && steps <= MOST_UPDATES)
            .then(|| start.try_clone())?
            .ok()?;
    board.set_edges(wrong).ok()?;
    advanced(board, steps)
}

fn slip(start: &Board, slip: Slip, steps: u64) -> Option<Board> {
    let (extent, finite) = (start.extent(), start.edges() != Edges::Open);
    let (rows, columns) = (extent.rows(), extent.columns());
    rows.checked_mul(columns)?
        .checked_mul(steps)
        .filter(|&work| finite && (1..=MOST_UPDATES).contains(&work))?;
    let places =
        || (0..=extent.bottom).flat_map(|row| (0..=extent.right).map(move |column| (row, column)));
    let index = |row: i64, column: i64| {
        ((row as u64) < rows && (column as u64) < columns)
            .then(|| (row * columns as i64 + column) as usize)
    };
    let mut cells: Vec<bool> = places().map(|(row, column)| start.is_live(row, column)).collect();
    for _ in 0..steps {
        let old = cells.clone();
        for (here, (row, column)) in places().enumerate() {
            let seen = if slip == Slip::InPlace { &cells } else { &old };
            let count =
                live_neighbours(start, (row, column), |r, c| index(r, c).is_some_and(|i| seen[i]));
            let on_border =
                row == 0 || column == 0 || row == extent.bottom || column == extent.right;
            cells[here] = match slip {
                Slip::DeadBorder if on_border => false,
                Slip::FrozenBorder if on_border => old[here],
                _ => start.rule().next(old[here], count),
            };
        }
    }
    Board::new(rows, columns, places().zip(cells).filter_map(|(place, live)| live.then_some(place)))
        .ok()
}
