//! `--census`: how many of each object all the boards leave behind.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use life_step::Rule;
use life_step::cli::csv::{self, as_plain_text};
use life_step::cli::failure::{Outcome, Result};
use life_step::cli::name_of_apgcode;

use crate::input::Input;
use crate::job::Job;
use crate::output::Output;
use crate::parallel::for_each_board;

/// This stands in place of an apgcode, in the row that counts the boards that did not settle.
const UNSETTLED: &str = "unsettled";

/// A kind of object: its apgcode, and its name, which is empty if the object has none.
type Kind = (String, &'static str);

struct Tally {
    count: u64,
    /// The [place](crate::input::Label::place) and the name of the first board that has this kind
    /// of object.
    first: (u64, String),
}

pub fn census(job: &Job, input: Input, out: &mut Output) -> Result<Outcome> {
    let tallies = Mutex::new(BTreeMap::<Kind, Tally>::new());
    let outcome = for_each_board(job, input, out, &|job, board, label, _| {
        let has_names = board.rule() == Rule::CONWAY;
        let objects = job.stepper(board).census(job.steps).map_err(|error| label.blame(error))?;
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
    })?;
    let tallies = tallies.into_inner().unwrap_or_else(PoisonError::into_inner);
    if outcome == Outcome::Success || !tallies.is_empty() {
        write_table(tallies, job.args.delimiter(), out)?;
    }
    Ok(outcome)
}

fn write_table(tallies: BTreeMap<Kind, Tally>, delimiter: u8, out: &mut Output) -> Result<()> {
    let mut rows = Vec::from_iter(tallies);
    rows.sort_by_key(|((code, _), tally)| (code == UNSETTLED, Reverse(tally.count)));
    let mut out = csv::writer(out, delimiter);
    out.write_record(["apgcode", "name", "count", "first"])?;
    for ((code, name), Tally { count, first: (_, first) }) in rows {
        out.write_record([&code, name, &count.to_string(), &as_plain_text(&first)])?;
    }
    Ok(out.flush()?)
}
