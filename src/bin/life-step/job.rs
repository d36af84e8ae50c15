//! What the arguments ask for, taken together. Nothing after this reads the arguments.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;

use life_step::Format;

use crate::args::{Args, Target};
use crate::check::Check;
use crate::clashes;
use crate::image::Image;
use crate::input::{InputOptions, Origin};
use crate::output::without_gz;
use crate::shape::{Reshape, Shape, read_placed};
use crate::simulation::Schedule;
use crate::stray_files;
use crate::tables::{Columns, Table};
use crate::task::Task;
use crate::writer::{FormatChoice, WriteOptions};
use life_step::cli::failure::{Failure, Result};

const DEFAULT_DENSITY: f64 = 0.5;
const DEFAULT_FPS: f64 = 10.0;
/// The minimum time between GIF frames, in hundredths of a second. Browsers treat less as 10.
const MIN_DELAY: u16 = 2;
const DEFAULT_STEPS_OF_A_GIF: u64 = 100;
const DEFAULT_STEPS_OF_A_SEARCH: u64 = 1_000_000;

pub struct Job {
    pub input: InputOptions,
    /// The FILEs after the first.
    pub more_inputs: Vec<InputOptions>,
    pub schedule: Schedule,
    pub task: Task,
    pub output: Option<PathBuf>,
}

