//! Decides whether an answer is right, and if it is not, what went wrong.
//!
//! 1. [`output`] finds the boards in a text, and [`pick`] chooses the one to judge.
//! 2. [`Solution::judge`] compares the answer with the right board, and records the differences in
//!    a [`verdict`].
//! 3. To find the [`causes`] of a wrong answer, the judge makes each [`mistake`] on purpose, and
//!    compares the result with the answer. Most mistakes are [`models`] of wrong programs, which
//!    the [`table`] lists and names.
//! 4. If no listed mistake fits, the judge tries to infer which cells were counted as neighbours.
//!    It describes them as [`weights`].
//! 5. [`wording`] and [`map`] write the report.

mod answer;
mod causes;
mod map;
mod mistake;
mod models;
mod output;
mod pick;
mod table;
#[cfg(test)]
mod tests;
mod verdict;
mod weights;
mod wording;

pub use answer::Answer;
#[cfg(feature = "cli")]
pub use causes::common_mistakes;
use map::Map;
pub use mistake::Mistake;
pub use verdict::Verdict;
use verdict::{Caveat, Fault, Reason, WrongCell};

use crate::board::Space;
use crate::engine::plain;
use crate::error::Result;
use crate::rule::Neighbourhood;
use crate::{Board, Edges, Region, Stepper};

/// How many wrong cells a verdict explains.
const CELLS_EXPLAINED: usize = 5;
/// An open board lists its wrong cells in no particular order. So up to this many cells are sorted
/// into reading order, and the first few are explained. Sorting this many is quick, and takes 16
/// MB.
const CELLS_SORTED: usize = 1 << 20;

/// A task and its right answer, by which other answers are judged.
///
/// ```
/// # use life_step::{Reader, Solution, Stepper};
/// let task = Stepper::new("....\n***.\n....".parse()?);
/// let solution = Solution::new(task, 1)?;
/// let answer = solution.find_answer(Reader::new("Result:\n....\n.*..\n....".as_bytes()))?;
/// let verdict = solution.judge(&answer)?;
/// assert_eq!(verdict.wrong_cells(), Some(2));
/// assert!(verdict.mistakes()[0].to_string().starts_with("holding the border dead"));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Debug)]
pub struct Solution {
    /// A stepper that holds the task and never advances. Other runs copy its number of threads and
    /// its memory limit.
    start: Stepper,
    /// The generation before the result, or `None` if the task takes no steps.
    previous: Option<Board>,
    result: Board,
}

impl Solution {
    /// Computes the right answer to a task, which is to advance the stepper's board by `steps`
    /// steps.
    ///
    /// Fails in the same cases as [`Stepper::advance`].
    pub fn new(mut stepper: Stepper, steps: u64) -> Result<Self> {
        stepper.check(steps)?;
        let start = stepper.fork()?;
        let mut previous = None;
        if steps > 0 {
            stepper.advance(steps - 1)?;
            previous = Some(stepper.board().try_clone()?);
            stepper.advance(1)?;
        }
        Ok(Self { start, previous, result: stepper.board().try_clone()? })
    }

    /// Compares an answer with the right result. The verdict says what is wrong, and names the
    /// common mistakes that would give this answer.
    ///
    /// A wrong answer is not an error. This fails only if the comparison exceeds a limit, such as
    /// the limit on memory.
    pub fn judge(&self, answer: &Answer) -> Result<Verdict> {
        if let Some(solution) = self.for_own_step(answer)? {
            return solution.judge(answer);
        }
        let mut verdict = self.compare(answer)?;
        verdict.mistakes = match verdict.faults.iter().map(Fault::of_heading).collect() {
            Some(of_heading) => of_heading,
            None => self.mistakes_that_give(answer)?,
        };
        verdict.weights = self.weights_of(&verdict.mistakes);
        Ok(verdict)
    }

    /// Compares an answer with the right result, and considers only the mistakes in `suspects`. The
    /// verdict names each suspect that would give this answer. Use this when a program's answers on
    /// other boards have already narrowed down its mistake.
    ///
    /// A wrong answer is not an error. This fails only if the comparison exceeds a limit, such as
    /// the limit on memory.
    pub fn judge_among(&self, answer: &Answer, suspects: &[Mistake]) -> Result<Verdict> {
        if let Some(solution) = self.for_own_step(answer)? {
            return solution.judge_among(answer, suspects);
        }
        let mut verdict = self.compare(answer)?;
        for &suspect in suspects {
            if !verdict.is_right() && self.is_cause(suspect.0, answer)? {
                verdict.mistakes.push(suspect);
            }
        }
        verdict.weights = self.weights_of(&verdict.mistakes);
        Ok(verdict)
    }

    /// Returns the solution for the generation that a board is meant to be, or `None` if the board
    /// is meant as the result.
    fn for_own_step(&self, answer: &Answer) -> Result<Option<Self>> {
        let solve = |steps| Self::new(self.start.fork()?, steps);
        answer.own_step.filter(|&step| step != self.steps()).map(solve).transpose()
    }

