//! Picks the board to judge out of the boards of an answer.
//!
//! An answer is right if its boards are true generations, in order, and one of them is the
//! generation that was asked for. It is also right if its last board is the right one. Otherwise
//! the board that was asked for is reported if it is wrong, and else the first wrong board after it.

use super::{Answer, Solution};
use crate::error::{Error, Result};
use crate::region::distance;
use crate::{Board, Region};

/// Reading stops this many boards after the one that was asked for. That covers the many programs
/// that always take ten steps, and an endless animation shows so many frames within seconds.
pub const LATER_BOARDS: usize = 10;
/// A program that has printed this many boards after a wrong one is unlikely to correct itself.
const CHANCES_TO_CORRECT: usize = 3;
/// Once a run has gone wrong, a board of fewer than 4 × 8 cells counts only as a fraction towards
/// [`LATER_BOARDS`] and [`CHANCES_TO_CORRECT`]. On a tiny task, each debug print of `0` or `1` looks
/// like a board.
const CELLS_OF_A_BOARD: u128 = 32;
/// A board may be shown this many times more without a step: as the result of one step and the
/// start of the next, or as an echo of the input and the start of the run. The task may also be
/// shown once for each of its cells, as a debug print in a loop does.
const MAX_REPEATS: u128 = 2;

/// A board in the output.
pub struct Found {
    /// The board, or the reason why it cannot be read.
    pub board: Result<Answer>,
    /// Whether the output ends with this board, which may lack some of its rows.
    pub may_be_cut_off: bool,
}

impl From<Result<Answer>> for Found {
    fn from(board: Result<Answer>) -> Self {
        Self { board, may_be_cut_off: false }
    }
}

pub struct Pick {
    /// The board to judge, or the reason why it cannot be read.
    pub answer: Result<Answer>,
    /// Whether no further board could change the pick.
    pub is_final: bool,
}

/// A board, and its place in the run.
struct Placed {
    board: Result<Answer>,
    /// The number of steps after the task.
    step: u64,
    /// Whether the board is the true generation of that step, and has no wrong size line.
    is_true: bool,
}

/// The boards of an answer that matter to the rule.
#[derive(Default)]
struct Series {
    /// The board that was asked for, and those after it. Of the boards before it, only the first
    /// wrong one is kept.
    boards: Vec<Placed>,
    /// The index of the board that was asked for, or `None` if the answer does not get that far.
    asked: Option<usize>,
    /// The number of boards that were read.
    count: usize,
    /// The number of boards that are not copies of the task.
    generations: usize,
    /// The cells of the boards after the one that was asked for, up to [`CELLS_OF_A_BOARD`] for each.
    later_cells: u128,
    /// Whether reading stopped before the last board.
    is_endless: bool,
}

impl Series {
    /// Whether this many boards follow the one that was asked for.
    fn has_later_boards(&self, boards: usize) -> bool {
        self.later_cells >= boards as u128 * CELLS_OF_A_BOARD
    }
}

impl Solution {
    pub(super) fn pick(&self, found: impl IntoIterator<Item = Found>) -> Result<Pick> {
        let series = self.series(found)?;
        let Series { boards, is_endless, .. } = &series;
        let last =
            boards.len().checked_sub(1).ok_or_else(|| Error::invalid("there is no board"))?;
        let asked = series.asked.unwrap_or(last);
        let first_wrong = (asked + 1..=last).chain(0..asked).find(|&index| !boards[index].is_true);
        let (picked, is_instead) = match first_wrong {
            _ if !is_endless && self.is_right(&boards[last].board)? => (last, false),
            Some(wrong) if self.is_right(&boards[asked].board)? => (wrong, true),
            Some(_) | None => (asked, false),
        };
        Ok(Pick { is_final: *is_endless, answer: self.answer_from(series, picked, is_instead) })
    }

    /// Reads boards until the answer ends, or until enough have followed the one that was asked for.
    fn series(&self, found: impl IntoIterator<Item = Found>) -> Result<Series> {
        let mut run = TrueRun::new(self)?;
        let mut series = Series::default();
        let mut has_gone_wrong = false;
        for Found { board, may_be_cut_off } in found {
            series.is_endless = series.has_later_boards(LATER_BOARDS);
            let Series { boards, asked, count, generations, later_cells, is_endless } = &mut series;
            if *is_endless || (may_be_cut_off && asked.is_some() && run.is_cut_off(&board)?) {
                break;
            }
            // Before the board that was asked for, only the first wrong board is kept.
            if asked.is_none() && (boards.len() > 1 || boards.iter().all(|board| board.is_true)) {
                boards.pop();
            }
            let placed = run.place(board)?;
            has_gone_wrong |= !placed.is_true;
            let after_a_fault = placed.board.as_ref().ok().filter(|_| has_gone_wrong);
            let cells =
                after_a_fault.map_or(CELLS_OF_A_BOARD, |answer| answer.board.extent().area());
            *later_cells += if asked.is_some() { cells.clamp(1, CELLS_OF_A_BOARD) } else { 0 };
            boards.push(placed);
            *asked = asked.or((run.step >= self.steps()).then_some(boards.len() - 1));
            *count += 1;
            *generations += usize::from(run.step > 0);
        }
        Ok(series)
    }

