//! Tests whether an earlier generation is already in the final state, for a pattern that is proved
//! to end as separate [`Parts`].
//!
//! The final state is run backwards: the objects that stay in place go through their phases, and
//! each ship flies back along its line. A board is in the final state if it matches the result.

use crate::analysis::cell_list::{Cell, cells_of, moved, ranges_within};
use crate::analysis::ending::Parts;
use crate::analysis::search::{Scope, Search, least_period};
use crate::error::Result;
use crate::{Board, Region};

pub struct FinalState<'a> {
    pub parts: &'a Parts,
    /// The distinct shifts of the ships. A shift is how far a ship moves in a period.
    shifts: Vec<Cell>,
    /// A cache of recently used phases. Most ash has only four phases.
    phases: [Option<Phase>; 4],
}

/// The live cells `steps` steps after [`Parts::board`]. Each list is in reading order.
struct Phase {
    steps: u64,
    staying: Vec<Cell>,
    /// Each cell of a ship, and how far that ship moves in a period.
    moving: Vec<(Cell, Cell)>,
    /// The number of cells that guns add in a period. It depends on the phase, as the population of
    /// a ship does.
    growth: u128,
}

impl<'a> FinalState<'a> {
    pub fn of(parts: &'a Parts) -> Self {
        let mut shifts: Vec<Cell> = parts.moving().map(|part| part.shift).collect();
        shifts.dedup();
        Self { parts, shifts, phases: [const { None }; 4] }
    }

    /// Whether `board`, an earlier generation, has already reached the final state: it contains the
    /// final objects and nothing else.
    pub fn has_begun(&mut self, search: &mut Search<'_>, board: &Board) -> Result<bool> {
        let Parts { steps, home, .. } = *self.parts;
        let steps_to_go = self.parts.board.generation - board.generation;
        let periods = steps_to_go.div_ceil(steps);
        let phase = phase(&mut self.phases, search, self.parts, periods * steps - steps_to_go)?;
        // The population must be exactly what steady growth predicts. For example, the board has
        // too many cells if a ship in a gun's stream is destroyed later.
        let population = (phase.staying.len() + phase.moving.len()) as u128;
        if board.population() + phase.growth * u128::from(periods) != population {
            return Ok(false);
        }
        Ok(match home {
            None => phase.explains(board, periods as i64),
            Some(home) => phase.explains_with_guns(board, periods as i64, home, &self.shifts),
        })
    }

    /// Returns the period and the shift of the whole pattern, if it repeats as a whole. Otherwise
    /// this returns the period of the objects that stay in place, and a shift of zero.
    pub fn period(&mut self, search: &mut Search<'_>) -> Result<(u64, Cell)> {
        let Parts { ref board, steps, home, .. } = *self.parts;
        if let (&[shift], true) = (&self.shifts[..], self.parts.move_as_one()) {
            let period = least_period(steps, |steps| {
                Scope::Whole.repeats(board, &search.later(board, steps)?)
            })?;
            let times = (steps / period) as i64;
            return Ok((period, (shift.0 / times, shift.1 / times)));
        }
        // A shorter period is accepted for guns only if their surroundings repeat with that period
        // too. The surroundings are all the cells that are near enough to affect the guns within
        // `steps` steps.
        let surroundings = home.map(|home| Scope::Window(home.widened(steps as i64)));
        let first = phase(&mut self.phases, search, self.parts, 0)?.staying.clone();
        let period = least_period(steps, |steps| {
            let repeats = phase(&mut self.phases, search, self.parts, steps)?.staying == first;
            match surroundings {
                Some(scope) if repeats => scope.repeats(board, &search.later(board, steps)?),
                Some(_) | None => Ok(repeats),
            }
        })?;
        Ok((period, (0, 0)))
    }
}

fn phase<'a>(
    cache: &'a mut [Option<Phase>],
    search: &mut Search<'_>,
    parts: &Parts,
    steps: u64,
) -> Result<&'a Phase> {
    let slot = &mut cache[steps as usize % cache.len()];
    let phase = match slot.take() {
        Some(phase) if phase.steps == steps => phase,
        Some(_) | None if steps == 0 => Phase::of(search, &parts.board, parts)?,
        Some(_) | None => {
            let board = search.later(&parts.board, steps)?;
            Phase::of(search, &board, parts)?
        }
    };
    Ok(slot.insert(phase))
}

impl Phase {
    fn of(search: &mut Search<'_>, board: &Board, parts: &Parts) -> Result<Self> {
        let growth = match parts.home {
            Some(_) => search.later(board, parts.steps)?.population() - board.population(),
            None => 0,
        };
        let steps = board.generation - parts.board.generation;
        let cells = cells_of(board)?;
        let mut shifts = vec![None; cells.len()];
        for part in parts.moving() {
            // The part's region is widened, because a gun adds ships at the tail of its stream. A
            // new ship may be a whole period's flight behind the last ship of the part.
            for index in ranges_within(&cells, part.region.widened(parts.steps as i64)).flatten() {
                shifts[index].get_or_insert(part.shift);
            }
        }
        let mut phase = Self { steps, staying: Vec::new(), moving: Vec::new(), growth };
        for (cell, shift) in cells.into_iter().zip(shifts) {
            let is_at_home = parts.home.is_some_and(|home| home.has(cell));
            match shift.filter(|_| !is_at_home) {
                Some(shift) => phase.moving.push((cell, shift)),
                None => phase.staying.push(cell),
            }
        }
        Ok(phase)
    }

    /// Whether the board equals this phase after the ships are moved back by `periods` periods. The
    /// caller has checked that the populations are equal.
    fn explains(&self, board: &Board, periods: i64) -> bool {
        let mut ships: Vec<Cell> =
            self.moving.iter().map(|&(cell, shift)| moved(cell, shift, -periods)).collect();
        // A ship that is moved back may overlap another ship or an object that stays. That is not a
        // match.
        ships.sort_unstable();
        ships.is_sorted_by(|a, b| a < b)
            && ships.iter().all(|cell| self.staying.binary_search(cell).is_err())
            && ships.iter().chain(&self.staying).all(|&(row, column)| board.is_live(row, column))
    }

    /// Like [`Phase::explains`], but for guns, whose streams were shorter on the earlier `board`.
    /// That board must have every cell that stays, and each of its cells must either stay or belong
    /// to a ship.
    fn explains_with_guns(
        &self,
        board: &Board,
        periods: i64,
        home: Region,
        shifts: &[Cell],
    ) -> bool {
        let flies = |cell, shift, periods| {
            self.moving.binary_search(&(moved(cell, shift, periods), shift)).is_ok()
        };
        let is_in_a_stream = |cell| {
            shifts.iter().any(|&shift| flies(cell, shift, periods_to_leave(home, cell, shift)))
        };
        let was_there =
            |&cell: &Cell| board.is_live(cell.0, cell.1) || home.has(cell) && is_in_a_stream(cell);
        let is_accounted_for = |cell| {
            self.staying.binary_search(&cell).is_ok()
                || shifts.iter().any(|&shift| flies(cell, shift, periods))
        };
        self.staying.iter().all(was_there) && board.live_cells().all(is_accounted_for)
    }
}

/// Returns the number of periods that a moving cell takes to leave `home`, the box around the guns.
fn periods_to_leave(home: Region, (row, column): Cell, (down, right): Cell) -> i64 {
    let along = |position: i64, first: i64, last: i64, speed: i64| match speed {
        0 => i64::MAX,
        1.. => (last - position) / speed + 1,
        _ => (first - position) / speed + 1,
    };
    along(row, home.top, home.bottom, down).min(along(column, home.left, home.right, right))
}
