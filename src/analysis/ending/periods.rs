//! A guess at a number of steps after which every part of a pattern repeats.
//!
//! Parts that move differently drift apart, so in time a wide gap cuts between them and through
//! none. Each is then run alone. One that does not repeat may be a gun: then a box round the start
//! of the pattern repeats, and what crosses its border is ships.

use crate::analysis::cell_list::{Cell, cells_of, cut_apart, islands};
use crate::analysis::search::{Scope, Search};
use crate::arithmetic::least_common_multiple;
use crate::error::Result;
use crate::{Board, Region};

pub struct Guess {
    pub period: u64,
    /// Where the guns are, if there are any.
    pub home: Option<Region>,
}

/// Parts are told apart if their speeds differ by c/64.
const STEPS_FOR_A_CELL_OF_GAP: u64 = 64;
/// No small ship has a wider gap within itself.
const MIN_GAP: u64 = 8;
/// Home grows at c/32, so it comes to hold all that stays, and most ships leave it behind.
const STEPS_FOR_A_CELL_OF_HOME: u64 = 32;
/// Streams must be 2 periods apart where they leave home, and may be at half a right angle.
const MIN_PERIODS_OF_HOME: i64 = 3;
/// The largest ship that is seen to come from a gun, the widest gap in it, and its longest period.
const MAX_SIDE_OF_A_SHIP: i64 = 128;
const MAX_GAP_IN_A_SHIP: i64 = 32;
const MAX_PERIOD_OF_A_SHIP: u64 = 1024;

pub fn guess(search: &mut Search<'_>, board: &Board, longest: u64) -> Result<Option<Guess>> {
    let start = search.origin()?.extent();
    let margin = (board.generation / STEPS_FOR_A_CELL_OF_HOME) as i64;
    let gap = MIN_GAP.max(board.generation / STEPS_FOR_A_CELL_OF_GAP);
    let mut cells = cells_of(board)?;
    let mut pieces = cut_apart(&mut cells, gap, |&cell| cell);
    // The largest is the likeliest to fail, and so to save the work on the others.
    pieces.sort_unstable_by_key(|piece| std::cmp::Reverse(piece.len()));

    let home = start.widened(margin);
    let mut period = 1;
    let mut has_guns = false;
    for piece in pieces {
        let mut own = period_of(search, &search.alone(piece)?, longest, Scope::Whole)?;
        if own.is_none() && piece.iter().any(|&cell| home.has(cell)) {
            let is_known = std::mem::replace(&mut has_guns, true);
            own = if is_known { Some(1) } else { period_of_guns(search, board, home, longest)? };
        }
        match own.map(|own| least_common_multiple(period, own)) {
            Some(multiple) if multiple <= longest => period = multiple,
            Some(_) | None => return Ok(None),
        }
    }
    let home = has_guns.then(|| start.widened(margin.max(MIN_PERIODS_OF_HOME * period as i64)));
    Ok(Some(Guess { period, home }))
}

fn period_of(
    search: &mut Search<'_>,
    board: &Board,
    longest: u64,
    scope: Scope,
) -> Result<Option<u64>> {
    let repeat = search.repeat(&mut search.stepper(board)?, longest, scope)?;
    repeat.map(|repeat| search.period_of(&repeat, scope)).transpose()
}

/// It is a multiple of the periods of their ships too.
fn period_of_guns(
    search: &mut Search<'_>,
    board: &Board,
    home: Region,
    longest: u64,
) -> Result<Option<u64>> {
    let Some(period) = period_of(search, board, longest, Scope::Window(home))? else {
        return Ok(None);
    };
    // Each stream has a ship in this ring, and all of that ship is in the sample.
    let inside = home.widened(MAX_SIDE_OF_A_SHIP);
    let outside = inside.widened(period as i64);
    let is_in_the_ring = |&cell: &Cell| outside.has(cell) && !inside.has(cell);
    let sampled = outside.widened(MAX_SIDE_OF_A_SHIP);
    let mut sample = cells_of(board)?;
    sample.retain(|&cell| sampled.has(cell) && !home.has(cell));
    // Streams are thin lines, so they leave most of the ring empty.
    let in_the_ring = sample.iter().filter(|cell| is_in_the_ring(cell)).count() as u128;
    if in_the_ring == 0 || in_the_ring > (outside.area() - inside.area()) / 4 {
        return Ok(None);
    }

    for reach in (0..=MAX_GAP_IN_A_SHIP.ilog2()).map(|exponent| 1 << exponent) {
        let mut ships = islands(&sample, reach);
        ships.retain(|ship| ship.iter().any(is_in_the_ring));
        // No ship has so many cells, and a longer reach would only join more of them.
        if ships.iter().any(|ship| ship.len() as i64 > MAX_SIDE_OF_A_SHIP.pow(2)) {
            break;
        }
        if let Some(of_ships) = period_of_ships(search, &ships)? {
            return Ok(Some(least_common_multiple(period, of_ships)));
        }
    }
    Ok(None)
}

/// If there are any, and each is one.
fn period_of_ships(search: &mut Search<'_>, ships: &[Vec<Cell>]) -> Result<Option<u64>> {
    let mut common = None;
    for cells in ships {
        let ship = search.alone(cells)?;
        let Some(period) = period_of(search, &ship, MAX_PERIOD_OF_A_SHIP, Scope::Whole)? else {
            return Ok(None);
        };
        let later = search.later(&ship, period)?;
        if !Scope::Whole.repeats(&ship, &later)? || later.bounding_box() == ship.bounding_box() {
            return Ok(None);
        }
        common = Some(least_common_multiple(common.unwrap_or(1), period));
    }
    Ok(common)
}
