//! The settings of a [`Reader`](crate::Reader).

use crate::error::Result;
use crate::{Board, Characters, Edges, Format, Rule};

/// What the reader's caller chose in place of what the file says.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub format: Option<Format>,
    /// Whether the name of the file ends in `.cells`.
    pub is_named_cells: bool,
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub characters: Option<Characters>,
    /// Whether a blank line ends a grid, so that another grid may follow.
    pub is_series: bool,
    /// Whether a size has the columns before the rows.
    pub is_width_first: bool,
    /// Whether `edges` is only for finite boards, so that an open pattern stays open.
    pub keeps_open: bool,
}

impl Overrides {
    /// Whether `.`, `*` and the size line have their usual meanings.
    pub fn allows_strict_kata(self) -> bool {
        let is_swapped = |chosen: Characters| chosen.dead == '*' || chosen.live == '.';
        !self.is_width_first && !self.characters.is_some_and(is_swapped)
    }

    pub fn apply(self, board: &mut Board) -> Result<()> {
        board.rule = self.rule.unwrap_or(board.rule);
        board.presentation.characters = self.characters;
        match self.edges {
            Some(_) if self.keeps_open && board.edges() == Edges::Open => Ok(()),
            Some(edges) => board.set_edges(edges),
            None => Ok(()),
        }
    }
}
