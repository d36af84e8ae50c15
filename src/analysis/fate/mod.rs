//! What becomes of a board: its [ending](super::ending), and the figures that describe it.

mod guns;
mod lifespan;
mod source;
#[cfg(test)]
mod tests;

use std::fmt;

use super::apgcode;
use super::census::objects_of;
use super::cycle::first_cycle;
use super::ending::{Ash, Ending, Growth};
use super::search::{Repeat, Search};
use crate::error::Result;
use crate::{Board, Edges, ErrorKind, Pattern, Rule, Stepper};

/// What becomes of a board in the end.
///
/// ```
/// # use life_step::{FateKind, Stepper};
/// let r_pentomino = Stepper::new("b2o$2o$bo!".parse()?);
/// let fate = r_pentomino.identify(10_000)?.expect("it settles");
/// assert_eq!((fate.kind, fate.lifespan, fate.ships), (FateKind::Ash, 1103, Some(6)));
/// # Ok::<(), life_step::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fate {
    /// The kind of final state that the board reaches.
    pub kind: FateKind,
    /// The number of steps before the final state begins.
    pub lifespan: u64,
    /// The population at the start of the final state.
    pub population: u128,
    /// The smallest period of the final state. If the pattern does not repeat as a whole, this is
    /// the period of the objects that stay in place, or 1 if nothing stays. If the pattern grows and
    /// is not a gun, this is the shortest period in which the growth of its population repeats.
    pub period: u64,
    /// How many rows down and columns to the right a spaceship moves in one period. This is
    /// `(0, 0)` for every other kind.
    pub shift: (i64, i64),
    /// The number of cells that a growing pattern gains in the first period of its final state.
    /// This is 0 for every other kind.
    pub growth: u128,
    /// How far the source of the growth moves in one period, which is `(0, 0)` for a gun. `None` if
    /// the pattern does not grow, or if that movement was not found.
    pub source_shift: Option<(i64, i64)>,
    /// How many spaceships fly away. `None` if the pattern grows, and if the spaceships are too large or too
    /// far from the origin to be counted.
    pub ships: Option<u64>,
    /// Catagolue's code for a still life, oscillator or spaceship on the open plane, such as
    /// `xq4_153` for the glider. `None` for anything else, for an object that is too large, and
    /// under a rule that is not the same in every orientation.
    pub apgcode: Option<String>,
    /// The name of the [`Pattern`] that matches the final state. `None` if no named pattern
    /// matches, if the board is finite, or if its rule is not Conway's.
    pub name: Option<&'static str>,
}

/// The kinds of [`Fate`]. As text, each is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FateKind {
    /// Every cell dies.
    Dies,
    /// The board stops changing.
    Still,
    /// The board repeats in place, with a period of 2 or more.
    Oscillator,
    /// The whole pattern repeats, and moves.
    Spaceship,
    /// The pattern splits into parts that never meet again, and some of the parts fly away.
    Ash,
    /// The pattern gains cells at a steady rate, as a gun, a puffer, a rake or a wickstretcher does.
    /// This is confirmed far ahead, but not proved.
    Grows,
}

impl fmt::Display for FateKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dies => "dies",
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Ash => "ash",
            Self::Grows => "grows",
        })
    }
}

impl Stepper {
    /// Returns what becomes of the board in the end. The stepper itself does not advance.
    ///
    /// Returns `None` if a search of `steps` steps finds no fate, or if the lifespan plus one
    /// period is more than `steps`. Fails if the board cannot be stepped (see
    /// [`Stepper::advance`]).
    pub fn identify(&self, steps: u64) -> Result<Option<Fate>> {
        let search = &mut Search::new(self, steps);
        let fate = match Ending::find(search, true)? {
            Some(Ending::Repeat(repeat)) => Fate::of_a_repeat(search, repeat)?,
            Some(Ending::Ash(ash)) => Fate::of_ash(search, ash)?,
            Some(Ending::Growth(growth)) => Fate::of_growth(search, &growth)?,
            None => return Ok(None),
        };
        Ok((fate.lifespan + fate.period <= steps).then_some(fate))
    }
}

