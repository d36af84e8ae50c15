//! The choices that a [`Reader`](crate::Reader) was given.

use crate::{Board, Characters, Edges, Rule};

/// What the reader's caller chose in place of what the file says.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub characters: Option<Characters>,
    /// A blank line ends a grid, and another follows.
    pub is_series: bool,
    /// The edges are for finite boards alone.
    pub keeps_open: bool,
}

impl Overrides {
    pub fn edges_for(self, board: &Board) -> Option<Edges> {
        let stays_open = self.keeps_open && board.edges() == Edges::Open;
        self.edges.filter(|_| !stays_open)
    }
}
