//! One run of the program on one board, and its result.

use life_step::cli::failure::Result;
use life_step::cli::marks::{has_wrong_counter, is_followed_by_more, is_uniform};
use life_step::{Answer, Error, Mistake, Verdict};

use crate::cases::Case;
use crate::form;
use crate::program::{End, Execution, Program};
use crate::setting::{Exercise, Setting};

pub struct Trial {
    pub case: Case,
    pub exercise: Exercise,
    pub run: Execution,
    /// The answer that the program printed and the verdict on that answer, or an error if no answer
    /// could be read. A program that crashed may still have printed an answer.
    pub reading: Result<(Answer, Verdict), Error>,
    /// How the text of a right answer differs from the form of the input.
    pub other_form: Option<String>,
    is_exact: bool,
}

/// The ways in which a run can fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failing {
    WrongCells,
    WrongHeading,
    WrongForm,
    Unreadable,
    Crash,
    Endless,
}

impl Trial {
    /// Runs the program and compares its answer, but names no mistake yet.
    pub fn new(program: &Program, setting: Setting<'_>, case: Case) -> Result<Self> {
        let exercise = setting.exercise(&case)?;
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
        Ok(Self { case, exercise, run, reading, other_form, is_exact: setting.is_exact })
    }

    /// Judges the answer again, so that the verdict names each mistake in `suspects` that gives
    /// this answer. If only the heading is wrong, all known mistakes are considered.
    pub fn name_mistakes(&mut self, suspects: &[Mistake]) -> Result<()> {
        let has_wrong_heading = self.failing() == Some(Failing::WrongHeading);
        let solution = &self.exercise.solution;
        if let Ok((answer, verdict)) = &mut self.reading {
            *verdict = if has_wrong_heading {
                solution.judge(answer)?
            } else {
                solution.judge_among(answer, suspects)?
            };
        }
        Ok(())
    }

    /// Returns how the run failed, or `None` if the program is right on this board.
    pub fn failing(&self) -> Option<Failing> {
        // Once a later generation has followed the answer, it does not matter how the program ends.
        let has_answered =
            self.reading.as_ref().is_ok_and(|(answer, _)| is_followed_by_more(answer));
        match (self.run.end, &self.reading) {
            (End::Exited(status), _) if !status.success() && !has_answered => Some(Failing::Crash),
            (End::OutOfTime | End::Stopped, _) if !has_answered => Some(Failing::Endless),
            (_, Err(_)) => Some(Failing::Unreadable),
            _ if self.is_exact && self.other_form.is_some() => Some(Failing::WrongForm),
            (_, Ok((_, verdict))) if verdict.is_right() => None,
            (_, Ok((_, verdict))) if verdict.wrong_cells() == Some(0) => {
                Some(Failing::WrongHeading)
            }
            (_, Ok(_)) => Some(Failing::WrongCells),
        }
    }

    /// Returns the answer and its verdict. `None` if the program crashed, hung or printed no board.
    pub fn judged(&self) -> Option<&(Answer, Verdict)> {
        self.reading.as_ref().ok().filter(|_| self.has_ended_well())
    }

    /// Whether the program neither crashed nor hung before it had answered.
    pub fn has_ended_well(&self) -> bool {
        !matches!(self.failing(), Some(Failing::Crash | Failing::Endless))
    }

    /// Whether the program had to be stopped after much output that cannot be read. That may be a
    /// right animation, in a drawing that the judge does not know.
    pub fn is_unread_animation(&self) -> bool {
        /// A prompt that waits for a key is shorter than this many boards.
        const MIN_FRAMES: usize = 3;
        let is_long = self.run.output.len() >= MIN_FRAMES * self.exercise.input.len();
        self.failing() == Some(Failing::Endless) && self.reading.is_err() && is_long
    }

    /// Whether the answer is all dead or all live. That happens when a program does not recognise
    /// the characters of the input.
    pub fn is_uniform(&self) -> bool {
        self.judged().is_some_and(|(answer, _)| is_uniform(answer))
    }

    pub fn has_only_a_wrong_counter(&self) -> bool {
        self.failing() == Some(Failing::WrongHeading)
            && self.judged().is_some_and(|(_, verdict)| has_wrong_counter(verdict))
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.judged().map_or(&[], |(_, verdict)| verdict.mistakes())
    }
}

fn whole_lines(output: &[u8]) -> &[u8] {
    &output[..output.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}
