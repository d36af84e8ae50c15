//! Counts the objects that a pattern leaves behind.
//!
//! The [ending](super::ending) proves that the pattern has split into convoys that never meet again.
//! Each convoy is cut into [`clusters`], and each new cluster is split into [`objects`].

mod clusters;
mod grouping;
mod objects;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use clusters::Codes;
use objects::Phases;

use super::apgcode::MAX_CELLS_IN_ALL_PHASES;
use super::cell_list::{cells_of, shift_between};
use super::ending::Ending;
use super::search::Search;
use crate::cells::{Bitmap, Shape};
use crate::error::{Error, Result};
use crate::{Board, Edges, Region, Remedy, Rule, Stepper};

/// What a pattern leaves behind. [`Stepper::remains`] finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remains {
    /// The count of each still life, oscillator and spaceship, by its apgcode.
    Objects(BTreeMap<String, u64>),
    /// The pattern grows for ever, so its objects cannot be counted.
    Grows,
    /// No ending was found, or the objects lie too close together to be told apart.
    Unsettled,
}

/// Up to this size, a pattern is looked up as one cluster. This covers every ship that the engine lifts.
const MAX_SIDE_OF_A_SMALL_PATTERN: u64 = Shape::MAX_SIDE as u64;
/// A flood fill needs bitmaps of the whole pattern, with this margin for its other phases. They may
/// have this many cells for each live cell.
const MARGIN: i64 = 8;
const MAX_AREA_FOR_A_CELL: u128 = 1 << 10;

impl Stepper {
    /// Counts the still lifes, oscillators and spaceships that the pattern ends as. Returns a map
    /// from each object's apgcode to its count. [`Board::pattern`](crate::Board::pattern) turns
    /// such a code into cells. The stepper itself does not advance.
    ///
    /// Returns `None` if the pattern is not proved to settle within `steps` steps, or if it grows
    /// for ever. [`Stepper::remains`] tells these two cases apart.
    ///
    /// Fails if the board is finite, if the rule is not the same in every orientation, if the
    /// objects are too large to list or to name, or if the board cannot be stepped (see
    /// [`Stepper::advance`]).
    ///
    /// ```
    /// # use life_step::{Board, Stepper};
    /// let stepper = Stepper::new(Board::pattern("R-pentomino")?);
    /// let objects = stepper.census(10_000)?.expect("it settles");
    /// assert_eq!((objects["xs4_33"], objects["xq4_153"]), (8, 6));
    /// # Ok::<(), life_step::Error>(())
    /// ```
    pub fn census(&self, steps: u64) -> Result<Option<BTreeMap<String, u64>>> {
        Ok(match self.remains(steps)? {
            Remains::Objects(counts) => Some(counts),
            Remains::Grows | Remains::Unsettled => None,
        })
    }

    /// Takes a [census](Stepper::census), or says why there is none. Fails in the same cases.
    pub fn remains(&self, steps: u64) -> Result<Remains> {
        if self.board().edges() != Edges::Open {
            return Err(Error::unsupported(
                "objects on a finite board have no apgcodes, since they may be stable only because of its edges",
            )
            .advise("use a pattern that is on the open plane")
            .with_remedy(Remedy::MakeOpen));
        }
        let rule = self.board().rule;
        if !rule.is_isotropic() {
            return Err(Error::unsupported(format!("objects have no apgcodes under `{rule}`"))
                .advise("a census needs a rule that is the same in every orientation; without one, only the whole pattern can be identified"));
        }
        let search = &mut Search::new(self, steps);
        let Some(ending) = Ending::find(search, false)? else { return Ok(Remains::Unsettled) };
        let proved_at = match &ending {
            Ending::Repeat(repeat) => repeat.inside.generation + repeat.steps,
            Ending::Ash(ash) => ash.board.generation + ash.longest_period(),
            Ending::Growth(growth) => growth.board.generation,
        };
        let remains = count(search, ending)?;
        // The proof may have taken more than `steps` steps, although the pattern settled in time.
        // In that case `identify` decides, by finding the lifespan.
        let is_in_time = proved_at <= steps || self.identify(steps)?.is_some();
        Ok(if is_in_time { remains } else { Remains::Unsettled })
    }
}

