//! Someone's answer, and how it is aligned with a board to compare the two.

use crate::board::Space;
use crate::cells::Bitmap;
use crate::error::{Error, Result};
use crate::format::Page;
use crate::region::distance;
use crate::{Board, Edges, Feature, Reader, Region};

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
    pub(super) has_position: bool,
    pub(super) has_other_text: bool,
    pub(super) has_other_generations: bool,
    pub(super) has_other_rule: bool,
    /// The first wrong generation in the text. If all the earlier generations are right, this is
    /// the generation that was asked for. `None` if the text has no earlier generations.
    pub(super) first_wrong_generation: Option<u64>,
    /// Whether later generations follow, so that the rest of the text cannot change the answer.
    pub(crate) is_followed_by_more: bool,
    pub(super) warning: Option<Error>,
}

impl Answer {
    /// Returns a warning if the answer could be read, but may have been misread. Returns `None` if
    /// the answer was read without a warning.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// Returns an answer that states its cells and their position, and nothing else.
    pub(super) fn of(board: Board) -> Self {
        Self {
            board,
            counter: None,
            has_position: true,
            has_other_text: false,
            has_other_generations: false,
            has_other_rule: false,
            first_wrong_generation: None,
            is_followed_by_more: false,
            warning: None,
        }
    }

    /// Returns each board of an input that holds nothing but boards.
    pub(super) fn all_of(reader: Reader<'_>) -> impl Iterator<Item = Result<Self>> {
        let mut reader = reader.series();
        std::iter::from_fn(move || {
            Some(reader.next()?.map(|board| Self {
                counter: reader.has_generation().then(|| board.generation().to_string()),
                has_position: reader.has_position(),
                // In a format that has no comments, any comment that the reader found is really
                // other text, such as a title.
                has_other_text: !board.format().holds(Feature::Comments)
                    && !board.presentation.comments.is_empty(),
                warning: reader.take_warnings().into_iter().next(),
                ..Self::of(board)
            }))
        })
    }

    pub(super) fn among_other_text(self) -> Self {
        Self { has_other_text: true, ..self }
    }

    /// Takes the generation counter from the surrounding text, if the answer has no counter. A line
    /// such as `Generation NaN:` is skipped as other text when the board is read, but it is still
    /// the counter.
    pub(super) fn take_counter_from(&mut self, page: &Page) {
        if self.counter.is_none() && self.has_other_text {
            self.counter = page.counter();
        }
    }

    /// Whether only the shapes are compared, by aligning the top left corners of the two bounding
    /// boxes. On the open plane, positions are compared too only if both the task and the answer
    /// state a position.
    pub(super) fn is_only_a_shape(&self, expected: &Board) -> bool {
        let has_position = |board: &Board| {
            board.format().holds(Feature::Position) && !board.presentation.lacks_position
        };
        if expected.edges() == Edges::Open {
            return !(has_position(expected) && has_position(&self.board));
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
        Ok(self.wrong_size(board).is_none() && self.differences(board)?.population() == 0)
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
