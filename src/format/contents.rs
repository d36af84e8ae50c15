//! What a reader found in a file, and the board that it comes to.

use super::comments::Comments;
use super::rule_line::{Overrides, StatedRule};
use crate::board::{Presentation, Style};
use crate::cells::{Bitmap, Cells, Tree};
use crate::error::Result;
use crate::{Board, Edges, Format, Region};

pub struct Contents {
    pub cells: Cells,
    pub generation: Option<u64>,
    pub positioned: bool,
    pub world: StatedRule,
    pub frame: Option<Region>,
    pub style: Option<Style>,
    pub comments: Comments,
    pub warning: Option<&'static str>,
}

impl Contents {
    fn of(cells: Cells, style: Option<Style>) -> Self {
        let (world, comments) = Default::default();
        Self {
            cells,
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
        let edges = if matches!(self.cells, Cells::Bitmap(_)) { Edges::Dead } else { Edges::Open };
        let mut board = Board {
            cells: self.cells,
            generation: self.generation.unwrap_or(0),
            rule: overrides.rule.unwrap_or(self.world.rule),
            edges,
            presentation: Presentation {
                format,
                style: self.style,
                comments: self.comments.into_list(),
                frame: self.frame,
            },
        };
        if let Some(bounds) = self.world.bounds.filter(|bounds| bounds.edges != Edges::Open) {
            board.confine(bounds.region).map_err(|error| error.at(bounds.place))?;
            board.edges = bounds.edges;
        }
        board.set_edges(overrides.edges.unwrap_or(board.edges))?;
        Ok(board)
    }
}

/// A finite board.
impl From<(Bitmap, Style)> for Contents {
    fn from((grid, style): (Bitmap, Style)) -> Self {
        Self::of(Cells::Bitmap(grid), Some(style))
    }
}

/// A pattern on the open plane.
impl From<Tree> for Contents {
    fn from(tree: Tree) -> Self {
        Self::of(Cells::Tree(tree), None)
    }
}
