//! The reports that say which board each row is about: `--identify`, `--census`, and `--stats` with
//! `--columns`.

mod census;
mod columns;
mod identify;
mod labelled;
mod words;

use std::cell::Cell;
use std::iter;

use life_step::cli::advice::Flags;
use life_step::cli::failure::{Failure, Outcome, Result, say};

pub use columns::{Column, Columns};

use crate::input::{Input, InputOptions};
use crate::output::Output;
use crate::side_by_side::{Action, SideBySide};
use crate::simulation::Schedule;
use labelled::{Label, LabelledBoards};

/// An estimate of the steps that a search takes. A small random board settles after about this
/// many steps, however large -n is.
const LIKELY_STEPS: u64 = 2000;

pub enum Table {
    /// `None` means the default columns, or a description in words for one board on a terminal.
    Identify(Option<Columns>),
    Census,
    Stats(Columns),
}

impl Table {
    pub fn write(
        &self,
        first: Result<Input>,
        more: Vec<InputOptions>,
        schedule: &Schedule,
        out: &mut Output,
    ) -> Result<Outcome> {
        let may_use_words = out.is_terminal() && matches!(self, Self::Identify(None));
        let survey =
            Survey { boards: LabelledBoards::new(first, more, may_use_words), schedule, out };
        match self {
            Self::Identify(columns) => identify::perform(survey, columns.clone(), may_use_words),
            Self::Census => census::perform(survey),
            Self::Stats(columns) => columns.write_populations(survey),
        }
    }
}

/// A run over every board of the inputs.
struct Survey<'a> {
    boards: LabelledBoards,
    schedule: &'a Schedule,
    out: &'a mut Output,
}

impl Survey<'_> {
    /// Runs `action` on every board. A board that fails is reported and skipped, unless the output
    /// has failed or `is_fatal` returns true for the failure.
    fn run(
        &mut self,
        action: Action<'_, Label>,
        is_fatal: &(dyn Fn(&Failure) -> bool + Sync),
    ) -> Result<Outcome> {
        let Self { boards, schedule, out } = self;
        let outcome = Cell::new(Outcome::Success);
        let on_failure = &|failure: Failure| {
            if failure.is_of_the_output() || is_fatal(&failure) {
                return Err(failure);
            }
            outcome.set(Outcome::Incomplete);
            say(&failure.into_message(Flags::OfLifeStep));
            Ok(())
        };
        let likely_steps = schedule.steps.min(LIKELY_STEPS);
        while let Some(next) = boards.next() {
            // This board runs alone, because the header is written with the first row.
            match next.and_then(|(board, label)| action(board, &label, schedule, out)) {
                Ok(()) => SideBySide { action, schedule, likely_steps, on_failure }
                    .run(iter::from_fn(|| boards.next_if_ready()), out)?,
                Err(failure) => on_failure(failure)?,
            }
            out.flush_now()?;
        }
        Ok(outcome.get())
    }
}
