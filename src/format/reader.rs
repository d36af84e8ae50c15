//! Hands the lines of an input to the reader of its format.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::detect::{Hints, detect};
use super::foreign::{self, Likeness};
use super::input::Lines;
use super::rule_line::Overrides;
use crate::error::{Error, Result};
use crate::{Board, Characters, Edges, ErrorKind, Feature, Format, Remedy, Rule, limits};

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
    format: Option<Format>,
    is_named_cells: bool,
    overrides: Overrides,
    has_generation: bool,
    has_position: bool,
    warning: Option<Error>,
}

enum State<'a> {
    Unread(Box<dyn Read + 'a>),
    BetweenBoards(Lines<'a>, Format),
    Done,
}

impl<'a> Reader<'a> {
    /// The most bytes that gzip input may expand to. A later release may allow more.
    pub const GUNZIP_LIMIT: u64 = limits::GUNZIPPED_BYTES;

    /// A reader that tells the format by the content.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            state: State::Unread(Box::new(input)),
            format: None,
            is_named_cells: false,
            overrides: Overrides::default(),
            has_generation: false,
            has_position: false,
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

    /// Reads the next board, and fails if another follows it.
    pub fn single(&mut self) -> Result<Board> {
        let board = self.next().unwrap_or_else(|| Err(Error::invalid("there is no board left")))?;
        if let State::BetweenBoards(lines, _) = &mut self.state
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

    /// What was doubtful about the last board, though it could be read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_ref().map(Error::cause)
    }

    /// The same doubt with its place, its help and its remedy, as far as it has those.
    pub fn warning_details(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    fn read_next(&mut self) -> Result<Option<Board>> {
        let (mut lines, known) = match std::mem::replace(&mut self.state, State::Done) {
            State::Unread(input) => (Lines::new(input)?, None),
            State::BetweenBoards(lines, format) => (lines, Some(format)),
            State::Done => return Ok(None),
        };
        let read = match known {
            Some(format) => self.read(&mut lines, format),
            None => self.read_first(&mut lines),
        };
        match read {
            Ok((board, true)) => {
                self.state = State::BetweenBoards(lines, board.format());
                Ok(Some(board))
            }
            last => {
                // A wrong gzip checksum spoils the last board, and is the true cause of any error.
                lines.finish()?;
                let (board, _) = last?;
                Ok(Some(board))
            }
        }
    }

    /// The next board, and whether another follows it.
    fn read(&mut self, lines: &mut Lines<'_>, format: Format) -> Result<(Board, bool)> {
        let mut contents = (format.entry().read)(lines, self.overrides)?;
        self.has_generation = contents.generation.is_some();
        self.has_position = contents.has_position;
        self.warning = contents.warning.take();
        let board = contents.into_board(format, self.overrides)?;
        let has_more = format.holds(Feature::SeveralBoards) && lines.peek()?.is_some();
        Ok((board, has_more))
    }

    fn read_first(&mut self, lines: &mut Lines<'_>) -> Result<(Board, bool)> {
        // An error here will be met again, where more is known about it.
        let likeness = lines.look_ahead(foreign::recognise).ok().flatten();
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
