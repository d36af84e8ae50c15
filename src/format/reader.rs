//! Hands the lines of an input to the reader of its format.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::detect::{Hints, detect};
use super::diagnose::{self, Likeness};
use super::drawn::headed as kata;
use super::drawn::{csv, grid, json};
use super::golly::{life105, life106, macrocell, plaintext, rle};
use super::overrides::Overrides;
use super::text::{BeforeWait, Lines};
use crate::error::{Error, Result};
use crate::{Board, Characters, Edges, ErrorKind, Feature, Format, Region, Remedy, Rule, limits};

/// Reads the boards of one input, in any format, encoding or line ends, gzipped or not.
///
/// It is an iterator, because kata boards may follow each other. It gives at least one item, and
/// none after an error. It does its own buffering.
///
/// ```
/// # use life_step::{Edges, Reader};
/// let board = Reader::new("bo$2bo$3o!".as_bytes()).edges(Edges::Wrap).single()?;
/// assert_eq!((board.population(), board.extent().rows()), (5, 3));
/// # Ok::<(), life_step::Error>(())
/// ```
pub struct Reader<'a> {
    state: State<'a>,
    before_wait: Option<BeforeWait<'a>>,
    format: Option<Format>,
    is_named_cells: bool,
    overrides: Overrides,
    size_of_series: Option<Region>,
    has_generation: bool,
    has_position: bool,
    has_marks: bool,
    warning: Option<Error>,
}

