//! The reports that are plain text: a cycle, the explanation of a step, and the list of patterns.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use life_step::cli::failure::{Outcome, Result, say};
use life_step::cli::{SEARCH_STEPS, plural, slug};
use life_step::{Board, Cycle, Edges, ErrorKind, Pattern};

use crate::job::Job;
use crate::output::Output;

/// Writes the board's cycle. If there is no cycle, this says so on standard error.
pub fn find_cycle(job: &Job, board: Board, out: &mut Output) -> Result<Outcome> {
    let is_open = board.edges() == Edges::Open;
    let steps_searched = Arc::new(AtomicU64::new(0));
    let (counter, mut show) = (Arc::clone(&steps_searched), job.progress_bar());
    let count_and_show = move |done| {
        counter.store(done, Ordering::Relaxed);
        show(done)
    };
    let cycle = job.stepper(board).on_progress(count_and_show).find_cycle(job.steps);
    if cycle.as_ref().is_err_and(|error| error.kind() == ErrorKind::GaveUp) {
        say(
            "no cycle within the default limit on work\n  = help: give a number of steps, such as -n 1e7, to lift that limit",
        );
        return Ok(Outcome::Negative);
    }
    let Some(Cycle { start, period, shift: (down, right), .. }) = cycle? else {
        say(&no_cycle(job, is_open, steps_searched.load(Ordering::Relaxed)));
        return Ok(Outcome::Negative);
    };
    writeln!(out, "start: {start}\nperiod: {period}")?;
    if is_open {
        writeln!(out, "shift: {down} {right}")?;
    }
    Ok(Outcome::Success)
}

/// Returns the message for a search that has found no cycle.
fn no_cycle(job: &Job, is_open: bool, steps_searched: u64) -> String {
    let mut limits = plural(job.steps, "step");
    let help = if let Some(cells) = job.args.max_population {
        limits += &format!(" and {}", plural(cells, "live cell"));
        "the pattern may never repeat; search without --max-population to find out"
    } else if !is_open {
        "a finite board must repeat in the end; a larger -n looks further"
    } else if steps_searched < job.steps.min(SEARCH_STEPS) {
        // The search ends before its limit only if it has found that spaceships fly away, or growth.
        "this pattern sends out gliders or other spaceships, or grows, so it never repeats; \
         --identify says what becomes of it"
    } else {
        "a larger -n looks further, but a pattern on the open plane may never repeat; \
         --identify may say what becomes of it"
    };
    format!("no cycle within {limits}\n  = help: {help}")
}

/// Writes how the last step is computed: the board, the counts of neighbours, and the result.
pub fn explain(job: &Job, board: Board, out: &mut Output) -> Result<Outcome> {
    let mut stepper = job.stepper(board);
    stepper.advance(job.steps - 1)?;
    out.write_all(stepper.into_board().explain_step()?.as_bytes())?;
    Ok(Outcome::Success)
}

/// Prints a line for each classic pattern. Each name is one word, as it is typed in a shell.
pub fn list_patterns() -> Result<Outcome> {
    let mut out = io::stdout().lock();
    for pattern in Pattern::all() {
        let name = slug(pattern.name());
        writeln!(out, "{name:24}{}", pattern.description())?;
    }
    Ok(Outcome::Success)
}
