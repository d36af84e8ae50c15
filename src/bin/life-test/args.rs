//! The arguments of `life-test`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;

use life_step::cli::generate::Document;
use life_step::cli::source::BoardFlags;
use life_step::cli::values;

/// Test your own solution of the Game of Life kata, and name its mistake
#[derive(Parser)]
#[command(
    name = "life-test",
    version,
    max_term_width = 100,
    override_usage = "life-test [OPTIONS] PROGRAM [ARGS]...",
    mut_arg("rule", |arg| arg.help("The rule that is right [default: B3/S23]")),
    mut_arg("edges", |arg| arg.help("The edges that are right [default: dead]")),
    after_help = "Examples:\n  life-test python3 mine.py    the board comes on standard input\n  \
        life-test ./mine {}          the board is the file that stands in place of {}\n\n\
        Exit status: 0 if the program is right, 3 if it is wrong, 1 if it cannot be started."
)]
pub struct Args {
    /// The program and its arguments. It is to read a board, and print the next generation
    #[arg(value_name = "PROGRAM", trailing_var_arg = true)]
    #[arg(required_unless_present_any = ["cases", "generate"])]
    pub command: Vec<OsString>,

    /// How long each run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,

    #[command(flatten)]
    pub board_flags: BoardFlags,

    /// Write the boards in the form of this file, such as a bare grid or JSON, and not as kata
    #[arg(long, value_name = "FILE")]
    pub like: Option<PathBuf>,

    /// Print the verdict as a row of CSV, under its header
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
