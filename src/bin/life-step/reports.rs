//! Reports on a run, in place of its boards: populations, cycles and the explanation of a step.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once};

use life_step::cli::{SEARCH_STEPS, plural, slug};
use life_step::{Board, Cycle, Edges, Pattern, Region};

use crate::output::Output;
use crate::simulation::{Schedule, Simulation};
use life_step::cli::failure::{Result, say};

/// Returns a function that writes the generation and the population of a board as a row of CSV.
pub fn population_writer(crop: Option<Region>) -> impl Fn(&Board, &mut dyn Write) -> Result<()> {
    let first_row = Once::new();
    move |board, out| {
        // The header goes out with the first row, so that a run that fails writes nothing.
        let mut header = "";
        first_row.call_once(|| header = "generation,population\n");
        let population = match crop {
            Some(region) => board.crop(region)?.population(),
            None => board.population(),
        };
        writeln!(out, "{header}{},{population}", board.generation())?;
        Ok(out.flush()?)
    }
}

/// Returns the report on the board's cycle. If there is no cycle, this says so on standard error
/// and returns `None`.
pub fn find_cycle(board: Board, schedule: &Schedule) -> Result<Option<String>> {
    let is_open = board.edges() == Edges::Open;
    let mut progress = schedule.progress();
    let steps_searched = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&steps_searched);
    let report = move |done| {
        counter.store(done, Relaxed);
        progress.show(done)
    };
    let cycle = schedule.stepper(board).on_progress(report).find_cycle(schedule.steps)?;
    let Some(Cycle { start, period, shift: (down, right), .. }) = cycle else {
        if let Some(cells) = schedule.max_population {
            say(&format!(
                "no cycle within {} and {}\n  \
                 = help: the pattern may never repeat; search without --max-population to find out",
                plural(schedule.steps, "step"),
                plural(cells, "live cell")
            ));
            return Ok(None);
        }
        // The search ends before its limit only if it has proved that spaceships fly away.
        let never_repeats = steps_searched.load(Relaxed) < schedule.steps.min(SEARCH_STEPS);
        let help = if !is_open {
            "a finite board must repeat in the end; a larger -n looks further"
        } else if never_repeats {
            "this pattern sends out gliders or other spaceships, so it never repeats; \
             --identify says what becomes of it"
        } else {
            "a larger -n looks further, but a pattern on the open plane may never repeat; \
             --identify may say what becomes of it"
        };
        say(&format!("no cycle within {}\n  = help: {help}", plural(schedule.steps, "step")));
        return Ok(None);
    };
    let shift = if is_open { format!("shift: {down} {right}\n") } else { String::new() };
    Ok(Some(format!("start: {start}\nperiod: {period}\n{shift}")))
}

/// Writes how the last step is computed: the board, the counts of neighbours, and the result.
pub fn explain(board: Board, schedule: &Schedule, out: &mut Output) -> Result<()> {
    let schedule = Schedule { steps: schedule.steps - 1, ..schedule.clone() };
    let mut simulation = Simulation::new(board, &schedule)?;
    if let Some(board) = simulation.advance()? {
        out.write_all(board.explain_step()?.as_bytes())?;
    }
    Ok(())
}

/// Prints a line for each classic pattern. Each name is one word, as it is typed in a shell.
pub fn list_patterns() -> Result<()> {
    let mut out = io::stdout().lock();
    for pattern in Pattern::all() {
        let name = slug(pattern.name());
        writeln!(out, "{name:24}{}", pattern.description())?;
    }
    Ok(())
}
