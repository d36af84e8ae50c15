//! The proof that a pattern has fallen into parts for good, from just two generations, P steps apart.
//!
//! News travels one cell a step. So cells that are more than 2P from all others took those steps as
//! they would have alone, and if they end as a moved copy, they do so for ever. It is left to see
//! that no two such parts with different moves ever come within 2P.
//!
//! A gun is joined to its streams, so there the plane has two zones that overlap. Within 3P of a
//! box called *home*, the second generation is the first again. Beyond P from home, it is a moved
//! copy of the first, part by part, and no part comes back. After P more steps the border of each
//! zone has drawn back by P, which still leaves no gap. Where they overlapped, a stream is its own
//! moved copy, so either of the two facts gives the other, and both zones are whole again.

use super::track::Convoy;
use crate::analysis::cell_list::{Cell, bounding_box, cells_of, cut_apart, moved};
use crate::analysis::search::Search;
use crate::error::Result;
use crate::{Board, Region, Stepper};

pub struct Parts {
    /// The second of the two generations.
    pub board: Board,
    /// P, which the period of each part divides.
    pub steps: u64,
    /// All that is not at home, sorted by their moves.
    pub parts: Vec<Part>,
    /// A pattern that has one grows for ever.
    pub home: Option<Region>,
}

pub struct Part {
    /// It holds the cells of both generations.
    pub region: Region,
    /// Its move in P steps.
    pub shift: Cell,
    /// Its cells in the second generation, in reading order.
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
    /// All beyond this moves.
    inner: Region,
    /// All within this repeats in place.
    outer: Region,
}

impl Parts {
    /// Takes the steps, and tells whether they prove it.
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
        let Some(parts) = parts_for_good(seen, steps as i64, home) else { return Ok(None) };
        Ok(Some(Self { board: ahead.board().try_clone()?, steps, parts, home }))
    }

    /// Whether the whole pattern repeats.
    pub fn move_as_one(&self) -> bool {
        self.home.is_none() && self.parts.is_sorted_by(|a, b| a.shift == b.shift)
    }

    pub fn moving(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.shift != AT_REST)
    }
}

/// Both are in reading order.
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

fn parts_for_good(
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
    /// If these cells end as a moved copy.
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

/// The tail of a stream stands still, so of two opposite sides it is the one that moves further.
fn shift_of_the_front(from: Region, to: Region) -> Cell {
    let further = |a: i64, b: i64| if a.abs() > b.abs() { a } else { b };
    let down = further(to.top - from.top, to.bottom - from.bottom);
    let right = further(to.left - from.left, to.right - from.right);
    (down, right)
}

/// Whether a cell is in the region already, or else beyond a side that it does not move towards.
fn never_enters((row, column): Cell, (down, right): Cell, region: Region) -> bool {
    region.has((row, column))
        || row < region.top && down <= 0
        || row > region.bottom && down >= 0
        || column < region.left && right <= 0
        || column > region.right && right >= 0
}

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
