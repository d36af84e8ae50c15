//! Describes the source of a pattern's growth: its period, and how it moves.
//!
//! Two generations are cut into islands, and compared. In a gun, every island is in its place
//! again, except for some ships that are left over from the start. In any other pattern, the islands
//! of the source have all moved alike, and the shapes that it makes have become more numerous.

use std::collections::BTreeMap;

use crate::analysis::cell_list::{Cell, cells_of, islands, moved, shape_of, shift_between};
use crate::analysis::ending::Growth;
use crate::analysis::search::{Search, least_period, repeats};
use crate::arithmetic::least_common_multiple;
use crate::error::Result;
use crate::{Board, Region};

/// The first cell of each island, by the island's shape.
type Places = BTreeMap<Vec<Cell>, Vec<Cell>>;

/// Returns the period, and how far the source moves in it. The move is `None` if it is not found.
pub fn describe(search: &mut Search<'_>, growth: &Growth) -> Result<(u64, Option<Cell>)> {
    let Growth { trend, board, far } = growth;
    // Two equal oscillators in opposite phases halve the period of the sums, so the cells are compared
    // after twice that period.
    let steps = 2 * least_common_multiple(trend.period(), 2);
    let (before, after) = (places(board)?, places(&search.later(board, steps)?)?);
    if is_a_gun(search, &before, &after, steps)? {
        // Far ahead, only the parts that stay and their regular streams are left in this window.
        let window = board.extent();
        let is_a_period = |steps| are_alike_in(window, far, &search.later(far, steps)?);
        return Ok((least_period(steps, is_a_period)?, Some((0, 0))));
    }
    let period = least_period(trend.period(), |period| {
        let gain = |from| trend.population(from + period) - trend.population(from);
        Ok((0..2 * trend.period()).all(|from| gain(from) == gain(from + period)))
    })?;
    let periods = (steps / period) as i64;
    let shift = shift_of_the_source(search, &before, &after, steps)?;
    let shift = shift.filter(|(down, right)| down % periods == 0 && right % periods == 0);
    Ok((period, shift.map(|(down, right)| (down / periods, right / periods))))
}

fn places(board: &Board) -> Result<Places> {
    let mut places = Places::new();
    for island in islands(&cells_of(board)?, 2) {
        places.entry(shape_of(&island)).or_default().push(island[0]);
    }
    Ok(places)
}

fn cells_at(shape: &[Cell], places: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    places.flat_map(|place| shape.iter().map(move |&cell| moved(cell, place, 1)))
}

/// Whether the islands that have left their places keep their population when they run alone. They
/// are then only spaceships, and the source of the growth has stayed.
fn is_a_gun(search: &mut Search<'_>, before: &Places, after: &Places, steps: u64) -> Result<bool> {
    let mut gone = Vec::new();
    for (shape, places) in before {
        let later = after.get(shape).map_or(&[][..], Vec::as_slice);
        let has_gone = |place: &Cell| later.binary_search(place).is_err();
        gone.extend(cells_at(shape, places.iter().copied().filter(has_gone)));
    }
    Ok(search.later(&search.alone(&gone)?, steps)?.population() == gone.len() as u128)
}

/// Groups the islands by how far they have moved, and returns the shift of the only group that is
/// not just spaceships. Returns `None` if there is no such group, or more than one.
fn shift_of_the_source(
    search: &mut Search<'_>,
    before: &Places,
    after: &Places,
    steps: u64,
) -> Result<Option<Cell>> {
    let mut groups = BTreeMap::<Cell, Vec<Cell>>::new();
    for (shape, places) in before {
        let later = after.get(shape).map_or(&[][..], Vec::as_slice);
        if let Some(shift) = shift_between(places, later).filter(|&shift| shift != (0, 0)) {
            groups.entry(shift).or_default().extend(cells_at(shape, places.iter().copied()));
        }
    }
    let mut shifts = Vec::new();
    for (shift, cells) in groups {
        let alone = search.alone(&cells)?;
        let is_free = repeats(&alone, &search.later(&alone, steps)?)?;
        shifts.extend((!is_free).then_some(shift));
    }
    Ok(shifts.first().copied().filter(|_| shifts.len() == 1))
}

fn are_alike_in(window: Region, one: &Board, other: &Board) -> Result<bool> {
    let (one, other) = (one.cells().crop_to_tree(window)?, other.cells().crop_to_tree(window)?);
    Ok(one.difference(&other)?.population() == 0)
}
