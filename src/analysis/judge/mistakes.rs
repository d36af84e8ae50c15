//! The common mistakes, each made on purpose, to see whether it gives an answer.

use super::{Answer, Solution};
use crate::board::Space;
use crate::cells::Bitmap;
use crate::engine::plain;
use crate::error::Result;
use crate::topology::Topology;
use crate::{Board, Edges, Rule};

/// Something that programs for the Game of Life often get wrong.
///
/// `Display` gives a phrase such as `one step too many`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Dead edges are wrapped.
    WrappedEdges,
    /// The edges of a torus are dead.
    DeadEdges,
    /// The outermost cells are held dead.
    DeadBorder,
    /// The outermost cells are never updated.
    FrozenBorder,
    /// Cells are updated where they are, so that later ones see new neighbours.
    InPlace,
    /// One step too many is taken.
    ExtraStep,
    /// One step too few is taken.
    MissingStep,
    /// The right pattern is in the wrong place.
    Misplaced,
}

/// How to make a mistake. It gives nothing if it does not apply, or would take too long.
type Model = fn(&Solution) -> Option<Board>;

const MODELS: [(Mistake, Model); 7] = [
    (Mistake::WrappedEdges, |solution| solution.with_edges(Edges::Dead, Edges::Wrap)),
    (Mistake::DeadEdges, |solution| solution.with_edges(Edges::Wrap, Edges::Dead)),
    (Mistake::DeadBorder, |solution| solution.with_step(step_with_dead_border)),
    (Mistake::FrozenBorder, |solution| solution.with_step(step_with_frozen_border)),
    (Mistake::InPlace, |solution| solution.with_step(step_in_place)),
    (Mistake::ExtraStep, |solution| solution.advanced(solution.result.try_clone().ok()?, 1)),
    (Mistake::MissingStep, |solution| solution.previous.as_ref()?.try_clone().ok()),
];

/// The cell updates that the plain stepper does in about a second.
const PLAIN_UPDATES: u128 = 30_000_000;
/// Those that the fast engines do in a few.
const FAST_UPDATES: u128 = 300_000_000_000;
/// The steps that they take in that time, however small the board.
const FAST_STEPS: u64 = 30_000_000;

impl Solution {
    pub(super) fn mistakes_that_give(&self, answer: &Answer) -> Result<Vec<Mistake>> {
        let mut mistakes = Vec::new();
        for (mistake, model) in MODELS {
            if let Some(board) = model(self)
                && answer.differences(&board)?.population() == 0
            {
                mistakes.push(mistake);
            }
        }
        if mistakes.is_empty() && answer.differences_in_shape(&self.result)?.population() == 0 {
            mistakes.push(Mistake::Misplaced);
        }
        Ok(mistakes)
    }

    fn steps(&self) -> u64 {
        self.result.generation() - self.start.board().generation()
    }

    fn updates(&self) -> u128 {
        self.start.board().extent().area().saturating_mul(self.steps().into())
    }

    fn advanced(&self, board: Board, steps: u64) -> Option<Board> {
        let mut stepper = self.start.sibling(board);
        stepper.advance(steps).ok()?;
        Some(stepper.into_board())
    }

    fn with_edges(&self, expected: Edges, wrong: Edges) -> Option<Board> {
        // Under other edges the board may take far longer to repeat than the right one did.
        let is_quick = self.updates() <= FAST_UPDATES && self.steps() <= FAST_STEPS;
        if self.result.edges() != expected || !is_quick {
            return None;
        }
        let mut board = self.start.board().try_clone().ok()?;
        board.set_edges(wrong).ok()?;
        self.advanced(board, self.steps())
    }

    fn with_step(&self, step: fn(&Bitmap, Topology, Rule) -> Result<Bitmap>) -> Option<Board> {
        let Board { space: Space::Finite(start, topology), rule, .. } = self.start.board() else {
            return None;
        };
        if self.updates() > PLAIN_UPDATES {
            return None;
        }
        let mut board = start.try_clone().ok()?;
        for _ in 0..self.steps() {
            board = step(&board, *topology, *rule).ok()?;
        }
        Some(Board::of(Space::Finite(board, *topology)))
    }
}

fn step_with_dead_border(board: &Bitmap, topology: Topology, rule: Rule) -> Result<Bitmap> {
    let mut next = plain::step(board, topology, rule)?;
    border(board).for_each(|cell| next.set(cell, false));
    Ok(next)
}

fn step_with_frozen_border(board: &Bitmap, topology: Topology, rule: Rule) -> Result<Bitmap> {
    let mut next = plain::step(board, topology, rule)?;
    border(board).for_each(|cell| next.set(cell, board.is_live(cell)));
    Ok(next)
}

fn step_in_place(board: &Bitmap, topology: Topology, rule: Rule) -> Result<Bitmap> {
    let mut board = board.try_clone()?;
    for cell in board.positions() {
        board.set(cell, rule.apply(plain::neighbourhood(&board, topology, cell)));
    }
    Ok(board)
}

/// The cells of the first and last rows and columns.
fn border(board: &Bitmap) -> impl Iterator<Item = (usize, usize)> {
    let is_outermost = |index, length| index == 0 || index + 1 == length;
    board.positions().filter(move |&(row, column)| {
        is_outermost(row, board.rows()) || is_outermost(column, board.columns())
    })
}
