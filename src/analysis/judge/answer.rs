//! Someone's answer, and how it is laid over a board to compare the two.

use crate::board::Space;
use crate::cells::Bitmap;
use crate::error::{Error, Result};
use crate::region::distance;
use crate::{Board, Edges, Feature, Reader, Region};

/// A board that is to be judged. It is not faulted for what its file does not state.
#[derive(Debug)]
pub struct Answer {
    pub(super) board: Board,
    /// As it is written, which may be no number.
    pub(super) counter: Option<String>,
    pub(super) has_position: bool,
    pub(super) has_other_text: bool,
    pub(super) has_other_rule: bool,
    pub(super) warning: Option<Error>,
}

impl Answer {
    /// What was doubtful about it, though it could be read.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// The last board of an input that holds nothing but boards.
    pub(super) fn last_of(reader: Reader<'_>) -> Result<Self> {
        let mut reader = reader.series();
        let mut boards = 0;
        let mut last = Err(Error::invalid("there is no board"));
        for board in reader.by_ref() {
            last = Ok(board?);
            boards += 1;
        }
        let board = last?;
        // Formats that cannot hold comments have them only from a title or the like.
        let has_title =
            !board.format().holds(Feature::Comments) && !board.presentation.comments.is_empty();
        Ok(Self {
            counter: reader.has_generation().then(|| board.generation().to_string()),
            has_position: reader.has_position(),
            has_other_text: boards > 1 || has_title,
            has_other_rule: false,
            warning: reader.take_warnings().into_iter().next(),
            board,
        })
    }

    /// Whether it is laid over the expected board by the corners of their bounding boxes.
    pub(super) fn is_only_a_shape(&self, expected: &Board) -> bool {
        expected.edges() == Edges::Open || !self.has_position
    }

    /// Only two finite boards have sizes to compare.
    pub(super) fn wrong_size(&self, expected: &Board) -> Option<Region> {
        let are_finite = self.board.edges() != Edges::Open && expected.edges() != Edges::Open;
        Some(self.board.extent()).filter(|&given| are_finite && given != expected.extent())
    }

    pub(super) fn has_cells_of(&self, board: &Board) -> Result<bool> {
        Ok(self.wrong_size(board).is_none() && self.differences(board)?.population() == 0)
    }

    /// Its cells, if it is a finite board of the expected size.
    pub(super) fn bitmap_like(&self, expected: &Board) -> Option<&Bitmap> {
        let (Space::Finite(bitmap, _), Space::Finite(..)) = (&self.board.space, &expected.space)
        else {
            return None;
        };
        Some(bitmap).filter(|bitmap| self.has_position && bitmap.region() == expected.extent())
    }

    /// The cells that differ, where `expected` has them.
    pub(super) fn differences(&self, expected: &Board) -> Result<Board> {
        if self.is_only_a_shape(expected) {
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