impl Fate {
    fn of_a_repeat(search: &mut Search<'_>, repeat: Repeat) -> Result<Self> {
        let (first, cycle) = first_cycle(search, repeat)?;
        let mut fate = Self::repeating(cycle.start, first.population(), cycle.period, cycle.shift);
        if first.edges() != Edges::Open {
            return Ok(fate);
        }
        if fate.kind == FateKind::Spaceship {
            fate.ships = count_ships(search, &first)?;
        }
        fate.named(search, &first)
    }

    fn of_ash(search: &mut Search<'_>, mut ash: Ash) -> Result<Self> {
        let (lifespan, population) = lifespan::of_ash(search, &mut ash)?;
        let is_whole = ash.moves_as_one();
        let (mut period, mut shift) = (1, (0, 0));
        if let Some(main) = ash.convoys.iter().find(|convoy| is_whole || convoy.shift == (0, 0)) {
            let (board, steps) = if is_whole {
                (&ash.board, ash.common_period())
            } else {
                (&main.board, main.steps)
            };
            period = search.period_of(board, steps)?;
            let moved = |cells: i64| cells * period as i64 / main.steps as i64;
            shift = (moved(main.shift.0), moved(main.shift.1));
        }
        let mut fate = Self::repeating(lifespan, population, period, shift);
        let moving = ash.convoys.iter().filter(|convoy| convoy.shift != (0, 0));
        fate.ships = moving.map(|convoy| count_ships(search, &convoy.board)).sum::<Result<_>>()?;
        if is_whole {
            fate.named(search, &ash.board)
        } else {
            Ok(Self { kind: FateKind::Ash, ..fate })
        }
    }

    fn of_growth(search: &mut Search<'_>, growth: &Growth) -> Result<Self> {
        let trend = &growth.trend;
        // Growth is not proved, so a long stretch that follows the trend is taken to be enough.
        let lifespan = lifespan::find(search, trend, Vec::new(), |_, _, _| Ok(u64::MAX))?;
        let (period, source_shift) = source::describe(search, growth)?;
        let [population, later] =
            [lifespan, lifespan + period].map(|generation| trend.population(generation) as u128);
        Ok(Self {
            kind: FateKind::Grows,
            growth: later.saturating_sub(population),
            source_shift,
            ships: None,
            name: guns::name(search, lifespan, period)?,
            ..Self::repeating(lifespan, population, period, (0, 0))
        })
    }

    fn repeating(lifespan: u64, population: u128, period: u64, shift: (i64, i64)) -> Self {
        let kind = match (population, period, shift) {
            (0, 1, _) => FateKind::Dies,
            (_, 1, (0, 0)) => FateKind::Still,
            (_, _, (0, 0)) => FateKind::Oscillator,
            (_, _, _) => FateKind::Spaceship,
        };
        Self {
            kind,
            lifespan,
            population,
            period,
            shift,
            growth: 0,
            source_shift: None,
            ships: Some(0),
            apgcode: None,
            name: None,
        }
    }

    /// Fills in the apgcode and the name, if the final state has them. `phase` is any generation of
    /// the final state.
    fn named(mut self, search: &mut Search<'_>, phase: &Board) -> Result<Self> {
        let prefix = match self.kind {
            FateKind::Still | FateKind::Oscillator | FateKind::Spaceship => {
                apgcode::prefix(self.population, self.period, self.shift)
            }
            FateKind::Dies | FateKind::Ash | FateKind::Grows => return Ok(self),
        };
        let cells = apgcode::of(search, phase, self.period)?;
        self.apgcode = cells.map(|cells| format!("{prefix}_{cells}"));
        let code = self.apgcode.as_deref().filter(|_| phase.rule == Rule::CONWAY);
        self.name = code.and_then(Pattern::with_apgcode).map(Pattern::name);
        Ok(self)
    }
}

/// Counts the spaceships among cells that all move together, as a census would. Returns `None` if
/// the spaceships are too large to count.
fn count_ships(search: &mut Search<'_>, board: &Board) -> Result<Option<u64>> {
    match objects_of(search, board) {
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(None),
        ships => Ok(ships?.map(|ships| ships.len() as u64)),
    }
}
