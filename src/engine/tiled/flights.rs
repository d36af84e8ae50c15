//! Finds out whether a few cells are a spaceship under a rule, and remembers the answer.

use std::cell::RefCell;
use std::sync::Arc;

use crate::Rule;
use crate::cells::{Flight, Shape, Square};
use crate::engine::instruction_set::InstructionSet;
use crate::engine::kernel::Kernel;
use crate::engine::square;
use crate::rule::RuleCache;

/// Few ships of 8 × 8 cells have a longer period, and each step makes a new shape dearer to try.
const MAX_PERIOD: usize = 16;
/// The cache holds at most this many shapes. It is more than the soups of a search keep meeting.
const MAX_CACHED_SHAPES: usize = 1 << 14;
/// A shape is stepped with its top left corner at this row and column, in the middle of a square.
const MIDDLE: usize = (Square::SIDE - Shape::MAX_SIDE) / 2;

thread_local! {
    static CACHE: RefCell<RuleCache<Shape, Option<Arc<Flight>>>> =
        RefCell::new(RuleCache::new(MAX_CACHED_SHAPES));
}

/// Returns the cells of a square as a shape, and the position of its top left corner in the square.
/// Returns `None` if the square is empty, or if its cells do not fit in a shape.
#[inline(always)]
pub fn shape_in(square: &Square) -> Option<(Shape, (i64, i64))> {
    let (rows, columns) = (square.live_rows(), square.live_columns());
    let (top, left) = (rows.trailing_zeros(), columns.trailing_zeros());
    let (bottom, right) = (rows.checked_ilog2()?, columns.checked_ilog2()?);
    if (bottom - top).max(right - left) >= Shape::MAX_SIDE as u32 {
        return None;
    }
    // Rows below the square wrap around to its top, where every cell is dead.
    let row = |index| (square.row((top as usize + index) % Square::SIDE) >> left) as u8;
    Some((Shape(u64::from_le_bytes(std::array::from_fn(row))), (top.into(), left.into())))
}

/// Returns how a shape flies, or `None` if it is not a small spaceship.
pub fn of(shape: Shape, rule: Rule, stepping: (InstructionSet, &Kernel)) -> Option<Arc<Flight>> {
    let find = || find(shape, stepping).map(Arc::new);
    CACHE.with_borrow_mut(|cache| cache.under(rule).entry(shape).or_insert_with(find).clone())
}

fn find(first: Shape, (instruction_set, kernel): (InstructionSet, &Kernel)) -> Option<Flight> {
    let mut phases = Vec::with_capacity(MAX_PERIOD);
    let (mut shape, mut corner) = (first, (0, 0));
    while phases.len() < MAX_PERIOD && phases.iter().all(|&(earlier, _)| earlier != shape) {
        phases.push((shape, corner));
        let mut square = [Square::default()];
        for (row, bits) in (MIDDLE..).zip(shape.rows()) {
            *square[0].row_mut(row) = u32::from(bits) << MIDDLE;
        }
        square::advance(instruction_set, kernel, &mut square, 1);
        let (next, (top, left)) = shape_in(&square[0])?;
        (shape, corner) = (next, (corner.0 + top - MIDDLE as i64, corner.1 + left - MIDDLE as i64));
    }
    (shape == first && corner != (0, 0)).then(|| Flight::new(phases, corner))
}
