//! Where a board comes from: a file or standard input, under the rule and edges that were asked
//! for.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;

use clap::Args;
use life_step::{Board, Edges, Reader, Rule};

use super::failure::{Failure, Result, name_of, say};
use super::values::{self, EDGES};

#[derive(Args, Clone, Copy, Default)]
pub struct Overrides {
    /// The rule, in place of the file's: B36/S23, 23/36, life, highlife, seeds, daynight
    #[arg(long, global = true, value_parser = values::rule)]
    pub rule: Option<Rule>,

    /// The edges, in place of the file's
    #[arg(long, global = true, value_parser = values::one_of(EDGES))]
    pub edges: Option<Edges>,
}

impl Overrides {
    pub fn apply(self, board: &mut Board) -> Result<()> {
        board.set_rule(self.rule.unwrap_or(board.rule()));
        Ok(board.set_edges(self.edges.unwrap_or(board.edges()))?)
    }
}

pub struct Source {
    pub name: String,
    pub reader: Reader<'static>,
}

impl Source {
    pub fn open(path: &Path, overrides: Overrides) -> Result<Self> {
        let name = if is_standard(path) { "<stdin>".to_owned() } else { name_of(path) };
        let mut reader = if is_standard(path) {
            Reader::new(io::stdin().lock())
        } else if path.is_dir() {
            return Err(Failure::new(format!("`{name}` is a directory"), "name a file in it"));
        } else {
            let file = File::open(path).map_err(|error| Failure::reading(&name, error.into()))?;
            Reader::new(file).file_name(path)
        };
        reader = overrides.rule.into_iter().fold(reader, Reader::rule);
        reader = overrides.edges.into_iter().fold(reader, Reader::edges);
        Ok(Self { name, reader })
    }

    pub fn only_board(&mut self) -> Result<Board> {
        self.reader.single().map_err(|error| Failure::reading(&self.name, error))
    }

    pub fn pass_on_warning(&self) {
        if let Some(warning) = self.reader.warning() {
            say(&format!("warning: {}: {warning}", self.name));
        }
    }
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A new seed, short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
