//! Flags that make no sense together, apart from the simple conflicts that clap detects itself.

use life_step::{Edges, Format};

use crate::args::Args;
use crate::image::Image;
use crate::task::Task;
use life_step::cli::failure::{Failure, Result};
use life_step::cli::source::is_standard;

pub fn refuse(args: &Args, task: &Task) -> Result<()> {
    refuse_flags_of_another_picture(args, task)?;
    refuse_other_pairs(args, task)?;
    refuse_to_share_standard_input(args)
}

/// Returns the words to append to advice that would turn the output into a picture or a report.
/// The file named by -o may hold a board, which following the advice would overwrite.
pub fn about_output(has_output_file: bool) -> &'static str {
    if has_output_file { ", and give -o a new name" } else { "" }
}

fn refuse_flags_of_another_picture(args: &Args, task: &Task) -> Result<()> {
    let is_png = matches!(task, Task::Draw(Image::Png { .. }));
    let is_gif = matches!(task, Task::Draw(Image::Gif { .. }));
    let needs_a_picture = [
        (
            args.scale.is_some() && !is_png && !is_gif,
            "--scale is for pictures: add --to png or --to gif",
        ),
        (args.fps.is_some() && !is_gif, "--fps is for animations: add --to gif"),
        (args.every.is_some() && is_png, "a PNG holds one board, so --every needs --to gif"),
    ];
    if let Some((_, problem)) = needs_a_picture.into_iter().find(|&(is_clash, _)| is_clash) {
        let more = about_output(args.output.is_some());
        return Err(Failure::usage(format!("{problem}{more}")));
    }
    Ok(())
}

fn refuse_other_pairs(args: &Args, task: &Task) -> Result<()> {
    let is_random = args.random.is_some();
    let is_reshaped = args.pad.is_some() || args.size.is_some();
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
            args.max_population.is_some() && !(args.identify || args.census || args.find_cycle),
            "--max-population is for --identify, --census and --find-cycle",
        ),
        (args.density.is_some() && !is_random, "--density is for --random"),
        (args.seed.is_some() && !is_random, "--seed is for --random"),
        (
            args.seed.as_ref().is_some_and(|seeds| seeds.start() != seeds.end())
                && !holds_several(task),
            "a range of seeds makes several boards, which only kata, grid, csv, rle, --stats, --identify and --census hold",
        ),
        (
            args.board_flags.surface().is_some()
                && (is_reshaped || args.board_flags.edges.is_some()),
            "the suffix of --rule sets the size and the edges, so it cannot go with --pad, --size or --edges",
        ),
        (
            is_reshaped && is_open,
            "--pad and --size make a finite board, which cannot have --edges open",
        ),
    ];
    match clashes.into_iter().find(|&(is_clash, _)| is_clash) {
        Some((_, problem)) => Err(Failure::usage(problem)),
        None => Ok(()),
    }
}

/// Whether the output of this task can hold several random boards.
fn holds_several(task: &Task) -> bool {
    match task {
        Task::Write(options) => options.can_follow_each_other(Format::Kata),
        Task::Stats | Task::Table(_) => true,
        Task::Draw(_) | Task::Check(_) | Task::Explain | Task::FindCycle => false,
    }
}

fn refuse_to_share_standard_input(args: &Args) -> Result<()> {
    let has_file = args.random.is_none() && args.pattern.is_none();
    let mut files = args.file.iter().chain(&args.more_files);
    let reads_board = has_file && (args.file.is_none() || files.any(|path| is_standard(path)));
    let reads_answer = args.check.as_deref().is_some_and(is_standard);
    let reads_placed = args.place.iter().any(|placement| is_standard(&placement.path));
    if reads_board && reads_answer {
        return Err(Failure::usage(
            "the board and the answer cannot both come from standard input",
        ));
    }
    if reads_placed && (reads_board || reads_answer) {
        return Err(Failure::usage(
            "--place cannot share standard input: name a FILE, or use --pattern",
        ));
    }
    Ok(())
}
