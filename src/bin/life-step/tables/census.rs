//! `--census`: how many of each object all the boards leave behind.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use life_step::cli::csv::{self, as_plain_text};
use life_step::cli::failure::{Failure, Outcome, Result};
use life_step::cli::name_of_apgcode;
use life_step::{Board, ErrorKind, Rule};

use super::Survey;
use super::labelled::Label;
use crate::simulation::Schedule;

const CSV_HEADER: &str = "apgcode,name,count,first";
/// This stands in place of an apgcode, in the row that counts the boards that did not settle.
const UNSETTLED: &str = "unsettled";

/// A kind of object: its apgcode, and its name, which is empty if the object has none.
type Kind = (String, &'static str);

struct Tally {
    count: u64,
    /// The [place](Label::place) and the name of the first board that has this kind of object.
    first: (u64, String),
}

pub(super) fn perform(mut survey: Survey<'_>) -> Result<Outcome> {
    let tallies = Mutex::new(BTreeMap::<Kind, Tally>::new());
    let count = |board: Board, label: &Label, schedule: &Schedule, _: &mut dyn Write| {
        let has_names = board.rule() == Rule::CONWAY;
        let objects = schedule.stepper_with_a_bar(board).census(schedule.steps);
        let objects =
            objects.map_err(|error| Failure::reading(&label.name.in_a_message(), error))?;
        let first = || (label.place, label.name.to_string());
        let mut tallies = tallies.lock().unwrap_or_else(PoisonError::into_inner);
        for (code, count) in objects.unwrap_or_else(|| [(UNSETTLED.to_owned(), 1)].into()) {
            let name = name_of_apgcode(&code).filter(|_| has_names).unwrap_or_default();
            let tally =
                tallies.entry((code, name)).or_insert_with(|| Tally { count: 0, first: first() });
            tally.count += count;
            // Boards that run in parallel finish in any order, so keep the earliest board of the
            // input.
            if label.place < tally.first.0 {
                tally.first = first();
            }
        }
        Ok(())
    };
    // Stop if the first board of the only input cannot have apgcodes. The later boards would
    // probably fail in the same way, and there may be millions of them.
    let is_one_input = survey.boards.is_one_input;
    let is_fatal = |failure: &Failure| {
        let has_no_codes = matches!(failure, Failure::Refused { error, .. } if error.kind() == ErrorKind::Unsupported);
        has_no_codes && is_one_input && tallies.lock().is_ok_and(|tallies| tallies.is_empty())
    };
    let outcome = survey.run(&count, &is_fatal)?;

    let mut rows = Vec::from_iter(tallies.into_inner().unwrap_or_else(PoisonError::into_inner));
    if rows.is_empty() && matches!(outcome, Outcome::Incomplete) {
        return Ok(outcome);
    }
    rows.sort_by_key(|((code, _), tally)| (code == UNSETTLED, Reverse(tally.count)));
    writeln!(survey.out, "{CSV_HEADER}")?;
    for ((code, name), Tally { count, first: (_, first) }) in rows {
        writeln!(
            survey.out,
            "{}",
            csv::row([code, name.to_owned(), count.to_string(), as_plain_text(&first)])
        )?;
    }
    Ok(outcome)
}
