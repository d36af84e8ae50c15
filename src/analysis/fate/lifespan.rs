//! The first generation of the [final state](FinalState).
//!
//! One run stops at even strides until that has begun. The last stride is then searched in the same
//! way. Bisection would need fewer stops, but a new run for each, which costs more than they do.

use super::final_state::FinalState;
use crate::Board;
use crate::analysis::search::Search;
use crate::error::Result;

/// So two runs do for a soup, whose last change came within two looks.
const STOPS_OF_A_RUN: u64 = 32;

/// The lifespan, and the population then. `earlier` is a board that is likely to be just before it.
pub fn find(
    search: &mut Search<'_>,
    state: &mut FinalState<'_>,
    earlier: Option<Board>,
) -> Result<(u64, u128)> {
    let mut early = match earlier {
        Some(board) if !state.has_begun(search, &board)? => board,
        Some(_) | None => search.origin()?,
    };
    if early.generation == 0 && state.has_begun(search, &early)? {
        return Ok((0, early.population()));
    }
    // It has not begun at the one, and has at the other.
    let mut before = early.generation;
    let mut after = state.parts.board.generation;
    let mut population = state.parts.board.population();
    while after - before > 1 {
        let mut stepper = search.stepper(&early)?;
        search.advance_to(&mut stepper, before)?;
        let stride = stride(after - before, state.parts.steps);
        if stride > 1 && before > early.generation {
            early = stepper.board().try_clone()?;
        }
        let mut stop = before + 1 + (after - before - 1) % stride;
        while stop < after {
            search.advance_to(&mut stepper, stop)?;
            if state.has_begun(search, stepper.board())? {
                after = stop;
                population = stepper.board().population();
            } else {
                before = stop;
                stop += stride;
            }
        }
    }
    Ok((after, population))
}

/// Stops that are whole periods apart all compare with the same phase.
fn stride(steps: u64, period: u64) -> u64 {
    let stride = steps.div_ceil(STOPS_OF_A_RUN);
    if stride > 1 && steps > period { stride.next_multiple_of(period) } else { stride }
}
