//! Proves that a pattern has split into parts that never meet again.
//!
//! The proof needs only two generations. Call the first one A, and the one that comes P steps later
//! B. It rests on one fact: a cell affects only its neighbours, so in P steps it can affect only
//! the cells within P of it. The distance between two cells is the difference of their rows or of
//! their columns, whichever is larger.
//!
//! # Parts that are more than 2P apart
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
//!    ([`never_meet`]). So every part is left alone. Parts with the same shift keep their distance,
//!    so only parts with different shifts are compared.
//!
//! # Guns
//!
//! A gun is joined to its stream of ships, and the stream gets longer, so B is not a copy of A. For
//! a gun, the caller gives a box called *home* that holds it. Home widened by P is the box `inner`,
//! and home widened by 3P is the box `outer`. They define two zones that overlap:
//!
//! - The *repeating zone* is everything inside `outer`. There, B must be the same as A.
//! - The *moving zone* is everything outside `inner`. There, B must be A with each part moved by
//!   its shift. The parts are cut as above, from all the cells outside home.
//!
//! ```text
//! +- outer ------------------------------------+
//! |: overlap ::::::::::::::::::::::::::::::::::|
//! |::::::::::::::::::::::::::::::::::::::::::::|
//! |:::::::::::+- inner ------------+:::::::::::|
//! |:::::::::::|                    |:::::::::::|
//! |:::::::::::|     +- home -+     |:::::::::::|
//! |:::::::::::|     |        |     |:::::::::::|    stream
//! |:::::::::::|     | gun  > |>  > |>::>::>::>:|>  >  >  >  >  >
//! |:::::::::::|     |        |     |:::::::::::|
//! |:::::::::::|     +--------+     |:::::::::::|
//! |:::::::::::|                    |:::::::::::|
//! |:::::::::::+--------------------+:::::::::::|
//! |::::::::::::::::::::::::::::::::::::::::::::|
//! |::::::::::::::::::::::::::::::::::::::::::::|
//! +--------------------------------------------+
//!
//! distance from home:        0     P     2P    3P
//! generation A        gun  >  >  >  >  >  >  >  >  >  >  >  >  >
//! generation B        gun  >  >  >  >  >  >  >  >  >  >  >  >  >  >
//!
//! |========== repeating zone: B = A ===========|
//!                                  |====== moving zone: B = A moved ======...
//!
//! |=========== point 1: C = B ===========|
//!                                        |===== point 2: C = B moved =====...
//!
//! Each > is a ship. The shaded ring is in both zones. The heights are not to scale.
//! ```
//!
//! The stream fits both descriptions in the overlap, because each ship has moved to where a ship
//! ahead of it was. Three more conditions are checked:
//!
//! - No shift is more than P cells.
//! - No cell outside `outer` is on its way into `outer` ([`never_enters`]).
//! - Parts with different shifts stay more than 2P apart, as above. The box of a stream grows at
//!   its front, and its tail stays in place.
//!
//! Now let C be the generation P steps after B. The aim is to show that both zones hold for B and C
//! as they did for A and B. The same argument then applies again, and so on for ever.
//!
//! 1. A cell within 2P of home depends only on cells in the repeating zone. There B is the same as
//!    A, so the same steps happen again. So within 2P of home, C is the same as B.
//! 2. A cell more than 2P from home depends only on cells in the moving zone. There B is A moved,
//!    so the same steps happen again, moved. So beyond 2P from home, C is B moved.
//! 3. Each zone has now shrunk by P, but together they still cover the plane, so all of C is known.
//!    In the overlap, moving B changes nothing: B is the same as A, so B moved is A moved, which is
//!    B. So in the overlap, "C is B" and "C is B moved" say the same thing. Points 1 and 2 give
//!    one of them in each half of the overlap, so both are true in all of it. Both zones are back
//!    to their full size.

use super::track::Convoy;
use crate::analysis::cell_list::{Cell, bounding_box, cells_of, cut_apart, moved};
use crate::analysis::search::Search;
use crate::error::Result;
use crate::{Board, Region, Stepper};

pub struct Parts {
    /// Generation B, the second of the two generations.
    pub board: Board,
    /// P, the number of steps from A to B. The period of each part divides it.
    pub steps: u64,
    /// The parts, sorted by their shifts. The cells inside `home` belong to no part.
    pub parts: Vec<Part>,
    /// The box around the guns, or `None` if there are no guns. A pattern that has a home grows for
    /// ever.
    pub home: Option<Region>,
}

pub struct Part {
    /// The bounding box of the part's cells in both generations.
    pub region: Region,
    /// How many rows down and columns to the right the part moves in P steps.
    pub shift: Cell,
    /// The part's cells in generation B, in reading order.
    pub cells: Vec<Cell>,
}

const AT_REST: Cell = (0, 0);

/// A cell that is live in the first generation, in the second, or in both.
#[derive(Clone, Copy)]
struct TrackedCell {
    cell: Cell,
    before: bool,
    after: bool,
}

/// Home, and how far the two zones of a gun reach from it.
#[derive(Clone, Copy)]
struct Zones {
    home: Region,
    /// Home widened by P. The moving zone is everything outside this box.
    inner: Region,
    /// Home widened by 3P. The repeating zone is everything inside this box.
    outer: Region,
}

