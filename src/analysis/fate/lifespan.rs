//! Finds the lifespan, which is the first generation of the [final state](FinalState).
//!
//! The board is run once and checked at equal intervals, until a check finds the final state. The
//! last interval is then searched in the same way, from a copy of the board at the check before.
//! Bisection would need fewer checks, but it would need a new run for each check, which costs more.
//!
//! Newly made ships may still *brush* against each other: they interact for a few steps, and then
//! separate unharmed. So the final state must also hold for the next few generations. A later brush
//! is missed if it starts and ends between two checks. A gun sends ships past everything else, so
//! for a gun the population is also checked at every step.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use super::final_state::FinalState;
use crate::analysis::search::Search;
use crate::error::Result;
use crate::{Board, Stepper};

/// The number of checks in one run. With this many, two runs are enough for most soups.
const CHECKS_PER_RUN: u64 = 16;
/// The step-by-step search goes this many steps past the expected lifespan, in case ships brush
/// against each other at that time.
const MAX_STEPS_OF_A_BRUSH: u64 = 32;

/// The final state must hold for this many generations in a row. The first of them is the lifespan.
const GENERATIONS_TO_HOLD: u64 = 4;

/// A gun's population is watched until it has grown steadily for this many steps.
const STEPS_WATCHED: u64 = 2048;
/// A large gun is watched for fewer steps. Watching stops when the sum of its populations over the
/// watched steps reaches this limit, which takes about a tenth of a second.
const MAX_WORK_OF_WATCHING: u128 = 1 << 24;

/// Returns the lifespan, and the population at that generation. `earlier` is a board that is likely
/// to be from just before the final state.
pub fn find(
    search: &mut Search<'_>,
    state: &mut FinalState<'_>,
    earlier: Option<Board>,
) -> Result<(u64, u128)> {
    let found = first_in_final_state(search, state, earlier)?;
    if state.parts.home.is_some() { after_the_last_brush(search, state, found) } else { Ok(found) }
}

/// Returns the first generation from which a gun's population grows by the same number of cells in
/// every period, and the population at that generation. `found` is a first estimate of these two
/// numbers. The search runs forward from that estimate for a limited number of steps.
fn after_the_last_brush(
    search: &mut Search<'_>,
    state: &FinalState<'_>,
    mut found: (u64, u128),
) -> Result<(u64, u128)> {
    let mut stepper = search.stepper(&search.origin()?)?;
    search.advance_to(&mut stepper, found.0)?;
    let period = state.parts.steps;
    // Growth is steady if two periods in a row add the same number of cells.
    let mut populations = VecDeque::new();
    let mut work = 0;
    while stepper.board().generation <= found.0 + 2 * period + STEPS_WATCHED
        && work < MAX_WORK_OF_WATCHING
    {
        let population = stepper.board().population();
        populations.push_back(population);
        if populations.len() as u64 > 2 * period
            && let middle = populations[period as usize]
            && populations.pop_front().is_some_and(|first| first + population != 2 * middle)
        {
            found = (stepper.board().generation + 1 - 2 * period, populations[0]);
        }
        work += population;
        search.advance(&mut stepper, 1)?;
    }
    Ok(found)
}

fn first_in_final_state(
    search: &mut Search<'_>,
    state: &mut FinalState<'_>,
    earlier: Option<Board>,
) -> Result<(u64, u128)> {
    let mut early = match earlier {
        Some(board) if !state.has_begun(search, &board)? => board,
        Some(_) | None => search.origin()?,
    };
    // The final state begins no earlier than `from`, and no later than `until`.
    let mut from = early.generation;
    let mut until = state.parts.board.generation;
    if from == 0 && state.has_begun(search, &early)? {
        until = 0;
    }
    loop {
        let mut stepper = search.stepper(&early)?;
        search.advance_to(&mut stepper, from)?;
        if until - from <= CHECKS_PER_RUN {
            match step_by_step(search, state, stepper, until + MAX_STEPS_OF_A_BRUSH)? {
                Break(found) => return Ok(found),
                Continue(later) => (from, until) = (later, state.parts.board.generation),
            }
            continue;
        }
        let stride = stride(until - from, state.parts.steps);
        let mut stop = from + (until - from - 1) % stride + 1;
        while stop < until {
            search.advance_to(&mut stepper, stop)?;
            if state.has_begun(search, stepper.board())? {
                until = stop;
            } else {
                early = stepper.board().try_clone()?;
                from = stop + 1;
                stop += stride;
            }
        }
    }
}

/// Checks every generation in turn, and returns `Break` with the lifespan and the population. If
/// the final state has not begun by generation `last`, this returns `Continue` with the generation
/// at which the search should go on.
fn step_by_step(
    search: &mut Search<'_>,
    state: &mut FinalState<'_>,
    mut stepper: Stepper,
    last: u64,
) -> Result<ControlFlow<(u64, u128), u64>> {
    let mut first = None;
    loop {
        let board = stepper.board();
        if state.has_begun(search, board)? {
            let found = *first.get_or_insert_with(|| (board.generation, board.population()));
            let has_held = board.generation + 1 - found.0 == GENERATIONS_TO_HOLD;
            if has_held || board.generation == state.parts.board.generation {
                return Ok(Break(found));
            }
        } else if board.generation > last {
            return Ok(Continue(board.generation + 1));
        } else {
            first = None;
        }
        search.advance(&mut stepper, 1)?;
    }
}

/// Returns the number of steps between two checks in a run of `steps`. If the run is longer than a
/// period, the result is a multiple of the period. Then every check sees the same phase, which
/// [`FinalState`] has cached.
fn stride(steps: u64, period: u64) -> u64 {
    let stride = steps.div_ceil(CHECKS_PER_RUN);
    if steps > period { stride.next_multiple_of(period) } else { stride }
}
