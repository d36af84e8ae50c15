//! Reads each board of an input. The strict kata reader is tried first, and then the tolerant one.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::contents::Facts;
use super::drawn::{Remarks, RowAppearance, json};
use super::golly::rle::is_next_board;
use super::kata::{self, Reading};
use super::overrides::Overrides;
use super::text::{BeforeWait, Lines};
use super::tolerant;
use crate::error::{Error, Result};
use crate::{Board, Characters, Edges, Format, Region, Remedy, Rule, limits};

/// Reads the boards of one input, in any [`Format`]. It detects gzip, the text encoding and the
/// line ends by itself, and does its own buffering.
///
/// A `Reader` is an iterator, because an input may hold several kata boards or a stream of RLE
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
    input: Option<Box<dyn Read + 'a>>,
    before_wait: Option<BeforeWait<'a>>,
    lines: Option<Lines<'a>>,
    pub(crate) overrides: Overrides,
    state: State,
    /// What the file stated about the last board, and the warnings about that board.
    facts: Facts,
}

/// What comes next in the input.
#[derive(Clone, Copy)]
enum State {
    FirstBoard,
    /// Another kata board.
    Kata,
    /// Another kata board, or the end. A live input has not yet sent enough to show which.
    KataOrEnd(RowAppearance),
    /// Another pattern in a stream of RLE, or another grid or table in a [series](Reader::series).
    /// In a series, the region is the size of the first board that had no size line.
    Series(Format, Option<Region>),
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
            before_wait: None,
            lines: None,
            overrides: Overrides::default(),
            state: State::FirstBoard,
            facts: Facts::NONE,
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
        self.overrides.keeps_open = false;
        self
    }

    /// Gives every finite board these edges in place of the edges in the file.
    ///
    /// A pattern on the open plane stays open, so that [`Board::pad`] and [`Board::resize`] can
    /// still start from its bounding box. To give such a pattern edges too, use [`Reader::edges`].
    #[must_use]
    pub fn edges_if_finite(mut self, edges: Edges) -> Self {
        self.overrides.edges = Some(edges);
        self.overrides.keeps_open = true;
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
    /// Boards without a size line must all have the same size. They also cause a warning, because
    /// one board with a stray blank line would look the same.
    #[must_use]
    pub fn series(mut self) -> Self {
        self.overrides.is_series = true;
        self
    }

    /// Prepares the reader for a pipe or a socket, whose writer may wait for a reply to each board.
    ///
    /// The reader then returns a kata board with a size line as soon as its last row has arrived,
    /// without waiting for more input. So an extra row may be reported only after the board has
    /// been returned. The reader calls `before_wait` before each read. Flush your replies there.
    #[must_use]
    pub fn live(self, before_wait: impl FnMut() + 'a) -> Self {
        Self { before_wait: Some(Box::new(before_wait)), ..self }
    }

    /// Reads and returns the next board, which must be the last one in the input.
    ///
    /// Fails if the input cannot be read, if it is not a valid board, if no board is left, or if
    /// another board follows.
    pub fn single(&mut self) -> Result<Board> {
        let board = self.next().unwrap_or_else(|| Err(Error::invalid("there is no board left")))?;
        self.find_next_board()?;
        if !matches!(self.state, State::End)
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
        self.facts.has_generation
    }

    /// Whether the input stated the position of the board that was read last, and not only the
    /// shape of its live cells.
    pub fn has_position(&self) -> bool {
        self.facts.has_position
    }

    /// Whether the board that was read last had marked cells in the input, as patterns in the rule
    /// `LifeHistory` may. The reader drops the marks.
    pub fn has_marks(&self) -> bool {
        self.facts.has_marks
    }

    /// Returns the text of the first warning about the board that was read last, or `None` if there
    /// is no warning. [`Reader::warning_details`] supersedes this method.
    #[doc(hidden)]
    pub fn warning(&self) -> Option<&str> {
        self.warning_details().map(Error::cause)
    }

    /// Returns the first warning about the board that was read last, or `None` if there is no
    /// warning.
    ///
    /// A warning means that the board was read, but perhaps not as its author meant. It has the
    /// type [`Error`] so that it can carry a position, help and a remedy. Print it with `Display`.
    pub fn warning_details(&self) -> Option<&Error> {
        self.facts.warnings.first()
    }

    /// Takes the input out of the reader. Returns `None` if reading has already started.
    pub(crate) fn take_input(&mut self) -> Option<Box<dyn Read + 'a>> {
        self.input.take()
    }

    /// Returns a reader of another input, with the same settings as this reader.
    pub(crate) fn sibling<'b>(&self, input: impl Read + 'b) -> Reader<'b> {
        Reader { overrides: self.overrides, ..Reader::new(input) }
    }

    pub(crate) fn chosen_characters(&self) -> Option<Characters> {
        self.overrides.characters
    }

    /// Removes and returns all the warnings about the board that was read last.
    #[cfg(feature = "cli")]
    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.facts.warnings)
    }

    /// Returns the next board without blocking. Returns `None` at the end of the input, and also if
    /// a live input has not sent the whole board yet.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the binaries ask"))]
    pub(crate) fn next_if_ready(&mut self) -> Option<Result<Board>> {
        let state = self.state;
        let checkpoint = self.lines.as_mut()?.forbid_waiting();
        let next = self.next();
        if self.lines.as_mut()?.give_up_unless_ready(checkpoint) {
            self.state = state;
            return None;
        }
        next
    }

    fn read_next(&mut self) -> Result<Option<Board>> {
        if let Some(input) = self.input.take() {
            let lines = self.lines.insert(Lines::new(input, self.before_wait.take())?);
            lines.cut_long_lines(Some(json::end_of_piece));
        }
        self.find_next_board()?;
        let Some(lines) = &mut self.lines else { return Ok(None) };
        let format = match self.state {
            State::FirstBoard => None,
            State::Kata => Some(Format::Kata),
            State::Series(format, _) => Some(format),
            State::KataOrEnd(_) | State::End => return Ok(None),
        };
        let mut board;
        (board, self.facts) = read_board(lines, format, self.overrides)?;
        self.state = match (board.format(), self.state) {
            (Format::Kata, _) if lines.is_idle() => State::KataOrEnd(
                self.facts.appearance.unwrap_or_else(|| RowAppearance::of_strict(&board)),
            ),
            (Format::Kata, _) => kata_or_end(lines)?,
            (Format::Grid | Format::Csv, state) if self.overrides.is_series => {
                let mut size = if let State::Series(_, size) = state { size } else { None };
                let has_more = lines.peek()?.is_some();
                self.facts.warnings.extend(tolerant::check_series(&board, &mut size, has_more)?);
                if has_more { State::Series(board.format(), size) } else { State::End }
            }
            (Format::Rle, _) if lines.peek()?.is_some_and(is_next_board) => {
                State::Series(Format::Rle, None)
            }
            (_, _) => lines.finish().map(|()| State::End)?,
        };
        self.overrides.apply(&mut board)?;
        Ok(Some(board))
    }

    /// If the last board was returned before more input came, waits to see whether another follows.
    fn find_next_board(&mut self) -> Result<()> {
        if let (State::KataOrEnd(appearance), Some(lines)) = (self.state, &mut self.lines) {
            self.state = State::End;
            if !kata::is_between_boards(lines)? {
                appearance.read_trailer(lines, false, &mut Remarks::default())?;
            }
            self.state = kata_or_end(lines)?;
        }
        Ok(())
    }
}

/// Reads one board. `format` is the format of the earlier boards, or `None` for the first board.
fn read_board(
    lines: &mut Lines<'_>,
    format: Option<Format>,
    overrides: Overrides,
) -> Result<(Board, Facts)> {
    let may_be_kata = format.or(overrides.format).is_none_or(|format| format == Format::Kata);
    let reading = if may_be_kata && overrides.characters.is_none() && !overrides.is_width_first {
        kata::read(lines)?
    } else {
        Reading::NotStarted
    };
    match reading {
        Reading::Whole(board) => {
            lines.note_progress();
            Ok((board.finish(), Facts::OF_STRICT_KATA))
        }
        Reading::Interrupted(board) => tolerant::resume(lines, board),
        Reading::NotStarted => tolerant::read(lines, format, overrides),
    }
}

fn kata_or_end(lines: &mut Lines<'_>) -> Result<State> {
    Ok(if lines.peek_bytes()?.is_some() { State::Kata } else { State::End })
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
            self.state = State::End;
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
