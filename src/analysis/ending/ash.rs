//! Ash, and the two ways to prove it.

use super::convoys::{self, Convoy};
use crate::analysis::search::Search;
use crate::arithmetic::least_common_multiple;
use crate::cells::{Bitmap, Plane};
use crate::error::Result;
use crate::track::Track;
use crate::{Board, Stepper};

/// A pattern that has split into convoys, which never meet again.
pub struct Ash {
    pub board: Board,
    pub convoys: Vec<Convoy>,
    /// A generation from which the board is known to be its convoys. It may be before that of `board`.
    pub since: u64,
    /// Boards from about when the population stopped changing, if any were kept, the latest first.
    pub earlier: Vec<Board>,
}

/// Gliders, blinkers and the rest of most ash repeat after this many steps. It is tried at any age.
const COMMON_PERIOD: u64 = 4;
/// To prove a period P, the parts must be more than 2P cells apart. A glider needs this many times
/// P steps to fly 2P cells.
const PERIODS_TO_PART: u64 = 8;

impl Ash {
    fn new(board: &Board, convoys: Vec<Convoy>) -> Result<Self> {
        Ok(Self {
            board: board.try_clone()?,
            convoys,
            since: board.generation,
            earlier: Vec::new(),
        })
    }

    /// Returns `None` unless the engine has found that its tiles repeat. That is proof enough, since
    /// it lifts only ships that meet nothing.
    pub(super) fn of_settled_tiles(
        search: &Search<'_>,
        ahead: &Stepper,
        population: u128,
    ) -> Result<Option<Self>> {
        let Some((tiles, period)) = ahead.settled_tiles() else { return Ok(None) };
        if !search.can_list_cells(population, ahead.board().extent()) {
            return Ok(None);
        }
        let mut staying = tiles.try_clone()?;
        let mut convoys = Vec::new();
        for ship in std::mem::take(&mut staying.ships) {
            let Track { region, shift, steps, .. } = ship.track(tiles.clock);
            let mut cells = Bitmap::dead(region)?;
            ship.live_words(tiles.clock).for_each(|(at, bits)| cells.flip_word_at_point(at, bits));
            convoys.push(Convoy { board: search.board_of(Plane::Bitmap(cells)), steps, shift });
        }
        if population > convoys.iter().map(|ship| ship.board.population()).sum() {
            convoys.push(Convoy {
                board: search.board_of(Plane::Tiles(staying)),
                steps: period.steps,
                shift: (0, 0),
            });
        }
        let since = ahead.board().generation.saturating_sub(period.steps_since);
        Ok(Some(Self { since, ..Self::new(ahead.board(), convoys)? }))
    }

    /// Returns `None` unless the board is proved to be ash, with periods that suit its age.
    pub(super) fn of_convoys(search: &mut Search<'_>, board: &Board) -> Result<Option<Self>> {
        let longest = COMMON_PERIOD.max(board.generation / PERIODS_TO_PART);
        let Some(convoys) = convoys::prove(search, board, longest)? else { return Ok(None) };
        Self::new(board, convoys).map(Some)
    }

    /// Returns a number of steps after which every convoy repeats, or `u64::MAX` if that is too large.
    pub fn common_period(&self) -> u64 {
        self.convoys.iter().map(|convoy| convoy.steps).fold(1, least_common_multiple)
    }

    /// Returns the largest number of steps that a convoy is known to repeat after.
    pub fn longest_period(&self) -> u64 {
        self.convoys.iter().map(|convoy| convoy.steps).max().unwrap_or(1)
    }

    /// Whether all the convoys have one speed, so that the whole pattern repeats.
    pub fn moves_as_one(&self) -> bool {
        let times =
            |(down, right): (i64, i64), steps: u64| (down * steps as i64, right * steps as i64);
        self.convoys.is_sorted_by(|a, b| times(a.shift, b.steps) == times(b.shift, a.steps))
    }
}
