//! Proves quickly that a pattern has split into parts of one common period that never meet again.
//!
//! The proof needs only two generations. Call the first one A, and the one that comes P steps later
//! B. It rests on one fact: a cell affects only its neighbours, so in P steps it can affect only
//! the cells within P of it. The distance between two cells is the difference of their rows or of
//! their columns, whichever is larger.
//!
//! The live cells of A and B together are cut into *parts*, whose bounding boxes are more than 2P
//! apart. Here P is 4, and a block and a glider are 9 apart, which is just enough:
//!
//! ```text
//!           generation A                          generation B
//!
//! +-----+ <- P -> <- P -> +---------+   +-----+ <- P -> <- P -> +---------+
//! | * * | b b b b g g g g | . * . . |   | * * | b b b b g g g g | . . . . |
//! | * * | b b b b g g g g | . . * . |   | * * | b b b b g g g g | . . * . |
//! +-----+ b b b b g g g g | * * * . |   +-----+ b b b b g g g g | . . . * |
//!         b b b b g g g g | . . . . |           b b b b g g g g | . * * * |
//!                         +---------+                           +---------+
//!  block                    glider      shift (0, 0)            shift (1, 1)
//!
//! b: a dead cell that the block could affect within P steps
//! g: a dead cell that the glider could affect within P steps
//! ```
//!
//! No cell is within reach of two parts. So each part took these P steps exactly as it would have
//! alone. Two conditions are then checked:
//!
//! 1. In each part, B is a copy of A, moved by some *shift*, which may be zero ([`Part::of`]). So
//!    the part, if left alone, moves by that shift every P steps for ever.
//! 2. The boxes stay more than 2P apart if each one moves by its shift again and again
//!    ([`first_meeting`]). So every part is left alone. Parts with the same shift keep their distance,
//!    so only parts with different shifts are compared.

use super::convoys::Convoy;
use super::meeting::first_meeting;
use crate::Stepper;
use crate::analysis::cell_list::{Cell, bounding_box, cells_of, cut_apart, shift_between};
use crate::analysis::search::Search;
use crate::error::Result;
use crate::track::{NEVER, Track};

struct Part {
    /// The box around the part's cells in both generations. Its unit of time is P steps.
    track: Track,
    /// The part's cells in generation B.
    cells: Vec<Cell>,
}

/// A cell that is live in the first generation, in the second, or in both.
#[derive(Clone, Copy)]
struct TrackedCell {
    cell: Cell,
    before: bool,
    after: bool,
}

/// Tries the proof with P = `steps`. Generation A is the board of `ahead`, and this function advances
/// `ahead` to generation B. Returns the parts of B as convoys, or `None` if the proof fails.
pub fn prove(
    search: &mut Search<'_>,
    ahead: &mut Stepper,
    steps: u64,
) -> Result<Option<Vec<Convoy>>> {
    let before = cells_of(ahead.board())?;
    search.spend_on_cells(before.len() as u128)?;
    search.advance(ahead, steps)?;
    if ahead.board().population() != before.len() as u128 {
        return Ok(None);
    }
    let Some(parts) = independent_parts(merge(before, cells_of(ahead.board())?), steps) else {
        return Ok(None);
    };
    let convoy = |alike: &[Part]| {
        let cells = Vec::from_iter(alike.iter().flat_map(|part| &part.cells).copied());
        Ok(Some(Convoy { board: search.alone(&cells)?, steps, shift: alike[0].track.shift }))
    };
    by_shift(&parts).map(convoy).collect()
}

/// Merges the cells of the two generations into one list, in which each cell appears once. All
/// three lists are in reading order.
fn merge(before: Vec<Cell>, after: Vec<Cell>) -> Vec<TrackedCell> {
    let mut seen = Vec::with_capacity(before.len() + after.len());
    seen.extend(before.into_iter().map(|cell| TrackedCell { cell, before: true, after: false }));
    seen.extend(after.into_iter().map(|cell| TrackedCell { cell, before: false, after: true }));
    seen.sort_by_key(|seen| seen.cell);
    seen.dedup_by(|second, first| {
        first.after |= first.cell == second.cell;
        first.cell == second.cell
    });
    seen
}

/// Cuts the cells into parts, and returns them sorted by their shifts. Returns `None` unless both
/// conditions of the proof hold.
fn independent_parts(mut seen: Vec<TrackedCell>, steps: u64) -> Option<Vec<Part>> {
    let pieces = cut_apart(&mut seen, 2 * steps, |seen| seen.cell);
    let mut parts: Vec<Part> =
        pieces.into_iter().map(|piece| Part::of(piece, steps as i64)).collect::<Option<_>>()?;
    parts.sort_unstable_by_key(|part| part.track.shift);
    let tracks = by_shift(&parts).map(|alike| alike.iter().map(|part| part.track).collect());
    (first_meeting(tracks.collect()) == NEVER).then_some(parts)
}

fn by_shift(parts: &[Part]) -> impl Iterator<Item = &[Part]> {
    parts.chunk_by(|a, b| a.track.shift == b.track.shift)
}

impl Part {
    /// Returns the cells in `seen` as a part. Returns `None` unless generation B is a copy of
    /// generation A, shifted by at most `reach` cells.
    fn of(seen: &mut [TrackedCell], reach: i64) -> Option<Self> {
        let region = bounding_box(seen.iter().map(|seen| seen.cell))?;
        seen.sort_unstable_by_key(|seen| seen.cell);
        let before = Vec::from_iter(seen.iter().filter(|seen| seen.before).map(|seen| seen.cell));
        let cells = Vec::from_iter(seen.iter().filter(|seen| seen.after).map(|seen| seen.cell));
        let shift = shift_between(&before, &cells)?;
        let track = Track { region, reach, shift, steps: 1 };
        (shift.0.abs().max(shift.1.abs()) <= reach).then_some(Self { track, cells })
    }
}
