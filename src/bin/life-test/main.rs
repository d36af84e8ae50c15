//! `life-test`: runs someone's own solution on a fixed set of boards, and names its mistake.
//!
//! It is a program apart, because the filter must never run another.

mod advice;
mod args;
mod cases;
mod program;
mod report;
mod shrink;
mod trial;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;

use args::Args;
use life_step::cli::failure::{self, Failure, Outcome, Result, name_of};
use life_step::cli::marks::{CSV_HEADER, Mark, csv_row};
use life_step::cli::source::Source;
use program::Program;
use trial::{Form, Trial};

fn main() -> ExitCode {
    failure::run(life_test, advice::advice)
}

fn life_test(args: Args) -> Result<Outcome> {
    if let Some(document) = args.generate {
        document.print(Args::command())?;
        return Ok(Outcome::Success);
    }
    if args.board_flags.surface().is_some() {
        return Err(Failure::usage("the boards have their own sizes, so --rule takes no suffix"));
    }
    let like = args.like.map(|path| Source::open(&path, args.board_flags)?.only_board());
    let form = Form { board_flags: args.board_flags, like: like.transpose()? };
    if let Some(folder) = args.cases {
        write_cases(&form, &folder)?;
        return Ok(Outcome::Success);
    }

    let program = Program::new(args.command, args.timeout)?;
    let name = program.name();
    let mut caveats = BTreeSet::new();
    let failure = first_failure(&program, &form, &mut caveats)?;
    let report = match &failure {
        None if args.stats => format!("{CSV_HEADER}\n{}\n", csv_row(&name, "right", Some(0), "")),
        None => report::of_success(&name, cases::all()?.len(), &caveats),
        Some(trial) if args.stats => {
            format!("{CSV_HEADER}\n{}\n", report::as_csv(trial, &name, program.timeout))
        }
        Some(trial) => report::in_full(trial, &name, program.timeout, io::stdout().is_terminal()),
    };
    failure::despite_closed_pipe(io::stdout().write_all(report.as_bytes()))?;
    Ok(failure.map_or(Outcome::Success, |_| Outcome::Negative))
}

/// Gathers the caveats of the right answers on the way.
///
/// A wrong counter may be the lesser half of a mistake, such as a step too many on a board that has
/// settled. So it is reported only if no board shows more.
fn first_failure(
    program: &Program,
    form: &Form,
    caveats: &mut BTreeSet<String>,
) -> Result<Option<Trial>> {
    let mut wrong_counter = None;
    for (_, case) in cases::all()? {
        let trial = Trial::new(program, form, &case, None)?;
        match &trial.mark {
            Some(Mark::Judged(verdict)) if verdict.is_right() => caveats.extend(verdict.caveats()),
            Some(Mark::Judged(_)) if !trial.has_wrong_cells() => {
                wrong_counter.get_or_insert((case, trial));
            }
            Some(_) | None => return shrink::diagnose(program, form, case, trial).map(Some),
        }
    }
    wrong_counter.map(|(case, trial)| shrink::diagnose(program, form, case, trial)).transpose()
}

fn write_cases(form: &Form, folder: &Path) -> Result<()> {
    let cannot_write =
        |error| Failure::Failed(format!("error: cannot write in `{}`: {error}", name_of(folder)));
    fs::create_dir_all(folder).map_err(cannot_write)?;
    for (number, (name, case)) in (1..).zip(cases::all()?) {
        let exercise = form.exercise(&case)?;
        for (extension, text) in [("out", exercise.right_answer()), ("in", exercise.input)] {
            fs::write(folder.join(format!("{number:02}-{name}.{extension}")), text)
                .map_err(cannot_write)?;
        }
    }
    Ok(())
}
