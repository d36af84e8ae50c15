//! Running a board until it is known how it goes on for ever.
//!
//! A finite board repeats. An open pattern may, or it may fall into [parts] that each repeat and
//! never meet. That is tried with the commonest periods whenever the population stands still, which
//! is all that most soups need. Less often comes a thorough look, for any period at all.

mod parts;
mod periods;
mod track;

pub use parts::Parts;

use super::search::{Repeat, Scope, Search};
use crate::error::Result;
use crate::{Board, Edges, Stepper};

pub enum Ending {
    Repeat(Repeat),
    /// With a board from shortly before the population came to rest, if there is one.
    Parts(Parts, Option<Box<Board>>),
}

/// The number of steps between two checks of an open pattern is always a multiple of this. Most periods
/// divide it.
const MIN_STRIDE: u64 = 60;
/// A finite board is first checked after two passes of the packed engine, which has then seen if it is at rest.
const FIRST_CHECK_OF_A_BOARD: u64 = 120;
/// This is the second guess at a period of all parts. Every period up to 6 divides it, as do 8, 15 and 30.
const LONG_PERIOD: u64 = 120;
/// That of gliders, blinkers and all else in most ash.
const COMMON_PERIOD: u64 = 4;
/// A run is checked about this many times while it doubles in length. The lifespan is found by running the
/// last stride again, so half as many checks make `--identify` a tenth slower on small soups.
const CHECKS_FOR_A_DOUBLING: u64 = 16;
/// Each thorough look is this many times as late as the last, so that looking costs little.
const GROWTH: u64 = 4;
/// A thorough look takes milliseconds, so it waits until steps times population have taken longer.
const WORK_BEFORE_A_THOROUGH_CHECK: u128 = 1 << 25;
/// With little memory it waits less: for this much for each cell that can be listed.
const WORK_FOR_A_LISTED_CELL: u128 = 8;
/// A step takes about as long as with so many more live cells.
const POPULATION_OF_NOTHING: u128 = 128;
/// Parts must be twice their period apart, which takes a glider this many periods.
const PERIODS_TO_PART: u64 = 8;

impl Ending {
    /// A repeat that comes within the bound of the search is always found.
    pub fn find(search: &mut Search<'_>) -> Result<Option<Self>> {
        let mut ahead = search.stepper(&search.origin()?)?;
        ahead.check(0)?;
        if ahead.board().edges() == Edges::Open {
            of_an_open_pattern(search, ahead)
        } else {
            Ok(repeat_of_a_finite_board(search, &mut ahead)?.map(Self::Repeat))
        }
    }
}

/// Its engine usually sees one by itself.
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
        if search.is_too_many(ahead.board().population()) {
            return Ok(None);
        }
        if let Some(steps) = ahead.period_seen() {
            return Ok(Some(Repeat { inside: ahead.board().try_clone()?, steps }));
        }
    }
    search.repeat(ahead, search.bound, Scope::Whole)
}

fn of_an_open_pattern(search: &mut Search<'_>, mut ahead: Stepper) -> Result<Option<Ending>> {
    let mut population = ahead.board().population();
    // The boards at the last two looks that found a new population.
    let mut earlier = None;
    let mut latest = None;
    let mut next_thorough_check = 0;
    // The longer side of the pattern at the last thorough look.
    let mut last_side = None;
    // With no room for lists there is no other look, and with little, a gun soon outgrows it.
    let room = if search.can_list(ahead.board()) { search.max_listed() } else { 0 };
    let min_work = WORK_BEFORE_A_THOROUGH_CHECK.min(room * WORK_FOR_A_LISTED_CELL);
    loop {
        let age = next_check(ahead.board().generation).min(search.bound);
        search.advance_to(&mut ahead, age)?;
        let last_population = std::mem::replace(&mut population, ahead.board().population());
        if search.is_too_many(population) {
            return Ok(None);
        }
        if population != last_population {
            earlier = latest.take();
            latest = Some(Box::new(ahead.board().try_clone()?));
        }

        let is_last = age == search.bound;
        let work = population.saturating_add(POPULATION_OF_NOTHING).saturating_mul(age.into());
        let mut parts = None;
        if is_last || age >= next_thorough_check && work >= min_work {
            next_thorough_check = age.saturating_mul(GROWTH);
            // A pattern that is still spreading is unlikely to repeat, so that is left to a later look.
            let (rows, columns) = ahead.board().extent().size();
            let side = rows.max(columns);
            let is_spreading = last_side.replace(side).is_some_and(|last| side / 2 > last);
            if (is_last || !is_spreading)
                && let Some(repeat) = search.repeat(&mut ahead, age, Scope::Whole)?
            {
                return Ok(Some(Ending::Repeat(repeat)));
            }
            parts = parts_of_any_period(search, &mut ahead)?;
        } else if population == last_population {
            parts = parts_of_a_common_period(search, &mut ahead)?;
        }
        if parts.is_some() || is_last {
            return Ok(parts.map(|parts| Ending::Parts(parts, earlier)));
        }
    }
}

/// Strides are powers of two times the least, which HashLife takes in few jumps.
fn next_check(age: u64) -> u64 {
    let stride = MIN_STRIDE * (age / MIN_STRIDE / CHECKS_FOR_A_DOUBLING).next_power_of_two();
    (age + 1).next_multiple_of(stride)
}

fn parts_of_a_common_period(search: &mut Search<'_>, ahead: &mut Stepper) -> Result<Option<Parts>> {
    let parts = Parts::prove(search, ahead, COMMON_PERIOD, None)?;
    if parts.is_some() || ahead.board().generation < PERIODS_TO_PART * LONG_PERIOD {
        return Ok(parts);
    }
    Parts::prove(search, ahead, LONG_PERIOD, None)
}

fn parts_of_any_period(search: &mut Search<'_>, ahead: &mut Stepper) -> Result<Option<Parts>> {
    if !search.can_list(ahead.board()) {
        return Ok(None);
    }
    search.set_aside(ahead)?;
    let longest = ahead.board().generation / PERIODS_TO_PART;
    match periods::guess(search, ahead.board(), longest.max(COMMON_PERIOD))? {
        Some(guess) => Parts::prove(search, ahead, guess.period, guess.home),
        None => Ok(None),
    }
}
