//! What the reader of a format found in a file, and how that becomes a [`Board`].

use super::comments::Comments;
use super::facts::Facts;
use super::golly::rule_line::StatedRule;
use crate::board::{Presentation, Space};
use crate::error::Result;
use crate::{Board, Format};

/// Everything that the reader of a format found for one board.
pub struct Contents {
    pub space: Space,
    pub generation: Option<u64>,
    pub stated: StatedRule,
    pub facts: Facts,
    pub comments: Comments,
    pub presentation: Presentation,
    /// The line where the header or the runs of the next pattern start, if one follows in RLE.
    pub next_pattern: Option<u64>,
}

impl Contents {
    /// Returns contents that have these cells, and the default for everything else.
    pub fn of(format: Format, space: Space) -> Self {
        Self {
            space,
            generation: None,
            stated: StatedRule::default(),
            facts: Facts::default(),
            comments: Comments::default(),
            presentation: Presentation { format, ..Presentation::default() },
            next_pattern: None,
        }
    }

    pub fn into_board(self) -> Result<Board> {
        let Self { space, generation, stated, facts, comments, mut presentation, .. } = self;
        if comments.has_stray_bytes {
            presentation.left_out.get_or_insert("the bytes in its comments that are not UTF-8");
        }
        presentation.comments = comments.into_list();
        presentation.lacks_generation = generation.is_none();
        let generation = generation.unwrap_or(0);
        let mut board = Board { space, generation, rule: stated.rule, presentation };
        if let Some(finite) = stated.board
            && let Some(topology) = finite.topology
        {
            board.close_edges(finite.region, topology).map_err(|error| error.at(finite.place))?;
        }
        facts.apply(&mut board)?;
        Ok(board)
    }
}
