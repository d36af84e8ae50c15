//! Finds out that a pattern grows steadily, as guns, puffers, rakes and wickstretchers do.
//!
//! A [trace](crate::analysis::trace) suggests a trend. That proves nothing about the future, since a
//! stream of gliders may yet hit a distant block. So the trend must also predict the population far
//! ahead, where HashLife can step to.

use std::slice::Iter;

use crate::analysis::search::Search;
use crate::analysis::trace::{Trace, Trend};
use crate::engine::Work;
use crate::error::Result;
use crate::limits::SEARCH_STEPS;
use crate::{Board, ErrorKind};

pub struct Growth {
    pub trend: Trend,
    /// A board that follows the trend, and the board far ahead that has confirmed it.
    pub board: Board,
    pub far: Board,
}

/// A trace, which is continued from one check of a run to the next.
#[derive(Default)]
pub struct GrowthWatch {
    /// The population at the start of the run, and at each of its checks.
    pub populations: Vec<u128>,
    trace: Option<Trace>,
    /// The work of all the traces so far.
    work: Work,
}

/// A trace cannot jump, so it could dominate a search that HashLife makes cheap. It may take this much
/// work, which is under two seconds, at each check. A limited search allows that only once in all.
const MAX_WORK: Work = 3_300_000_000;
/// A trace starts from generation 0 unless the run is older than this. A step costs more with every
/// ship that a gun has sent out, so the early steps are the cheapest.
const MAX_AGE_TO_TRACE_AGAIN: u64 = 1 << 17;
/// A shorter trace is not tested, since any reaction may grow steadily for a few steps.
const MIN_STEPS: usize = 256;
/// A trace holds at most this many sums, which take 8 MiB.
const MAX_STEPS: usize = 1 << 20;
/// The trend is confirmed after this many steps for each cell of the pattern's side. By then any two
/// of its parts have met or passed, if their speeds differ by a cell in this many steps.
const STEPS_FOR_A_CELL: u64 = 1024;
/// Each jump towards that generation is this many times as long as the jump before. A collision may
/// start chaos, so the confirmation should not go far beyond it.
const GROWTH_OF_JUMPS: u64 = 8;

impl GrowthWatch {
    /// Traces the run from `board`, if its population is rising. Returns `None` if no growth is found
    /// and confirmed. `is_last` means that the search ends with this check.
    pub fn find(
        &mut self,
        search: &mut Search<'_>,
        board: &Board,
        is_last: bool,
    ) -> Result<Option<Growth>> {
        if !self.is_rising(is_last) || !search.can_list(board) {
            self.trace.take_if(|trace| trace.generation() < board.generation);
            return Ok(None);
        }
        let age = board.generation;
        let steps = if is_last { age / 2 } else { age.saturating_mul(super::GROWTH - 1) };
        let until = age.saturating_add(steps.max(MIN_STEPS as u64));
        match self.trace(search, board, until) {
            // A pattern that is too large to trace may still end in another way.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(None),
            growth => growth,
        }
    }

    /// Whether the latest populations are all above those from when the run was a quarter as old, or
    /// far above them on average. A large oscillator is slow to trace, and hardly ever passes this test.
    /// At the last check, it is enough if one of the latest populations is above them.
    fn is_rising(&self, is_last: bool) -> bool {
        const CHECKS_COMPARED: usize = super::CHECKS_FOR_A_DOUBLING as usize;
        const CHECKS_APART: usize = 2 * super::CHECKS_FOR_A_DOUBLING as usize;
        /// The population of a gun may swing by half within a period, which hides a smaller rise.
        const CLEAR_RISE: f64 = 1.3;
        let count = CHECKS_COMPARED.min(self.populations.len() / 2);
        let start = self.populations.len() - count;
        let latest = self.populations[start..].iter();
        let earlier = self.populations[start.saturating_sub(CHECKS_APART)..][..count].iter();
        if is_last {
            return latest.max() > earlier.max();
        }
        let total =
            |populations: Iter<'_, u128>| populations.map(|&cells| cells as f64).sum::<f64>();
        latest.clone().min() > earlier.clone().max() || total(latest) > CLEAR_RISE * total(earlier)
    }

    fn trace(
        &mut self,
        search: &mut Search<'_>,
        board: &Board,
        until: u64,
    ) -> Result<Option<Growth>> {
        let work_before = search.work();
        let max_work = MAX_WORK.saturating_sub(if search.is_limited() { self.work } else { 0 });
        let mut trace = match self.trace.take() {
            Some(trace) => trace,
            None if self.work == 0 && board.generation <= MAX_AGE_TO_TRACE_AGAIN => {
                Trace::new(search, search.origin()?)?
            }
            None => Trace::new(search, board.try_clone()?)?,
        };
        let (mut growth, mut has_ended, mut next_test) = (None, false, MIN_STEPS);
        while growth.is_none() && !has_ended {
            trace.advance(search)?;
            let steps = trace.sums.len();
            has_ended = trace.generation() >= until
                || steps >= MAX_STEPS
                || search.work() - work_before > max_work;
            if steps < next_test && !has_ended {
                continue;
            }
            // A test reads the whole trace, so waiting for an eighth more keeps the time linear.
            next_test = steps + steps / 8;
            let Some(trend) = trace.growth() else { continue };
            let board = trace.board(search)?;
            match confirm(search, &trend, &board)? {
                Prediction::Holds(far) => growth = Some(Growth { trend, board, far: *far }),
                // A short trend may be only a calm part of a longer period, so the trace goes on.
                Prediction::FailsAt(generation) if generation < until => {
                    next_test = next_test.max((generation - trace.start) as usize);
                }
                Prediction::FailsAt(_) => {
                    self.work += search.work() - work_before;
                    return Ok(None);
                }
            }
        }
        self.work += search.work() - work_before;
        self.trace = Some(trace).filter(|trace| trace.sums.len() < MAX_STEPS);
        Ok(growth)
    }
}

/// What became of the populations that a trend predicts.
enum Prediction {
    /// The board far ahead, which has the predicted population.
    Holds(Box<Board>),
    /// A generation whose population is not as predicted.
    FailsAt(u64),
}

/// Steps far ahead of `board`, and compares some populations on the way with the trend.
fn confirm(search: &mut Search<'_>, trend: &Trend, board: &Board) -> Result<Prediction> {
    let (rows, columns) = board.extent().size();
    let side = rows.max(columns).max(trend.period());
    let steps = side.saturating_mul(STEPS_FOR_A_CELL).min(SEARCH_STEPS / 4).next_power_of_two();
    let shorter =
        |&steps: &u64| Some(steps / GROWTH_OF_JUMPS).filter(|&less| less > trend.period());
    let stops: Vec<u64> = std::iter::successors(Some(steps), shorter).collect();
    let mut ahead = search.stepper(board)?.only_hashlife();
    for generation in stops.iter().rev().map(|steps| board.generation + steps) {
        let steps = generation - ahead.board().generation;
        search.look_ahead(&mut ahead, steps)?;
        if ahead.board().population().try_into() != Ok(trend.population(generation)) {
            return Ok(Prediction::FailsAt(generation));
        }
    }
    Ok(Prediction::Holds(Box::new(ahead.into_bare_board()?)))
}
