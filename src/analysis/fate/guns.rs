//! The names of the classic guns. A gun has no apgcode, so it is compared with each of them as it runs.

use crate::analysis::apgcode;
use crate::analysis::search::Search;
use crate::error::Result;
use crate::{Board, Pattern, Rule, Stepper};

/// A classic gun is followed until it has this many cells, which is some four hundred gliders.
const MAX_POPULATION: u128 = 2000;

/// Returns the name of the classic gun that the board is from `lifespan` on, in any orientation, and
/// at any age up to [`MAX_POPULATION`]. Returns `None` if it is another gun, or if anything else is on the plane.
pub fn name(search: &mut Search<'_>, lifespan: u64, period: u64) -> Result<Option<&'static str>> {
    let origin = search.origin()?;
    let Some(gun) = Pattern::gun_of_period(period).filter(|_| origin.rule == Rule::CONWAY) else {
        return Ok(None);
    };
    // The board may be in an earlier phase than our copy of the gun. A period later it is past that phase.
    let board = search.later(&origin, lifespan + period)?;
    let population = board.population();
    if population > MAX_POPULATION {
        return Ok(None);
    }
    let shape = apgcode::of(search, &board, 1)?;
    let mut classic = Stepper::new(Board::pattern(gun.name())?);
    // Its population swings within a period, so it runs until that is well past the board's.
    while classic.board().population() <= 2 * population {
        if classic.board().population() == population
            && apgcode::of(search, classic.board(), 1)? == shape
        {
            return Ok(Some(gun.name()));
        }
        classic.advance(1)?;
    }
    Ok(None)
}
