//! The figures that describe one period of an oscillator or a spaceship.

use foldhash::HashMap;

use super::cell_list::{Cell, bounding_box, cells_of};
use super::search::Search;
use crate::error::Result;
use crate::{Region, Stepper};

/// Measuring stops after this many live cells in all the phases, which take a few seconds.
const MAX_CELLS_IN_ALL_PHASES: u128 = 100_000_000;

/// How a pattern changes during one period. [`Stepper::activity`] measures it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Activity {
    /// The mean number of cells that are born or die in a step.
    pub heat: f64,
    /// The share, among the cells that are ever live, of those that change.
    pub volatility: f64,
    /// The population of the smallest phase.
    pub min_population: u128,
    /// The bounding box of all the phases together.
    pub envelope: Region,
}

impl Stepper {
    /// Measures the next `period` steps of the board. The stepper itself does not advance.
    ///
    /// Returns `None` if `period` is 0, if no cell is live, or if the phases have more than 10^8
    /// live cells in all. Fails if the board cannot be stepped (see [`Stepper::advance`]).
    ///
    /// ```
    /// # use life_step::{Board, Stepper};
    /// let activity = Stepper::new(Board::pattern("pentadecathlon")?).activity(15)?;
    /// assert_eq!(activity.map(|found| (found.heat, found.min_population)), Some((22.4, 12)));
    /// # Ok::<(), life_step::Error>(())
    /// ```
    pub fn activity(&self, period: u64) -> Result<Option<Activity>> {
        let search = &mut Search::new(self, period);
        let mut stepper = search.stepper(&search.origin()?)?;
        // For each cell, this counts the phases in which it is live.
        let mut phases_of = HashMap::<Cell, u64>::default();
        let (mut changes, mut listed, mut min_population) = (0, 0, u128::MAX);
        for _ in 0..period {
            let population = stepper.board().population();
            listed += population;
            let is_too_large = listed > MAX_CELLS_IN_ALL_PHASES
                || population.max(phases_of.len() as u128) > search.max_listed();
            if is_too_large || population == 0 {
                return Ok(None);
            }
            let cells = cells_of(stepper.board())?;
            search.advance(&mut stepper, 1)?;
            let next = stepper.board();
            let survivors = cells.iter().filter(|&&(row, column)| next.is_live(row, column));
            changes += population + next.population() - 2 * survivors.count() as u128;
            min_population = min_population.min(population);
            cells.into_iter().for_each(|cell| *phases_of.entry(cell).or_default() += 1);
        }
        let changing = phases_of.values().filter(|&&phases| phases < period).count();
        Ok(bounding_box(phases_of.keys().copied()).map(|envelope| Activity {
            heat: changes as f64 / period as f64,
            volatility: changing as f64 / phases_of.len() as f64,
            min_population,
            envelope,
        }))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Board, Stepper};

    #[test]
    fn the_figures_are_those_that_are_published_or_can_be_counted() {
        for (name, period, heat, volatility, min_population, size) in [
            ("pentadecathlon", 15, 22.4, 1.0, 12, (9, 16)),
            ("blinker", 2, 4.0, 0.8, 3, (3, 3)),
            ("beacon", 2, 2.0, 0.25, 6, (4, 4)),
            ("block", 1, 0.0, 0.0, 4, (2, 2)),
        ] {
            let found =
                Stepper::new(Board::pattern(name).unwrap()).activity(period).unwrap().unwrap();
            assert_eq!((found.heat, found.volatility), (heat, volatility), "{name}");
            assert_eq!((found.min_population, found.envelope.size()), (min_population, size));
        }
    }
}
