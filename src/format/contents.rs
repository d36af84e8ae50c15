//! What the reader of a format found in a file, and how that becomes a [`Board`].

use super::comments::Comments;
use super::golly::rule_line::StatedRule;
use crate::board::{Presentation, Space};
use crate::error::Result;
use crate::{Board, Format};

/// Everything that the reader of a format found for one board.
pub struct Contents {
    pub space: Space,
    pub generation: Option<u64>,
    pub stated: StatedRule,
    pub comments: Comments,
    pub presentation: Presentation,
    pub warnings: Vec<String>,
}

impl Contents {
    /// Returns contents that have these cells, and the default for everything else.
    pub fn of(format: Format, space: Space) -> Self {
        Self {
            space,
            generation: None,
            stated: StatedRule::default(),
            comments: Comments::default(),
            presentation: Presentation { format, ..Presentation::default() },
            warnings: Vec::new(),
        }
    }

    /// Returns the board, and the warnings about it.
    pub fn into_board(self) -> Result<(Board, Vec<String>)> {
        let Self { space, generation, stated, comments, mut presentation, mut warnings } = self;
        presentation.comments = comments.into_list();
        presentation.lacks_generation = generation.is_none();
        warnings.extend(stated.warnings());
        let generation = generation.unwrap_or(0);
        let mut board = Board { space, generation, rule: stated.rule, presentation };
        if let Some(finite) = stated.board
            && let Some(topology) = finite.topology
        {
            board.close_edges(finite.region, topology).map_err(|error| error.at(finite.place))?;
        }
        Ok((board, warnings))
    }
}
