//! Reports on a run, in place of its boards: populations, cycles and the working of a step.

use std::io::{self, Write};
use std::sync::Once;

use life_step::cli::slug;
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
    let cycle =
        schedule.stepper(board).find_cycle_with(schedule.steps, move |done| progress.show(done))?;
    let Some(Cycle { start, period, shift: (down, right), .. }) = cycle else {
        if let Some(cells) = schedule.max_population {
            say(&format!(
                "no cycle was found before the search reached -n {} or --max-population {cells}",
                schedule.steps
            ));
            return Ok(None);
        }
        let help = if is_open {
            "a pattern that sends out a glider never repeats; --identify says what becomes of it"
        } else {
            "a finite board must repeat in the end; a larger -n looks further"
        };
        say(&format!("no cycle within {} steps\n  = help: {help}", schedule.steps));
        return Ok(None);
    };
    let shift = if is_open { format!("shift: {down} {right}\n") } else { String::new() };
    Ok(Some(format!("start: {start}\nperiod: {period}\n{shift}")))
}

/// Writes the working of the last step.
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
