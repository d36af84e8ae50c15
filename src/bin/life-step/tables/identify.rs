//! `--identify`: what becomes of each board in the inputs.

use std::io::Write;

use life_step::Board;
use life_step::cli::failure::{Failure, Outcome, Result};

use super::columns::{Columns, Row};
use super::labelled::Label;
use super::{Survey, words};
use crate::simulation::Schedule;

pub(super) fn perform(
    mut survey: Survey<'_>,
    columns: Option<Columns>,
    may_use_words: bool,
) -> Result<Outcome> {
    let columns = columns.unwrap_or_else(Columns::usual_for_fates);
    let write_row = columns.writer();
    let identify = |board: Board, label: &Label, schedule: &Schedule, out: &mut dyn Write| {
        let blame = |error| Failure::reading(&label.name.in_a_message(), error);
        let mut stepper = schedule.stepper_with_a_bar(board);
        let fate = stepper.identify(schedule.steps).map_err(blame)?;
        if may_use_words && label.is_the_only_board {
            drop(stepper);
            return Ok(out.write_all(words::describe(fate.as_ref(), schedule).as_bytes())?);
        }
        if let Some(fate) = fate.as_ref().filter(|_| columns.measure_the_board()) {
            stepper.advance(fate.lifespan).map_err(blame)?;
        }
        write_row(
            &Row {
                label,
                board: &stepper.into_board(),
                fate: fate.as_ref(),
                is_unsettled: fate.is_none(),
            },
            out,
        )
    };
    survey.run(&identify, &|_| false)
}
