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
    pub(super) fn wrong_size(&self, expected: &Board) -> Option<Region> {
        let are_finite = self.board.edges() != Edges::Open && expected.edges() != Edges::Open;
        Some(self.board.extent()).filter(|&given| are_finite && given != expected.extent())
    }

    /// The cells that differ, where `expected` has them.
    pub(super) fn differences(&self, expected: &Board) -> Result<Board> {
        if expected.edges() == Edges::Open || !self.has_position {
            return self.differences_in_shape(expected);
        }
        expected.difference(
            &self.board,
            distance(expected.origin_in_files(), self.board.origin_in_files()),
        )
    }

    /// The same, with the corners of the two bounding boxes laid on each other.
    pub(super) fn differences_in_shape(&self, expected: &Board) -> Result<Board> {
        let corner = |board: &Board| board.bounding_box().map_or((0, 0), Region::corner);
        expected.difference(&self.board, distance(corner(&self.board), corner(expected)))
    }
}
