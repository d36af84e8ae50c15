//! What a reader found in a file, and the board that it comes to.

use super::comments::Comments;
use super::rule_line::{Overrides, StatedRule};
use crate::board::{Presentation, Space, Style};
use crate::cells::{Bitmap, Plane, Tree};
use crate::error::Result;
use crate::topology::Topology;
use crate::{Board, Format, Region};

pub struct Contents {
    pub space: Space,
    pub generation: Option<u64>,
    pub positioned: bool,
    pub world: StatedRule,
    pub frame: Option<Region>,
    pub style: Option<Style>,
    pub comments: Comments,
    pub warning: Option<&'static str>,
}

impl Contents {
    fn of(space: Space, style: Option<Style>) -> Self {
        let (world, comments) = Default::default();
        Self {
            space,
            generation: None,
            positioned: true,
            world,
            frame: None,
            style,
            comments,
            warning: None,
        }
    }

    pub fn into_board(self, format: Format, overrides: Overrides) -> Result<Board> {
        let mut board = Board {
            space: self.space,
            generation: self.generation.unwrap_or(0),
            rule: overrides.rule.unwrap_or(self.world.rule),
            presentation: Presentation {
                format,
                style: self.style,
                comments: self.comments.into_list(),
                frame: self.frame,
            },
        };
        if let Some(bounds) = self.world.bounds
            && let Some(topology) = Topology::of(bounds.edges)
        {
            board.close_edges(bounds.region, topology).map_err(|error| error.at(bounds.place))?;
        }
        board.set_edges(overrides.edges.unwrap_or(board.edges()))?;
        Ok(board)
    }
}

/// A finite board.
impl From<(Bitmap, Style)> for Contents {
    fn from((grid, style): (Bitmap, Style)) -> Self {
        Self::of(Space::Finite(grid, Topology::Rectangle), Some(style))
    }
}

/// A pattern on the open plane.
impl From<Tree> for Contents {
    fn from(tree: Tree) -> Self {
        Self::of(Space::Open(Plane::Tree(tree)), None)
    }
}
