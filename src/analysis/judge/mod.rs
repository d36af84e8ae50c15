//! Decides whether an answer is right, and if it is not, what went wrong.
//!
//! 1. [`output`] finds the boards in a text, and [`pick`] chooses the one to judge.
//! 2. [`compare`] says how that [`answer`] differs from the right board, and has a [`map`] drawn.
//! 3. To find the [`causes`] of a wrong answer, the judge makes each [`mistake`] on purpose, and
//!    compares the result with the answer. Most mistakes are [`models`] of wrong programs, which
//!    the [`table`] lists and names.
//! 4. If no listed mistake fits, the judge tries to infer which cells were counted as neighbours.
//!    It describes them as [`weights`].
//! 5. The [`verdict`] puts the report together.

mod answer;
mod causes;
mod compare;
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

pub use answer::Answer;
#[cfg(feature = "cli")]
pub use causes::common_mistakes;
pub use mistake::Mistake;
pub use verdict::Verdict;

use crate::error::Result;
use crate::{Board, Stepper};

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
        self.judge_by(answer, |solution| solution.mistakes_that_give(answer))
    }

    /// Compares an answer with the right result, and considers only the mistakes in `suspects`. The
    /// verdict names each suspect that would give this answer. Use this when a program's answers on
    /// other boards have already narrowed down its mistake. If only the heading is wrong, that is
    /// named whatever the suspects are.
    ///
    /// A wrong answer is not an error. This fails only if the comparison exceeds a limit, such as
    /// the limit on memory.
    pub fn judge_among(&self, answer: &Answer, suspects: &[Mistake]) -> Result<Verdict> {
        self.judge_by(answer, |solution| solution.causes_among(answer, suspects))
    }

    /// Judges an answer. If its cells or its size are wrong, `find_causes` names the mistakes.
    fn judge_by(
        &self,
        answer: &Answer,
        find_causes: impl Fn(&Self) -> Result<Vec<Mistake>>,
    ) -> Result<Verdict> {
        // A board that is meant as another generation is compared with that generation.
        if let Some(steps) = answer.own_step.filter(|&step| step != self.steps()) {
            return Self::new(self.start.fork()?, steps)?.judge_by(answer, find_causes);
        }
        let mut verdict = self.compare(answer)?;
        if verdict.wrong_cells() != Some(0) {
            verdict.mistakes = find_causes(self)?;
            verdict.weights = self.weights_of(&verdict.mistakes);
        }
        Ok(verdict)
    }

    fn steps(&self) -> u64 {
        self.result.generation() - self.start.board().generation()
    }

    /// Returns the board of the task, and then the right result.
    pub fn boards(&self) -> (&Board, &Board) {
        (self.start.board(), &self.result)
    }
}