enum State<'a> {
    Unread(Box<dyn Read + 'a>),
    /// A live input has not shown yet whether another board follows the last.
    AfterBoard(Lines<'a>),
    /// The first line of another board is next.
    BeforeBoard(Lines<'a>, Format),
    Done,
}

impl<'a> State<'a> {
    fn after(mut lines: Lines<'a>, format: Format) -> Result<Self> {
        Ok(if lines.peek()?.is_some() { Self::BeforeBoard(lines, format) } else { Self::Done })
    }
}

impl<'a> Reader<'a> {
    /// The most bytes that gzip input may expand to. A later release may allow more.
    pub const GUNZIP_LIMIT: u64 = limits::GUNZIPPED_BYTES;

    /// A reader that tells the format by the content.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            state: State::Unread(Box::new(input)),
            before_wait: None,
            format: None,
            is_named_cells: false,
            overrides: Overrides::default(),
            size_of_series: None,
            has_generation: false,
            has_position: false,
            has_marks: false,
            warning: None,
        }
    }

    /// Reads this format, whatever the content looks like.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Lets the file's name decide where the content could be either of two formats.
    #[must_use]
    pub fn file_name(self, name: impl AsRef<Path>) -> Self {
        let name = name.as_ref().to_string_lossy().to_ascii_lowercase();
        let extension =
            name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension);
        Self { is_named_cells: extension == Format::Cells.extension(), ..self }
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

    /// Takes grids or tables of one size with blank lines between them for several boards, as a
    /// run is written. A stray blank line would look the same, so this draws a warning, and without
    /// it they are refused.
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
        self.wait_for_more()?;
        if let State::BeforeBoard(lines, _) = &mut self.state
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
        self.has_generation
    }

    /// Whether the last board's file stated where its cells lie, and not only their shape.
    pub fn has_position(&self) -> bool {
        self.has_position
    }

    /// Whether the last board's file had marks on its cells, as under `LifeHistory`. They are dropped.
    pub fn has_marks(&self) -> bool {
        self.has_marks
    }

    /// What was doubtful about the last board, though it could be read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_ref().map(Error::cause)
    }

    /// The same doubt with its place, its help and its remedy, as far as it has those.
    pub fn warning_details(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// The input, if none of it has been read.
    pub(crate) fn take_input(&mut self) -> Option<Box<dyn Read + 'a>> {
        let State::Unread(input) = std::mem::replace(&mut self.state, State::Done) else {
            return None;
        };
        Some(input)
    }

    /// A reader of another input, with the same choices.
    pub(crate) fn sibling<'b>(&self, input: impl Read + 'b) -> Reader<'b> {
        let Self { format, is_named_cells, overrides, .. } = *self;
        Reader { format, is_named_cells, overrides, ..Reader::new(input) }
    }

    pub(crate) fn chosen_characters(&self) -> Option<Characters> {
        self.overrides.characters
    }

    pub(crate) fn take_warning(&mut self) -> Option<Error> {
        self.warning.take()
    }

    fn read_next(&mut self) -> Result<Option<Board>> {
        self.wait_for_more()?;
        let (mut lines, known) = match std::mem::replace(&mut self.state, State::Done) {
            State::Unread(input) => (Lines::new(input, self.before_wait.take())?, None),
            State::BeforeBoard(lines, format) => (lines, Some(format)),
            State::AfterBoard(_) | State::Done => return Ok(None),
        };
        let read = match known {
            Some(format) => self.read(&mut lines, format),
            None => self.read_first(&mut lines),
        };
        match read {
            Ok(board) if board.format().holds(Feature::SeveralBoards) => {
                self.state = if lines.is_idle() {
                    State::AfterBoard(lines)
                } else {
                    State::after(lines, board.format())?
                };
                Ok(Some(board))
            }
            Ok(board)
                if self.overrides.is_series
                    && matches!(board.format(), Format::Grid | Format::Csv) =>
            {
                self.check_series(&board, lines.peek()?.is_some())?;
                self.state = State::after(lines, board.format())?;
                Ok(Some(board))
            }
            // A wrong gzip checksum spoils the board, and is the true cause of any error.
            last => lines.finish().and(last).map(Some),
        }
    }

    /// Without size lines, only their likeness shows that these are several boards.
    fn check_series(&mut self, board: &Board, has_more: bool) -> Result<()> {
        let has_size_line = board.presentation.style.is_some_and(|style| style.size_line.is_some());
        let is_first = self.size_of_series.is_none();
        if is_first && !has_size_line && has_more {
            let doubt = Error::invalid("each blank line was read as the end of a board");
            self.warning = Some(doubt.advise("for one board, add a size line"));
        }
        if !has_size_line && *self.size_of_series.get_or_insert(board.extent()) != board.extent() {
            return Err(Error::invalid(
                "the boards between the blank lines differ in size, so they could be one",
            )
            .advise("for one board, add a size line; for several, give each a generation line"));
        }
        Ok(())
    }

    /// Finds out what follows a board that was given without waiting for that.
    fn wait_for_more(&mut self) -> Result<()> {
        self.state = match std::mem::replace(&mut self.state, State::Done) {
            State::AfterBoard(mut lines) => {
                kata::skip_to_next(&mut lines, self.overrides)?;
                State::after(lines, Format::Kata)?
            }
            known @ (State::Unread(_) | State::BeforeBoard(..) | State::Done) => known,
        };
        Ok(())
    }

    fn read(&mut self, lines: &mut Lines<'_>, format: Format) -> Result<Board> {
        let mut contents = match format {
            Format::Kata => kata::read(lines, self.overrides),
            Format::Grid => grid::read(lines, self.overrides),
            Format::Rle => rle::read(lines, self.overrides),
            Format::Cells => plaintext::read(lines, self.overrides),
            Format::Life105 => life105::read(lines, self.overrides),
            Format::Life106 => life106::read(lines, self.overrides),
            Format::Macrocell => macrocell::read(lines, self.overrides),
            Format::Csv => csv::read(lines, self.overrides),
            Format::Json => json::read(lines),
        }?;
        self.has_generation = contents.generation.is_some();
        self.has_position = contents.has_position;
        self.has_marks = contents.states.has_marks;
        self.warning = match (contents.warning.take(), contents.states.warning()) {
            (Some(doubt), Some(marks)) => Some(Error::invalid(format!("{doubt}; and {marks}"))),
            (doubt, marks) => doubt.or(marks.map(Error::invalid)),
        };
        contents.into_board(format, self.overrides)
    }

    fn read_first(&mut self, lines: &mut Lines<'_>) -> Result<Board> {
        // An error here will be met again, where more is known about it.
        let likeness = lines.look_ahead(diagnose::recognise).ok().flatten();
        let suspicion = match likeness.filter(|_| self.format.is_none()) {
            Some(Likeness::Certain(error)) => return Err(error),
            Some(Likeness::IfRefused(error)) => Some(error),
            None => None,
        };
        let mut has_signature = false;
        let read = self.find_format(lines).and_then(|(format, is_signed)| {
            has_signature = is_signed;
            self.read(lines, format)
        });
        read.map_err(|error| {
            let is_explained = !has_signature && error.kind() == ErrorKind::Invalid;
            suspicion.filter(|_| is_explained).unwrap_or(error)
        })
    }

    /// The format to read, and whether the input has a line that says what it is.
    fn find_format(&self, lines: &mut Lines<'_>) -> Result<(Format, bool)> {
        let hints =
            Hints { is_named_cells: self.is_named_cells, characters: self.overrides.characters };
        let detected = lines.look_ahead(|lines| detect(lines, hints))?;
        let format = self.format.unwrap_or(detected.format);
        if format == detected.format {
            lines.treat_as_title(detected.end_of_title);
        }
        Ok((format, detected.has_signature))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_next().transpose()
    }
}

/// Reads one board, in any format.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new(text.as_bytes()).single()
    }
}
