//! Writes boards as text, in the format that was asked for.

use std::io::Write;

use life_step::{Board, Edges, Feature, Format, Rule};

use crate::args::usage;
use crate::common::failure::{Result, say};
use crate::common::source::BoardFlags;
use crate::output::Output;

pub struct WriteOptions {
    pub format: FormatChoice,
    /// Several generations of one board are to be written.
    pub is_series: bool,
    pub board_flags: BoardFlags,
    /// That of the output file, unless a format was asked for by name.
    pub extension: Option<String>,
    pub is_quiet: bool,
}

impl WriteOptions {
    /// Whether several boards that came in one input can go out in one.
    pub fn takes_several(&self) -> bool {
        let keeps = |&input: &Format| {
            input.holds(Feature::SeveralBoards)
                && self.format.for_input(input).holds(Feature::SeveralBoards)
        };
        !self.is_series && Format::ALL.iter().any(keeps)
    }
}

#[derive(Clone, Copy)]
pub enum FormatChoice {
    AsRead,
    Exactly(Format),
    /// This one, unless the input's own has the same extension.
    WithExtensionOf(Format),
}

impl FormatChoice {
    fn for_input(self, input: Format) -> Format {
        match self {
            Self::AsRead => input,
            Self::WithExtensionOf(format) if format.extension() == input.extension() => input,
            Self::WithExtensionOf(format) | Self::Exactly(format) => format,
        }
    }
}

pub struct BoardWriter<'a> {
    options: WriteOptions,
    out: &'a mut Output,
    is_first: bool,
}

impl<'a> BoardWriter<'a> {
    pub fn new(options: WriteOptions, out: &'a mut Output) -> Self {
        Self { options, out, is_first: true }
    }

    pub fn write(&mut self, board: &Board) -> Result<()> {
        let format = self.options.format.for_input(board.format());
        let separator = separator(format);
        if self.is_first {
            self.check_format(board, format)?;
        } else {
            self.out.write_all(separator.unwrap_or_default().as_bytes())?;
        }
        self.is_first = false;

        let has_a_byte_a_cell = matches!(format, Format::Kata | Format::Grid);
        if has_a_byte_a_cell && board.edges() != Edges::Open {
            self.out.expect(board.extent().rows() * board.extent().columns());
        }
        board.write(format, &mut self.out)?;
        Ok(self.out.flush_now_and_then()?)
    }

    fn check_format(&self, board: &Board, format: Format) -> Result<()> {
        if self.options.is_series && separator(format).is_none() {
            return Err(usage(format!(
                "{format} holds one board to a file, so --every needs --to kata, grid or gif, or --stats"
            )));
        }
        if !self.options.is_quiet {
            warn_of_losses(board, format, self.options.board_flags);
            if let Some(extension) = &self.options.extension {
                warn_of_extension(extension, format);
            }
        }
        Ok(())
    }
}

/// What goes between two boards, if they can follow each other. Grids and CSV do so only for the eye.
fn separator(format: Format) -> Option<&'static str> {
    if matches!(format, Format::Grid | Format::Csv) {
        Some("\n")
    } else {
        format.holds(Feature::SeveralBoards).then_some("")
    }
}

/// Speaks only of what the input file stated: the user knows what they asked for themselves.
fn warn_of_losses(board: &Board, format: Format, board_flags: BoardFlags) {
    let mut lost = Vec::new();
    let mut flags = Vec::new();
    let rule = board.rule();
    if board_flags.rule.is_none() && rule != Rule::CONWAY && !format.holds(Feature::Rule) {
        lost.push(format!("the rule {rule}"));
        flags.push(format!("--rule {rule}"));
    }
    let edges = board.edges();
    let unusual_edges = match edges {
        Edges::Dead | Edges::Open => None,
        Edges::Wrap => Some("the torus"),
        // Rust asks for this arm because the enum may grow. Clippy fails if it ever has.
        _ => Some("these edges"),
    };
    if let Some(name) =
        unusual_edges.filter(|_| board_flags.edges.is_none() && !format.holds(Feature::Edges))
    {
        lost.push(name.to_owned());
        flags.push(format!("--edges {edges}"));
    }
    if !lost.is_empty() {
        let lost = lost.join(" or ");
        let flags = flags.join(" ");
        say(&format!("warning: {format} cannot hold {lost}; give {flags} when you read it again"));
    }
}

/// These extensions choose no format, and a file that had one would not be what its name says.
fn warn_of_extension(extension: &str, format: Format) {
    const PICTURES: [&str; 12] =
        ["svg", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "pbm", "pgm", "ppm", "pdf", "mp4"];
    const DATA: [&str; 11] =
        ["npy", "npz", "mat", "xls", "xlsx", "ods", "parquet", "xml", "html", "yaml", "yml"];
    let help = match extension {
        "csv" | "tsv" if format != Format::Csv => "`--to csv` writes a table",
        "json" if format != Format::Json => "`--to json` writes an array of rows",
        _ if PICTURES.contains(&extension) => "`--to png` and `--to gif` draw pictures",
        _ if DATA.contains(&extension) => "`--to csv` and `--to json` write tables of cells",
        _ => return,
    };
    say(&format!("warning: the .{extension} file will hold {format}\n  = help: {help}"));
}
