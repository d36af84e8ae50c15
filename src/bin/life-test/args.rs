//! The arguments of `life-test`.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;

use life_step::cli::generate::Document;
use life_step::cli::source::BoardFlags;
use life_step::cli::values::{self, Size};

/// The maximum side for `--size`. Test boards are plain lists and are written many times, so they
/// must stay small. A solution is unlikely to have a larger fixed array.
const MAX_SIDE: u64 = 1000;

const EXAMPLES: &str = "\
Examples:
  life-test python3 mine.py                the board comes on standard input
  life-test ./mine {}                      {} is replaced by the name of the board's file
  life-test ./mine {} {steps}              {steps} is replaced by the number of steps
  life-test --like sample.txt ./mine       the boards are written just as sample.txt is

Exit status:
  0  the program is right
  1  the program cannot be started
  2  bad usage
  3  the program is wrong";

/// Test your own solution of the Game of Life kata, and name its mistake
#[derive(Parser)]
#[command(
    name = "life-test", bin_name = "life-test",
    version,
    max_term_width = 100,
    override_usage = "life-test [OPTIONS] PROGRAM [ARGS]...",
    mut_arg("rule", |arg| arg.help("The rule that the program should follow [default: the sample's, or B3/S23]").long_help(None)),
    mut_arg("edges", |arg| arg.help("The edges that the program should use [default: the sample's, or dead]").long_help(None)),
    mut_arg("chars", |arg| arg.help("The dead and the live character of the boards, like 01 or -X")),
    after_help = EXAMPLES
)]
pub struct Args {
    /// The program and its arguments. It must read a board, and print the next generation
    #[arg(value_name = "PROGRAM", trailing_var_arg = true)]
    #[arg(required_unless_present_any = ["cases", "generate"])]
    pub command: Vec<OsString>,

    /// The number of steps that the program takes [default: 1, and with {steps} also 5]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::positive_count)]
    pub steps: Option<NonZeroU64>,

    /// Write the boards exactly as this file is written, or in a format such as grid, csv or json
    #[arg(long, value_name = "FILE")]
    pub like: Option<PathBuf>,

    /// Give every board this size, for a program with a fixed array
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    pub size: Option<Size>,

    #[command(flatten)]
    pub board_flags: BoardFlags,

    /// How long each run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,

    /// Fail unless the answer is written in exactly the form of the input, apart from its line ends
    #[arg(long, conflicts_with = "cases")]
    pub exact: bool,

    /// Run every board, print a line for each, and end with a score
    #[arg(long, conflicts_with = "cases")]
    pub all: bool,

    /// Print the verdict as a row of CSV, under its header. With --all, print a row for each board
    #[arg(long, conflicts_with = "cases")]
    pub stats: bool,

    /// Write the boards and their answers into this folder, and run nothing
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    pub cases: Option<PathBuf>,

    /// Print the man page, or completions for a shell
    #[arg(long, exclusive = true, value_name = "KIND")]
    pub generate: Option<Document>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Ok(Duration::try_from_secs_f64(values::rate(text)?).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<Size, String> {
    let size = values::size(text)?;
    if size.rows.max(size.columns) > MAX_SIDE {
        return Err(format!("a board may have at most {MAX_SIDE} rows and {MAX_SIDE} columns"));
    }
    Ok(size)
}
