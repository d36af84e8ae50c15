//! Reads each board of an input: as a strict kata board if it is one, and tolerantly if not.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::contents::Facts;
use super::drawn::{Remarks, RowLook, json};
use super::golly::rle::is_next_board;
use super::kata::{self, Reading};
use super::overrides::Overrides;
use super::text::{BeforeWait, Lines};
use super::tolerant;
use crate::error::{Error, Result};
use crate::{Board, Characters, Edges, Format, Region, Remedy, Rule, limits};

/// Reads the boards of one input, in any format, encoding or line ends, gzipped or not.
///
/// It is an iterator, because kata boards may follow each other, and so may RLE in a stream. It gives at least one item, and
/// none after an error. It does its own buffering.
///
/// ```
/// # use life_step::{Edges, Reader};
/// let board = Reader::new("bo$2bo$3o!".as_bytes()).edges(Edges::Wrap).single()?;
/// assert_eq!((board.population(), board.extent().rows()), (5, 3));
/// # Ok::<(), life_step::Error>(())
/// ```
pub struct Reader<'a> {
    /// The input, until the first board is asked for. From then on `lines` has it.
    input: Option<Box<dyn Read + 'a>>,
    before_wait: Option<BeforeWait<'a>>,
    lines: Option<Lines<'a>>,
    pub(crate) overrides: Overrides,
    state: State,
    /// What the file said besides the last board.
    facts: Facts,
}

/// What comes next in the input.
#[derive(Clone, Copy)]
enum State {
    FirstBoard,
    /// Another kata board.
    Kata,
    /// Another kata board or the end. A live input has not shown yet which it is.
    KataOrEnd(RowLook),
    /// Another pattern of a stream of RLE, or another grid or table of a [series](Reader::series).
    /// For those it has the size of the first that had no size line.
    Series(Format, Option<Region>),
    End,
}

impl<'a> Reader<'a> {
    /// The most bytes that gzip input may expand to. A later release may allow more.
    pub const GUNZIP_LIMIT: u64 = limits::GUNZIPPED_BYTES;

    /// A reader that tells the format by the content.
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

    /// Reads this format, whatever the content looks like.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.overrides.format = Some(format);
        self
    }

    /// Lets the file's name decide where the content could be either of two formats.
    #[must_use]
    pub fn file_name(mut self, name: impl AsRef<Path>) -> Self {
        let name = name.as_ref().to_string_lossy().to_ascii_lowercase();
        let extension =
            name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension);
        self.overrides.is_named_cells = extension == Format::Cells.extension();
        self
    }

    /// Replaces the file's rule, even one that could not be run.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.overrides.rule = Some(rule);
        self
    }

    /// Replaces the file's edges as [`Board::set_edges`] does, even ones that could not be run.
    #[must_use]
    pub fn edges(mut self, edges: Edges) -> Self {
        self.overrides.edges = Some(edges);
        self.overrides.keeps_open = false;
        self
    }

    /// Like [`Reader::edges`], but an open pattern stays open, so that [`Board::pad`] and
    /// [`Board::resize`] can still start from its bounding box.
    #[must_use]
    pub fn edges_if_finite(mut self, edges: Edges) -> Self {
        self.overrides.edges = Some(edges);
        self.overrides.keeps_open = true;
        self
    }

    /// Reads a board that is drawn in these characters as they say, and any other as usual. Either
    /// is then written in them, as after [`Board::set_characters`].
    #[must_use]
    pub fn characters(mut self, characters: Characters) -> Self {
        self.overrides.characters = Some(characters);
        self
    }

    /// Reads grids or tables of one size, with blank lines between them, as several boards. A stray
    /// blank line would look the same, so there is a warning. By default such an input is an error.
    #[must_use]
    pub fn series(mut self) -> Self {
        self.overrides.is_series = true;
        self
    }

    /// For a pipe or a socket, whose writer may wait for a reply to each board.
    ///
    /// A kata board with a size line is then given as soon as its last row is in and nothing more
    /// has come, so a row too many may be found only after it. `before_wait` is called before each
    /// read, which is the time to flush the replies.
    #[must_use]
    pub fn live(self, before_wait: impl FnMut() + 'a) -> Self {
        Self { before_wait: Some(Box::new(before_wait)), ..self }
    }

    /// Reads the next board, and fails if another follows it.
    pub fn single(&mut self) -> Result<Board> {
        let board = self.next().unwrap_or_else(|| Err(Error::invalid("there is no board left")))?;
        self.find_next_board()?;
        if !matches!(self.state, State::End)
            && let Some(lines) = &mut self.lines
            && let Some(line) = lines.peek()?
        {
            return Err(line
                .error("a second board starts here, but only one can be used")
                .advise("give each a file of its own")
                .with_remedy(Remedy::ReadEachBoard));
        }
        Ok(board)
    }

    /// Whether the last board's file stated its generation.
    pub fn has_generation(&self) -> bool {
        self.facts.has_generation
    }

    /// Whether the last board's file stated where its cells lie, and not only their shape.
    pub fn has_position(&self) -> bool {
        self.facts.has_position
    }

    /// Whether the last board's file had marks on its cells, as under `LifeHistory`. They are dropped.
    pub fn has_marks(&self) -> bool {
        self.facts.has_marks
    }

    /// The first warning about the last board, if it could be read but may have been misread.
    pub fn warning(&self) -> Option<&str> {
        self.warning_details().map(Error::cause)
    }

    /// The same warning, with its place, its help and its remedy where it has those.
    pub fn warning_details(&self) -> Option<&Error> {
        self.facts.warnings.first()
    }

    /// Returns the input, if none of it has been read.
    pub(crate) fn take_input(&mut self) -> Option<Box<dyn Read + 'a>> {
        self.input.take()
    }

    /// Returns a reader of another input, with the same choices.
    pub(crate) fn sibling<'b>(&self, input: impl Read + 'b) -> Reader<'b> {
        Reader { overrides: self.overrides, ..Reader::new(input) }
    }

    pub(crate) fn chosen_characters(&self) -> Option<Characters> {
        self.overrides.characters
    }

    /// Returns all the warnings about the last board, and forgets them.
    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.facts.warnings)
    }

    /// Like [`Iterator::next`], but returns `None` too if a live input would have to be waited for.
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
            (Format::Kata, _) if lines.is_idle() => {
                State::KataOrEnd(self.facts.look.unwrap_or_else(|| RowLook::of_strict(&board)))
            }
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
        if let (State::KataOrEnd(look), Some(lines)) = (self.state, &mut self.lines) {
            self.state = State::End;
            if !kata::is_between_boards(lines)? {
                look.read_trailer(lines, false, &mut Remarks::default())?;
            }
            self.state = kata_or_end(lines)?;
        }
        Ok(())
    }
}

/// Reads one board. `format` is that of the boards before it, or `None` for the first.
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

/// Reads one board, in any format.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new(text.as_bytes()).single()
    }
}
