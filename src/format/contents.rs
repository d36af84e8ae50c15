//! What a reader found in a file, and the board that it comes to.

use std::sync::Arc;

use super::comments::Comments;
use super::drawn::{Dialect, RowLook};
use super::golly::rule_line::StatedRule;
use super::golly::states::States;
use crate::board::{Presentation, Space, Style};
use crate::cells::Plane;
use crate::error::{Error, Result};
use crate::{Board, Format, Region};

/// What a file said besides its board.
pub struct Facts {
    pub has_generation: bool,
    pub has_position: bool,
    pub has_marks: bool,
    /// What the rows looked like, unless the board was strict kata or not drawn at all.
    pub look: Option<RowLook>,
    pub warnings: Vec<Error>,
}

impl Facts {
    pub const NONE: Self = Self {
        has_generation: false,
        has_position: false,
        has_marks: false,
        look: None,
        warnings: Vec::new(),
    };
    pub const OF_STRICT_KATA: Self = Self {
        has_generation: true,
        has_position: true,
        has_marks: false,
        look: None,
        warnings: Vec::new(),
    };
}

pub struct Contents {
    pub space: Space,
    pub generation: Option<u64>,
    /// Whether the file says where its cells lie, and not only their shape.
    pub has_position: bool,
    pub stated: StatedRule,
    pub states: States,
    pub frame: Option<Region>,
    pub style: Option<Style>,
    pub dialect: Option<Arc<Dialect>>,
    pub look: Option<RowLook>,
    pub comments: Comments,
    /// What may have been misread, although it could be read.
    pub warnings: Vec<Error>,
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
            dialect: None,
            look: None,
            comments: Comments::default(),
            warnings: Vec::new(),
        }
    }

    pub fn of_plane(plane: Plane) -> Self {
        Self::of(Space::Open(plane))
    }

    pub fn take_facts(&mut self) -> Facts {
        let mut warnings = std::mem::take(&mut self.warnings);
        warnings.extend(self.states.warning().map(Error::invalid));
        if let Some(board) = &self.stated.board
            && self.stated.is_stated_b0
        {
            let cause = "Golly stores the cells of a B0 rule inverted, so it sees another board in this file";
            warnings.push(Error::invalid(cause).at(board.place.clone()));
        }
        Facts {
            has_generation: self.generation.is_some(),
            has_position: self.has_position,
            has_marks: self.states.has_marks,
            look: self.look,
            warnings,
        }
    }

    pub fn into_board(self, format: Format) -> Result<Board> {
        let Self { space, generation, stated, frame, style, dialect, comments, .. } = self;
        let mut board = Board {
            space,
            generation: generation.unwrap_or(0),
            rule: stated.rule,
            presentation: Presentation {
                format,
                style,
                characters: None,
                dialect,
                comments: comments.into_list(),
                frame,
                lacks_generation: generation.is_none(),
                lacks_position: !self.has_position,
            },
        };
        if let Some(finite) = stated.board
            && let Some(topology) = finite.topology
        {
            board.close_edges(finite.region, topology).map_err(|error| error.at(finite.place))?;
        }
        Ok(board)
    }
}