    fn steps(&self) -> u64 {
        self.result.generation() - self.start.board().generation()
    }

    /// Returns the board of the task, and then the right result.
    pub fn boards(&self) -> (&Board, &Board) {
        (self.start.board(), &self.result)
    }

    fn compare(&self, answer: &Answer) -> Result<Verdict> {
        let generation = self.result.generation();
        let mut faults = Vec::new();
        let mut map = None;
        if let Some(given) = answer.wrong_size(&self.result) {
            faults.push(Fault::Size { given, expected: self.result.extent() });
        } else {
            let differences = answer.differences(&self.result)?;
            let mut cells: Vec<_> = differences.live_cells().take(CELLS_SORTED).collect();
            cells.sort_unstable();
            cells.truncate(CELLS_EXPLAINED);
            if let Some(&focus) = cells.first() {
                let origin = self.origin(&differences);
                let first = cells.into_iter().map(|cell| self.explain(cell, origin)).collect();
                faults.push(Fault::Cells { count: differences.population(), first });
                faults.extend(self.wrong_bounding_box(answer));
                map = Some(Map::new(&self.result, &differences, focus, origin));
            }
        }
        let first_wrong_generation = answer.first_wrong_generation.filter(|_| !faults.is_empty());
        faults.extend(self.faults_of_heading(answer));
        let caveats = self.caveats(answer);
        Ok(Verdict {
            generation,
            faults,
            first_wrong_generation,
            map,
            mistakes: Vec::new(),
            weights: None,
            caveats,
        })
    }

    /// Returns the faults of the size line and of the counter. The counter is compared only if the
    /// task has one.
    fn faults_of_heading(&self, answer: &Answer) -> Vec<Fault> {
        // If the board has a wrong size, its size line may well be the right one.
        let size = answer.wrong_size_line.filter(|_| answer.wrong_size(&self.result).is_none());
        let size = size.map(|[given, expected]| Fault::SizeLine { given, expected });
        let start = answer.counter_of_task.unwrap_or(self.start.board().generation());
        let expected = u128::from(start) + u128::from(self.steps());
        let counter = answer.counter.clone().filter(|_| !self.result.presentation.lacks_generation);
        let counter = counter.filter(|given| given.parse() != Ok(expected));
        size.into_iter().chain(counter.map(|given| Fault::Counter { given, expected })).collect()
    }

    fn caveats(&self, answer: &Answer) -> Vec<Caveat> {
        let stated = Some(answer.board.rule()).filter(|&rule| rule != self.result.rule());
        let caveats = [
            (answer.is_instead_of_a_right_board.then_some(Caveat::RightBoardElsewhere))
                .or(answer.has_other_generations.then_some(Caveat::OtherGenerations))
                .or(answer.has_other_text.then_some(Caveat::OtherText)),
            answer.is_only_a_shape(&self.result).then_some(Caveat::OnlyShapes),
            answer.has_other_rule.then_some(Caveat::OtherRule(stated)),
        ];
        caveats.into_iter().flatten().collect()
    }

    /// Returns a fault if only the shapes of open patterns are compared, and their bounding boxes
    /// differ in size. The shapes are aligned by their top left corners, so one stray cell can make
    /// all the other cells look wrong.
    fn wrong_bounding_box(&self, answer: &Answer) -> Option<Fault> {
        let given = answer.board.bounding_box()?;
        let expected = self.result.bounding_box()?;
        let is_shape = self.result.edges() == Edges::Open && answer.is_only_a_shape(&self.result);
        let is_wrong = is_shape && given.size() != expected.size();
        is_wrong.then_some(Fault::BoundingBox { given, expected })
    }

    /// Returns the cell that a report calls row 1, column 1.
    fn origin(&self, differences: &Board) -> (i64, i64) {
        let extent = self.result.extent();
        let wrong = differences.bounding_box().filter(|_| self.result.edges() == Edges::Open);
        let all = wrong.map_or(extent, |wrong| wrong.union(extent));
        (all.top, all.left)
    }

    fn explain(&self, (row, column): (i64, i64), (top, left): (i64, i64)) -> WrongCell {
        let extent = self.result.extent();
        let is_on_board =
            self.result.edges() == Edges::Open || extent.holds(Region::cell(row, column));
        let reason = match &self.previous {
            _ if !is_on_board => Reason::NotOnTheBoard,
            None => Reason::NoStep,
            Some(previous) => {
                Reason::Rule(previous.rule.neighbours().only(neighbourhood(previous, row, column)))
            }
        };
        WrongCell {
            down: i128::from(row) - i128::from(top),
            right: i128::from(column) - i128::from(left),
            should_be_live: self.result.is_live(row, column),
            reason,
        }
    }
}

/// Returns a cell and its neighbours. The cell must be on the board.
pub fn neighbourhood(board: &Board, row: i64, column: i64) -> Neighbourhood {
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
