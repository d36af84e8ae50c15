//! `life-step`: the Game of Life as a Unix filter.

mod advice;
mod args;
mod check;
mod clashes;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/csv.rs"]
mod csv;
mod identify;
mod image;
mod input;
mod job;
#[path = "../common/marks.rs"]
mod marks;
mod output;
mod progress;
mod reports;
mod shape;
mod simulation;
#[path = "../common/size.rs"]
mod size;
mod stream;
mod warnings;
mod writer;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use args::Args;
use common::failure::{self, Failure, Result};
use input::Input;
use job::{Job, Task};
use output::Output;
use simulation::{Schedule, Simulation};
use writer::BoardWriter;

/// How the program ends if nothing fails, and its exit code.
#[derive(Clone, Copy)]
enum Outcome {
    Success = 0,
    /// Some of the boards were skipped, and the others done.
    Failed = 1,
    /// A question was asked, and the answer is no.
    Negative = 3,
}

fn main() -> ExitCode {
    life_step().map_or_else(Failure::exit, |outcome| ExitCode::from(outcome as u8))
}

fn life_step() -> Result<Outcome> {
    let Some(args) = failure::parse::<Args>()? else { return Ok(Outcome::Success) };
    if let Some(document) = args.generate {
        document.print(Args::command())?;
        return Ok(Outcome::Success);
    }
    if args.list_patterns {
        reports::list_patterns()?;
        return Ok(Outcome::Success);
    }
    perform(Job::new(args)?)
}

/// The main job: read each board, advance it, and write it.
fn filter(
    input: Input<'_>,
    schedule: Schedule,
    writer: BoardWriter,
    out: &mut Output,
) -> Result<()> {
    stream::run(input, schedule, out, move |board, schedule, out| {
        let mut simulation = Simulation::new(board, schedule)?;
        while let Some(board) = simulation.advance()? {
            writer.write(board, schedule.crop, out)?;
        }
        Ok(())
    })
}

fn perform(job: Job) -> Result<Outcome> {
    let input = Input::open(job.input);
    let mut out = Output::open(job.output.as_deref())?;
    let schedule = job.schedule.for_output(&out);
    let mut outcome = Outcome::Success;
    match job.task {
        Task::Write(options) => filter(input?, schedule, BoardWriter::new(options), &mut out)?,
        Task::Stats => reports::write_populations(input?, schedule, &mut out)?,
        Task::Draw(image) => image.draw(&mut input?, schedule, &mut out)?,
        Task::Check(check) => outcome = check.perform(input?.only_board()?, schedule, &mut out)?,
        Task::Identify => outcome = identify::perform(input, job.more_inputs, schedule, &mut out)?,
        Task::Explain => reports::explain(input?.only_board()?, schedule, &mut out)?,
        Task::FindCycle => match reports::find_cycle(input?.only_board()?, schedule)? {
            Some(report) => out.write_all(report.as_bytes())?,
            // The output is left unfinished, so a file named by -o stays as it was.
            None => return Ok(Outcome::Negative),
        },
    }
    failure::despite_closed_pipe(out.finish())?;
    Ok(outcome)
}
