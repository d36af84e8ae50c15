//! Picks the generation that was asked for out of the boards of an answer.
//!
//! Each board gets a step number, which says how many steps after the task it is. The board's
//! counter gives that number, if it has a counter that rises. Otherwise the board is one step after
//! the board before it, unless it is only that board printed again. A copy of the task at the start
//! is step 0. The answer is the first board that reaches the number of steps that was asked for. If
//! no board does, the answer is the last board.
//!
//! A wrong answer may be only a *draft*, such as a board that is printed while it is being filled
//! in. So reading continues for as long as the boards come closer to the right board, and if the
//! last board is right, it is accepted.

use std::cmp::Ordering;

use super::{Answer, Solution};
use crate::error::{Error, Result};
use crate::{Board, Stepper};

/// Each board after a wrong answer may add to a penalty. A high penalty suggests that the answer
/// was final, and not a draft. A board adds this much if it has more wrong cells than the board
/// before it. It adds 1 if it has the same number, and nothing if it has fewer.
const SETBACK_PENALTY: u32 = 4;
/// A wrong answer is final once the penalty is above this. That allows for two boards that get
/// worse, or for a draft that is printed after each row and has eight rows in which nothing
/// changes.
const MAX_PENALTY: u32 = 8;

pub struct Run<'a> {
    solution: &'a Solution,
    boards: usize,
    /// How many copies of the task start the text.
    copies: usize,
    /// The value of the generation counter that means step 0. `None` until a board has shown a
    /// counter.
    origin: Option<i128>,
    /// The step of the latest board.
    step: u64,
    /// The answer if `has_answer` is set, and otherwise the best candidate so far.
    answer: Option<Answer>,
    has_answer: bool,
    is_right: bool,
    /// The latest board. `None` at the start, and if the latest board only repeated the board
    /// before it.
    previous: Option<Answer>,
    /// Whether a copy of the task appeared too late to be the start of the text, for example after
    /// other boards. If so, the boards before that copy were not a series of generations.
    has_restarted: bool,
    /// The last two boards after the answer.
    later: Vec<Answer>,
    penalty: u32,
    /// A stepper that keeps pace with the boards before the answer, to find the first wrong board.
    follower: Option<Stepper>,
    first_wrong: Option<u64>,
}

impl<'a> Run<'a> {
    pub fn new(solution: &'a Solution) -> Self {
        Self {
            solution,
            boards: 0,
            copies: 0,
            origin: None,
            step: 0,
            answer: None,
            has_answer: false,
            is_right: false,
            previous: None,
            has_restarted: false,
            later: Vec::new(),
            penalty: 0,
            follower: None,
            first_wrong: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.boards == 0
    }

    pub fn has_answer(&self) -> bool {
        self.has_answer
    }

    /// Whether a later generation has followed the answer, and no further board could replace it.
    pub fn is_decided(&self) -> bool {
        if self.is_right { !self.later.is_empty() } else { self.penalty > MAX_PENALTY }
    }

    pub fn add(&mut self, board: Answer) -> Result<()> {
        self.boards += 1;
        let is_like_task = board.has_cells_of(self.task())?;
        let is_late_start =
            (self.copies == 0 && self.boards > 1) || (self.copies > 1 && self.step == 0);
        self.has_restarted |= is_like_task && is_late_start;
        if self.has_answer {
            return if self.is_decided() { Ok(()) } else { self.add_later(board) };
        }
        self.place(&board, is_like_task)?;
        self.has_answer = self.step >= self.solution.steps();
        let is_right =
            (self.has_answer || is_like_task) && board.has_cells_of(&self.solution.result)?;
        self.is_right = self.has_answer && is_right;
        if !self.has_answer && self.step > 0 {
            self.follow(&board)?;
        }
        // A copy of the task is not the answer, unless the task is its own answer.
        if self.has_answer || !is_like_task || is_right || self.answer.is_none() {
            self.answer = Some(board);
        }
        Ok(())
    }

    fn add_later(&mut self, board: Answer) -> Result<()> {
        let distance = |board: &Answer| {
            board.differences(&self.solution.result).map(|cells| cells.population())
        };
        if let Some(before) = self.later.last().or(self.answer.as_ref()) {
            self.penalty += match distance(&board)?.cmp(&distance(before)?) {
                Ordering::Less => 0,
                Ordering::Equal => 1,
                Ordering::Greater => SETBACK_PENALTY,
            };
        }
        self.later.drain(..self.later.len().saturating_sub(1));
        self.later.push(board);
        Ok(())
    }

    fn task(&self) -> &'a Board {
        self.solution.start.board()
    }

