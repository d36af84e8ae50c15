//! `life-test`: runs someone's own solution on a fixed set of boards, and names its mistake.
//!
//! It is a separate program, because `life-step` must never start another program.
//!
//! A [`setting`] turns each of the [`cases`] into an exercise, and a [`trial`] runs the
//! [`program`] on that exercise. After a failure we [`diagnose`] it, [`shrink`] its board, and look
//! for a [`convention`] under which the program is right. If none of that explains the failure, we
//! list the [`sizes`] that fail, or give [`hints`].

mod args;
mod capture;
mod cases;
mod convention;
mod diagnose;
mod form;
mod hints;
mod program;
mod quote;
mod report;
mod setting;
mod shrink;
mod sizes;
mod tester;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;
use life_step::cli::Template;
use life_step::cli::advice::Flags;
use life_step::cli::failure::{self, Failure, Outcome, Result, name_of};
use life_step::cli::values::Size;

use args::Args;
use cases::Shape;
use program::Program;
use setting::Setting;
use tester::Tester;
use trial::Runner;

/// The second number of steps to test, for a program that takes `{steps}`. A program that forgets
/// to clear its second buffer can be right for two steps. Most small boards survive 5 steps.
const SEVERAL_STEPS: u64 = 5;

fn main() -> ExitCode {
    failure::run(life_test, Flags::Shared)
}

fn life_test(args: Args) -> Result<Outcome> {
    if let Some(document) = args.generate {
        document.print(Args::command(), include_str!("description.txt"))?;
        return Ok(Outcome::Success);
    }
    let mut board_flags = args.board_flags;
    if board_flags.surface().is_some() {
        return Err(Failure::usage("--rule takes no suffix here; use --size and --edges"));
    }
    let template = setting::template(args.like.as_deref(), board_flags)?;
    board_flags.rule = board_flags.rule.or(template.stated_rule().map(Into::into));
    let (shape, steps) = (shape(args.size, &template)?, args.steps.map_or(1, u64::from));
    let cases = &cases::all(shape)?;
    let setting =
        Setting { template: &template, board_flags, shape, cases, steps, is_exact: args.exact };
    if let Some(folder) = args.cases {
        write_cases(setting, &folder)?;
        return Ok(Outcome::Success);
    }

    let program = &Program::new(args.command, args.timeout)?;
    let runner = Runner { program, setting };
    let mut runners = vec![runner];
    if program.takes_steps() && args.steps.is_none() {
        runners.push(runner.with_steps(SEVERAL_STEPS));
    }
    let tester = Tester { runners, is_csv: args.stats };
    let is_right = if args.all { tester.mark_every_board()? } else { tester.find_failure()? };
    Ok(if is_right { Outcome::Success } else { Outcome::Negative })
}

fn shape(size: Option<Size>, template: &Template) -> Result<Shape> {
    match size {
        Some(Size { rows, columns }) if rows != columns && template.needs_squares() => {
            Err(Failure::usage("the sample's size is one number, so --size must be a square"))
        }
        Some(Size { rows, columns }) => Ok(Shape::Fixed((rows as i64, columns as i64))),
        None if template.needs_squares() => Ok(Shape::Square),
        None => Ok(Shape::Any),
    }
}

/// Writes the boards and their answers. Fails if the folder holds other cases, which would be
/// replaced or be mixed with these.
fn write_cases(setting: Setting<'_>, folder: &Path) -> Result<()> {
    let cannot_write =
        |error| Failure::Failed(format!("error: cannot write in `{}`: {error}", name_of(folder)));
    let mut files = BTreeMap::new();
    for (name, case) in setting.cases {
        let exercise = setting.exercise(case)?;
        files.insert(folder.join(format!("{name}.out")), setting.right_answer(&exercise)?);
        files.insert(folder.join(format!("{name}.in")), exercise.input);
    }
    fs::create_dir_all(folder).map_err(cannot_write)?;
    for entry in fs::read_dir(folder).map_err(cannot_write)? {
        let path = entry.map_err(cannot_write)?.path();
        let is_a_case = path.extension().is_some_and(|ending| ending == "in" || ending == "out");
        let is_ours = |text: &String| fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes());
        if is_a_case && !files.get(&path).is_some_and(is_ours) {
            let cause = format!("the folder holds other cases, such as `{}`", name_of(&path));
            return Err(Failure::new(cause, "give --cases a new folder"));
        }
    }
    files.iter().try_for_each(|(path, text)| fs::write(path, text).map_err(cannot_write))
}
