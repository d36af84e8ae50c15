//! Names the classic guns. A gun has no apgcode, so the classic gun of the same period is run, and
//! its generations are compared with the board.

use crate::analysis::apgcode;
use crate::analysis::search::Search;
use crate::error::Result;
use crate::{Board, Pattern, Rule, Stepper};

/// A gun is named only if it has at most this many cells, which is about four hundred gliders.
const MAX_POPULATION: u128 = 2000;

/// Returns the name of the classic gun that the board has become at generation `lifespan`. The gun
/// may be in any orientation, and of any age up to [`MAX_POPULATION`] cells. Returns `None` if it
/// is another gun, or if anything else is on the plane.
pub fn name(search: &mut Search<'_>, lifespan: u64, period: u64) -> Result<Option<&'static str>> {
    let origin = search.origin()?;
    let Some(gun) = Pattern::gun_of_period(period).filter(|_| origin.rule == Rule::CONWAY) else {
        return Ok(None);
    };
    // The board may be a younger gun than our stored copy, by less than a period. So the board is
    // advanced by one more period, and the stored copy can then catch up with it.
    let board = search.later(&origin, lifespan + period)?;
    let population = board.population();
    if population > MAX_POPULATION {
        return Ok(None);
    }
    let shape = apgcode::of(search, &board, 1)?;
    let mut classic = Stepper::new(Board::pattern(gun.name())?);
    // A gun's population goes up and down within a period, so the classic gun is run until its
    // population is well past the board's.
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
