//! Counts the objects that a pattern leaves behind.
//!
//! The [ending](super::ending) proves that the pattern has split into convoys that never meet again.
//! Each convoy is run for one period, and the phases of that run are then split into [`objects`].

mod grouping;
mod objects;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use objects::Phases;

use super::apgcode::MAX_CELLS_IN_ALL_PHASES;
use super::cell_list::{Cell, cells_of, shape_of, shift_between};
use super::ending::Ending;
use super::search::Search;
use crate::error::{Error, Result};
use crate::{Edges, Remedy, Rule, Stepper};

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

/// The apgcodes of the objects of a cluster.
type Codes = Vec<Rc<str>>;

/// The cache of clusters holds at most this many, of at most this many cells each. A million soups
/// leave about as many distinct clusters, and nearly all of them are far smaller.
const MAX_CACHED_CLUSTERS: usize = 1 << 14;
const MAX_CELLS_OF_A_CACHED_CLUSTER: usize = 100;

thread_local! {
    /// How each cluster was split, by its shape, and the rule under which that was done.
    static CLUSTERS: RefCell<(Rule, HashMap<Vec<Cell>, Codes>)> =
        RefCell::new((Rule::CONWAY, HashMap::default()));
}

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
        let Some(ending) = Ending::find(search)? else { return Ok(Remains::Unsettled) };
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
    let groups = match ending {
        Ending::Repeat(repeat) if search.can_list(&repeat.inside) => {
            vec![cells_of(&repeat.inside)?]
        }
        Ending::Repeat(_) => return Err(too_large()),
        Ending::Ash(ash) => ash.convoys.into_iter().map(|convoy| convoy.cells).collect(),
        Ending::Growth(_) => return Ok(Remains::Grows),
    };
    let mut counts = BTreeMap::new();
    for cells in groups.into_iter().filter(|cells| !cells.is_empty()) {
        let Some(codes) = objects_of(search, &cells)? else { return Ok(Remains::Unsettled) };
        codes.iter().for_each(|code| *counts.entry(code.to_string()).or_default() += 1);
    }
    Ok(Remains::Objects(counts))
}

/// Returns the apgcodes of the objects among some cells, which must be known to repeat. Returns
/// `None` if the objects cannot be told apart. Fails if they are too large to list or to name.
pub(super) fn objects_of(search: &mut Search<'_>, cells: &[Cell]) -> Result<Option<Codes>> {
    let mut all = Codes::new();
    for cluster in phases_of(search, cells)?.clusters() {
        let Some(codes) = split(&cluster, search.rule())? else { return Ok(None) };
        all.extend(codes);
    }
    Ok(Some(all))
}

/// Runs the cells for one period.
fn phases_of(search: &mut Search<'_>, cells: &[Cell]) -> Result<Phases> {
    let mut stepper = search.stepper(&search.alone(cells)?)?;
    let mut phases: Vec<Vec<Cell>> = Vec::new();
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

fn split(cluster: &Phases, rule: Rule) -> Result<Option<Codes>> {
    CLUSTERS.with_borrow_mut(|(cached_rule, cache)| {
        if std::mem::replace(cached_rule, rule) != rule || cache.len() >= MAX_CACHED_CLUSTERS {
            cache.clear();
        }
        let shape = shape_of(&cluster.phases[0]);
        if let Some(codes) = cache.get(&shape) {
            return Ok(Some(codes.clone()));
        }
        let Some(objects) = cluster.objects(rule) else { return Ok(None) };
        let codes = objects.iter().map(|object| object.apgcode().map(Rc::from));
        let codes: Codes = codes.collect::<Option<_>>().ok_or_else(too_large)?;
        if shape.len() <= MAX_CELLS_OF_A_CACHED_CLUSTER {
            cache.insert(shape, codes.clone());
        }
        Ok(Some(codes))
    })
}

fn too_large() -> Error {
    Error::too_large("what this pattern leaves behind is too large for a census")
}
