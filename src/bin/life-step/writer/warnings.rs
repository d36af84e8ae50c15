//! Warnings about the output: its format cannot hold something, or Golly has a limit.

use std::io::{self, Write};

use life_step::cli::failure::say;
use life_step::cli::losses::Losses;
use life_step::cli::source::BoardFlags;
use life_step::{Board, Edges, Format, Region};

/// Warns if `format` cannot hold the rule or the edges that the input file stated. A rule or edges
/// from a flag get no warning, because the user already knows about them.
pub fn of_losses(board: &Board, format: Format, board_flags: BoardFlags) {
    let (rule, edges) = (board.rule(), board.edges());
    // The user knows what `--bare` leaves out.
    let losses = Losses::of(board, format, board_flags, false);
    // Dead edges get no warning. Nor does the open plane of Golly's formats, which no file states.
    let is_drawn = matches!(board.format(), Format::Kata | Format::Grid);
    let loses_edges = losses.edges && edges != Edges::Dead && (edges != Edges::Open || is_drawn);
    let mut lost = Vec::from_iter(losses.rule.then(|| format!("the rule {rule}")));
    let mut flags = Vec::from_iter(losses.rule.then(|| format!("--rule {rule}")));
    if loses_edges && Edges::ALL.contains(&edges) {
        lost.push(if edges == Edges::Wrap { "the torus" } else { "the open plane" }.to_owned());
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

/// Warns if a position does not fit in 32 bits. Golly has that limit in all formats but macrocell.
pub fn of_distance(board: &Board, format: Format) {
    if !matches!(format, Format::Rle | Format::Life105 | Format::Life106)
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
