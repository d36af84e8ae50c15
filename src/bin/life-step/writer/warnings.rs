//! Warnings about the output: the format changes what the board means, or does not match the name
//! of the output file.

use life_step::{Board, Characters, Edges, Feature, Format, Region, Rule};

use std::io::{self, Write};

use life_step::cli::failure::say;
use life_step::cli::source::BoardFlags;

/// Warns if `format` cannot hold the rule or the edges that the input file stated. A rule or edges
/// from a flag get no warning, because the user already knows about them.
pub fn of_losses(board: &Board, format: Format, board_flags: BoardFlags) {
    let rule = board.rule();
    let edges = board.edges();
    let loses_rule =
        board_flags.rule.is_none() && rule != Rule::CONWAY && !format.holds(Feature::Rule);
    let loses_edges = !matches!(edges, Edges::Dead | Edges::Open)
        && !board_flags.has_edges()
        && !format.holds(Feature::Edges);
    let mut lost = Vec::from_iter(loses_rule.then(|| format!("the rule {rule}")));
    let mut flags = Vec::from_iter(loses_rule.then(|| format!("--rule {rule}")));
    if loses_edges && edges == Edges::Wrap {
        lost.push("the torus".to_owned());
        flags.push(format!("--edges {edges}"));
    } else if loses_edges && let Some(surface) = board.surface() {
        lost.push(format!("the {edges}"));
        flags = vec![format!("--rule '{rule}:{surface}'")];
    }
    if !lost.is_empty() {
        let lost = lost.join(" or ");
        let flags = flags.join(" ");
        say(&format!("warning: {format} cannot hold {lost}; give {flags} when you read it again"));
    }
}

/// Warns if the extension of the output file, such as `svg`, suggests a format other than `format`.
pub fn of_extension(extension: &str, format: Format) {
    const PICTURES: [&str; 12] =
        ["svg", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "pbm", "pgm", "ppm", "pdf", "mp4"];
    const DATA: [&str; 11] =
        ["npy", "npz", "mat", "xls", "xlsx", "ods", "parquet", "xml", "html", "yaml", "yml"];
    let help = match extension {
        "csv" | "tsv" if format != Format::Csv => "`--to csv` writes a table",
        "json" if format != Format::Json => "`--to json` writes an array of rows",
        _ if PICTURES.contains(&extension) => {
            "`--to png` and `--to gif` draw pictures, in a file of their own"
        }
        _ if DATA.contains(&extension) => "`--to csv` and `--to json` write tables of cells",
        _ => return,
    };
    say(&format!("warning: the .{extension} file will hold {format}\n  = help: {help}"));
}

/// Warns if a grid, CSV or JSON board is written in a format that records its dead edges. The input
/// did not state any edges, so its author may not have meant the board to have them.
pub fn of_walls(board: &Board, format: Format) {
    let is_drawn = matches!(board.format(), Format::Grid | Format::Csv | Format::Json);
    if is_drawn && format.holds(Feature::Edges) {
        say(&format!(
            "warning: as {format}, this board keeps its size and its dead edges\n  \
             = help: `--edges open` puts it on the open plane, and `--edges dead` keeps the edges without this warning"
        ));
    }
}

/// Warns if a position does not fit in 32 bits. Golly has that limit in all formats but macrocell.
pub fn of_distance(board: &Board, format: Format) {
    if !format.holds(Feature::Position)
        || format == Format::Macrocell
        || board.edges() != Edges::Open
    {
        return;
    }
    let Region { top, left, bottom, right } = board.extent();
    if [top, left, bottom, right].into_iter().any(|index| i32::try_from(index).is_err()) {
        say(&format!(
            "warning: Golly would misplace this {format}, whose positions do not fit in 32 bits\n  \
             = help: `--to mc` writes a file that Golly places correctly"
        ));
    }
}

/// Warns that Golly stores the cells of a B0 rule inverted. If the rule came from the input file,
/// the reader has already given this warning.
pub fn of_inversion(board: &Board, format: Format, board_flags: BoardFlags) {
    let is_b0 = board.rule().next_for([[false; 3]; 3]);
    let was_read_so = board_flags.rule.is_none();
    if is_b0 && format.holds(Feature::Rule) && !was_read_so {
        say(&format!(
            "warning: Golly stores the cells of a B0 rule inverted, so it would see another board in this `{format}` file"
        ));
    }
}

/// Warns if `--chars` gives one of the format's own characters the opposite meaning. Kata, CSV,
/// plaintext and Life 1.05 are always written in their own characters.
pub fn of_characters(format: Format, chosen: Characters) {
    let own = match format {
        Format::Kata | Format::Life105 => ['.', '*'],
        Format::Cells => ['.', 'O'],
        Format::Csv => ['0', '1'],
        Format::Grid | Format::Rle | Format::Life106 | Format::Macrocell | Format::Json => return,
        // The enum is non-exhaustive, so Rust needs this arm. Clippy fails if a variant reaches it.
        _ => return,
    };
    let is_swapped = chosen.to_string().chars().rev().zip(own).any(|(chosen, own)| chosen == own);
    if is_swapped {
        let [dead, live] = own;
        say(&format!(
            "warning: {format} is always written with `{dead}` for dead and `{live}` for live\n  \
             = help: read it again without `--chars`, or write it with `--to grid`"
        ));
    }
}

/// A writer that passes text on to `out`, and measures the longest line.
pub struct LineMeter<'a> {
    out: &'a mut dyn Write,
    this_line: usize,
    longest_line: usize,
}

impl<'a> LineMeter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, this_line: 0, longest_line: 0 }
    }

    pub fn warn_of_long_lines(&self, format: Format) {
        /// Golly cuts a line of this length, and reads the rest of it as the next line.
        const LINE_THAT_GOLLY_SPLITS: usize = 20_000;
        if self.longest_line >= LINE_THAT_GOLLY_SPLITS {
            say(&format!(
                "warning: this `{format}` file has a line of {} characters, which Golly would split\n  \
                 = help: `--to rle` writes cells in short lines; a long comment must be shortened",
                self.longest_line
            ));
        }
    }
}

impl Write for LineMeter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes)?;
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', bytes) {
            self.longest_line =
                self.longest_line.max(std::mem::take(&mut self.this_line) + end - start);
            start = end + 1;
        }
        self.this_line += bytes.len() - start;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
