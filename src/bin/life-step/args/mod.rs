//! The arguments of `life-step`, each valid on its own. `job` checks that they agree.
//!
//! Clap allows only one flag of the group `task`.

mod column;
mod target;
mod values;
#[cfg(windows)]
pub mod wildcards;

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Arg, Parser};
use life_step::cli::failure::Failure;
use life_step::cli::generate::Document;
use life_step::cli::source::BoardFlags;
use life_step::cli::values::{Size, chance, count, named, pattern, positive_count, size};
use life_step::{Board, Format, Region, Symmetry};

pub use column::Column;
pub use target::{Extension, FormatChoice, Picture, Target, is_gzipped, separator};
pub use values::{Flip, Placement};
use values::{bytes, fps, quarter_turns, region, seeds, threads};

const HELP_TEMPLATE: &str = "{about}

{usage-heading} {usage}
       life-step input.txt > output.txt

{all-args}{after-help}";

/// Hides all but the main flags from `-h`, so that it fits a screen. `summary.txt` names the rest.
fn describe_only_the_main_flags(arg: Arg) -> Arg {
    let is_main = matches!(arg.get_help_heading(), None | Some("Answers"));
    arg.hide_short_help(!is_main)
}

/// Advance a Game of Life board, and write it in the format that it came in
#[derive(Parser)]
#[command(
    name = "life-step",
    bin_name = "life-step",
    version,
    allow_negative_numbers = true,
    max_term_width = 100,
    mut_args = describe_only_the_main_flags,
    help_template = HELP_TEMPLATE,
    disable_help_flag = true,
    disable_version_flag = true,
    after_help = include_str!("summary.txt"),
    after_long_help = include_str!("examples.txt")
)]
pub struct Args {
    /// The board, in any format. If FILE is - or missing, read standard input
    pub file: Option<PathBuf>,

    #[arg(hide = true)]
    pub more_files: Vec<PathBuf>,

    /// Steps to take, like 5, 1_000, 1e6 or 2^20 [default: 1]
    ///
    /// With -n 0 the board is only checked for errors and written again. The default is 100 for a
    /// GIF; 1e6 with --find-cycle, --identify and --census; and 0 for --random or --pattern alone.
    /// Without -n, those three searches also give up on a board after a few seconds of work.
    #[arg(short = 'n', long, value_name = "N", value_parser = count)]
    pub steps: Option<u64>,

