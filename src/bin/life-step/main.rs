//! `life-step`: the Game of Life as a Unix filter.
//!
//! The arguments become a [`Job`], which [`perform`] carries out. The main job is [`filter`].

mod args;
mod check;
mod input;
mod job;
mod output;
mod parallel;
mod picture;
mod progress;
mod reports;
mod tables;
mod writer;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use life_step::Board;
use life_step::cli::advice::Flags;
use life_step::cli::failure::{self, Outcome, Result};

use args::Args;
use input::Input;
use job::{Job, Task};
use output::Output;
use parallel::for_each_board;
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
        return reports::list_patterns();
    }
    #[cfg(windows)]
    let args = args::wildcards::expand(args);
    perform(&Job::new(&args)?)
}

fn perform(job: &Job) -> Result<Outcome> {
    let input = Input::open(job)?;
    let mut output = Output::open(job.args.output.as_deref())?;
    let out = &mut output;
    let outcome = match job.task {
        Task::Write(format) => {
            let writer = BoardWriter::new(job.args, format);
            for_each_board(job, input, out, &|job, board, _, out| filter(job, board, &writer, out))?
        }
        Task::Draw(kind) => picture::draw(job, input, kind, out)?,
        Task::Check(answers) => check::mark(job, input.only_board()?, answers, out)?,
        Task::Explain => reports::explain(job, input.only_board()?, out)?,
        Task::FindCycle => reports::find_cycle(job, input.only_board()?, out)?,
        Task::Stats => tables::stats(job, input, out)?,
        Task::Identify => tables::identify(job, input, out)?,
        Task::Census => tables::census(job, input, out)?,
    };
    // The report on a wrong answer is a result. After any other failure, the file of -o stays as it was.
    let has_result = outcome == Outcome::Success || matches!(job.task, Task::Check(_));
    failure::despite_closed_pipe(output.finish(has_result))?;
    Ok(outcome)
}

/// The main job: advance a board, and write the result.
fn filter(job: &Job, board: Board, writer: &BoardWriter, out: &mut dyn Write) -> Result<()> {
    let mut stepper = job.checked_stepper(board)?;
    // There is only one result, unless `--every` asks for earlier generations too.
    for steps in job.steps_to_each_result() {
        stepper.advance(steps)?;
        writer.write(stepper.board(), out)?;
    }
    Ok(())
}
