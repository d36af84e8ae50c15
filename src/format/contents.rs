//! What a reader found in a file, and the board that it comes to.

use super::comments::Comments;
use super::rule_line::{Overrides, World};
use crate::board::{Looks, Style};
use crate::cells::{Cells, Grid, Tree};
use crate::error::Result;
use crate::{Board, Edges, Format, Region};

pub struct Pattern {
    pub cells: Cells,
    pub generation: Option<u64>,
    pub positioned: bool,
    pub world: World,
    pub frame: Option<Region>,
    pub style: Option<Style>,
    pub comments: Comments,
    pub warning: Option<&'static str>,
}

impl Pattern {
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
        let edges = if matches!(self.cells, Cells::Grid(_)) { Edges::Dead } else { Edges::Open };
        let mut board = Board {
            cells: self.cells,
            generation: self.generation.unwrap_or(0),
            rule: overrides.rule.unwrap_or(self.world.rule),
            edges,
            looks: Looks {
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
impl From<(Grid, Style)> for Pattern {
    fn from((grid, style): (Grid, Style)) -> Self {
        Self::of(Cells::Grid(grid), Some(style))
    }
}

/// A pattern on the open plane.
impl From<Tree> for Pattern {
    fn from(tree: Tree) -> Self {
        Self::of(Cells::Tree(tree), None)
    }
}
