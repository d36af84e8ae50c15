//! `life-step`: the Game of Life as a Unix filter.

mod advice;
mod args;
mod boards;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod image;
mod job;
mod output;
mod progress;
mod reports;
mod simulation;

use std::process::ExitCode;

use clap::CommandFactory;
use life_step::Format;

use args::Args;
use boards::Boards;
use common::failure::{self, Failure, Result};
use job::Task;
use output::Output;
use simulation::Simulation;

/// What a question came to. Everything else ends in `Yes`.
#[derive(Clone, Copy)]
enum Outcome {
    Yes = 0,
    No = 3,
}

fn main() -> ExitCode {
    life_step().map_or_else(Failure::exit, |answer| ExitCode::from(answer as u8))
}

fn life_step() -> Result<Outcome> {
    let Some(args) = failure::parse::<Args>()? else { return Ok(Outcome::Yes) };
    if let Some(document) = args.generate {
        document.print(Args::command())?;
        return Ok(Outcome::Yes);
    }
    let task = Task::of(&args)?;
    let (mut boards, mut out) = (Boards::open(&args)?, Output::open(args.output.as_deref())?);
    if task.is_binary() && out.is_terminal() {
        return Err(args::usage("a picture is not text: send it to a file, not a terminal"));
    }
    let answer = perform(&task, &args, &mut boards, &mut out)?;
    if matches!((&task, answer), (Task::FindCycle, Outcome::No)) {
        // There is nothing to write, so a file named by -o stays as it was.
        return Ok(answer);
    }
    match out.finish() {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(answer),
        Err(failure) => Err(failure),
    }
}

fn perform(task: &Task, args: &Args, boards: &mut Boards, out: &mut Output) -> Result<Outcome> {
    let only =
        args.every.is_some() || !matches!(task, Task::Write(text) if text.may_be(Format::Kata));
    while let Some(board) = boards.next(only)? {
        let run = Simulation::new(board, task.steps(args), args)?;
        match task {
            Task::Write(text) => reports::write_boards(run, *text, out)?,
            Task::Stats => reports::write_populations(run, out)?,
            Task::Png => image::write_png(run, out)?,
            Task::Gif { delay } => image::write_gif(run, *delay, out)?,
            Task::FindCycle => return reports::write_cycle(run, out),
            Task::Check(answer) => return check::check(run, answer, out),
        }
        if only {
            break;
        }
    }
    Ok(Outcome::Yes)
}