    /// Computes the step number of the latest board.
    fn place(&mut self, board: &Answer, is_like_task: bool) -> Result<()> {
        let counter = board.counter.as_ref().and_then(|counter| counter.parse::<u64>().ok());
        let counter = counter.map(i128::from);
        let task = self.task();
        let stated = (!task.presentation.lacks_generation).then_some(task.generation.into());
        let has_moved_on =
            counter.zip(self.origin.or(stated)).is_some_and(|(now, zero)| now > zero);
        // Detect a board that is only printed again. A program may echo the task and then print it,
        // or print each board once as "after" and once as "before".
        let is_repeat = match self.previous.take() {
            Some(last) => {
                board.has_cells_of(&last.board)? && !self.solution.is_step(&last, board)?
            }
            None => false,
        };
        if !is_repeat {
            self.previous = Some(Answer::of(board.board.try_clone()?));
        }
        if is_like_task && !has_moved_on && (self.boards == 1 || is_repeat && self.step == 0) {
            self.copies += 1;
            self.origin = counter.or(self.origin);
            return Ok(());
        }
        let by_counter = counter.and_then(|counter| {
            // A program that keeps its own counter calls the task generation 0 or 1. So if the
            // first counter is at most 2, it is taken to mean step 1.
            let own = if counter <= 2 { counter - 1 } else { 0 };
            u64::try_from(counter - *self.origin.get_or_insert(stated.unwrap_or(own))).ok()
        });
        self.step = by_counter.unwrap_or(0).max(self.step + u64::from(!is_repeat));
        Ok(())
    }

    /// Compares a board before the answer with the right board of its step.
    fn follow(&mut self, board: &Answer) -> Result<()> {
        if self.first_wrong.is_some() {
            return Ok(());
        }
        let generation = self.task().generation + self.step;
        let follower = match &mut self.follower {
            Some(follower) => follower,
            none => none.insert(self.solution.start.fork()?),
        };
        follower.advance(generation - follower.board().generation)?;
        self.first_wrong = (!board.has_cells_of(follower.board())?).then_some(generation);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Answer> {
        let is_followed_by_more = self.is_decided();
        let mut answer = self.answer.take().ok_or_else(|| Error::invalid("there is no board"))?;
        if !is_followed_by_more
            && let Some(last) = self.later.pop()
            && self.is_correction(self.later.last().unwrap_or(&answer), &last)?
        {
            answer = last;
        }
        let has_earlier_generations = self.has_answer && self.follower.is_some();
        let first_wrong = self.first_wrong.unwrap_or(self.solution.result.generation);
        Ok(Answer {
            has_other_text: answer.has_other_text || self.boards > 1,
            has_other_generations: self.boards - self.copies > 1,
            first_wrong_generation: has_earlier_generations.then_some(first_wrong),
            is_followed_by_more,
            ..answer
        })
    }

    /// Whether the last board is right, and neither a copy of the task nor just a later generation.
    fn is_correction(&self, before: &Answer, last: &Answer) -> Result<bool> {
        let is_copy = self.solution.steps() > 0 && last.has_cells_of(self.task())?;
        Ok(last.has_cells_of(&self.solution.result)?
            && !is_copy
            && (self.has_restarted || !self.solution.is_step(before, last)?))
    }
}

impl Solution {
    /// Whether one correct step leads from the board `from` to the board `to`.
    pub(super) fn is_step(&self, from: &Answer, to: &Answer) -> Result<bool> {
        let mut board = Board { rule: self.result.rule, ..from.board.try_clone()? };
        if board.set_edges(self.result.edges()).is_err() {
            return Ok(false);
        }
        self.advanced(board, 1).map_or(Ok(false), |next| to.has_cells_of(&next))
    }
}
