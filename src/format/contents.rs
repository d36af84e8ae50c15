//! What the reader of a format found in a file, and how that becomes a [`Board`].

use std::sync::Arc;

use super::comments::Comments;
use super::drawn::{Dialect, RowAppearance};
use super::golly::rule_line::StatedRule;
use super::golly::states::States;
use crate::board::{Presentation, Space, Style};
use crate::cells::Plane;
use crate::error::{Error, Result};
use crate::{Board, Format, Region};

/// What a file stated about its board, and the warnings from reading it.
pub struct Facts {
    pub has_generation: bool,
    pub has_position: bool,
    pub has_marks: bool,
    /// How the rows were drawn. `None` for a board that the strict kata reader read, and for any
    /// format other than kata, grid and CSV.
    pub appearance: Option<RowAppearance>,
    pub warnings: Vec<Error>,
}

impl Facts {
    pub const NONE: Self = Self {
        has_generation: false,
        has_position: false,
        has_marks: false,
        appearance: None,
        warnings: Vec::new(),
    };
    pub const OF_STRICT_KATA: Self = Self {
        has_generation: true,
        has_position: true,
        has_marks: false,
        appearance: None,
        warnings: Vec::new(),
    };
}

/// Everything that the reader of a format found for one board.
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
    pub appearance: Option<RowAppearance>,
    pub comments: Comments,
    /// Warnings about text that was accepted, but may have been misread.
    pub warnings: Vec<Error>,
}

impl Contents {
    /// Returns contents that have these cells, and the default for everything else.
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
            appearance: None,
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
            let cause = "Golly stores the cells of a B0 rule inverted, so it would read this file as a different board";
            warnings.push(Error::invalid(cause).at(board.place.clone()));
        }
        Facts {
            has_generation: self.generation.is_some(),
            has_position: self.has_position,
            has_marks: self.states.has_marks,
            appearance: self.appearance,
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
