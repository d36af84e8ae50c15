//! One board put to the program, and what came of it.

use std::ops::ControlFlow;

use life_step::{Board, Edges, Feature, Mistake, Reader, Solution, Stepper};

use crate::cases::Case;
use crate::program::{End, Execution, Program};
use life_step::cli::failure::Result;
use life_step::cli::marks::Mark;
use life_step::cli::source::BoardFlags;

/// What is right, and how boards are written.
pub struct Form {
    pub board_flags: BoardFlags,
    pub like: Option<Board>,
}

/// A board as the program gets it, and its right answer.
pub struct Exercise {
    pub input: String,
    pub solution: Solution,
}

impl Form {
    pub fn exercise(&self, case: &Case) -> Result<Exercise> {
        let mut board = case.board()?;
        if let Some(like) = &self.like {
            board.set_form(like);
        }
        if !board.format().holds(Feature::Generation) {
            board.set_generation(0);
        }
        // A kata board keeps its margins on the way in, even if it is to lie on the open plane.
        let drawn = board.to_text(board.format())?;
        if self.like.as_ref().is_some_and(|like| like.edges() == Edges::Open)
            && self.board_flags.edges.is_none()
        {
            board.set_edges(Edges::Open)?;
        }
        self.board_flags.apply(&mut board)?;
        let is_drawn = !board.format().holds(Feature::Rule) && board.edges() == Edges::Open;
        let input = if is_drawn { drawn } else { board.to_text(board.format())? };
        let solution = Solution::new(Stepper::new(board), 1, |_| ControlFlow::Continue(()))?;
        Ok(Exercise { input, solution })
    }
}

impl Exercise {
    pub fn right_answer(&self) -> String {
        self.solution.boards().1.to_string()
    }
}

pub struct Trial {
    pub exercise: Exercise,
    pub run: Execution,
    /// A program that crashed or hung gets none.
    pub mark: Option<Mark>,
}

/// The ways to fail, as far as they must be kept apart while a board is cut down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failing {
    WrongBoard,
    Unreadable,
    Crash,
    Endless,
}

impl Trial {
    /// With `suspects`, no other mistake is named.
    pub fn new(
        program: &Program,
        form: &Form,
        case: &Case,
        suspects: Option<&[Mistake]>,
    ) -> Result<Self> {
        let exercise = form.exercise(case)?;
        let run = program.run(&exercise.input)?;
        let mut trial = Self { exercise, run, mark: None };
        trial.judge(form, suspects);
        Ok(trial)
    }

    pub fn judge(&mut self, form: &Form, suspects: Option<&[Mistake]>) {
        if !matches!(self.run.end, End::Exited(status) if status.success()) {
            return;
        }
        let mut reader = Reader::new(&self.run.output[..]);
        if let Some(characters) = form.board_flags.chars {
            reader = reader.characters(characters);
        }
        let solution = &self.exercise.solution;
        let verdict = solution.find_answer(reader).and_then(|answer| match suspects {
            Some(suspects) => solution.judge_among(&answer, suspects),
            None => solution.judge(&answer),
        });
        self.mark = Some(verdict.map_or_else(Mark::Unreadable, Mark::Judged));
    }

    pub fn failing(&self) -> Option<Failing> {
        match (&self.mark, self.run.end) {
            (Some(mark), _) if mark.is_right() => None,
            (Some(Mark::Judged(_)), _) => Some(Failing::WrongBoard),
            (Some(Mark::Unreadable(_)), _) => Some(Failing::Unreadable),
            (None, End::Exited(_)) => Some(Failing::Crash),
            (None, End::OutOfTime | End::TooMuchOutput) => Some(Failing::Endless),
        }
    }

    pub fn has_wrong_cells(&self) -> bool {
        matches!(&self.mark, Some(Mark::Judged(verdict)) if verdict.wrong_cells() != Some(0))
    }

    pub fn mistakes(&self) -> &[Mistake] {
        match &self.mark {
            Some(Mark::Judged(verdict)) => verdict.mistakes(),
            Some(Mark::Unreadable(_)) | None => &[],
        }
    }
}
