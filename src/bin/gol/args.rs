//! The arguments of `gol`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::common::failure::{Failure, Result};
use crate::common::generate::Document;
use crate::common::source::{BoardFlags, fresh_seed};
use crate::common::values;

/// Watch the Game of Life in the terminal
#[derive(Parser)]
#[command(
    name = "gol",
    version,
    allow_negative_numbers = true,
    disable_help_subcommand = true,
    after_help = "Keys: space pauses, n steps, + and - change the speed, arrows pan, q quits."
)]
pub struct Args {
    /// The board to play, or - for standard input [default: a glider gun]
    file: Option<PathBuf>,

    #[command(subcommand)]
    mode: Option<Mode>,

    /// Frames a second [default: 10]
    #[arg(long, global = true, value_name = "F", value_parser = values::rate)]
    fps: Option<f64>,

    /// Steps to take [default: 0, endless]
    #[arg(long, global = true, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,

    /// Repeat a random board
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    board_flags: BoardFlags,

    /// Print the man page, or completions for a shell
    #[arg(long, exclusive = true, value_name = "KIND")]
    pub generate: Option<Document>,
}

#[derive(Subcommand)]
enum Mode {
    /// Play a random board
    #[command(allow_negative_numbers = true)]
    Random(Random),
}

#[derive(clap::Args)]
struct Random {
    /// Rows of the board
    #[arg(default_value = "10", value_parser = values::positive_count)]
    rows: NonZeroU64,

    /// Columns of the board
    #[arg(default_value = "10", value_parser = values::positive_count)]
    cols: NonZeroU64,

    /// Steps to take [default: 0, endless]
    #[arg(value_name = "GENERATIONS", value_parser = values::count)]
    steps: Option<u64>,

    /// The chance that a cell starts live
    #[arg(default_value = "0.5", value_parser = values::chance)]
    alive_chance: f64,

    /// Frames a second [default: 10]
    #[arg(value_name = "FPS", value_parser = values::rate)]
    rate: Option<f64>,
}

/// What the arguments ask for, taken together.
pub struct Job {
    pub origin: Origin,
    pub board_flags: BoardFlags,
    pub fps: f64,
    /// 0 is endless.
    pub generations: u64,
}

pub enum Origin {
    GliderGun,
    File(PathBuf),
    Random { rows: u64, columns: u64, density: f64, seed: u64 },
}

const DEFAULT_FPS: f64 = 10.0;

impl Job {
    pub fn new(args: Args) -> Result<Self> {
        let Args { mut fps, mut generations, seed, board_flags, .. } = args;
        let origin = match (args.mode, args.file) {
            (Some(_), Some(_)) => return Err(usage("give either a FILE or `random`")),
            (Some(Mode::Random(random)), None) => {
                fps = once(fps, random.rate, "fps")?;
                generations = once(generations, random.steps, "generations")?;
                Origin::Random {
                    rows: random.rows.get(),
                    columns: random.cols.get(),
                    density: random.alive_chance,
                    seed: seed.unwrap_or_else(fresh_seed),
                }
            }
            (None, _) if seed.is_some() => return Err(usage("--seed is for `gol random`")),
            (None, Some(path)) => Origin::File(path),
            (None, None) => Origin::GliderGun,
        };
        let fps = fps.unwrap_or(DEFAULT_FPS);
        Ok(Self { origin, board_flags, fps, generations: generations.unwrap_or(0) })
    }
}

/// A value that may be given as a flag or by its position, but not both.
fn once<T>(flag: Option<T>, positional: Option<T>, name: &str) -> Result<Option<T>> {
    match (flag, positional) {
        (Some(_), Some(_)) => {
            Err(usage(&format!("give either --{name} or {}", name.to_uppercase())))
        }
        (flag, positional) => Ok(flag.or(positional)),
    }
}

fn usage(problem: &str) -> Failure {
    Failure::usage::<Args>(problem)
}