fn count(search: &mut Search<'_>, ending: Ending) -> Result<Remains> {
    let boards = match ending {
        Ending::Repeat(repeat) => vec![repeat.inside],
        Ending::Ash(ash) => ash.convoys.into_iter().map(|convoy| convoy.board).collect(),
        Ending::Growth(_) => return Ok(Remains::Grows),
    };
    let mut counts = BTreeMap::new();
    for board in &boards {
        let Some(codes) = objects_of(search, board)? else { return Ok(Remains::Unsettled) };
        for code in codes {
            match counts.get_mut(&*code) {
                Some(count) => *count += 1,
                None => _ = counts.insert(code.to_string(), 1),
            }
        }
    }
    Ok(Remains::Objects(counts))
}

/// Returns the apgcodes of the objects on a board that is known to repeat. Returns `None` if the
/// objects cannot be told apart. Fails if they are too large to list or to name.
pub(super) fn objects_of(search: &mut Search<'_>, board: &Board) -> Result<Option<Codes>> {
    let (extent, population) = (board.extent(), board.population());
    if population == 0 {
        return Ok(Some(Codes::new()));
    }
    if !search.can_list_cells(population, extent) {
        return Err(too_large());
    }
    let clusters = if extent.rows().max(extent.columns()) <= MAX_SIDE_OF_A_SMALL_PATTERN {
        let rows = board.to_bitmap(extent)?.words().to_vec();
        Some((rows, vec![extent.rows() as usize]))
    } else if extent.area() <= MAX_AREA_FOR_A_CELL * population {
        let first = board.cells().crop(extent.widened(MARGIN))?;
        all_phases(search, board, &first)?.and_then(|all| clusters::flood(&first, all))
    } else {
        None
    };
    let Some((mut rows, heights)) = clusters else {
        return split(phases_of(search, board)?.clusters(), search.rule());
    };
    let (mut codes, mut rows) = (Codes::with_capacity(2 * heights.len()), &mut rows[..]);
    for height in heights {
        let cluster = rows.split_off_mut(..height).unwrap_or_default();
        let rule = search.rule();
        if !clusters::look_up(cluster, rule, &mut codes, |cells| {
            split(vec![phases_of(search, &search.alone(cells)?)?], rule)
        })? {
            return Ok(None);
        }
    }
    Ok(Some(codes))
}

/// Returns the cells that are live in any phase of a board, whose present cells are `first`. Returns
/// `None` if they leave the region of that bitmap.
fn all_phases(search: &mut Search<'_>, board: &Board, first: &Bitmap) -> Result<Option<Bitmap>> {
    let mut all = first.try_clone()?;
    let mut stepper = search.stepper(board)?;
    for _ in 0..MAX_CELLS_IN_ALL_PHASES / u128::from(first.population()) {
        search.advance(&mut stepper, 1)?;
        let phase = stepper.board();
        if phase.cells().matches(board.cells(), (0, 0))? {
            return Ok(Some(all));
        }
        if !all.region().holds(phase.extent()) {
            break;
        }
        for (at, bits) in phase.cells().live_words(Region::PLANE) {
            all.add_word(at, bits);
        }
    }
    Ok(None)
}

/// Returns the apgcodes of the objects of some clusters, or `None` if they cannot be told apart.
fn split(clusters: Vec<Phases>, rule: Rule) -> Result<Option<Codes>> {
    let mut codes = Codes::new();
    for cluster in clusters {
        let Some(objects) = cluster.objects(rule) else { return Ok(None) };
        for object in objects {
            codes.push(Rc::from(object.apgcode().ok_or_else(too_large)?));
        }
    }
    Ok(Some(codes))
}

/// Runs a board for one period.
fn phases_of(search: &mut Search<'_>, board: &Board) -> Result<Phases> {
    let mut stepper = search.stepper(board)?;
    let mut phases: Vec<Vec<_>> = Vec::new();
    let mut listed = 0;
    loop {
        let cells = cells_of(stepper.board())?;
        if let Some(shift) = phases.first().and_then(|first| shift_between(first, &cells)) {
            return Ok(Phases { phases, shift });
        }
        listed += cells.len() as u128;
        if listed > MAX_CELLS_IN_ALL_PHASES.min(search.max_listed()) {
            return Err(too_large());
        }
        phases.push(cells);
        search.advance(&mut stepper, 1)?;
    }
}

fn too_large() -> Error {
    Error::too_large("what this pattern leaves behind is too large for a census")
}
