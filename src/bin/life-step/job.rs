//! What the arguments ask for, taken together. Flags that make no sense together stop here, and
//! nothing after this reads the arguments.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::CommandFactory;
use life_step::{Edges, Format};

use crate::advice;
use crate::args::{Args, Target, usage};
use crate::check::Check;
use crate::common::failure::{Failure, Result};
use crate::common::source::is_standard;
use crate::image::Image;
use crate::input::{InputOptions, Origin, Reshape};
use crate::output::without_gz;
use crate::simulation::Schedule;
use crate::writer::{FormatChoice, WriteOptions};

const DEFAULT_DENSITY: f64 = 0.5;
const DEFAULT_FPS: f64 = 10.0;
/// Browsers play a GIF with a shorter delay as if it were 10 hundredths of a second.
const LEAST_DELAY: u16 = 2;
const DEFAULT_STEPS_OF_A_GIF: u64 = 100;
const DEFAULT_STEPS_OF_A_SEARCH: u64 = 1_000_000;

pub struct Job {
    pub input: InputOptions,
    pub schedule: Schedule,
    pub task: Task,
    pub output: Option<PathBuf>,
}

pub enum Task {
    Write(WriteOptions),
    Stats,
    Draw(Image),
    Check(Check),
    Explain,
    FindCycle,
    /// With the FILEs after the first.
    Identify(Vec<InputOptions>),
}

impl Job {
    pub fn new(args: Args) -> Result<Self> {
        let task = task(&args)?;
        refuse_clashes(&args, &task)?;
        Ok(Self {
            input: input(&args, &task, origin(&args)?),
            schedule: schedule(&args, &task),
            task,
            output: args.output,
        })
    }
}

fn task(args: &Args) -> Result<Task> {
    let report = match &args.check {
        Some(answer) => Some(Task::Check(Check {
            answers: answer.clone(),
            chars: args.board_flags.chars,
            is_csv: args.stats,
        })),
        None if args.explain => Some(Task::Explain),
        None if args.find_cycle => Some(Task::FindCycle),
        None if args.identify => {
            let origin = |path: &PathBuf| Origin::File { path: path.clone(), format: args.from };
            let input = |origin| input(args, &Task::Identify(Vec::new()), origin);
            Some(Task::Identify(args.more_files.iter().map(origin).map(input).collect()))
        }
        None => args.stats.then_some(Task::Stats),
    };
    let write = |format| {
        Task::Write(WriteOptions {
            format,
            is_series: args.every.is_some(),
            board_flags: args.board_flags,
            is_reshaped: args.pad.is_some() || args.size.is_some(),
            has_output_file: args.output.is_some(),
            extension: output_extension(args).filter(|_| args.to.is_none()),
            is_quiet: args.quiet,
        })
    };
    let named = match args.to.or_else(|| target_by_extension(args)) {
        Some(Target::Text(format)) => Some(write(format)),
        Some(Target::Png) => Some(Task::Draw(Image::Png { scale: args.scale })),
        Some(Target::Gif) => {
            Some(Task::Draw(Image::Gif { scale: args.scale, delay: delay(args)? }))
        }
        None => None,
    };
    if report.is_some() && named.is_some() {
        return Err(usage("the extension of -o names a format of boards, but no board is written"));
    }
    Ok(report.or(named).unwrap_or_else(|| write(FormatChoice::AsRead)))
}

fn output_extension(args: &Args) -> Option<String> {
    Some(without_gz(args.output.as_deref()?).extension()?.to_str()?.to_ascii_lowercase())
}

fn target_by_extension(args: &Args) -> Option<Target> {
    match output_extension(args)?.as_str() {
        "png" => Some(Target::Png),
        "gif" => Some(Target::Gif),
        extension => {
            // Of those that share an extension, the last is the newest.
            let format =
                Format::ALL.iter().rfind(|format| format.extension() == Some(extension))?;
            Some(Target::Text(FormatChoice::WithExtensionOf(*format)))
        }
    }
}

/// The time between the frames of a GIF, in hundredths of a second.
fn delay(args: &Args) -> Result<u16> {
    let hundredths = (100.0 / args.fps.unwrap_or(DEFAULT_FPS)).round();
    if !(1.0..=f64::from(u16::MAX)).contains(&hundredths) {
        return Err(usage("--fps is out of a GIF's range: a frame lasts from 0.02 to 655 seconds"));
    }
    Ok((hundredths as u16).max(LEAST_DELAY))
}

