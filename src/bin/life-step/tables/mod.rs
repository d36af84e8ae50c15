//! The reports that are tables of CSV: `--stats`, `--identify` and `--census`.

mod census;
mod rows;
mod words;

use life_step::cli::csv;
use life_step::cli::failure::{Outcome, Result};

use crate::args::Column::{self, *};
use crate::input::Input;
use crate::job::Job;
use crate::output::Output;
use crate::parallel::for_each_board;
use crate::simulation::Simulation;
pub use census::census;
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
        let mut simulation = Simulation::new(job, board)?;
        while let Some(board) = simulation.advance()? {
            let cropped = job.args.crop.map(|region| board.crop(region)).transpose()?;
            let board = cropped.as_ref().unwrap_or(board);
            table.write(&Row { label, board, fate: None, is_unsettled: false }, &mut out)?;
        }
        Ok(())
    })
}

/// Says what becomes of each board.
pub fn identify(job: &Job, input: Input, out: &mut Output) -> Result<Outcome> {
    let delimiter = job.args.delimiter();
    let table = Table::new(&job.args.columns, USUAL_FOR_IDENTIFY);
    let needs_the_board = job.args.columns.iter().any(|column| column.needs_the_board());
    for_each_board(job, input, out, &|job, board, label, out| {
        let mut stepper = job.stepper(board);
        let fate = stepper.identify(job.steps).map_err(|error| label.blame(error))?;
        let fate = fate.as_ref();
        if let Some(fate) = fate.filter(|_| needs_the_board) {
            stepper.advance(fate.lifespan).map_err(|error| label.blame(error))?;
        }
        let board = &stepper.into_board();
        if label.is_the_only_board && job.may_use_words() {
            return Ok(out.write_all(words::describe(job, fate).as_bytes())?);
        }
        let row = Row { label, board, fate, is_unsettled: fate.is_none() };
        table.write(&row, &mut csv::writer(out, delimiter))
    })
}
