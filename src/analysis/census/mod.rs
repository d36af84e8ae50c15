//! Counts the objects that a pattern leaves behind.
//!
//! The [ending](super::ending) proves that the pattern has split into parts that never meet again.
//! The parts with the same shift are run together for one period, and the phases of that run are
//! then split into [`objects`].

mod nearness;
mod objects;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use objects::Phases;

use super::apgcode::MAX_CELLS_IN_ALL_PHASES;
use super::cell_list::{Cell, cells_of};
use super::ending::Ending;
use super::search::Search;
use crate::error::{Error, Result};
use crate::{Edges, Remedy, Stepper};

impl Stepper {
    /// Counts the still lifes, oscillators and spaceships that the pattern ends as. Returns a map
    /// from each object's apgcode to its count. [`Board::pattern`](crate::Board::pattern) turns
    /// such a code into cells. The stepper itself does not advance.
    ///
    /// Returns `None` if the pattern is not proved to settle within `steps` steps, or if it grows
    /// for ever.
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
        let Some(ending) = Ending::find(search)? else { return Ok(None) };
        let proved_at = match &ending {
            Ending::Repeat(repeat) => repeat.inside.generation + repeat.steps,
            Ending::Parts(parts, _) => parts.board.generation,
        };
        let counts = count(search, ending)?;
        // The proof may have taken more than `steps` steps, although the pattern settled in time.
        // In that case `identify` decides, by finding the lifespan.
        let is_in_time = proved_at <= steps || self.identify(steps)?.is_some();
        Ok(counts.filter(|_| is_in_time))
    }
}

/// Returns the count for each apgcode, or `None` if the pattern grows for ever.
fn count(search: &mut Search<'_>, ending: Ending) -> Result<Option<BTreeMap<String, u64>>> {
    let groups = match ending {
        Ending::Repeat(repeat) if search.can_list(&repeat.inside) => {
            vec![cells_of(&repeat.inside)?]
        }
        Ending::Repeat(_) => return Err(too_large()),
        Ending::Parts(parts, _) if parts.home.is_none() => {
            let convoys = parts.parts.chunk_by(|a, b| a.shift == b.shift);
            convoys
                .map(|parts| parts.iter().flat_map(|part| &part.cells).copied().collect())
                .collect()
        }
        Ending::Parts(..) => return Ok(None),
    };
    let mut counts = BTreeMap::new();
    for cells in groups.into_iter().filter(|cells| !cells.is_empty()) {
        for object in objects_of(search, &cells)?.ok_or_else(too_large)? {
            *counts.entry(object.apgcode().ok_or_else(too_large)?).or_default() += 1;
        }
    }
    Ok(Some(counts))
}

/// Runs the cells for one period, and splits them into objects. The cells must be known to repeat.
/// Returns `None` if their phases have too many cells to list.
pub(super) fn objects_of(search: &mut Search<'_>, cells: &[Cell]) -> Result<Option<Vec<Phases>>> {
    let mut stepper = search.stepper(&search.alone(cells)?)?;
    let mut phases: Vec<Vec<Cell>> = Vec::new();
    let mut listed = 0;
    loop {
        let cells = cells_of(stepper.board())?;
        if let Some(shift) = phases.first().and_then(|first| objects::shift_between(first, &cells))
        {
            return Ok(Some(Phases { phases, shift }.objects(stepper.board().rule).collect()));
        }
        listed += cells.len() as u128;
        if listed > MAX_CELLS_IN_ALL_PHASES.min(search.max_listed()) {
            return Ok(None);
        }
        phases.push(cells);
        search.advance(&mut stepper, 1)?;
    }
}

fn too_large() -> Error {
    Error::too_large("what this pattern leaves behind is too large for a census")
}
