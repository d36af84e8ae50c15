//! Hands the lines of an input to the reader of its format.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::detect::{Detected, detect};
use super::input::Lines;
use super::rule_line::Overrides;
use crate::error::{Error, Result};
use crate::{Board, Edges, Feature, Format, Remedy, Rule, limits};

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
    named_cells: bool,
    overrides: Overrides,
    has_generation: bool,
    has_position: bool,
    warning: Option<&'static str>,
}

enum State<'a> {
    Unread(Box<dyn Read + 'a>),
    BetweenBoards(Lines<'a>),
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
            named_cells: false,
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
        Self { named_cells: name.trim_end_matches(".gz").ends_with(".cells"), ..self }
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

    /// Reads the next board, and fails if another follows it.
    pub fn single(&mut self) -> Result<Board> {
        let board = self.next().unwrap_or_else(|| Err(Error::invalid("there is no board left")))?;
        if let State::BetweenBoards(lines) = &mut self.state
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
        self.warning
    }

    fn open(&mut self, input: Box<dyn Read + 'a>) -> Result<Lines<'a>> {
        let mut lines = Lines::new(input)?;
        if lines.look_ahead(|lines| Ok(lines.next()?.is_none()))? {
            return Err(Error::invalid("the input is empty").with_remedy(Remedy::FillInput));
        }
        let Detected { format, signature_line } =
            lines.look_ahead(|l| detect(l, self.named_cells))?;
        if *self.format.get_or_insert(format) == format && format != Format::Kata {
            lines.treat_as_title(signature_line);
        }
        Ok(lines)
    }

    fn read(&mut self, mut lines: Lines<'a>) -> Result<Board> {
        let (format, overrides) = (self.format.unwrap_or_default(), self.overrides);
        let pattern = (format.entry().read)(&mut lines, overrides)?;
        (self.has_generation, self.has_position) =
            (pattern.generation.is_some(), pattern.has_position);
        self.warning = pattern.warning;
        let board = pattern.into_board(format, overrides)?;
        if format.holds(Feature::SeveralBoards) && lines.peek()?.is_some() {
            self.state = State::BetweenBoards(lines);
        }
        Ok(board)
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
        let lines = match std::mem::replace(&mut self.state, State::Done) {
            State::Unread(input) => self.open(input),
            State::BetweenBoards(lines) => Ok(lines),
            State::Done => return None,
        };
        Some(lines.and_then(|lines| self.read(lines)))
    }
}

/// Reads one board, in any format.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new(text.as_bytes()).single()
    }
}