impl Job {
    pub fn new(args: Args) -> Result<Self> {
        let task = task(&args)?;
        clashes::refuse(&args, &task)?;
        let input = input(&args, &task)?;
        let origins = args
            .more_files
            .iter()
            .map(|path| Origin::File { path: path.clone(), format: args.from });
        Ok(Self {
            more_inputs: origins.map(|origin| InputOptions { origin, ..input.clone() }).collect(),
            input,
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
            Some(Task::Table(Table::Identify(Columns::of_fates(&args.columns))))
        }
        None if args.census => Some(Task::Table(Table::Census)),
        None if args.stats && !args.columns.is_empty() => {
            Some(Task::Table(Table::Stats(Columns::of_populations(&args.columns)?)))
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
        Some(Target::Gif) => Some(Task::Draw(Image::Gif {
            scale: args.scale,
            delay: delay(args)?,
            may_loop: args.steps.is_none(),
        })),
        None => None,
    };
    if report.is_some() && named.is_some() {
        return Err(wrong_extension_for_report(args));
    }
    Ok(report.or(named).unwrap_or_else(|| write(FormatChoice::AsRead)))
}

/// Returns the error for a report that is sent to a file such as `a.png` or `a.rle`.
fn wrong_extension_for_report(args: &Args) -> Failure {
    let (flag, content, ending) = match args {
        Args { stats: true, .. } => ("--stats", "CSV", "csv"),
        Args { identify: true, .. } => ("--identify", "CSV", "csv"),
        Args { census: true, .. } => ("--census", "CSV", "csv"),
        Args { explain: true, .. } => ("--explain", "text", "txt"),
        Args { find_cycle: true, .. } => ("--find-cycle", "text", "txt"),
        _ => ("--check", "text", "txt"),
    };
    let extension = output_extension(args).unwrap_or_default();
    Failure::usage(format!(
        "{flag} writes {content}, so it cannot make a .{extension} file; give -o a name that ends in .{ending}"
    ))
}

fn output_extension(args: &Args) -> Option<String> {
    Some(without_gz(args.output.as_deref()?).extension()?.to_str()?.to_ascii_lowercase())
}

fn target_by_extension(args: &Args) -> Option<Target> {
    match output_extension(args)?.as_str() {
        "png" => Some(Target::Png),
        "gif" => Some(Target::Gif),
        extension => {
            // If formats share an extension, choose the newest, which is the last in the list.
            let format =
                Format::ALL.iter().rfind(|format| format.extension() == Some(extension))?;
            Some(Target::Text(FormatChoice::WithExtensionOf(*format)))
        }
    }
}

/// Returns the time between the frames of a GIF, in hundredths of a second.
fn delay(args: &Args) -> Result<u16> {
    let hundredths = (100.0 / args.fps.unwrap_or(DEFAULT_FPS)).round();
    if !(1.0..=f64::from(u16::MAX)).contains(&hundredths) {
        return Err(Failure::usage("--fps is out of a GIF's range: it runs from 1/655 to 200"));
    }
    Ok((hundredths as u16).max(MIN_DELAY))
}

fn origin(args: &Args) -> Result<Origin> {
    if let Some(pattern) = &args.pattern {
        return Ok(Origin::Pattern(pattern.clone()));
    }
    Ok(match args.random {
        Some(size) => Origin::Random {
            size,
            density: args.density.unwrap_or(DEFAULT_DENSITY),
            seeds: args.seed.clone(),
        },
        None => Origin::File { path: file(args)?, format: args.from },
    })
}

fn input(args: &Args, task: &Task) -> Result<InputOptions> {
    Ok(InputOptions {
        origin: origin(args)?,
        takes_several: match task {
            Task::Write(options) => options.takes_several(),
            Task::Stats | Task::Table(_) => true,
            Task::Draw(_) | Task::Check(_) | Task::Explain | Task::FindCycle => false,
        },
        takes_series: matches!(task, Task::Stats | Task::Table(Table::Stats(_))),
        output: args.output.clone(),
        board_flags: args.board_flags,
        shape: shape(args)?,
        is_quiet: args.quiet,
    })
}

/// Returns `None` if no flag changes the board.
fn shape(args: &Args) -> Result<Option<Shape>> {
    let Args { rotate, flip, pad, size, board_flags, .. } = *args;
    let reshape = pad.map(Reshape::Pad).or(size.map(Reshape::Size));
    let is_moved = rotate.is_some() || flip.is_some() || reshape.is_some();
    if !is_moved && board_flags.is_empty() && args.place.is_empty() {
        return Ok(None);
    }
    let placed = read_placed(&args.place, board_flags, args.output.as_deref(), args.quiet)?;
    Ok(Some(Shape { quarter_turns: rotate.unwrap_or(0), flip, reshape, board_flags, placed }))
}

fn file(args: &Args) -> Result<PathBuf> {
    if !args.more_files.is_empty() && !args.identify && !args.census {
        return Err(Failure::usage(format!(
            "only one FILE can be read; {}",
            stray_files::advice(args)
        )));
    }
    if let Some(steps) =
        args.file.as_deref().filter(|path| !path.exists()).and_then(stray_files::as_steps)
    {
        return Err(Failure::new(
            format!("there is no file `{steps}`"),
            format!("to take {steps} steps, use -n {steps}"),
        ));
    }
    let path = args.file.clone().unwrap_or_else(|| "-".into());
    // Someone who typed just the program's name wants help, not a wait for input.
    if args.file.is_none() && io::stdin().is_terminal() {
        return Err(Failure::NoInput);
    }
    Ok(path)
}

fn schedule(args: &Args, task: &Task) -> Schedule {
    // Someone who asks only for a random board or a pattern wants it unchanged, after 0 steps.
    let is_as_made = (args.random.is_some() || args.pattern.is_some()) && args.every.is_none();
    let mut every = args.every;
    let default_steps = match task {
        Task::Draw(Image::Gif { .. }) => {
            every.get_or_insert(NonZeroU64::MIN);
            DEFAULT_STEPS_OF_A_GIF
        }
        Task::FindCycle | Task::Table(Table::Identify(_) | Table::Census) => {
            DEFAULT_STEPS_OF_A_SEARCH
        }
        Task::Check(_) | Task::Explain => 1,
        Task::Write(_)
        | Task::Stats
        | Task::Table(Table::Stats(_))
        | Task::Draw(Image::Png { .. }) => u64::from(!is_as_made),
    };
    Schedule {
        steps: args.steps.unwrap_or(default_steps),
        every,
        crop: args.crop,
        threads: args.threads,
        max_memory: args.max_memory,
        max_population: args.max_population,
        halt: None,
        is_quiet: args.quiet,
    }
}
