//! Reports on a run, in place of its boards: populations, cycles and the working of a step.

use std::io::{self, Write};
use std::sync::Once;

use life_step::cli::slug;
use life_step::{Board, Cycle, Edges, Pattern};

use crate::input::Input;
use crate::output::Output;
use crate::simulation::{Schedule, Simulation};
use crate::stream;
use life_step::cli::failure::{Result, say};

pub fn write_populations(input: Input<'_>, schedule: Schedule, out: &mut Output) -> Result<()> {
    let first_row = Once::new();
    stream::run(input, schedule, out, move |board, schedule, out| {
        let mut simulation = Simulation::new(board, schedule)?;
        while let Some(board) = simulation.advance()? {
            // It goes out with the first row, so that a run that fails writes nothing.
            let mut header = "";
            first_row.call_once(|| header = "generation,population\n");
            let population = match schedule.crop {
                Some(region) => board.crop(region)?.population(),
                None => board.population(),
            };
            writeln!(out, "{header}{},{population}", board.generation())?;
            out.flush()?;
        }
        Ok(())
    })
}

/// The report on the board's cycle. If there is none, it says so on standard error.
pub fn find_cycle(board: Board, schedule: Schedule) -> Result<Option<String>> {
    let is_open = board.edges() == Edges::Open;
    let mut progress = schedule.progress();
    let cycle =
        schedule.stepper(board).find_cycle_with(schedule.steps, move |done| progress.show(done))?;
    let Some(Cycle { start, period, shift: (down, right), .. }) = cycle else {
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

/// The working of the last step.
pub fn explain(board: Board, schedule: Schedule, out: &mut Output) -> Result<()> {
    let mut simulation =
        Simulation::new(board, Schedule { steps: schedule.steps - 1, ..schedule })?;
    if let Some(board) = simulation.advance()? {
        out.write_all(board.explain_step()?.as_bytes())?;
    }
    Ok(())
}

/// Each name is one word, as it is typed in a shell.
pub fn list_patterns() -> Result<()> {
    let mut out = io::stdout().lock();
    for pattern in Pattern::all() {
        let name = slug(pattern.name());
        writeln!(out, "{name:24}{}", pattern.description())?;
    }
    Ok(())
}
