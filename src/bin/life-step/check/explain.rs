//! Saying in words what differs, and why the rule wants it otherwise.

use life_step::{Board, Edges, Region};

use super::Solution;

const CELLS_SHOWN: usize = 5;
/// The first few are picked from this many, since an open board gives them in no order.
const CELLS_SORTED: usize = 1 << 20;

pub fn size(what: &str, given: Region, right: Region) -> String {
    let [given, right] = [given, right].map(|region| (region.rows(), region.columns()));
    let swapped = if given == (right.1, right.0) { ": rows and columns are swapped" } else { "" };
    format!(
        "the {what} is {} × {}, but should be {} × {}{swapped}",
        given.0, given.1, right.0, right.1
    )
}

pub fn cells(differences: &Board, solution: &Solution) -> Vec<String> {
    let (total, corner) = (differences.population(), solution.result.extent());
    let mut lines = vec![if total == 1 {
        "1 cell differs".to_owned()
    } else {
        format!("{total} cells differ")
    }];
    let mut cells: Vec<_> = differences.live_cells().take(CELLS_SORTED).collect();
    cells.sort_unstable();
    for &(row, column) in cells.iter().take(CELLS_SHOWN) {
        let from_one = |at: i64, first: i64| i128::from(at) - i128::from(first) + 1;
        lines.push(format!(
            "row {}, column {} should be {}: {}",
            from_one(row, corner.top),
            from_one(column, corner.left),
            state(solution.result.is_live(row, column)),
            reason(solution, row, column)
        ));
    }
    lines.extend(
        (cells.len() > CELLS_SHOWN).then(|| format!("and {} more", total - CELLS_SHOWN as u128)),
    );
    lines
}

fn state(live: bool) -> &'static str {
    if live { "live" } else { "dead" }
}

fn reason(solution: &Solution, row: i64, column: i64) -> String {
    const NUMBERS: [&str; 9] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    let extent = solution.result.extent();
    let on_board = (extent.top..=extent.bottom).contains(&row)
        && (extent.left..=extent.right).contains(&column);
    match &solution.previous {
        _ if !on_board && solution.result.edges() != Edges::Open => {
            "it is not on the board".to_owned()
        }
        None => "it is so in the input, and no step is taken".to_owned(),
        Some(previous) => {
            let count = live_neighbours(previous, (row, column), |row, column| {
                previous.is_live(row, column)
            });
            let (was, plural) =
                (state(previous.is_live(row, column)), if count == 1 { "" } else { "s" });
            format!("it was {was} and had {} live neighbour{plural}", NUMBERS[usize::from(count)])
        }
    }
}

/// Counts under the edges of `board`, with cells from `is_live`.
pub fn live_neighbours(
    board: &Board,
    (row, column): (i64, i64),
    is_live: impl Fn(i64, i64) -> bool,
) -> u8 {
    let torus = (board.edges() == Edges::Wrap).then(|| board.extent());
    let neighbour = |&(down, right): &(i64, i64)| {
        let (row, column) = (row.checked_add(down)?, column.checked_add(right)?);
        Some(torus.map_or((row, column), |t| {
            (row.rem_euclid(t.bottom + 1), column.rem_euclid(t.right + 1))
        }))
    };
    let around = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    around.iter().filter_map(neighbour).filter(|&(row, column)| is_live(row, column)).count() as u8
}
