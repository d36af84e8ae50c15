//! Apgcodes, by which Catagolue names objects: `xq4_153` is the glider.
//!
//! After the prefix, the bounding box is cut into strips of five rows, with `z` between them. Each
//! column of a strip is a digit in base 32, whose lowest bit is the top row, and runs of zeros are
//! shortened. Every phase is encoded in all eight orientations. The apgcode is the shortest of
//! these codes, and a tie goes to the code that sorts first.

use crate::analysis::cell_list::{Cell, bounding_box, cells_of};
use crate::analysis::search::Search;
use crate::error::Result;
use crate::{Board, Region};

const ROWS_OF_A_STRIP: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// An object gets no code if it exceeds either of these two limits. Its code would be too long to
/// serve as a name, and slow to compute.
const MAX_SIDE: u64 = 10_000;
pub const MAX_CELLS_IN_ALL_PHASES: u128 = 10_000_000;

/// Returns the part of the code before the `_`: `xs` and the population for a still life, `xp` and
/// the period for an oscillator, or `xq` and the period for a spaceship.
pub fn prefix(population: u128, period: u64, shift: Cell) -> String {
    match (period, shift) {
        (1, (0, 0)) => format!("xs{population}"),
        (_, (0, 0)) => format!("xp{period}"),
        (_, _) => format!("xq{period}"),
    }
}

/// Returns the part of the code after the `_`, for an object of this period. `phase` is any of its
/// generations. The result is `None` if the object is too large, or its rule has no apgcodes.
pub fn of(search: &mut Search<'_>, phase: &Board, period: u64) -> Result<Option<String>> {
    // If the rule is not isotropic, a turned or mirrored object may behave differently.
    if !phase.rule().is_isotropic() {
        return Ok(None);
    }
    let mut stepper = search.stepper(phase)?;
    let mut best = None;
    for _ in 0..period {
        let board = stepper.board();
        if board.population() * u128::from(period) > MAX_CELLS_IN_ALL_PHASES {
            return Ok(None);
        }
        let Some(code) = of_a_phase(cells_of(board)?) else { return Ok(None) };
        best = shortest(best.into_iter().chain([code]));
        search.advance(&mut stepper, 1)?;
    }
    Ok(best)
}

/// Returns the [`shortest`] code of these cells in their eight orientations. Returns `None` if a
/// side of their bounding box is longer than [`MAX_SIDE`].
pub fn of_a_phase(mut cells: Vec<Cell>) -> Option<String> {
    let extent @ Region { top, left, .. } =
        bounding_box(cells.iter().copied()).unwrap_or(Region::cell(0, 0));
    if extent.rows().max(extent.columns()) > MAX_SIDE {
        return None;
    }
    cells.iter_mut().for_each(|cell| *cell = (cell.0 - top, cell.1 - left));
    // Swapping the axes and mirroring, done alternately, visit all eight orientations.
    shortest((0..8).map(|turn| {
        for cell in &mut cells {
            *cell = if turn % 2 == 0 { (cell.1, cell.0) } else { (cell.0, -cell.1) };
        }
        spell(&cells)
    }))
}

/// Returns the shortest code, or `None` if there are no codes. A tie goes to the code that sorts
/// first.
pub fn shortest(codes: impl IntoIterator<Item = String>) -> Option<String> {
    codes.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

fn spell(cells: &[Cell]) -> String {
    let Region { top, left, .. } =
        bounding_box(cells.iter().copied()).unwrap_or(Region::cell(0, 0));
    // Each cell becomes a number that has its strip, its column and its bit, so that it sorts quickly.
    let place = |&(row, column): &Cell| {
        let (strip, bit) = ((row - top) / ROWS_OF_A_STRIP, 1 << ((row - top) % ROWS_OF_A_STRIP));
        strip << 32 | (column - left) << 8 | bit
    };
    let mut places: Vec<i64> = cells.iter().map(place).collect();
    places.sort_unstable();

    let mut code = String::with_capacity(2 * cells.len());
    let (mut last_strip, mut next_column) = (0, 0);
    for digit in places.chunk_by(|a, b| a >> 8 == b >> 8) {
        let (strip, column) = (digit[0] >> 32, i64::from(digit[0] as u32 >> 8));
        while last_strip < strip {
            code.push('z');
            last_strip += 1;
            next_column = 0;
        }
        push_zeros(&mut code, (column - next_column) as usize);
        code.push(
            DIGITS[digit.iter().map(|&place| usize::from(place as u8)).sum::<usize>()].into(),
        );
        next_column = column + 1;
    }
    code
}

fn push_zeros(code: &mut String, mut count: usize) {
    while count > 0 {
        let run = count.min(3 + DIGITS.len());
        match run {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(['y', DIGITS[run - 4].into()]),
        }
        count -= run;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn runs_of_zeros_are_shortened() {
        for (gap, zeros) in [(1, "0"), (4, "y0"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")] {
            assert_eq!(super::spell(&[(0, 0), (1, 1 + gap)]), format!("1{zeros}2"));
        }
    }
}
