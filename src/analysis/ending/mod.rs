//! Runs a board until its whole future is known.
//!
//! A finite board always repeats in the end. An open pattern may repeat too, or it may split into
//! parts that each repeat and never meet, or it may show steady [growth]. The engine itself
//! notices the end of most soups. Any other open pattern is searched for [convoys] whenever its
//! population keeps recurring. From time to time, a *thorough* check also searches for a repeat and
//! for growth.

mod ash;
mod convoys;
mod growth;
mod meeting;

pub use ash::Ash;
pub use convoys::quiet_steps;
pub use growth::Growth;
use growth::GrowthWatch;

use super::search::{Repeat, Search};
use crate::error::Result;
use crate::{Edges, Stepper};

pub enum Ending {
    /// The whole board repeats.
    Repeat(Repeat),
    Ash(Ash),
    Growth(Box<Growth>),
}

/// The number of steps between two checks of an open pattern is a multiple of this, except for the
/// last check. Most periods divide this number.
const MIN_STRIDE: u64 = 60;
/// A finite board is first checked after this many steps. The packed engine takes them in two
/// passes over the board, which is enough for it to notice a board that has already settled.
const FIRST_CHECK_OF_A_BOARD: u64 = 120;
/// A run is checked about this many times between generation n and generation 2n. With fewer checks,
/// the search for the lifespan has more steps to run again.
const CHECKS_FOR_A_DOUBLING: u64 = 8;
/// The generation grows by this factor from one thorough check to the next, so that the checks take
/// a small share of the time. The checks of a finite board are spaced in the same way.
const GROWTH: u64 = 4;
/// The first thorough check waits until the run has done this much work. The check takes
/// milliseconds, so the run itself should have taken longer than that. The work of a run is
/// estimated as its steps times its population.
const WORK_BEFORE_A_THOROUGH_CHECK: u128 = 1 << 25;
/// With little memory, the first thorough check comes sooner. It waits for this much work times the
/// maximum number of cells in a list.
const WORK_FOR_A_LISTED_CELL: u128 = 8;
/// A pattern is probably ash if this many checks in a row find a population that it has had before.
/// The search for convoys then runs, and the count starts again. A population that is the same at three
/// checks in a row is enough too.
const RECURRENCES_OF_ASH: u64 = 8;
/// A larger board is not copied at each check, which would take longer than the steps of HashLife.
const MAX_POPULATION_OF_A_COPY: u128 = 1 << 17;
/// The fixed cost of a step. It is about the same as the cost of this many live cells.
const STEP_OVERHEAD_IN_CELLS: u128 = 128;

impl Ending {
    /// Runs the board to find its ending. Returns `None` if no ending is proved within the bound of
    /// the search, or if the population exceeds its maximum. If the population stays within that
    /// maximum, a repeat that comes within the bound is always found.
    ///
    /// If `keeps_copies` is set, ash comes with some [earlier](Ash::earlier) boards.
    pub fn find(search: &mut Search<'_>, keeps_copies: bool) -> Result<Option<Self>> {
        let mut ahead = search.stepper(&search.origin()?)?;
        ahead.check(0)?;
        if ahead.board().edges() == Edges::Open {
            of_an_open_pattern(search, ahead, keeps_copies)
        } else {
            Ok(repeat_of_a_finite_board(search, &mut ahead)?.map(Self::Repeat))
        }
    }
}

/// Returns a repeat of a finite board, or `None` if the search gives up. The engine usually notices
/// a repeat by itself. If it has not done so by the bound, this searches for a repeat.
fn repeat_of_a_finite_board(
    search: &mut Search<'_>,
    ahead: &mut Stepper,
) -> Result<Option<Repeat>> {
    while let age = ahead.board().generation
        && age < search.bound
    {
        search.advance_to(
            ahead,
            age.saturating_mul(GROWTH).max(FIRST_CHECK_OF_A_BOARD).min(search.bound),
        )?;
        if search.exceeds_max_population(ahead.board().population()) {
            return Ok(None);
        }
        if let Some(steps) = ahead.period_seen() {
            return Ok(Some(Repeat { inside: ahead.board().try_clone()?, steps }));
        }
    }
    search.repeat(ahead, search.bound)
}

