//! What a reader found in a file, and the board that it comes to.

use super::comments::Comments;
use super::golly::rule_line::StatedRule;
use super::golly::states::States;
use super::overrides::Overrides;
use crate::board::{Presentation, Space, Style};
use crate::cells::Plane;
use crate::error::{Error, Result};
use crate::{Board, Format, Region};

pub struct Contents {
    pub space: Space,
    pub generation: Option<u64>,
    /// Whether the file says where its cells lie, and not only their shape.
    pub has_position: bool,
    pub stated: StatedRule,
    pub states: States,
    pub frame: Option<Region>,
    pub style: Option<Style>,
    pub delimiter: Option<u8>,
    pub comments: Comments,
    /// What is doubtful, though it could be read.
    pub warning: Option<Error>,
}

impl Contents {
    /// Cells, and nothing else.
    pub fn of(space: Space) -> Self {
        Self {
            space,
            generation: None,
            has_position: true,
            stated: StatedRule::default(),
            states: States::default(),
            frame: None,
            style: None,
            delimiter: None,
            comments: Comments::default(),
            warning: None,
        }
    }

    pub fn of_plane(plane: Plane) -> Self {
        Self::of(Space::Open(plane))
    }

    pub fn into_board(self, format: Format, overrides: Overrides) -> Result<Board> {
        let Self { space, generation, stated, frame, style, delimiter, comments, .. } = self;
        let mut board = Board {
            space,
            generation: generation.unwrap_or(0),
            rule: overrides.rule.unwrap_or(stated.rule),
            presentation: Presentation {
                format,
                style,
                characters: overrides.characters,
                delimiter,
                comments: comments.into_list(),
                frame,
            },
        };
        if let Some(finite) = stated.board
            && let Some(topology) = finite.topology
        {
            board.close_edges(finite.region, topology).map_err(|error| error.at(finite.place))?;
        }
        if let Some(edges) = overrides.edges_for(&board) {
            board.set_edges(edges)?;
        }
        Ok(board)
    }
}
