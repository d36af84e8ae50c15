//! Reads each board of an input. The strict kata reader is tried first, and then the tolerant one.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::drawn::bounds::read_trailer;
use super::golly::states::MARKS;
use super::overrides::Overrides;
use super::text::Lines;
use super::{kata, tolerant};
use crate::board::Presentation;
use crate::error::{Error, Result};
use crate::{Board, Characters, Edges, Format, Region, Remedy, Rule, limits};

/// Reads the boards of one input, in any [`Format`]. It detects gzip, a byte-order mark and the
/// line ends by itself, and does its own buffering.
///
/// A `Reader` is an iterator, because an input may hold several kata boards or a series of RLE
/// patterns. It yields at least one item, and nothing after an error. Use [`Reader::single`] if you
/// expect exactly one board.
///
/// ```
/// # use life_step::{Edges, Reader};
/// let board = Reader::new("bo$2bo$3o!".as_bytes()).edges(Edges::Wrap).single()?;
/// assert_eq!((board.population(), board.extent().rows()), (5, 3));
/// # Ok::<(), life_step::Error>(())
/// ```
pub struct Reader<'a> {
    /// The input, until the first board is requested. After that, `lines` owns the input.
    pub(super) input: Option<Box<dyn Read + 'a>>,
    lines: Option<Lines<'a>>,
    pub(crate) overrides: Overrides,
    is_live: bool,
    next: Next,
    has_generation: bool,
    has_position: bool,
    warnings: Vec<String>,
}

/// What comes next in the input.
#[derive(Clone, Copy)]
enum Next {
    FirstBoard,
    /// Another board in this format.
    Board(Format),
    /// Another pattern of RLE, whose header or runs start in the line of this number.
    Pattern(u64),
    /// The lines after a strict kata board of this many rows. They have not been read yet, because
    /// the input is [live](Reader::live) and had sent nothing more.
    Trailer(u64),
    /// Another grid or table of a [series](Reader::series), which must have this size.
    SameSize(Format, Region),
    End,
}

impl<'a> Reader<'a> {
    /// The maximum number of bytes that gzip input may expand to. A later release may allow more.
    pub const GUNZIP_LIMIT: u64 = limits::GUNZIPPED_BYTES;

