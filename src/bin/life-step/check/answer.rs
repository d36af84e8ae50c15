//! A submitted answer, and how it is laid over a board to compare the two.

use life_step::{Board, Edges, Reader, Region};

use crate::common::failure::Result;

pub struct Submitted {
    pub board: Board,
    pub generation: Option<u64>,
    has_position: bool,
}

impl Submitted {
    pub fn new(board: Board, reader: &Reader) -> Self {
        let generation = reader.has_generation().then_some(board.generation());
        Self { board, generation, has_position: reader.has_position() }
    }

    /// Only two finite boards have sizes to compare.
    pub fn wrong_size(&self, right: &Board) -> Option<Region> {
        let both_finite = [&self.board, right].iter().all(|board| board.edges() != Edges::Open);
        Some(self.board.extent()).filter(|&given| both_finite && given != right.extent())
    }

    /// The cells that differ, where `right` has them.
    pub fn differences(&self, right: &Board) -> Result<Board> {
        if right.edges() == Edges::Open || !self.has_position {
            return self.differences_in_shape(right);
        }
        // On the plane, a finite board lies centred on the origin.
        let half =
            |side: u64| if self.board.edges() == Edges::Open { i128::from(side / 2) } else { 0 };
        Ok(right.difference(
            &self.board,
            (half(right.extent().rows()), half(right.extent().columns())),
        )?)
    }

    /// The same, with the corners of the two bounding boxes laid on each other.
    pub fn differences_in_shape(&self, right: &Board) -> Result<Board> {
        let corner = |board: &Board| {
            board.bounding_box().map_or((0, 0), |b| (i128::from(b.top), i128::from(b.left)))
        };
        let (to, from) = (corner(right), corner(&self.board));
        Ok(right.difference(&self.board, (to.0 - from.0, to.1 - from.1))?)
    }
}
