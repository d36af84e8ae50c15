//! `--check`: is this answer right, and if not, what went wrong?

mod answer;
mod explain;
mod mistakes;

use std::io::Write;
use std::path::Path;

use life_step::{Board, Edges, ErrorKind};

use crate::Outcome;
use crate::common::failure::{Failure, Result};
use crate::common::source::{Overrides, Source};
use crate::output::Output;
use crate::simulation::Simulation;
use answer::Submitted;

/// The right way from the input to the result.
struct Solution {
    start: Board,
    /// The generation before the result, unless no step is taken.
    previous: Option<Board>,
    result: Board,
}

pub fn check(run: Simulation, path: &Path, out: &mut Output) -> Result<Outcome> {
    let mut source = Source::open(path, Overrides { rule: Some(run.board().rule()), edges: None })?;
    let (read, name) = (source.reader.single(), &source.name);
    let board = match read {
        Ok(board) => board,
        Err(error) if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::OutOfMemory) => {
            return Err(Failure::reading(name, error));
        }
        Err(error) => {
            writeln!(
                out,
                "{name} is wrong: it cannot be read as a board\n{}",
                crate::common::failure::with_advice(error).report(Some(name))
            )?;
            return Ok(Outcome::No);
        }
    };
    if !run.args.quiet {
        source.pass_on_warning();
    }
    let (submitted, solution) = (Submitted::new(board, &source.reader), solve(run)?);
    let faults = faults(&submitted, &solution)?;
    if faults.is_empty() {
        writeln!(out, "{name} is right: it is generation {}", solution.result.generation())?;
        return Ok(Outcome::Yes);
    }
    writeln!(out, "{name} is wrong: {}", faults.join("\n  "))?;
    Ok(Outcome::No)
}

fn solve(mut run: Simulation) -> Result<Solution> {
    let (start, last_step) = (run.board().try_clone()?, run.steps.min(1));
    let previous = run.advance(run.steps - last_step)?.try_clone()?;
    let result = run.advance(last_step)?.try_clone()?;
    Ok(Solution { start, previous: (last_step > 0).then_some(previous), result })
}

/// A line for each thing that is wrong, the gravest first.
fn faults(submitted: &Submitted, solution: &Solution) -> Result<Vec<String>> {
    let (result, mut faults) = (&solution.result, Vec::new());
    let size_fault =
        submitted.wrong_size(result).map(|wrong| explain::size("board", wrong, result.extent()));
    let differences = submitted.differences(result)?;
    let cells_differ = size_fault.is_none() && differences.population() > 0;
    faults.extend(size_fault);
    if cells_differ {
        faults.extend(explain::cells(&differences, solution));
        if let (Some(given), Some(right)) = (submitted.board.bounding_box(), result.bounding_box())
            && result.edges() == Edges::Open
            && (given.rows(), given.columns()) != (right.rows(), right.columns())
        {
            faults.push(explain::size("bounding box", given, right));
        }
    }
    if let Some(generation) = submitted.generation.filter(|&given| given != result.generation()) {
        faults.push(format!(
            "the counter says generation {generation}, but should say {}",
            result.generation()
        ));
    }
    if cells_differ {
        let mistakes = mistakes::that_give(submitted, solution)?;
        faults.extend(
            mistakes.iter().map(|mistake| format!("this is exactly what you get from {mistake}")),
        );
    }
    Ok(faults)
}
