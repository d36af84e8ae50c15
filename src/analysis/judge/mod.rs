//! Is this answer right, and if not, what went wrong?
//!
//! [`Solution::judge`] finds the facts, which are a [`verdict`]. To name a cause, it makes the
//! common [`mistakes`] on purpose. Only [`wording`] knows any English.

mod answer;
mod mistakes;
#[cfg(test)]
mod tests;
mod verdict;
mod wording;

use std::ops::ControlFlow;

pub use answer::Answer;
pub use mistakes::Mistake;
pub use verdict::Verdict;
use verdict::{Fault, Reason, WrongCell};

use crate::board::Space;
use crate::engine::plain;
use crate::error::Result;
use crate::rule::Neighbourhood;
use crate::{Board, Edges, Region, Stepper};

/// How many wrong cells a verdict explains.
const CELLS_EXPLAINED: usize = 5;
/// They are the first in reading order of this many, since an open board gives them in no order.
/// Sorting so many takes a moment and 16 MB.
const CELLS_SORTED: usize = 1 << 20;

/// The right way from a board to a later generation, which answers are judged by.
///
/// ```
/// # use std::ops::ControlFlow;
/// # use life_step::{Answer, Mistake, Reader, Solution, Stepper};
/// let task = Stepper::new("....\n***.\n....".parse()?);
/// let solution = Solution::new(task, 1, |_| ControlFlow::Continue(()))?;
/// let answer = Answer::read(&mut Reader::new("....\n.*..\n....".as_bytes()))?;
/// let verdict = solution.judge(&answer)?;
/// assert_eq!((verdict.wrong_cells(), verdict.mistakes()), (2, &[Mistake::DeadBorder][..]));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Debug)]
pub struct Solution {
    /// It stays at the start, and lends its threads and its limit on memory to other runs.
    start: Stepper,
    /// The generation before the result, unless no step is taken.
    previous: Option<Board>,
    result: Board,
}

impl Solution {
    /// Takes `steps` steps, and tells `progress` of them as [`Stepper::advance_with`] does.
    pub fn new(
        mut stepper: Stepper,
        steps: u64,
        progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Self> {
        stepper.check(steps)?;
        let start = stepper.fork()?;
        let mut previous = None;
        if steps > 0 {
            stepper.advance_with(steps - 1, progress)?;
            previous = Some(stepper.board().try_clone()?);
            stepper.advance(1)?;
        }
        Ok(Self { start, previous, result: stepper.board().try_clone()? })
    }

    /// Compares an answer with the result. It fails only if the comparison is past a limit.
    pub fn judge(&self, answer: &Answer) -> Result<Verdict> {
        let generation = self.result.generation();
        let mut faults = Vec::new();
        let mut mistakes = Vec::new();
        if let Some(given) = answer.wrong_size(&self.result) {
            faults.push(Fault::Size { given, expected: self.result.extent() });
        } else if let Some(wrong_cells) = self.wrong_cells(answer)? {
            faults.push(wrong_cells);
            faults.extend(self.wrong_bounding_box(answer));
            mistakes = self.mistakes_that_give(answer)?;
        }
        if let Some(given) = answer.generation.filter(|&given| given != generation) {
            faults.push(Fault::Counter { given });
        }
        Ok(Verdict { generation, faults, mistakes })
    }

    fn wrong_cells(&self, answer: &Answer) -> Result<Option<Fault>> {
        let differences = answer.differences(&self.result)?;
        let mut cells: Vec<_> = differences.live_cells().take(CELLS_SORTED).collect();
        cells.sort_unstable();
        cells.truncate(CELLS_EXPLAINED);
        let first: Vec<_> = cells.into_iter().map(|cell| self.explain(cell)).collect();
        Ok((!first.is_empty()).then(|| Fault::Cells { count: differences.population(), first }))
    }

    /// Open patterns are laid corner on corner, so one stray cell can make all the others wrong.
    fn wrong_bounding_box(&self, answer: &Answer) -> Option<Fault> {
        let given = answer.board.bounding_box()?;
        let expected = self.result.bounding_box()?;
        let is_wrong = self.result.edges() == Edges::Open && given.size() != expected.size();
        is_wrong.then_some(Fault::BoundingBox { given, expected })
    }

    fn explain(&self, (row, column): (i64, i64)) -> WrongCell {
        let extent = self.result.extent();
        let is_on_board =
            self.result.edges() == Edges::Open || extent.holds(Region::cell(row, column));
        let reason = match &self.previous {
            _ if !is_on_board => Reason::NotOnTheBoard,
            None => Reason::NoStep,
            Some(previous) => Reason::Rule(neighbourhood(previous, row, column)),
        };
        WrongCell {
            down: i128::from(row) - i128::from(extent.top),
            right: i128::from(column) - i128::from(extent.left),
            should_be_live: self.result.is_live(row, column),
            reason,
        }
    }
}

/// Of a cell that is on the board.
fn neighbourhood(board: &Board, row: i64, column: i64) -> Neighbourhood {
    match &board.space {
        Space::Finite(bitmap, topology) => {
            plain::neighbourhood(bitmap, *topology, (row as usize, column as usize))
        }
        Space::Open(_) => Neighbourhood::of(|down, right| {
            let cell = row.checked_add(down.into()).zip(column.checked_add(right.into()));
            cell.is_some_and(|(row, column)| board.is_live(row, column))
        }),
    }
}
