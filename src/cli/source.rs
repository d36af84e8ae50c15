//! Where a board comes from: a file or standard input, under the rule and edges that were asked
//! for.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use clap::Args;

use super::failure::{Failure, Result, name_of, say};
use super::files::{file_of, is_standard, length_of};
use super::values;
use crate::{Board, Characters, Edges, Error, Reader, Rule, Surface};

// The flags that replace the rule, the edges and the characters of a board. This is not a doc
// comment, because clap would show a doc comment in the help.
#[derive(Args, Clone, Copy, Default)]
pub struct BoardFlags {
    /// The rule, in place of the file's: B36/S23, 23/36, B3/S2-i34q, B2/S34H, W30, MAP..., highlife
    ///
    /// Conway's rule is B3/S23: a cell is born with 3 live neighbours, and survives with 2 or 3. As
    /// in the program Golly, a suffix sets the edges and the size, width first: B3/S23:K40*,20.
    #[arg(long, global = true, value_parser = values::parsed::<RuleFlag>)]
    pub rule: Option<RuleFlag>,

    /// The edges, in place of the file's
    ///
    /// With dead, every cell beyond the edges is dead. With wrap, opposite edges are joined. With
    /// open, the board lies on the open plane, which has no edges, so a pattern can grow freely.
    #[arg(long, global = true, value_parser = values::named(Edges::ALL))]
    pub edges: Option<Edges>,

    /// The characters for a dead and a live cell, like 01 or XO, in the input and in a written grid
    #[arg(long, global = true, value_name = "DEADLIVE", allow_hyphen_values = true)]
    #[arg(value_parser = values::parsed::<Characters>)]
    pub chars: Option<Characters>,
}

#[derive(Clone, Copy)]
pub struct RuleFlag {
    pub rule: Rule,
    surface: Option<Surface>,
}

impl From<Rule> for RuleFlag {
    fn from(rule: Rule) -> Self {
        Self { rule, surface: None }
    }
}

impl FromStr for RuleFlag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rule, suffix) =
            text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)));
        Ok(Self { rule: rule.parse()?, surface: suffix.map(str::parse).transpose()? })
    }
}

impl BoardFlags {
    pub fn surface(self) -> Option<Surface> {
        self.rule?.surface
    }

    /// Whether `--edges` or a suffix on `--rule` replaces the edges.
    pub fn has_edges(self) -> bool {
        self.edges.is_some() || self.surface().is_some()
    }

    pub fn apply(self, board: &mut Board) -> Result<()> {
        if let Some(RuleFlag { rule, .. }) = self.rule {
            board.set_rule(rule);
        }
        if let Some(surface) = self.surface() {
            board.set_surface(surface)?;
        }
        if let Some(edges) = self.edges {
            board.set_edges(edges)?;
        }
        if let Some(characters) = self.chars {
            board.set_characters(characters);
        }
        Ok(())
    }

    /// Passes the flags to a reader, so that the reader does not refuse a rule, edges or characters
    /// that the flags replace.
    fn configure<'a>(self, mut reader: Reader<'a>) -> Reader<'a> {
        if let Some(RuleFlag { rule, .. }) = self.rule {
            reader = reader.rule(rule);
        }
        if self.has_edges() {
            reader = reader.edges(self.edges.unwrap_or(Edges::Dead));
            // `--pad` and `--size` start from the bounding box of an open pattern.
            reader.overrides.keeps_open = true;
        }
        if let Some(characters) = self.chars {
            reader = reader.characters(characters);
        }
        reader
    }
}

pub struct Source {
    /// The name of the input, as messages show it.
    pub name: String,
    pub reader: Reader<'static>,
    /// Whether the input is a stream, such as a pipe or a terminal. The writer of a stream may wait
    /// for our output before it sends more.
    pub is_stream: bool,
    /// The next board, if it was read only to see whether there is one.
    ahead: Option<Result<Board, Error>>,
}

impl Source {
    /// Opens a file, or standard input for `-`. The caller must still [apply](BoardFlags::apply) the
    /// flags to each board.
    pub fn open(path: &Path, board_flags: BoardFlags) -> Result<Self> {
        let name = if is_standard(path) { "<stdin>".to_owned() } else { name_of(path) };
        if path.is_dir() && !is_standard(path) {
            return Err(Failure::new(format!("`{name}` is a directory"), "name a file in it"));
        }
        let file = if is_standard(path) { file_of(io::stdin()) } else { File::open(path) };
        let file = file.map_err(|error| Failure::reading(&name, error.into()))?;
        // Read only as far as the file goes now. Bytes that are added later may be our own output,
        // as in `life-step f >> f`.
        let length = length_of(&file);
        let reader = Reader::new(file.take(length.unwrap_or(u64::MAX))).file_name(path);
        Ok(Self {
            name,
            reader: board_flags.configure(reader),
            is_stream: length.is_none(),
            ahead: None,
        })
    }

    pub fn only_board(&mut self) -> Result<Board> {
        self.reader.single().map_err(|error| Failure::reading(&self.name, error))
    }

    /// Returns the next board, or `None` at the end of the input.
    pub fn next_board(&mut self) -> Result<Option<Board>> {
        let next = self.ahead.take().or_else(|| self.reader.next());
        next.transpose().map_err(|error| Failure::reading(&self.name, error))
    }

    /// Whether no board is left. This waits for a stream if it has to.
    pub fn is_at_end(&mut self) -> bool {
        self.ahead = self.ahead.take().or_else(|| self.reader.next());
        self.ahead.is_none()
    }

    /// Whether reading the next board might have to wait for the writer of a stream.
    pub fn is_idle(&self) -> bool {
        self.ahead.is_none() && self.reader.is_idle()
    }

    /// Prints the warnings about the last board.
    pub fn pass_on_warnings(&self) {
        for warning in self.reader.warnings() {
            say(&format!("warning: {}: {warning}", self.name));
        }
    }
}

/// The chance that a cell of a random board is live, unless `--density` is given.
pub const DEFAULT_DENSITY: f64 = 0.5;

/// Returns a new seed, short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
