//! The results that are text: boards, populations and cycles.

use std::io::Write;

use life_step::{Board, Edges, Format, Rule};

use crate::Outcome;
use crate::args::{Args, FORMATS, usage};
use crate::common::failure::{Result, say};
use crate::job::Text;
use crate::output::Output;
use crate::simulation::Simulation;

pub fn write_boards(run: Simulation, text: Text, out: &mut Output) -> Result<()> {
    let format = text.for_input(run.board().format());
    if run.every.is_some() && !matches!(format, Format::Kata | Format::Grid) {
        let name = name(format);
        return Err(usage(format!(
            "{name} holds one board to a file, so --every needs --to kata, grid or gif, or --stats"
        )));
    }
    warn_of_losses(run.board(), format, run.args);
    let mut separator = "";
    stream(run, out, |board, out| {
        out.write_all(separator.as_bytes())?;
        separator = if format == Format::Grid { "\n" } else { "" };
        if board.edges() != Edges::Open && matches!(format, Format::Kata | Format::Grid) {
            out.expect(board.extent().rows() * board.extent().columns());
        }
        Ok(board.write(format, out)?)
    })
}

pub fn write_populations(run: Simulation, out: &mut Output) -> Result<()> {
    let mut header = "generation,population\n";
    stream(run, out, |board, out| {
        Ok(writeln!(
            out,
            "{}{},{}",
            std::mem::take(&mut header),
            board.generation(),
            board.population()
        )?)
    })
}

fn stream(
    mut run: Simulation,
    out: &mut Output,
    mut write: impl FnMut(&Board, &mut Output) -> Result<()>,
) -> Result<()> {
    if run.every.is_some() && out.is_terminal() {
        run.show_no_progress();
    }
    run.for_each_stop(|board| {
        write(board, out)?;
        Ok(out.flush_now_and_then()?)
    })
}

pub fn write_cycle(mut run: Simulation, out: &mut Output) -> Result<Outcome> {
    let is_open = run.board().edges() == Edges::Open;
    let Some(cycle) = run.find_cycle()? else {
        let help = match is_open {
            true => "a pattern that sends out a glider never repeats; --pad N confines it",
            false => "a finite board must repeat in the end; a larger -n looks further",
        };
        say(&format!("no cycle within {} steps\n  = help: {help}", run.steps));
        return Ok(Outcome::No);
    };
    writeln!(out, "start: {}\nperiod: {}", cycle.start, cycle.period)?;
    if is_open {
        writeln!(out, "shift: {} {}", cycle.shift.0, cycle.shift.1)?;
    }
    Ok(Outcome::Yes)
}

/// Speaks only of what the input file stated: the user knows what they asked for themselves.
fn warn_of_losses(board: &Board, format: Format, args: &Args) {
    let rule = board.rule();
    let losses = [
        (args.overrides.rule.is_none() && rule != Rule::CONWAY)
            .then(|| (format!("the rule {rule}"), format!("--rule {rule}"))),
        (args.overrides.edges.is_none() && board.edges() == Edges::Wrap)
            .then(|| ("the torus".to_owned(), "--edges wrap".to_owned())),
    ];
    let (lost, flags): (Vec<_>, Vec<_>) = losses.into_iter().flatten().unzip();
    if !lost.is_empty()
        && !args.quiet
        && !matches!(format, Format::Rle | Format::Macrocell | Format::Life105)
    {
        let (name, lost, flags) = (name(format), lost.join(" or "), flags.join(" "));
        say(&format!("warning: {name} cannot hold {lost}; give {flags} when you read it again"));
    }
}

fn name(format: Format) -> &'static str {
    FORMATS.iter().find(|&&(_, known)| known == format).map_or("this format", |&(name, _)| name)
}