    /// Returns the picked board, with what a report says about the other boards. `is_instead` means
    /// that it is a wrong board that is reported although the one that was asked for is right.
    fn answer_from(&self, mut series: Series, picked: usize, is_instead: bool) -> Result<Answer> {
        let last = series.boards.len() - 1;
        let later_boards = last - series.asked.unwrap_or(last);
        let first_wrong = series.boards.iter().find(|board| !board.is_true).map(|board| board.step);
        let has_gone_on = first_wrong.is_none() && series.boards[last].step > self.steps();
        let Placed { board, step, .. } = series.boards.swap_remove(picked);
        let board = board?;
        // A last board is meant as the result, unless its counter says that it is a later one.
        let is_later = self.counted_step(&board).is_some_and(|counted| counted > self.steps());
        let own_step = (is_instead && (picked != last || is_later)).then_some(step);
        let has_earlier_generations = series.generations > later_boards + 1;
        let first_wrong = first_wrong.filter(|_| has_earlier_generations).or(own_step);
        Ok(Answer {
            has_other_text: board.has_other_text || series.count > 1,
            has_other_generations: series.generations > 1,
            is_instead_of_a_right_board: is_instead,
            own_step,
            first_wrong_generation: first_wrong.map(|step| self.start.board().generation + step),
            is_followed_by_more: has_gone_on || series.has_later_boards(CHANCES_TO_CORRECT),
            ..board
        })
    }

    /// Whether a board is the result, and has no wrong heading.
    fn is_right(&self, board: &Result<Answer>) -> Result<bool> {
        let Ok(board) = board else { return Ok(false) };
        Ok(self.faults_of_heading(board).is_empty() && board.has_cells_of(&self.result)?)
    }

    /// Returns the number of steps after the task that a board's counter states, or `None` if the
    /// board has no counter, or one that is too low.
    fn counted_step(&self, board: &Answer) -> Option<u64> {
        let counter: u64 = board.counter.as_ref()?.parse().ok()?;
        counter.checked_sub(board.counter_of_task.unwrap_or(self.start.board().generation))
    }
}

/// The true generations, which keep pace with the boards of an answer.
struct TrueRun<'a> {
    solution: &'a Solution,
    /// The step of the latest board, and the true generation of that step.
    step: u64,
    truth: Board,
    /// How many boards in a row have shown `truth` without taking a step.
    repeats: u128,
    /// The counter that the answer has given to its copy of the task, if any.
    counter_of_task: Option<u64>,
}

impl<'a> TrueRun<'a> {
    fn new(solution: &'a Solution) -> Result<Self> {
        let truth = solution.start.board().try_clone()?;
        Ok(Self { solution, step: 0, truth, repeats: 0, counter_of_task: None })
    }

    /// Places the next board. It is at the step that its counter says, or one step after the board
    /// before it, or else it shows that board again.
    fn place(&mut self, board: Result<Answer>) -> Result<Placed> {
        let board = board.map(|board| Answer { counter_of_task: self.counter_of_task, ..board });
        let is_true = match &board {
            Ok(board) => self.follow(board)? && board.wrong_size_line.is_none(),
            Err(_) => self.advance(1).map(|()| false)?,
        };
        Ok(Placed { board, step: self.step, is_true })
    }

    /// Moves to the step of a board, and returns whether the board has the cells of that step.
    fn follow(&mut self, board: &Answer) -> Result<bool> {
        // A counter may skip generations, but a wild one must not start a long computation.
        let counted = self.solution.counted_step(board);
        let skip = counted.and_then(|counted| counted.checked_sub(self.step));
        let skip = skip.filter(|skip| (1..=self.solution.steps().max(1)).contains(skip));
        let debug_prints = if self.step == 0 { self.truth.extent().area() } else { 0 };
        let is_repeat = self.repeats < MAX_REPEATS.saturating_add(debug_prints)
            && board.has_cells_of(&self.truth)?;
        // On a still life, a repeat looks like a step. It is a repeat at the start of the answer,
        // and under a counter that has not risen.
        let is_first = self.step == 0 && self.repeats == 0;
        let may_be_next = !is_repeat || (board.counter.is_none() && !is_first);
        for steps in skip.into_iter().chain(may_be_next.then_some(1)) {
            let truth = self.after(steps)?;
            if board.has_cells_of(&truth)? {
                (self.step, self.truth, self.repeats) = (self.step + steps, truth, 0);
                return Ok(true);
            }
        }
        if !is_repeat {
            return self.advance(skip.unwrap_or(1)).map(|()| false);
        }
        self.repeats += 1;
        if self.step == 0 {
            let counter = board.counter.as_ref().and_then(|counter| counter.parse().ok());
            self.counter_of_task = counter.or(self.counter_of_task);
        }
        Ok(true)
    }

    fn advance(&mut self, steps: u64) -> Result<()> {
        (self.truth, self.repeats) = (self.after(steps)?, 0);
        self.step += steps;
        Ok(())
    }

    /// Returns the true generation that is `steps` steps after the latest board.
    fn after(&self, steps: u64) -> Result<Board> {
        if self.step.checked_add(steps) == Some(self.solution.steps()) {
            return self.solution.result.try_clone();
        }
        let mut stepper = self.solution.start.sibling(self.truth.try_clone()?);
        stepper.advance(steps)?;
        Ok(stepper.into_board())
    }

    /// Whether a last board is a frame that was cut off. It must have too few rows. It must also be
    /// the start of the next generation, unless the run has already gone past its answer.
    fn is_cut_off(&self, board: &Result<Answer>) -> Result<bool> {
        let Ok(Answer { board: shown, .. }) = board else { return Ok(false) };
        let next = self.after(1)?;
        let differences = shown.difference(&next, distance(next.extent().corner(), (0, 0)))?;
        let is_shown = |(row, column)| shown.extent().holds(Region::cell(row, column));
        Ok(shown.extent().rows() < next.extent().rows()
            && (self.step > self.solution.steps() || !differences.live_cells().any(is_shown)))
    }
}
