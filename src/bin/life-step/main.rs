//! `life-step`: the Game of Life as a Unix filter.
//!
//! The arguments become a [`Job`], which [`perform`] carries out. The main job is [`filter`].

mod args;
mod check;
mod clashes;
mod image;
mod input;
mod job;
mod output;
mod progress;
mod reports;
mod shape;
mod side_by_side;
mod simulation;
mod stray_files;
mod tables;
mod task;
mod warnings;
#[cfg(windows)]
mod wildcards;
mod writer;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use life_step::Board;

use args::Args;
use input::Input;
use job::Job;
use life_step::cli::advice::Flags;
use life_step::cli::failure::{self, Outcome, Result};
use output::Output;
use simulation::{Schedule, Simulation};
use task::Task;
use writer::BoardWriter;

fn main() -> ExitCode {
    failure::run(life_step, Flags::OfLifeStep)
}

fn life_step(args: Args) -> Result<Outcome> {
    if let Some(document) = args.generate {
        document.print(Args::command(), include_str!("description.txt"))?;
        return Ok(Outcome::Success);
    }
    if args.list_patterns {
        reports::list_patterns()?;
        return Ok(Outcome::Success);
    }
    #[cfg(windows)]
    let args = wildcards::expand(args);
    perform(Job::new(args)?)
}

/// The main job: read a board, advance it, and write it, for as long as there are boards.
fn filter(
    mut input: Input,
    schedule: &Schedule,
    write: WriteBoard,
    out: &mut Output,
) -> Result<()> {
    let advance_and_write = |board, schedule: &Schedule, out: &mut dyn Write| {
        let mut simulation = Simulation::new(board, schedule)?;
        // There is only one result, unless `--every` asks for earlier generations too.
        while let Some(result) = simulation.advance()? {
            write(result, out)?;
        }
        Ok(())
    };
    while let Some(board) = input.read()? {
        advance_and_write(board, schedule, out)?;
        // If more boards have already arrived, run them in parallel.
        if let Some(second) = input.read_if_ready()? {
            side_by_side::run_ready(second, &mut input, advance_and_write, schedule, out)?;
        }
        // A program that feeds us through a pipe may wait for these results before it sends more.
        out.flush_now()?;
    }
    Ok(())
}

/// Writes one result, as a board or as a row of `--stats`.
type WriteBoard<'a> = &'a (dyn Fn(&Board, &mut dyn Write) -> Result<()> + Sync);

fn perform(job: Job) -> Result<Outcome> {
    // `--identify` skips a file that it cannot open, so each task deals with this error itself.
    let input = Input::open(job.input);
    let mut out = Output::open(job.output.as_deref())?;
    let schedule = &job.schedule.for_output(&out);
    let mut outcome = Outcome::Success;
    match job.task {
        Task::Write(options) => {
            let writer = BoardWriter::new(options);
            filter(
                input?,
                schedule,
                &|board, out| writer.write(board, schedule.crop, out),
                &mut out,
            )?;
        }
        Task::Stats => {
            filter(input?, schedule, &reports::population_writer(schedule.crop), &mut out)?
        }
        Task::Draw(image) => image.draw(&mut input?, schedule, &mut out)?,
        Task::Check(check) => outcome = check.perform(input?.only_board()?, schedule, &mut out)?,
        Task::Table(table) => outcome = table.write(input, job.more_inputs, schedule, &mut out)?,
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
