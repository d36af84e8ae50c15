//! `--check`: reads an answer, and prints the library's verdict on it.

use std::io::Write;
use std::path::Path;

use life_step::{Answer, Board, Characters, ErrorKind, Solution};

use crate::Outcome;
use crate::common::failure::{Failure, Result};
use crate::common::source::{BoardFlags, Source};
use crate::output::Output;
use crate::simulation::Schedule;

pub fn judge_answer(
    board: Board,
    schedule: Schedule,
    path: &Path,
    chars: Option<Characters>,
    out: &mut Output,
) -> Result<Outcome> {
    // The answer's own rule is of no account, even if it could not be run.
    let board_flags = BoardFlags { rule: Some(board.rule()), edges: None, chars };
    let stepper = schedule.stepper(board);
    stepper.check(schedule.steps)?;

    let mut source = Source::open(path, board_flags)?;
    let name = &source.name;
    let answer = match Answer::read(&mut source.reader) {
        Ok(answer) => answer,
        Err(error) if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::OutOfMemory) => {
            return Err(Failure::reading(name, error));
        }
        Err(error) => {
            // Our flags are for the input, so the library's own help is the one that fits.
            let report = error.report(Some(name));
            writeln!(out, "{name} is wrong: it cannot be read as a board\n{report}")?;
            return Ok(Outcome::Negative);
        }
    };
    if !schedule.is_quiet {
        source.pass_on_warning();
    }

    let mut progress = schedule.progress();
    let solution = Solution::new(stepper, schedule.steps, move |done| progress.show(done))?;
    let verdict = solution.judge(&answer)?;
    writeln!(out, "{name} is {verdict}")?;
    Ok(if verdict.is_right() { Outcome::Success } else { Outcome::Negative })
}
