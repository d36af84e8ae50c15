//! Someone's answer, and how it is aligned with a board to compare the two.

use crate::board::Space;
use crate::cells::Bitmap;
use crate::error::Result;
use crate::region::distance;
use crate::{Board, Edges, Reader, Region};

/// A board that someone gave as an answer. [`Solution::find_answer`](crate::Solution::find_answer)
/// reads it, and [`Solution::judge`](crate::Solution::judge) judges it.
///
/// An answer is judged only on what its file states. For example, a missing generation counter is
/// not a fault.
#[derive(Debug)]
pub struct Answer {
    pub(crate) board: Board,
    /// The counter as it is written, which may not be a number.
    pub(super) counter: Option<String>,
    /// The counter that the text has given to its copy of the task, if there is one above this board.
    pub(super) counter_of_task: Option<u64>,
    /// If the size line does not describe the rows: the numbers that it has, and those it should have.
    pub(super) wrong_size_line: Option<[(u64, u64); 2]>,
    /// Whether the text shows where the cells lie, which RLE without `Pos` does not.
    pub(super) has_position: bool,
    /// Whether anything stands around this board and its heading, such as a prompt.
    pub(super) has_other_text: bool,
    pub(super) has_other_generations: bool,
    /// Whether the text states a rule that is not the task's.
    pub(super) has_other_rule: bool,
    /// Whether the generation that was asked for is right, and this is another board that is wrong.
    pub(super) is_instead_of_a_right_board: bool,
    /// The number of steps after the task, if this board is not meant as the result.
    pub(super) own_step: Option<u64>,
    /// The first wrong generation in the text. `None` if the text has no generations before this
    /// board.
    pub(super) first_wrong_generation: Option<u64>,
    /// Whether later generations follow, so that the rest of the text is unlikely to matter.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only life-test asks"))]
    pub(crate) is_followed_by_more: bool,
}

impl Answer {
    /// Returns an answer that states its cells and their position, and nothing else.
    pub(super) fn of(board: Board) -> Self {
        Self {
            board,
            counter: None,
            counter_of_task: None,
            wrong_size_line: None,
            has_position: true,
            has_other_text: false,
            has_other_generations: false,
            has_other_rule: false,
            is_instead_of_a_right_board: false,
            own_step: None,
            first_wrong_generation: None,
            is_followed_by_more: false,
        }
    }

    /// Returns the board that `reader` has just read, with what its file states.
    pub(super) fn read_by(board: Board, reader: &Reader<'_>) -> Self {
        Self {
            counter: reader.has_generation().then(|| board.generation().to_string()),
            has_position: reader.has_position(),
            ..Self::of(board)
        }
    }

    /// Returns each board of an input that holds nothing but boards.
    pub(super) fn all_of(mut reader: Reader<'_>) -> impl Iterator<Item = Result<Self>> {
        std::iter::from_fn(move || Some(reader.next()?.map(|board| Self::read_by(board, &reader))))
    }

    /// Whether only the shapes are compared, by aligning the top left corners of the two bounding
    /// boxes. On the open plane, positions are compared too only if both the task and the answer
    /// state a position.
    pub(super) fn is_only_a_shape(&self, expected: &Board) -> bool {
        if expected.edges() == Edges::Open {
            return !(expected.presentation.has_position && self.board.presentation.has_position);
        }
        !self.has_position
    }

    /// Returns the answer's extent if it differs from the expected extent. Returns `None` if they
    /// are the same, or if either board is open and so has no size to compare.
    pub(super) fn wrong_size(&self, expected: &Board) -> Option<Region> {
        let are_finite = self.board.edges() != Edges::Open && expected.edges() != Edges::Open;
        Some(self.board.extent()).filter(|&given| are_finite && given != expected.extent())
    }

    pub(super) fn has_cells_of(&self, board: &Board) -> Result<bool> {
        Ok(self.wrong_size(board).is_none()
            && self.board.population() == board.population()
            && self.differences(board)?.population() == 0)
    }

    /// Returns the answer's cells, or `None` unless both boards are finite and of the same size,
    /// and the answer has a position.
    pub(super) fn bitmap_like(&self, expected: &Board) -> Option<&Bitmap> {
        let (Space::Finite(bitmap, _), Space::Finite(..)) = (&self.board.space, &expected.space)
        else {
            return None;
        };
        Some(bitmap).filter(|bitmap| self.has_position && bitmap.region() == expected.extent())
    }

    /// Returns a board of the cells that differ, in the coordinates of `expected`.
    pub(super) fn differences(&self, expected: &Board) -> Result<Board> {
        if self.is_only_a_shape(expected) {
            return self.differences_in_shape(expected);
        }
        expected.difference(
            &self.board,
            distance(expected.origin_in_files(), self.board.origin_in_files()),
        )
    }

    /// Returns a board of the cells that differ, in the coordinates of `expected`, once the top
    /// left corners of the two bounding boxes are aligned.
    pub(super) fn differences_in_shape(&self, expected: &Board) -> Result<Board> {
        let corner = |board: &Board| board.bounding_box().map_or((0, 0), Region::corner);
        expected.difference(&self.board, distance(corner(&self.board), corner(expected)))
    }
}