fn of_an_open_pattern(
    search: &mut Search<'_>,
    mut ahead: Stepper,
    keeps_copies: bool,
) -> Result<Option<Ending>> {
    // These are the boards at the last two checks that found a changed population.
    let (mut earlier, mut latest) = (None, None);
    let mut recurrences = 0;
    let mut thorough = ThoroughCheck::default();
    thorough.growth.populations.push(ahead.board().population());
    // `min_work` is how long the first thorough check waits. It is zero if the cells are too many
    // to list, since the search for convoys cannot run without a list. It is small if the memory for lists
    // is small, since a gun would soon be too large to list.
    let room = if search.can_list(ahead.board()) { search.max_listed() } else { 0 };
    let min_work = WORK_BEFORE_A_THOROUGH_CHECK.min(room * WORK_FOR_A_LISTED_CELL);
    loop {
        let age = next_check(ahead.board().generation).min(search.bound);
        search.advance_to(&mut ahead, age)?;
        let population = ahead.board().population();
        if search.exceeds_max_population(population) {
            return Ok(None);
        }
        let populations = &mut thorough.growth.populations;
        let is_same = populations.ends_with(&[population]);
        let is_steady = populations.ends_with(&[population; 2]);
        recurrences = if populations.contains(&population) { recurrences + 1 } else { 0 };
        populations.push(population);

        let work = population.saturating_add(STEP_OVERHEAD_IN_CELLS).saturating_mul(age.into());
        let ending = if let Some(ash) = Ash::of_settled_tiles(search, &ahead, population)? {
            Some(Ending::Ash(ash))
        } else if age == search.bound || age >= thorough.next && work >= min_work {
            thorough.run(search, &mut ahead, age)?
        } else if is_steady || recurrences >= RECURRENCES_OF_ASH {
            recurrences = 0;
            Ash::of_convoys(search, ahead.board())?.map(Ending::Ash)
        } else {
            None
        };
        match ending {
            Some(Ending::Ash(ash)) => {
                let earlier = [latest, earlier].into_iter().flatten().collect();
                return Ok(Some(Ending::Ash(Ash { earlier, ..ash })));
            }
            None if age < search.bound => {}
            Some(_) | None => return Ok(ending),
        }
        if keeps_copies && !is_same && population <= MAX_POPULATION_OF_A_COPY {
            earlier = latest.replace(ahead.board().try_clone()?);
        }
    }
}

/// What one thorough check passes on to the next.
#[derive(Default)]
struct ThoroughCheck {
    /// The generation from which the next check is due.
    next: u64,
    /// The longer side of the pattern's bounding box.
    side: Option<u64>,
    growth: GrowthWatch,
}

impl ThoroughCheck {
    fn run(
        &mut self,
        search: &mut Search<'_>,
        ahead: &mut Stepper,
        age: u64,
    ) -> Result<Option<Ending>> {
        let is_last = age == search.bound;
        self.next = age.saturating_mul(GROWTH);
        // A pattern that is still spreading is unlikely to repeat as a whole, so the search for a
        // repeat is left to a later check.
        let (rows, columns) = ahead.board().extent().size();
        let side = rows.max(columns);
        let is_spreading = self.side.replace(side).is_some_and(|last| side / 2 > last);
        if (is_last || !is_spreading)
            && let Some(repeat) = search.repeat(ahead, age)?
        {
            return Ok(Some(Ending::Repeat(repeat)));
        }
        search.free_caches(ahead)?;
        if let Some(ash) = Ash::of_convoys(search, ahead.board())? {
            return Ok(Some(Ending::Ash(ash)));
        }
        let growth = self.growth.find(search, ahead.board(), is_last)?;
        Ok(growth.map(|growth| Ending::Growth(Box::new(growth))))
    }
}

/// Returns the generation of the first check after generation `age`. The distance between checks is
/// [`MIN_STRIDE`] times a power of two, because HashLife covers such a distance in few jumps.
fn next_check(age: u64) -> u64 {
    let stride = MIN_STRIDE * (age / MIN_STRIDE / CHECKS_FOR_A_DOUBLING).next_power_of_two();
    (age + 1).next_multiple_of(stride)
}
