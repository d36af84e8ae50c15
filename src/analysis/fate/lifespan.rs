//! Finds the lifespan: the first generation from which the [sums](crate::analysis::trace) follow
//! their final trend for good.
//!
//! Bisection finds a late generation that does not follow the trend. From there every generation is
//! traced, because two ships may still touch for a step or two, and then separate unharmed.

use crate::Board;
use crate::analysis::ending::{Ash, quiet_steps};
use crate::analysis::search::Search;
use crate::analysis::trace::{Trace, Trend, population_in};
use crate::engine::{Sum, Work};
use crate::error::Result;

/// Bisection stops when the steps that are left, times the population, are at most this. Tracing
/// them then costs no more than another run.
const MAX_TRACED_CELLS: u128 = 1 << 16;
/// A long trace pauses after this much work, which is about 50 ms, to see whether it may stop. Each
/// later stretch is as long as all the earlier ones.
const WORK_OF_A_STRETCH: Work = 1 << 27;

/// These are the numbers of steps that short traces go back from the proof. The first is enough for
/// most soups, and the last for nearly all.
const STEPS_BACK: [u64; 3] = [28, 120, 480];
/// If no earlier board was kept, a short trace may run this many steps again from the start.
const MAX_STEPS_FROM_THE_START: u64 = 480;

/// Returns the lifespan of some ash and the population at that time.
pub fn of_ash(search: &mut Search<'_>, ash: &mut Ash) -> Result<(u64, u128)> {
    if let Some(found) = of_fresh_ash(search, ash)? {
        return Ok(found);
    }
    let trend = Trend::of_ash(search, ash)?;
    let longest = ash.longest_period();
    let earlier = std::mem::take(&mut ash.earlier);
    let lifespan = find(search, &trend, earlier, |search, board, age| {
        quiet_steps(search, board, age, longest)
    })?;
    Ok((lifespan, trend.population(lifespan) as u128))
}

/// Short cut: the lifespan of a soup is shortly before its proof. One short trace then finds the last
/// sum that differs from the sum a period later. Returns `None` if that sum is further back.
fn of_fresh_ash(search: &mut Search<'_>, ash: &Ash) -> Result<Option<(u64, u128)>> {
    let (period, mut end) = (ash.common_period(), ash.since);
    for start in STEPS_BACK
        .into_iter()
        .filter(|&back| back > period)
        .map(|back| ash.since.saturating_sub(back))
    {
        let board = match ash.earlier.iter().find(|board| board.generation <= start) {
            Some(board) => search.later(board, start - board.generation)?,
            None if start <= MAX_STEPS_FROM_THE_START => search.later(&search.origin()?, start)?,
            None => break,
        };
        if !search.can_list(&board) {
            break;
        }
        let mut trace = Trace::new(search, board)?;
        while trace.generation() <= end + period {
            trace.advance(search)?;
        }
        let differs = |sums: &[Sum]| sums[0] != sums[period as usize];
        let steps = trace.sums.windows(period as usize + 1).rposition(differs).map(|last| last + 1);
        if let Some(steps) = steps.or((start == 0).then_some(0)) {
            return Ok(Some((start + steps as u64, population_in(trace.sums[steps]) as u128)));
        }
        end = start;
    }
    Ok(None)
}

/// Returns the lifespan. `earlier` are boards that are likely to be from just before it.
///
/// The trace goes on until the start of the trend. After a long stretch that has followed the trend,
/// it skips as many steps as `quiet_steps` says that nothing will disturb its board. That function
/// also gets the length of the stretch.
pub fn find(
    search: &mut Search<'_>,
    trend: &Trend,
    earlier: Vec<Board>,
    quiet_steps: impl Fn(&mut Search<'_>, &Board, u64) -> Result<u64>,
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
            let age = board.generation - stretch;
            let steps = if lifespan <= stretch { quiet_steps(search, &board, age)? } else { 0 };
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
fn board_before(search: &mut Search<'_>, trend: &Trend, earlier: Vec<Board>) -> Result<Board> {
    let is_early =
        |board: &Board| board.population().try_into() != Ok(trend.population(board.generation));
    let mut early = earlier.into_iter().find(is_early).map_or_else(|| search.origin(), Ok)?;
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
