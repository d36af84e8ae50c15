//! One run of the program on one board, and its result.

use life_step::cli::failure::Result;
use life_step::cli::marks::{has_wrong_counter, is_followed_by_more, is_uniform};
use life_step::{Answer, Board, Error, Mistake, Verdict};

use crate::cases::{self, Size};
use crate::form;
use crate::program::{End, Execution, Program};
use crate::setting::{Exercise, Setting};

/// A program, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program,
    pub setting: Setting<'a>,
}

pub struct Trial {
    pub board: Board,
    pub exercise: Exercise,
    pub run: Execution,
    /// The answer that the program printed and the verdict on that answer, or an error if no answer
    /// could be read. A program that crashed may still have printed an answer.
    pub reading: Result<(Answer, Verdict), Error>,
    /// How the text of a right answer differs from the form of the input.
    pub other_form: Option<String>,
    /// How the run failed, or `None` if the program is right on this board.
    pub failing: Option<Failing>,
}

/// The ways in which a run can fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failing {
    WrongCells,
    WrongCounter,
    WrongSizeLine,
    /// The answer is right, but is not written as `--exact` demands.
    WrongForm,
    Unreadable,
    Crash,
    Endless,
}

impl Failing {
    /// Whether the program has printed the right cells, and only their heading or form is wrong.
    pub fn is_only_in_text(self) -> bool {
        matches!(self, Self::WrongCounter | Self::WrongSizeLine | Self::WrongForm)
    }
}

impl Runner<'_> {
    pub fn with_steps(self, steps: u64) -> Self {
        Self { setting: Setting { steps, ..self.setting }, ..self }
    }

    /// Runs the program on a random board. The board has this size if the program can take it.
    pub fn run_random(self, size: Size, seed: u64) -> Result<Trial> {
        self.run(cases::random(1, self.setting.shape.fit(size), seed)?)
    }

    /// Runs the program and compares its answer, but does not look for the cause of wrong cells.
    pub fn run(self, board: Board) -> Result<Trial> {
        let Self { program, setting } = self;
        let exercise = setting.exercise(&board)?;
        let solution = &exercise.solution;
        let find = |output: &[u8]| solution.find_answer(setting.template.reader(output));
        let has_answered = |output: &[u8]| {
            find(whole_lines(output)).is_ok_and(|answer| is_followed_by_more(&answer))
        };
        let run = program.run(&exercise.input, setting.steps, has_answered)?;
        // A program that we stopped may have been in the middle of a line.
        let has_exited = matches!(run.end, End::Exited(_));
        let reading = find(if has_exited { &run.output } else { whole_lines(&run.output) })
            .and_then(|answer| solution.judge_among(&answer, &[]).map(|verdict| (answer, verdict)));
        let mut other_form = None;
        if reading.as_ref().is_ok_and(|(_, verdict)| verdict.is_right()) {
            other_form = form::difference(&run.output, &setting.right_answer(&exercise)?);
        }
        let has_wrong_form = setting.is_exact && other_form.is_some();
        let failing = failing(run.end, &reading).or(has_wrong_form.then_some(Failing::WrongForm));
        Ok(Trial { board, exercise, run, reading, other_form, failing })
    }
}

fn failing(end: End, reading: &Result<(Answer, Verdict), Error>) -> Option<Failing> {
    // Once a later generation has followed the answer, it does not matter how the program ends.
    let has_answered = reading.as_ref().is_ok_and(|(answer, _)| is_followed_by_more(answer));
    Some(match (end, reading) {
        (End::Exited(status), _) if !status.success() && !has_answered => Failing::Crash,
        (End::OutOfTime(_) | End::Stopped, _) if !has_answered => Failing::Endless,
        (_, Err(_)) => Failing::Unreadable,
        (_, Ok((_, verdict))) if verdict.is_right() => return None,
        (_, Ok((_, verdict))) if verdict.wrong_cells() != Some(0) => Failing::WrongCells,
        (_, Ok((_, verdict))) if has_wrong_counter(verdict) => Failing::WrongCounter,
        (_, Ok(_)) => Failing::WrongSizeLine,
    })
}

impl Trial {
    /// Judges the answer again, so that the verdict names each suspect that gives this answer.
    pub fn name_mistakes(&mut self, suspects: &[Mistake]) -> Result<()> {
        if let Ok((answer, verdict)) = &mut self.reading {
            *verdict = self.exercise.solution.judge_among(answer, suspects)?;
        }
        Ok(())
    }

    /// Returns the answer and its verdict. `None` if the program crashed, hung or printed no board.
    pub fn judged(&self) -> Option<&(Answer, Verdict)> {
        self.reading.as_ref().ok().filter(|_| self.has_ended_well())
    }

    /// Whether the program neither crashed nor hung before it had answered.
    pub fn has_ended_well(&self) -> bool {
        !matches!(self.failing, Some(Failing::Crash | Failing::Endless))
    }

    /// Whether the program had to be stopped after much output that cannot be read. That may be a
    /// right animation, in a drawing that the judge does not know.
    pub fn is_unread_animation(&self) -> bool {
        /// A prompt that waits for a key is shorter than this many boards.
        const MIN_FRAMES: usize = 3;
        let is_long = self.run.output.len() >= MIN_FRAMES * self.exercise.input.len();
        self.failing == Some(Failing::Endless) && self.reading.is_err() && is_long
    }

    /// Whether the answer is all dead or all live. That happens when a program does not recognise
    /// the characters of the input.
    pub fn is_uniform(&self) -> bool {
        self.judged().is_some_and(|(answer, _)| is_uniform(answer))
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.judged().map_or(&[], |(_, verdict)| verdict.mistakes())
    }
}

fn whole_lines(output: &[u8]) -> &[u8] {
    &output[..output.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}
