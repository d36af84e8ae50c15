//! Someone's answer, and how it is laid over a board to compare the two.

use crate::error::Result;
use crate::region::distance;
use crate::{Board, Edges, Reader, Region};

/// A board that is to be judged. It is not faulted for what its file does not state.
#[derive(Debug)]
pub struct Answer {
    pub(super) board: Board,
    pub(super) generation: Option<u64>,
    has_position: bool,
}

impl Answer {
    /// Reads the only board of an input.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let board = reader.single()?;
        let generation = reader.has_generation().then_some(board.generation());
        Ok(Self { board, generation, has_position: reader.has_position() })
    }

    /// Only two finite boards have sizes to compare.
    pub(super) fn wrong_size(&self, right: &Board) -> Option<Region> {
        let are_finite = self.board.edges() != Edges::Open && right.edges() != Edges::Open;
        Some(self.board.extent()).filter(|&given| are_finite && given != right.extent())
    }

    /// The cells that differ, where `right` has them.
    pub(super) fn differences(&self, right: &Board) -> Result<Board> {
        if right.edges() == Edges::Open || !self.has_position {
            return self.differences_in_shape(right);
        }
        right.difference(
            &self.board,
            distance(right.origin_in_files(), self.board.origin_in_files()),
        )
    }

    /// The same, with the corners of the two bounding boxes laid on each other.
    pub(super) fn differences_in_shape(&self, right: &Board) -> Result<Board> {
        let corner = |board: &Board| board.bounding_box().map_or((0, 0), Region::corner);
        right.difference(&self.board, distance(corner(&self.board), corner(right)))
    }
}
