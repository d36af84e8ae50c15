//! `--check`: reads an answer, and prints the library's verdict on it.

use std::io::Write;
use std::path::Path;

use life_step::{Answer, Board, ErrorKind, Solution};

use crate::Outcome;
use crate::common::failure::{Failure, Result, with_advice};
use crate::common::source::{Overrides, Source};
use crate::output::Output;
use crate::simulation::Plan;

pub fn check(board: Board, plan: Plan, path: &Path, out: &mut Output) -> Result<Outcome> {
    // The answer's own rule is of no account, even if it could not be run.
    let overrides = Overrides { rule: Some(board.rule()), edges: None };
    let stepper = plan.stepper(board);
    stepper.check(plan.steps)?;

    let mut source = Source::open(path, overrides)?;
    let name = &source.name;
    let answer = match Answer::read(&mut source.reader) {
        Ok(answer) => answer,
        Err(error) if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::OutOfMemory) => {
            return Err(Failure::reading(name, error));
        }
        Err(error) => {
            let report = with_advice(error).report(Some(name));
            writeln!(out, "{name} is wrong: it cannot be read as a board\n{report}")?;
            return Ok(Outcome::Negative);
        }
    };
    if !plan.is_quiet {
        source.pass_on_warning();
    }

    let mut progress = plan.progress();
    let solution = Solution::new(stepper, plan.steps, move |done| progress.show(done))?;
    let verdict = solution.judge(&answer)?;
    writeln!(out, "{name} is {verdict}")?;
    Ok(if verdict.is_right() { Outcome::Success } else { Outcome::Negative })
}