    /// Returns a reader that detects the format from the content. Nothing is read until the first
    /// board is requested.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Some(Box::new(input)),
            lines: None,
            overrides: Overrides::default(),
            is_live: false,
            next: Next::FirstBoard,
            has_generation: false,
            has_position: false,
            warnings: Vec::new(),
        }
    }

    /// Reads the input as `format`, instead of detecting the format from the content.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.overrides.format = Some(format);
        self
    }

    /// Gives the reader the name of the file, as a hint for content that could be in either of two
    /// formats. For example, bare rows in a file named `glider.cells` are read as [`Format::Cells`]
    /// and not as [`Format::Grid`]. The file is not opened.
    #[must_use]
    pub fn file_name(mut self, name: impl AsRef<Path>) -> Self {
        let name = name.as_ref().to_string_lossy().to_ascii_lowercase();
        let extension =
            name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension);
        self.overrides.is_named_cells = extension == Format::Cells.extension();
        self
    }

    /// Gives every board this rule in place of the rule in the file. A file that states an
    /// unsupported rule can then be read.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.overrides.rule = Some(rule);
        self
    }

    /// Gives every board these edges in place of the edges in the file, as [`Board::set_edges`]
    /// does. A file that states unsupported edges can then be read.
    #[must_use]
    pub fn edges(mut self, edges: Edges) -> Self {
        self.overrides.edges = Some(edges);
        self
    }

    /// Sets the characters that mean a dead cell and a live cell.
    ///
    /// A board that is drawn in other characters is still read as usual. In both cases, the board
    /// is later written in `characters`, as after [`Board::set_characters`].
    #[must_use]
    pub fn characters(mut self, characters: Characters) -> Self {
        self.overrides.characters = Some(characters);
        self
    }

    /// Reads grids or CSV tables that have blank lines between them as several boards. By default,
    /// such an input is an error.
    ///
    /// Boards without a size line must all have the same size, and at least two rows.
    #[must_use]
    pub fn series(mut self) -> Self {
        self.overrides.is_series = true;
        self
    }

    /// Prepares the reader for a pipe or a socket, whose writer may wait for a reply to each board.
    ///
    /// The reader then returns a kata board in the form that we write as soon as its last row has
    /// arrived. So an extra row may be reported only after the board has been returned.
    #[must_use]
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Whether the input is [live](Reader::live) and nothing of the next board has arrived, so that
    /// asking for that board may wait for any time. Flush your replies before you do.
    pub fn is_idle(&self) -> bool {
        self.is_live && self.lines.as_ref().is_none_or(Lines::is_idle)
    }

    /// Reads and returns the next board, which must be the last one in the input. Of several RLE
    /// patterns it returns the first, as Golly does, with a [warning](Reader::warnings).
    ///
    /// Fails if the input cannot be read, if it is not a valid board, if no board is left, or if
    /// another board follows.
    pub fn single(&mut self) -> Result<Board> {
        self.is_live = false;
        let mut board =
            self.next().unwrap_or_else(|| Err(Error::invalid("there is no board left")))?;
        if let (Next::Pattern(line), Some(lines)) = (self.next, &mut self.lines) {
            lines.finish()?;
            self.next = Next::End;
            self.warnings
                .push(format!("only the first pattern is used; another starts in line {line}"));
            board.presentation.left_out = Some("its other patterns");
        }
        if !matches!(self.next, Next::End)
            && let Some(lines) = &mut self.lines
            && let Some(line) = lines.peek()?
        {
            return Err(line
                .error("a second board starts here, but only one can be used")
                .advise("put each board in a file of its own")
                .with_remedy(Remedy::ReadEachBoard));
        }
        Ok(board)
    }

    /// Whether the input stated the generation of the board that was read last. If it did not, the
    /// board's generation is 0.
    pub fn has_generation(&self) -> bool {
        self.has_generation
    }

    /// Whether the input stated the position of the board that was read last, and not only the
    /// shape of its live cells.
    pub fn has_position(&self) -> bool {
        self.has_position
    }

    /// Returns what was left out of the board that was read last, such as the marks of
    /// `LifeHistory`. Each warning is a sentence.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns a reader of another input, with the same settings as this reader.
    pub(crate) fn sibling<'b>(&self, input: impl Read + 'b) -> Reader<'b> {
        Reader { overrides: self.overrides, ..Reader::new(input) }
    }

    fn read_next(&mut self) -> Result<Option<Board>> {
        if let Some(input) = self.input.take() {
            self.lines = Some(Lines::new(input)?);
        }
        let Some(lines) = &mut self.lines else { return Ok(None) };
        if let Next::Trailer(rows) = self.next {
            read_trailer(lines, rows)?;
            self.next = kata_or_end(lines)?;
        }
        let format = match self.next {
            Next::FirstBoard => None,
            Next::Board(format) | Next::SameSize(format, _) => Some(format),
            Next::Pattern(_) => Some(Format::Rle),
            Next::Trailer(_) | Next::End => return Ok(None),
        };
        let may_be_strict =
            format.or(self.overrides.format).is_none_or(|format| format == Format::Kata)
                && self.overrides.allows_strict_kata();
        let mut board;
        if may_be_strict && let Some(strict) = kata::read(lines, self.overrides)? {
            board = strict;
            self.next = after_strict_kata(&mut board, lines, self.is_live)?;
        } else {
            let end_of_title = if let Next::Pattern(line) = self.next { line } else { 0 };
            let contents = match format {
                Some(format) => tolerant::read(lines, format, end_of_title, self.overrides),
                None => tolerant::read_first(lines, self.overrides),
            };
            // If the gzip checksum is wrong, report that, because the damage caused this error.
            let contents = contents.or_else(|error| lines.finish().and(Err(error)))?;
            let next_pattern = contents.next_pattern;
            board = contents.into_board()?;
            self.next = match next_pattern {
                Some(line) => Next::Pattern(line),
                None => after_other_board(&board, lines, self.next)?,
            };
        }
        lines.note_progress();
        self.note_what_was_stated(&board);
        self.overrides.apply(&mut board)?;
        Ok(Some(board))
    }

    fn note_what_was_stated(&mut self, board: &Board) {
        let Presentation { lacks_generation, has_position, format, left_out, .. } =
            board.presentation;
        self.has_generation = !lacks_generation;
        self.has_position = has_position || (board.edges() != Edges::Open && format != Format::Rle);
        self.warnings.clear();
        if left_out == Some(MARKS) {
            self.warnings.push("the rule is run without its `History` or `Super` states, so the marks on the cells are not copied".to_owned());
        }
    }
}

fn after_strict_kata(board: &mut Board, lines: &mut Lines<'_>, is_live: bool) -> Result<Next> {
    let rows = board.presentation.frame.unwrap_or_else(|| board.extent()).rows();
    // Do not wait for an idle pipe, because its writer may want the result before it sends more.
    if is_live && lines.is_idle() {
        return Ok(Next::Trailer(rows));
    }
    if !kata::is_between_boards(lines)? {
        lines.note_progress();
        board.presentation.comments = read_trailer(lines, rows)?.into_list();
    }
    kata_or_end(lines)
}

fn kata_or_end(lines: &mut Lines<'_>) -> Result<Next> {
    Ok(if lines.peek_bytes()?.is_some() { Next::Board(Format::Kata) } else { Next::End })
}

fn after_other_board(board: &Board, lines: &mut Lines<'_>, expected: Next) -> Result<Next> {
    let format = board.format();
    // An open pattern changes its size, but the line `# edges open` shows where each grid starts.
    let is_delimited = board.presentation.size_line.is_some() || board.presentation.has_position;
    // Without size lines, only the equal sizes show that the input is several boards.
    if matches!(expected, Next::SameSize(_, size) if !is_delimited && size != board.extent()) {
        return Err(Error::invalid(
            "the groups of rows between the blank lines differ in size, so they could be one board or several",
        )
        .advise("if this is one board, add a size line; if it is several, start each with a line like `Generation 1:`"));
    }
    Ok(match (format, lines.peek()?) {
        (Format::Kata, Some(_)) => Next::Board(format),
        (Format::Grid | Format::Csv, Some(_)) if is_delimited => Next::Board(format),
        (Format::Grid | Format::Csv, Some(_)) => Next::SameSize(format, board.extent()),
        (_, _) => lines.finish().map(|()| Next::End)?,
    })
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.overrides.format).finish_non_exhaustive()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        let result = self.read_next();
        if result.is_err() {
            self.next = Next::End;
        }
        result.transpose()
    }
}

/// Parses one board, in any format. Fails if the text is not exactly one valid board.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new(text.as_bytes()).single()
    }
}
