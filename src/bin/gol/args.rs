//! The arguments of `gol`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::common::failure::{Failure, Result};
use crate::common::generate::Document;
use crate::common::source::Overrides;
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
    pub file: Option<PathBuf>,

    #[command(subcommand)]
    pub mode: Option<Mode>,

    /// Frames a second [default: 10]
    #[arg(long, global = true, value_name = "F", value_parser = values::rate)]
    fps: Option<f64>,

    /// Steps to take [default: 0, endless]
    #[arg(long, global = true, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,

    /// Repeat a random board
    #[arg(long, global = true, value_name = "S")]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub overrides: Overrides,

    /// Print the man page, or completions for a shell
    #[arg(long, exclusive = true, value_name = "KIND")]
    pub generate: Option<Document>,
}

#[derive(Subcommand)]
pub enum Mode {
    /// Play a random board
    #[command(allow_negative_numbers = true)]
    Random(Random),
}

#[derive(clap::Args)]
pub struct Random {
    /// Rows of the board
    #[arg(default_value = "10", value_parser = values::positive_count)]
    pub rows: NonZeroU64,

    /// Columns of the board
    #[arg(default_value = "10", value_parser = values::positive_count)]
    pub cols: NonZeroU64,

    /// Steps to take [default: 0, endless]
    #[arg(value_name = "GENERATIONS", value_parser = values::count)]
    steps: Option<u64>,

    /// The chance that a cell starts live
    #[arg(default_value = "0.5", value_parser = values::chance)]
    pub alive_chance: f64,

    /// Frames a second [default: 10]
    #[arg(value_name = "FPS", value_parser = values::rate)]
    rate: Option<f64>,
}

impl Args {
    /// The frames a second, and the steps to take.
    pub fn pace(&self) -> Result<(f64, u64)> {
        let (rate, steps) = match &self.mode {
            Some(_) if self.file.is_some() => return Err(usage("give either a FILE or `random`")),
            Some(Mode::Random(random)) => (random.rate, random.steps),
            None if self.seed.is_some() => return Err(usage("--seed is for `gol random`")),
            None => (None, None),
        };
        Ok((
            once(self.fps, rate, "fps")?.unwrap_or(10.0),
            once(self.generations, steps, "generations")?.unwrap_or(0),
        ))
    }
}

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