fn refuse_clashes(args: &Args, task: &Task) -> Result<()> {
    let is_png = matches!(task, Task::Draw(Image::Png { .. }));
    let is_gif = matches!(task, Task::Draw(Image::Gif { .. }));
    let is_random = args.random.is_some();
    let is_reshaped = args.pad.is_some() || args.size.is_some();
    let is_open = args.board_flags.edges == Some(Edges::Open);
    let clashes = [
        (
            args.scale.is_some() && !is_png && !is_gif,
            "--scale is for pictures: add --to png or --to gif",
        ),
        (args.fps.is_some() && !is_gif, "--fps is for animations: add --to gif"),
        (args.every.is_some() && is_png, "a PNG holds one board, so --every needs --to gif"),
        (args.explain && args.steps == Some(0), "--explain needs a step to explain"),
        (args.density.is_some() && !is_random, "--density is for --random"),
        (args.seed.is_some() && !is_random, "--seed is for --random"),
        (
            args.seed.as_ref().is_some_and(|seeds| seeds.start() != seeds.end())
                && !holds_several(task),
            "this output holds one board, so a range of seeds needs --to kata or grid, --stats or --identify",
        ),
        (
            is_reshaped && is_open,
            "--pad and --size make a finite board, which cannot have --edges open",
        ),
    ];
    match clashes.into_iter().find(|&(is_clash, _)| is_clash) {
        Some((_, problem)) if problem.contains("--to") => {
            Err(usage(format!("{problem}{}", advice::about_output(args.output.is_some()))))
        }
        Some((_, problem)) => Err(usage(problem)),
        None => Ok(()),
    }
}

/// Whether its output can hold several random boards.
fn holds_several(task: &Task) -> bool {
    match task {
        Task::Write(options) => options.can_follow_each_other(Format::Kata),
        Task::Stats | Task::Identify(_) => true,
        Task::Draw(_) | Task::Check(_) | Task::Explain | Task::FindCycle => false,
    }
}

fn origin(args: &Args) -> Result<Origin> {
    Ok(match args.random {
        Some(size) => Origin::Random {
            size,
            density: args.density.unwrap_or(DEFAULT_DENSITY),
            seeds: args.seed.clone(),
        },
        None => Origin::File { path: file(args)?, format: args.from },
    })
}

fn input(args: &Args, task: &Task, origin: Origin) -> InputOptions {
    InputOptions {
        origin,
        takes_several: match task {
            Task::Write(options) => options.takes_several(),
            Task::Stats | Task::Identify(_) => true,
            Task::Draw(_) | Task::Check(_) | Task::Explain | Task::FindCycle => false,
        },
        takes_series: matches!(task, Task::Stats),
        reshape: args.pad.map(Reshape::Pad).or(args.size.map(Reshape::Size)),
        board_flags: args.board_flags,
        is_quiet: args.quiet,
    }
}

fn file(args: &Args) -> Result<PathBuf> {
    if !args.more_files.is_empty() && !args.identify {
        return Err(usage(format!("only one FILE can be read; {}", advice::for_more_files(args))));
    }
    if let Some(steps) = args.file.as_deref().and_then(advice::as_steps) {
        return Err(Failure::new(
            format!("there is no file `{steps}`"),
            format!("to take {steps} steps, use -n {steps}"),
        ));
    }
    let path = args.file.clone().unwrap_or_else(|| "-".into());
    if is_standard(&path) && args.check.as_deref().is_some_and(is_standard) {
        return Err(usage("the board and the answer cannot both come from standard input"));
    }
    // Someone who typed just the program's name wants help, not a wait for input.
    if args.file.is_none() && io::stdin().is_terminal() {
        return Err(Failure::Usage(Args::command().render_help().to_string()));
    }
    Ok(path)
}

fn schedule(args: &Args, task: &Task) -> Schedule {
    // Whoever asks for a random board and nothing more wants that very board.
    let is_just_a_soup = args.random.is_some() && args.every.is_none();
    let mut every = args.every;
    let default_steps = match task {
        Task::Draw(Image::Gif { .. }) => {
            every.get_or_insert(NonZeroU64::MIN);
            DEFAULT_STEPS_OF_A_GIF
        }
        Task::FindCycle | Task::Identify(_) => DEFAULT_STEPS_OF_A_SEARCH,
        Task::Write(_) | Task::Stats | Task::Draw(Image::Png { .. }) if is_just_a_soup => 0,
        Task::Write(_)
        | Task::Stats
        | Task::Draw(Image::Png { .. })
        | Task::Check(_)
        | Task::Explain => 1,
    };
    Schedule {
        steps: args.steps.unwrap_or(default_steps),
        every,
        threads: args.threads,
        max_memory: args.max_memory,
        halt: None,
        is_quiet: args.quiet,
    }
}
