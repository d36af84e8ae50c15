//! `--identify`: what becomes of each board, of any number of inputs.

mod labelled;
mod words;

use std::cell::Cell;
use std::io::Write;
use std::iter;
use std::sync::Once;

use life_step::cli::csv::field;
use life_step::cli::failure::{Failure, Outcome, Result, say};
use life_step::{Board, Fate};

use crate::advice::advice;
use crate::input::{Input, InputOptions};
use crate::output::Output;
use crate::side_by_side::SideBySide;
use crate::simulation::Schedule;
use labelled::{Label, LabelledBoards};

const CSV_HEADER: &str = "board,kind,lifespan,population,period,down,right,ships,apgcode,name";
/// A small soup settles after about this many steps, however many it is allowed.
const LIKELY_STEPS: u64 = 2000;

/// A board that fails is reported and skipped, and the other boards are still done.
pub fn perform(
    first: Result<Input>,
    more: Vec<InputOptions>,
    schedule: &Schedule,
    out: &mut Output,
) -> Result<Outcome> {
    let is_terminal = out.is_terminal();
    let header = Once::new();
    let identify = |board, label: &Label, schedule: &Schedule, out: &mut dyn Write| {
        let fate = fate_of(board, label, schedule)?;
        if is_terminal && label.is_the_only_board {
            return Ok(out.write_all(words::describe(fate.as_ref(), schedule.steps).as_bytes())?);
        }
        let mut written = Ok(());
        header.call_once(|| written = writeln!(out, "{CSV_HEADER}"));
        written.and(writeln!(out, "{},{}", field(&label.name.to_string()), fields(fate)))?;
        Ok(out.flush()?)
    };
    let outcome = Cell::new(Outcome::Success);
    let skip = |failure: Failure| {
        if failure.is_of_the_output() {
            return Err(failure);
        }
        outcome.set(Outcome::Incomplete);
        say(&failure.into_message(advice));
        Ok(())
    };

    let mut boards = LabelledBoards::new(first, more, is_terminal);
    while let Some(next) = boards.next() {
        next.and_then(|(board, label)| identify(board, &label, schedule, out)).or_else(skip)?;
        // The first row has the header above it, and so must not race with another row.
        if header.is_completed() {
            SideBySide {
                action: &identify,
                schedule,
                likely_steps: LIKELY_STEPS,
                on_failure: &skip,
            }
            .run(iter::from_fn(|| boards.next_if_ready()), out)?;
        }
        out.flush_now()?;
    }
    Ok(outcome.get())
}

fn fate_of(board: Board, label: &Label, schedule: &Schedule) -> Result<Option<Fate>> {
    let mut progress = schedule.progress();
    let fate =
        schedule.stepper(board).identify_with(schedule.steps, move |done| progress.show(done));
    fate.map_err(|error| Failure::reading(&label.name.in_a_message(), error))
}

/// Returns the fields of a row after the first, which is the label.
fn fields(fate: Option<Fate>) -> String {
    let Some(Fate { kind, lifespan, population, period, shift, ships, apgcode, name, .. }) = fate
    else {
        return "unsettled,,,,,,,,".to_owned();
    };
    let (down, right) = shift;
    let ships = ships.map(|ships| ships.to_string()).unwrap_or_default();
    let apgcode = apgcode.unwrap_or_default();
    let name = name.unwrap_or_default();
    format!("{kind},{lifespan},{population},{period},{down},{right},{ships},{apgcode},{name}")
}