impl Parts {
    /// Tries the proof with P = `steps`. Generation A is the board of `ahead`, and this function
    /// advances `ahead` to generation B. `home` is the box that is thought to hold the guns, if
    /// there are any.
    ///
    /// Returns `None` if the proof fails, or if the cells cannot be listed. If the cells of A
    /// cannot be listed, `ahead` is not advanced.
    pub fn prove(
        search: &mut Search<'_>,
        ahead: &mut Stepper,
        steps: u64,
        home: Option<Region>,
    ) -> Result<Option<Self>> {
        if !search.can_list(ahead.board()) {
            return Ok(None);
        }
        let before = cells_of(ahead.board())?;
        search.advance(ahead, steps)?;
        let growth = ahead.board().population().cmp(&(before.len() as u128));
        let may_hold = if home.is_some() {
            growth.is_gt() && search.can_list(ahead.board())
        } else {
            growth.is_eq()
        };
        if !may_hold {
            return Ok(None);
        }
        let seen = merge(before, cells_of(ahead.board())?);
        let Some(parts) = independent_parts(seen, steps as i64, home) else { return Ok(None) };
        Ok(Some(Self { board: ahead.board().try_clone()?, steps, parts, home }))
    }

    /// Whether there is no gun and all the parts have the same shift, so that the whole pattern
    /// repeats.
    pub fn move_as_one(&self) -> bool {
        self.home.is_none() && self.parts.is_sorted_by(|a, b| a.shift == b.shift)
    }

    pub fn moving(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.shift != AT_REST)
    }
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

/// Cuts the cells into parts, and checks every condition of the proof. Returns the parts sorted by
/// their shifts, or `None` if a condition fails.
fn independent_parts(
    mut seen: Vec<TrackedCell>,
    steps: i64,
    home: Option<Region>,
) -> Option<Vec<Part>> {
    let zones =
        home.map(|home| Zones { home, inner: home.widened(steps), outer: home.widened(3 * steps) });
    if let Some(Zones { home, outer, .. }) = zones {
        if seen.iter().any(|seen| seen.before != seen.after && outer.has(seen.cell)) {
            return None;
        }
        seen.retain(|seen| !home.has(seen.cell));
    }
    let pieces = cut_apart(&mut seen, 2 * steps as u64, |seen| seen.cell);
    let mut parts: Vec<Part> =
        pieces.into_iter().map(|piece| Part::of(piece, steps, zones)).collect::<Option<_>>()?;
    parts.sort_unstable_by_key(|part| part.shift);
    never_meet(&parts, 2 * steps, zones).then_some(parts)
}

impl Part {
    /// Returns the cells in `seen` as a part, if the later generation (B) is a copy of the earlier
    /// generation (A), shifted by at most `steps` cells. With a gun, only the cells outside
    /// `zones.inner` must match, and no cell outside `zones.outer` may be on its way into that box.
    /// Returns `None` if a condition fails. The top of this file explains the zones.
    fn of(seen: &mut [TrackedCell], steps: i64, zones: Option<Zones>) -> Option<Self> {
        let region = bounding_box(seen.iter().map(|seen| seen.cell))?;
        seen.sort_unstable_by_key(|seen| seen.cell);
        let before = || seen.iter().filter(|seen| seen.before).map(|seen| seen.cell);
        let after = || seen.iter().filter(|seen| seen.after).map(|seen| seen.cell);
        if seen.iter().all(|seen| seen.before == seen.after) {
            return Some(Self { region, shift: AT_REST, cells: after().collect() });
        }
        let shift = shift_of_the_front(bounding_box(before())?, bounding_box(after())?);

        let must_match = |cell: &Cell| zones.is_none_or(|zones| !zones.inner.has(*cell));
        let expected = before().map(|cell| moved(cell, shift, 1));
        let is_a_copy = expected.filter(must_match).eq(after().filter(must_match));
        let stays_away = |cell| zones.is_none_or(|zones| never_enters(cell, shift, zones.outer));
        let is_possible = shift.0.abs().max(shift.1.abs()) <= steps;
        (is_a_copy && is_possible && before().all(stays_away)).then(|| Self {
            region,
            shift,
            cells: after().collect(),
        })
    }
}

/// Returns a part's shift, given its bounding boxes in A and in B. The tail of a stream stays in
/// place and only its front moves. So of two opposite sides of the box, the side that moves further
/// gives the shift.
fn shift_of_the_front(from: Region, to: Region) -> Cell {
    let further = |a: i64, b: i64| if a.abs() > b.abs() { a } else { b };
    let down = further(to.top - from.top, to.bottom - from.bottom);
    let right = further(to.left - from.left, to.right - from.right);
    (down, right)
}

/// Whether a moving cell is sure never to cross into the region from outside. That is so if the
/// cell is inside already, or if it is beyond a side of the region and does not move towards that
/// side.
fn never_enters((row, column): Cell, (down, right): Cell, region: Region) -> bool {
    region.has((row, column))
        || row < region.top && down <= 0
        || row > region.bottom && down >= 0
        || column < region.left && right <= 0
        || column > region.right && right >= 0
}

/// Whether parts with different shifts always stay more than `distance` apart. The parts must be
/// sorted by their shifts.
fn never_meet(parts: &[Part], distance: i64, zones: Option<Zones>) -> bool {
    let convoy = |alike: &[Part]| {
        let is_a_stream = |part: &Part| zones.is_some_and(|zones| zones.outer.touches(part.region));
        let mut members: Vec<_> =
            alike.iter().map(|part| (part.region, is_a_stream(part))).collect();
        Convoy::of(&mut members, alike[0].shift)
    };
    let convoys: Vec<Convoy> = parts.chunk_by(|a, b| a.shift == b.shift).map(convoy).collect();
    let meets_earlier = |(index, own): (usize, &Convoy)| {
        convoys[..index].iter().any(|other| own.comes_within(distance, other))
    };
    !convoys.iter().enumerate().any(meets_earlier)
}
