//! Proves that a pattern has split into convoys that never meet again, whatever their periods are.
//!
//! Parts that move differently drift apart. So in time the pattern can be cut along wide gaps
//! without cutting through any part. Each piece is run alone, to find its period and its speed. The
//! pieces of one speed are a convoy, which must repeat when it runs alone. In a period P, a cell
//! affects only the cells within P of it. That bounds the space that each convoy will ever need.

use std::collections::BTreeMap;

use super::meeting::first_meeting;
use crate::Board;
use crate::analysis::cell_list::{Cell, bounding_box, cells_of, cut_apart};
use crate::analysis::search::{Search, repeats, shift};
use crate::arithmetic::{greatest_common_divisor, least_common_multiple};
use crate::error::Result;
use crate::track::{NEVER, Track};

/// Cells that move at one speed, which may be zero. At most one convoy stays in place.
pub struct Convoy {
    /// A board of these cells alone.
    pub board: Board,
    /// A multiple of the convoy's period, and how far it moves in that many steps.
    pub steps: u64,
    pub shift: Cell,
}

/// The pattern is cut only along gaps of a minimum width, and that width grows by one cell in this
/// many steps. So two parts are cut apart in the end if their speeds differ by more than c/64,
/// where c is one cell a step.
const STEPS_FOR_A_CELL_OF_GAP: u64 = 64;
/// The smallest gap at which the pattern is cut. No small ship has a wider gap inside it.
const MIN_GAP: u64 = 8;
/// A longer period could overflow the arithmetic of a [`Track`].
const MAX_PERIOD: u64 = 1 << 31;

/// Returns the convoys of a board, or `None` if the proof fails or a period exceeds `longest`.
pub fn prove(search: &mut Search<'_>, board: &Board, longest: u64) -> Result<Option<Vec<Convoy>>> {
    Ok(split(search, board, board.generation, longest)?
        .filter(|(_, quiet)| *quiet == NEVER)
        .map(|(convoys, _)| convoys))
}

/// Returns a number of steps in which the board is sure to be just its convoys, each as it is alone.
pub fn quiet_steps(search: &mut Search<'_>, board: &Board, age: u64, longest: u64) -> Result<u64> {
    Ok(split(search, board, age, longest)?.map_or(0, |(_, quiet)| quiet.saturating_sub(1)))
}

/// Returns the convoys, and the first step at which two of them may meet. They have had `age` steps to
/// drift apart.
fn split(
    search: &mut Search<'_>,
    board: &Board,
    age: u64,
    longest: u64,
) -> Result<Option<(Vec<Convoy>, u64)>> {
    if !search.can_list(board) {
        return Ok(None);
    }
    let longest = longest.min(MAX_PERIOD);
    let gap = MIN_GAP.max(age / STEPS_FOR_A_CELL_OF_GAP);
    let mut cells = cells_of(board)?;
    search.spend_on_cells(cells.len() as u128)?;
    let mut pieces = cut_apart(&mut cells, gap);
    // The largest piece is tried first, because it is the likeliest to have no period.
    pieces.sort_unstable_by_key(|piece| std::cmp::Reverse(piece.len()));

    let mut by_speed = BTreeMap::<(Cell, u64), (u64, Vec<&[Cell]>)>::new();
    for piece in pieces {
        let Some((period, speed)) = motion(search, piece, longest)? else { return Ok(None) };
        let (steps, pieces) = by_speed.entry(speed).or_insert((1, Vec::new()));
        *steps = least_common_multiple(*steps, period);
        pieces.push(piece);
        if *steps > longest {
            return Ok(None);
        }
    }
    let (mut convoys, mut tracks) = (Vec::new(), Vec::new());
    for (steps, pieces) in by_speed.into_values() {
        let alone = search.alone(&pieces.concat())?;
        let later = search.later(&alone, steps)?;
        if !repeats(&alone, &later)? {
            return Ok(None);
        }
        let shift @ (down, right) = shift(&alone, &later);
        // A track moves evenly, but a ship may be up to one shift behind it.
        let reach = steps as i64 + down.abs().max(right.abs());
        let boxes = pieces.iter().filter_map(|piece| bounding_box(piece.iter().copied()));
        tracks.push(boxes.map(|region| Track { region, reach, shift, steps }).collect());
        convoys.push(Convoy { board: alone, steps, shift });
    }
    Ok(Some((convoys, first_meeting(tracks))))
}

/// Returns the period that some cells end with, and their speed as a shift and a number of steps in
/// lowest terms. Returns `None` if they do not repeat within `longest` steps.
fn motion(
    search: &mut Search<'_>,
    cells: &[Cell],
    longest: u64,
) -> Result<Option<(u64, (Cell, u64))>> {
    let alone = &mut search.stepper(&search.alone(cells)?)?;
    let Some(repeat) = search.repeat(alone, longest)? else { return Ok(None) };
    let period = search.period_of(&repeat.inside, repeat.steps)?;
    let (down, right) = shift(&repeat.inside, &search.later(&repeat.inside, period)?);
    let divisor =
        [down, right].map(i64::unsigned_abs).into_iter().fold(period, greatest_common_divisor);
    Ok(Some((period, ((down / divisor as i64, right / divisor as i64), period / divisor))))
}
