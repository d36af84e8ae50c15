//! The reports that are tables of CSV: `--stats`, `--identify` and `--census`.

mod census;
mod giving_up;
mod rows;
mod words;

use std::io::Write;

use life_step::FateKind::{Oscillator, Spaceship, Still};
use life_step::cli::csv;
use life_step::cli::failure::{Outcome, Result};

use crate::args::Column::{self, *};
use crate::input::{Input, Label};
use crate::job::Job;
use crate::output::Output;
use crate::parallel::{collect_from_each_board, for_each_board};
pub use census::census;
use giving_up::{say_given_up, unless_given_up};
use rows::{Row, Table};

const USUAL_FOR_STATS: &[Column] = &[Generation, Population];
const USUAL_FOR_IDENTIFY: &[Column] =
    &[Board, Kind, Lifespan, Population, Period, Down, Right, Ships, Apgcode, Name];

/// Writes a row in place of each board that would be written.
pub fn stats(job: &Job, input: Input, out: &mut Output) -> Result<Outcome> {
    let delimiter = job.args.delimiter();
    let table = Table::new(&job.args.columns, USUAL_FOR_STATS);
    for_each_board(job, input, out, &|job, board, label, out| {
        let mut out = csv::writer(out, delimiter);
        let mut stepper = job.checked_stepper(board)?;
        for steps in job.steps_to_each_result() {
            stepper.advance(steps)?;
            let board = stepper.board();
            let cropped = job.args.crop.map(|region| board.crop(region)).transpose()?;
            let board = cropped.as_ref().unwrap_or(board);
            table.write(
                &Row { label, board, fate: None, activity: None, is_unsettled: false },
                &mut out,
            )?;
        }
        Ok(())
    })
}

/// Says what becomes of each board.
pub fn identify(job: &Job, input: Input, out: &mut Output) -> Result<Outcome> {
    let delimiter = job.args.delimiter();
    let table = Table::new(&job.args.columns, USUAL_FOR_IDENTIFY);
    let needs_the_board = job.args.columns.iter().any(|column| column.needs_the_board());
    let needs_a_period = job.args.columns.iter().any(|column| column.needs_a_period());
    let describe = |job: &Job, board, label: Label, out: &mut dyn Write| {
        let blame = |error| label.blame(error);
        let mut stepper = job.stepper(board);
        let fate = unless_given_up(stepper.identify(job.steps), None).map_err(blame)?;
        let fate = fate.as_ref();
        if label.is_the_only_board && job.may_use_words() {
            out.write_all(words::describe(job, fate).as_bytes())?;
            return Ok(false);
        }
        let mut activity = None;
        if let Some(fate) = fate.filter(|_| needs_the_board) {
            stepper.advance(fate.lifespan).map_err(blame)?;
            if needs_a_period && matches!(fate.kind, Still | Oscillator | Spaceship) {
                activity = unless_given_up(stepper.activity(fate.period), None).map_err(blame)?;
            }
        }
        let board = &stepper.into_board();
        let row = Row { label, board, fate, activity, is_unsettled: fate.is_none() };
        table.write(&row, &mut csv::writer(out, delimiter))?;
        Ok(row.is_unsettled)
    };
    let mut unsettled = 0;
    let count = &mut |_: Label, is_unsettled| unsettled += u64::from(is_unsettled);
    let outcome = collect_from_each_board(job, input, out, &describe, count)?;
    out.flush_now()?;
    say_given_up(job, unsettled);
    Ok(outcome)
}
