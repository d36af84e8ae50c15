//! Finds the lifespan: the first generation from which the [sums](crate::analysis::trace) follow
//! their final trend for good.
//!
//! Bisection finds a late generation that does not follow the trend. From there every generation is
//! traced, because two ships may still touch for a step or two, and then separate unharmed.

use crate::Board;
use crate::analysis::search::Search;
use crate::analysis::trace::{Trace, Trend};
use crate::engine::Work;
use crate::error::Result;

/// Bisection stops when the steps that are left, times the population, are at most this. Tracing
/// them then costs no more than another run.
const MAX_TRACED_CELLS: u128 = 1 << 16;
/// A long trace pauses after this much work, which is about 50 ms, to see whether it may stop. Each
/// later stretch is as long as all the earlier ones.
const WORK_OF_A_STRETCH: Work = 1 << 27;

/// Returns the lifespan. `earlier` is a board that is likely to be from just before it.
///
/// The trace goes on until the start of the trend. After a long stretch that has followed the trend,
/// it skips as many steps as `quiet_steps` says that nothing will disturb its board.
pub fn find(
    search: &mut Search<'_>,
    trend: &Trend,
    earlier: Option<Board>,
    quiet_steps: impl Fn(&mut Search<'_>, &Board) -> Result<u64>,
) -> Result<u64> {
    let early = board_before(search, trend, earlier)?;
    let mut lifespan = early.generation;
    let (mut stretch, work_before) = (early.generation, search.work());
    let mut next_pause = work_before + WORK_OF_A_STRETCH;
    let mut trace = Trace::new(search, early)?;
    while trace.generation() < trend.start {
        trace.advance(search)?;
        for (generation, _) in trace.take().filter(|&(at, sum)| sum != trend.sum(at)) {
            lifespan = generation + 1;
        }
        if search.work() > next_pause {
            let board = trace.board(search)?;
            let steps = if lifespan <= stretch { quiet_steps(search, &board)? } else { 0 };
            if steps >= trend.start.saturating_sub(board.generation) {
                break;
            }
            let board = search.later(&board, steps)?;
            trace = Trace::new(search, board)?;
            (stretch, next_pause) = (trace.generation(), 2 * search.work() - work_before);
        }
    }
    Ok(lifespan)
}

/// Returns a board from shortly before the trend is first seen, or else the starting board.
fn board_before(search: &mut Search<'_>, trend: &Trend, earlier: Option<Board>) -> Result<Board> {
    let mut early = match earlier {
        Some(board) if !follows(search, trend, &board)? => board,
        Some(_) | None => search.origin()?,
    };
    if early.generation == 0 && follows(search, trend, &early)? {
        return Ok(early);
    }
    let mut late = trend.start;
    while let half @ 1.. = (late - early.generation) / 2
        && early.population().max(1).saturating_mul((2 * half).into()) > MAX_TRACED_CELLS
    {
        let middle = search.later(&early, half)?;
        if follows(search, trend, &middle)? {
            late = middle.generation;
        } else {
            early = middle;
        }
    }
    Ok(early)
}

/// Whether a board has the sum that the trend predicts for its generation.
fn follows(search: &mut Search<'_>, trend: &Trend, board: &Board) -> Result<bool> {
    if board.population().try_into() != Ok(trend.population(board.generation)) {
        return Ok(false);
    }
    let mut trace = Trace::new(search, board.try_clone()?)?;
    trace.advance(search)?;
    Ok(trace.sums[0] == trend.sum(board.generation))
}
