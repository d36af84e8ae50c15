//! Guesses a number of steps after which every part of a pattern repeats.
//!
//! Parts that move differently drift apart. So in time the pattern can be cut along wide gaps
//! without cutting through any part. Each piece is then run alone, to find its period.
//!
//! A piece that does not repeat may be a gun. It counts as a gun if the cells in *home*, a box
//! around the starting pattern, repeat, and the cells that leave home are spaceships.

use crate::analysis::cell_list::{Cell, cells_of, cut_apart, islands};
use crate::analysis::search::{Scope, Search};
use crate::arithmetic::least_common_multiple;
use crate::error::Result;
use crate::{Board, Region};

pub struct Guess {
    pub period: u64,
    /// The box around the guns, or `None` if there are no guns.
    pub home: Option<Region>,
}

/// The pattern is cut only along gaps of a minimum width, and that width grows by one cell in this
/// many steps. So two parts are cut apart in the end if their speeds differ by more than c/64,
/// where c is one cell a step.
const STEPS_FOR_A_CELL_OF_GAP: u64 = 64;
/// The smallest gap at which the pattern is cut. No small ship has a wider gap inside it.
const MIN_GAP: u64 = 8;
/// Home grows by one cell on each side in this many steps. So in time it holds everything that
/// stays in place, while most ships are fast enough to leave it.
const STEPS_FOR_A_CELL_OF_HOME: u64 = 32;
/// Home extends beyond the starting pattern by at least this many times the period P. The proof
/// needs two streams to be 2P apart where they leave home, and the angle between them may be only
/// 45 degrees.
const MIN_PERIODS_OF_HOME: i64 = 3;
/// A gun is recognised only if its ships are within these three limits: on the side of a ship, on
/// the widest gap inside a ship, and on the period of a ship.
const MAX_SIDE_OF_A_SHIP: i64 = 128;
const MAX_GAP_IN_A_SHIP: i64 = 32;
const MAX_PERIOD_OF_A_SHIP: u64 = 1024;

/// Returns a period of at most `longest` that seems to fit every part of the board, or `None` if no
/// such period is found.
pub fn guess(search: &mut Search<'_>, board: &Board, longest: u64) -> Result<Option<Guess>> {
    let start = search.origin()?.extent();
    let margin = (board.generation / STEPS_FOR_A_CELL_OF_HOME) as i64;
    let gap = MIN_GAP.max(board.generation / STEPS_FOR_A_CELL_OF_GAP);
    let mut cells = cells_of(board)?;
    let mut pieces = cut_apart(&mut cells, gap, |&cell| cell);
    // The largest piece is tried first, because it is the likeliest to have no period. If the guess
    // fails there, the other pieces need not be run.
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

/// Returns a common multiple of the period of the cells at home and the periods of the ships that
/// leave home. Returns `None` if home does not repeat, or if what leaves home is not ships.
fn period_of_guns(
    search: &mut Search<'_>,
    board: &Board,
    home: Region,
    longest: u64,
) -> Result<Option<u64>> {
    let Some(period) = period_of(search, board, longest, Scope::Window(home))? else {
        return Ok(None);
    };
    // The ships are taken from a ring around home, between the boxes `inside` and `outside`. Each
    // stream has a ship in the ring, and the box `sampled` is wide enough to hold the whole of that
    // ship.
    let inside = home.widened(MAX_SIDE_OF_A_SHIP);
    let outside = inside.widened(period as i64);
    let is_in_the_ring = |&cell: &Cell| outside.has(cell) && !inside.has(cell);
    let sampled = outside.widened(MAX_SIDE_OF_A_SHIP);
    let mut sample = cells_of(board)?;
    sample.retain(|&cell| sampled.has(cell) && !home.has(cell));
    // Streams are thin lines, so they leave most of the ring empty. A ring that is empty, or more
    // than a quarter full, means that this is not a gun.
    let in_the_ring = sample.iter().filter(|cell| is_in_the_ring(cell)).count() as u128;
    if in_the_ring == 0 || in_the_ring > (outside.area() - inside.area()) / 4 {
        return Ok(None);
    }

    for reach in (0..=MAX_GAP_IN_A_SHIP.ilog2()).map(|exponent| 1 << exponent) {
        let mut ships = islands(&sample, reach);
        ships.retain(|ship| ship.iter().any(is_in_the_ring));
        // Give up if an island has too many cells to be a ship. A longer reach would only add more
        // cells to it.
        if ships.iter().any(|ship| ship.len() as i64 > MAX_SIDE_OF_A_SHIP.pow(2)) {
            break;
        }
        if let Some(of_ships) = period_of_ships(search, &ships)? {
            return Ok(Some(least_common_multiple(period, of_ships)));
        }
    }
    Ok(None)
}

/// Returns the least common multiple of the periods of the ships. Returns `None` if the list is
/// empty, or if one of its items is not a spaceship when it is run alone.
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
