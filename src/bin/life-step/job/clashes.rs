//! Flags that make no sense together, apart from the simple conflicts that clap detects itself.

use clap::ValueEnum;
use life_step::Edges;
use life_step::cli::failure::{Failure, Result};
use life_step::cli::files::is_standard;
use life_step::cli::values::Size;

use super::task::Task;
use crate::args::{Args, Column, Picture};

pub fn refuse(args: &Args, task: Task) -> Result<()> {
    refuse_flags_of_another_picture(args, task)?;
    refuse_columns_of_a_fate(args)?;
    refuse_other_pairs(args, task)?;
    refuse_a_size_without_the_symmetry(args)?;
    refuse_to_share_standard_input(args)
}

fn refuse_flags_of_another_picture(args: &Args, task: Task) -> Result<()> {
    let is_png = matches!(task, Task::Draw(Picture::Png));
    let is_gif = matches!(task, Task::Draw(Picture::Gif));
    let advice = if args.scale.is_some() && !is_png && !is_gif {
        "--scale is for pictures: add --to png or --to gif"
    } else if args.fps.is_some() && !is_gif {
        "--fps is for animations: add --to gif"
    } else if args.every.is_some() && is_png {
        "a PNG holds one board, so --every needs --to gif"
    } else {
        return Ok(());
    };
    Err(args.advise_another_output(advice))
}

fn refuse_columns_of_a_fate(args: &Args) -> Result<()> {
    let Some(column) = args.columns.iter().find(|column| args.stats && column.needs_a_fate())
    else {
        return Ok(());
    };
    let others = Column::value_variants().iter().filter(|column| !column.needs_a_fate());
    let others = Vec::from_iter(others.map(|column| column.name())).join(", ");
    let name = column.name();
    Err(Failure::usage(format!("the column `{name}` needs --identify; --stats has {others}")))
}

fn refuse_other_pairs(args: &Args, task: Task) -> Result<()> {
    let is_random = args.random.is_some();
    let is_resized = args.is_resized();
    let is_open = args.board_flags.edges == Some(Edges::Open);
    let clashes = [
        (
            args.explain && args.steps == Some(0),
            "--explain needs a step to explain, so -n must be at least 1",
        ),
        (
            !args.columns.is_empty() && !args.stats && !args.identify,
            "--columns is for --stats and --identify",
        ),
        (
            args.max_population.is_some() && !task.is_a_search(),
            "--max-population is for --identify, --census and --find-cycle",
        ),
        (args.density.is_some() && !is_random, "--density is for --random"),
        (args.symmetry.is_some() && !is_random, "--symmetry is for --random"),
        (args.seed.is_some() && !is_random, "--seed is for --random"),
        (
            args.seed.as_ref().is_some_and(|seeds| seeds.start() != seeds.end())
                && !task.can_write_several(),
            "a range of seeds makes several boards, which only kata, grid, csv, rle, --stats, --identify and --census hold",
        ),
        (
            args.board_flags.surface().is_some()
                && (is_resized || args.board_flags.edges.is_some()),
            "the suffix of --rule sets the size and the edges, so it cannot go with --pad, --size or --edges",
        ),
        (
            is_resized && is_open,
            "--pad and --size make a finite board, which cannot have --edges open",
        ),
    ];
    match clashes.into_iter().find(|&(is_clash, _)| is_clash) {
        Some((_, problem)) => Err(Failure::usage(problem)),
        None => Ok(()),
    }
}

fn refuse_a_size_without_the_symmetry(args: &Args) -> Result<()> {
    let Some((Size { rows, columns }, symmetry)) = args.random.zip(args.symmetry) else {
        return Ok(());
    };
    if rows == columns || !symmetry.needs_a_square() {
        return Ok(());
    }
    Err(Failure::usage(format!(
        "--symmetry {symmetry} needs a square, such as --random {rows}x{rows}"
    )))
}

fn refuse_to_share_standard_input(args: &Args) -> Result<()> {
    let reads_board = args.first_file().is_some_and(is_standard)
        || args.more_files.iter().any(|path| is_standard(path));
    let reads_answer = args.check.as_deref().is_some_and(is_standard);
    let reads_placed = args.place.iter().any(|placement| is_standard(&placement.path));
    let problem = if reads_board && reads_answer {
        "the board and the answer cannot both come from standard input"
    } else if reads_placed && (reads_board || reads_answer) {
        "--place cannot share standard input: name a FILE, or use --pattern"
    } else {
        return Ok(());
    };
    Err(Failure::usage(problem))
}