    /// Write to FILE, which is left as it was after an error
    ///
    /// FILE may be the input file, if nothing of it would be lost. The extensions .rle, .cells,
    /// .lif, .mc, .csv, .tsv, .json, .png and .gif choose a format, and a final .gz compresses it.
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Say whether FILE is the right result, and if not, why
    ///
    /// FILE may be - for standard input. If it is a folder, each file below it is checked.
    /// With --stats the verdicts are written as CSV. To test a whole program, see life-test.
    #[arg(
        long,
        help_heading = "Answers",
        value_name = "FILE",
        group = "task",
        conflicts_with = "every"
    )]
    pub check: Option<PathBuf>,

    /// Show how the last step is computed, cell by cell
    ///
    /// This prints the board, each cell's number of live neighbours, and the result.
    #[arg(long, help_heading = "Answers", group = "task", conflicts_with_all = ["every", "stats"])]
    pub explain: bool,

    /// Write the start, every Kth generation, and the last
    #[arg(long, help_heading = "Answers", value_name = "K", value_parser = positive_count)]
    pub every: Option<NonZeroU64>,

    /// Write generation and population as CSV, not boards
    #[arg(long, help_heading = "Answers", conflicts_with = "to")]
    pub stats: bool,

    /// Say when the board first repeats, and its period
    ///
    /// The period is the number of steps between two repeats. -n sets how far to search.
    #[arg(long, help_heading = "Answers", group = "task", conflicts_with_all = ["every", "stats"])]
    pub find_cycle: bool,

    /// Say what becomes of each board: lifespan, period, name
    ///
    /// The lifespan is the number of steps until the board settles. You may give several FILEs. The
    /// output is CSV, but on a terminal a single board is described in words.
    #[arg(long, help_heading = "Answers", group = "task", conflicts_with_all = ["every", "stats"])]
    pub identify: bool,

    /// Count the objects that all the boards leave, as CSV
    ///
    /// You may give several FILEs. The boards must lie on the open plane (see --edges). Each row
    /// has an object's apgcode (a standard code for its shape), its name, its count, and the first
    /// board that leaves it.
    #[arg(long, help_heading = "Answers", group = "task", conflicts_with_all = ["every", "stats"])]
    pub census: bool,

    /// The columns of --stats or --identify, with commas between them
    #[arg(
        long,
        help_heading = "Formats",
        value_name = "A,B,...",
        value_delimiter = ',',
        conflicts_with = "check"
    )]
    pub columns: Vec<Column>,

    /// Read this format, whatever the content looks like
    #[arg(long, help_heading = "Formats", value_name = "FORMAT")]
    #[arg(value_parser = named(Format::ALL))]
    pub from: Option<Format>,

    /// Write this format
    #[arg(long, help_heading = "Formats", value_name = "FORMAT", group = "task")]
    #[arg(value_parser = Target::parser())]
    pub to: Option<Target>,

    /// Leave out the words that state the rule and the edges of a kata board, a grid or plaintext
    #[arg(long, help_heading = "Formats")]
    pub bare: bool,

    /// The width of a cell in a picture. The default depends on the size of the board
    #[arg(long, help_heading = "Formats", value_name = "PIXELS")]
    #[arg(value_parser = positive_count)]
    pub scale: Option<NonZeroU64>,

    /// Frames a second in a GIF [default: 10]
    #[arg(long, help_heading = "Formats", value_name = "F", value_parser = fps)]
    pub fps: Option<f64>,

    #[command(flatten, next_help_heading = "The board")]
    pub board_flags: BoardFlags,

    /// Start from a classic pattern, such as glider or acorn, or from an apgcode, such as xq4_153
    ///
    /// An apgcode is a standard code for a shape. The pattern lies on the open plane (see --edges),
    /// and is written as RLE. With --pad or --size it is written as a kata board.
    #[arg(long, value_name = "NAME", value_parser = pattern)]
    #[arg(conflicts_with_all = ["file", "from", "random"])]
    pub pattern: Option<Board>,

    /// Print a line for each classic pattern
    #[arg(long, exclusive = true)]
    pub list_patterns: bool,

    /// Turn the board clockwise. The top left corner stays where it was
    #[arg(long, value_name = "DEGREES", value_parser = quarter_turns())]
    pub rotate: Option<i32>,

    /// Mirror the board, after any --rotate
    #[arg(long, value_name = "WAY")]
    pub flip: Option<Flip>,

    /// Add N dead cells on every side. A pattern on the open plane becomes a finite board
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "size")]
    pub pad: Option<u64>,

    /// Centre the pattern on a finite board of this size
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    pub size: Option<Size>,

    /// Add the live cells of FILE, with their top left corner at ROW,COL
    ///
    /// FILE may be - for standard input. If there is no such file, FILE may be the name of a
    /// classic pattern or an apgcode. You may give this flag several times.
    #[arg(long, value_name = "FILE@ROW,COL", allow_hyphen_values = true)]
    pub place: Vec<Placement>,

    /// Write only this region of each result, given by its top left corner and its size
    #[arg(long, value_name = "ROW,COL,ROWSxCOLS", value_parser = region, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["check", "explain", "find_cycle", "identify", "census"])]
    pub crop: Option<Region>,

    /// Start from a random board, in place of a file
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    #[arg(conflicts_with_all = ["file", "from"])]
    pub random: Option<Size>,

    /// The chance that a random cell is live [default: 0.5]
    #[arg(long, value_name = "P", value_parser = chance)]
    pub density: Option<f64>,

    /// Make the random board symmetric
    ///
    /// C2 is a half turn, and C4 is quarter turns. D2_+ is a mirror between the top and the bottom,
    /// and D2_x a diagonal mirror. D4_+ and D4_x are two such mirrors, and D8 is all of them.
    #[arg(long, value_name = "NAME", value_parser = named(Symmetry::ALL))]
    pub symmetry: Option<Symmetry>,

    /// Give the same random board every time, on every machine; A..B gives one for each seed
    #[arg(long, value_name = "S", value_parser = seeds)]
    pub seed: Option<RangeInclusive<u64>>,

    /// Use at most N threads. By default all cores are used where they help
    #[arg(short = 'j', long, help_heading = "Other", value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,

    /// The memory that a pattern on the open plane may use, like 512M [default: 2G]
    #[arg(long, help_heading = "Other", value_name = "SIZE", value_parser = bytes)]
    pub max_memory: Option<u64>,

    /// Make --find-cycle, --identify and --census give up on a board with more than N live cells
    #[arg(long, help_heading = "Other", value_name = "N", value_parser = count)]
    pub max_population: Option<u64>,

    /// Show no progress bar and no warnings
    #[arg(short, long, help_heading = "Other")]
    pub quiet: bool,

    /// Print the man page, or completions for a shell
    #[arg(long, help_heading = "Other", value_name = "KIND", exclusive = true)]
    pub generate: Option<Document>,

    /// Print this help; -h prints a summary
    #[arg(short, long, help_heading = "Other", action = clap::ArgAction::Help)]
    help: (),

    /// Print the version
    #[arg(short = 'V', long, help_heading = "Other", action = clap::ArgAction::Version)]
    version: (),
}

impl Args {
    /// Whether the boards come from FILE or standard input, and are not generated.
    pub fn reads_a_file(&self) -> bool {
        self.random.is_none() && self.pattern.is_none()
    }

    /// Returns FILE, or `-` if it is missing. Returns `None` if the boards are generated.
    pub fn first_file(&self) -> Option<&Path> {
        self.reads_a_file().then(|| self.file.as_deref().unwrap_or(Path::new("-")))
    }

    pub fn is_resized(&self) -> bool {
        self.pad.is_some() || self.size.is_some()
    }

    pub fn output_extension(&self) -> Option<Extension> {
        Extension::of(self.output.as_deref()?)
    }

    /// Returns the byte between the fields of a table.
    pub fn delimiter(&self) -> u8 {
        let has_tabs = self.output_extension().is_some_and(|extension| extension.has_tabs());
        if has_tabs { b'\t' } else { b',' }
    }

    /// Returns the format that `--to` or the extension of -o names, or `None` if neither names one.
    pub fn target(&self) -> Option<Target> {
        self.to.or_else(|| Target::of_extension(self.output_extension()?.usual()))
    }

    /// Returns the usage error for advice that would turn the output into a picture or a report.
    /// The file named by -o may hold a board, which following that advice would overwrite.
    pub fn advise_another_output(&self, advice: &str) -> Failure {
        let more = if self.output.is_some() { ", and give -o a new name" } else { "" };
        Failure::usage(format!("{advice}{more}"))
    }
}
