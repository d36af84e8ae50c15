//! The arguments of `gol`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Parser, Subcommand};
use life_step::Board;
use life_step::cli::failure::{Failure, Result};
use life_step::cli::generate::Document;
use life_step::cli::source::BoardFlags;
use life_step::cli::values::{self, Size};

/// Watch the Game of Life in the terminal
#[derive(Parser)]
#[command(
    name = "gol",
    bin_name = "gol",
    version,
    allow_negative_numbers = true,
    disable_help_subcommand = true,
    after_help = "Keys: space pauses, n steps, + and - change the speed, arrows pan, i and o zoom in\n\
        and out, f fits the pattern, ? lists the keys, q quits.",
    after_long_help = include_str!("examples.txt")
)]
pub struct Args {
    /// The board to play, or - for standard input [default: a glider gun]
    pub file: Option<PathBuf>,

    #[command(subcommand)]
    mode: Option<Mode>,

    /// Play a classic pattern, such as glider or acorn, or an apgcode, such as xq4_153
    #[arg(long, value_name = "NAME", value_parser = values::pattern)]
    pub pattern: Option<Board>,

    /// Play a random board
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    pub random: Option<Size>,

    /// The chance that a random cell is live [default: 0.5]
    #[arg(long, global = true, value_name = "P", value_parser = values::chance)]
    pub density: Option<f64>,

    /// Frames a second [default: 10]
    #[arg(long, global = true, value_name = "F", value_parser = values::rate)]
    pub fps: Option<f64>,

    /// Steps to take [default: 0, endless]
    #[arg(short = 'n', long, global = true, value_name = "N", value_parser = values::count)]
    pub generations: Option<u64>,

    /// Get the same random board every time
    #[arg(long, global = true, value_name = "S", value_parser = values::count)]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub board_flags: BoardFlags,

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

    /// The chance that a cell starts live [default: 0.5]
    #[arg(value_parser = values::chance)]
    alive_chance: Option<f64>,

    /// Frames a second [default: 10]
    #[arg(value_name = "FPS", value_parser = values::rate)]
    rate: Option<f64>,
}

impl Args {
    /// Returns the arguments with `gol random ...` rewritten as the flags that it stands for. Fails
    /// if the arguments make no sense together.
    pub fn checked(mut self) -> Result<Self> {
        let origins = [
            self.file.is_some(),
            self.pattern.is_some(),
            self.random.is_some(),
            self.mode.is_some(),
        ];
        if origins.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Failure::usage(
                "give only one of a FILE, --pattern, --random and `random`",
            ));
        }
        if self.board_flags.surface().is_some() && self.board_flags.edges.is_some() {
            return Err(Failure::usage("give either --edges or a suffix on --rule"));
        }
        if let Some(Mode::Random(random)) = self.mode.take() {
            self.fps = once(self.fps, random.rate, "--fps or FPS")?;
            self.generations =
                once(self.generations, random.steps, "--generations or GENERATIONS")?;
            self.density = once(self.density, random.alive_chance, "--density or ALIVE_CHANCE")?;
            self.random = Some(Size { rows: random.rows.get(), columns: random.cols.get() });
        }
        if self.random.is_none() && self.seed.is_some() {
            return Err(Failure::usage("--seed is for `gol random` and --random"));
        }
        if self.random.is_none() && self.density.is_some() {
            return Err(Failure::usage("--density is for `gol random` and --random"));
        }
        Ok(self)
    }
}

/// Returns a value that may be given as a flag or by its position. Fails if it was given both ways.
fn once<T>(flag: Option<T>, positional: Option<T>, names: &str) -> Result<Option<T>> {
    match (flag, positional) {
        (Some(_), Some(_)) => Err(Failure::usage(format!("give either {names}, not both"))),
        (flag, positional) => Ok(flag.or(positional)),
    }
}
