//! `life-step`: the Game of Life as a Unix filter.

mod advice;
mod args;
mod check;
mod clashes;
mod identify;
mod image;
mod input;
mod job;
mod output;
mod progress;
mod reports;
mod shape;
mod simulation;
mod stray_files;
mod stream;
mod task;
mod warnings;
mod writer;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use args::Args;
use input::Input;
use job::Job;
use life_step::cli::failure::{self, Outcome, Result};
use output::Output;
use simulation::{Schedule, Simulation};
use task::Task;
use writer::BoardWriter;

fn main() -> ExitCode {
    failure::run(life_step, advice::advice)
}

fn life_step(args: Args) -> Result<Outcome> {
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
    // If every board was skipped, an empty table must not replace a file.
    if matches!(outcome, Outcome::Incomplete) && out.is_empty() {
        return Ok(outcome);
    }
    failure::despite_closed_pipe(out.finish())?;
    Ok(outcome)
}
