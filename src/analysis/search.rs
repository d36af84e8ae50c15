//! Runs copies of a board to answer a question, and finds a repeat without checking every
//! generation.
//!
//! The method is called *baby steps, giant steps*. To find a period of n or less, it first takes √n
//! single steps and stores a fingerprint (a hash) of each generation. Then it takes giant steps of
//! √n generations. If the board is in such a cycle, a giant step must land on a board whose
//! fingerprint is stored. Different boards can have the same fingerprint, so a match is always
//! confirmed by comparing the cells.
//!
//! The distance between the two equal boards is a multiple of the period. Prime factors are divided
//! out of that distance for as long as the board still repeats, which leaves the period.
//!
//! Only one stepper runs at a time, and it gets half of the memory. The rest is for the
//! fingerprints, for lists of cells, and for the boards that are not being stepped. Those boards
//! keep only their cells, and no caches.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::cell_list::Cell;
use crate::arithmetic::prime_factors;
use crate::board::Space;
use crate::cells::{LiveCells, Plane, Tiles};
use crate::engine::{Summing, Work};
use crate::error::{Error, Result};
use crate::limits::SEARCH_STEPS;
use crate::region::distance;
use crate::{Board, Edges, Region, Rule, Stepper};

/// More baby steps than this would take longer than the giant steps that they save.
const MAX_BABY_STEPS: u64 = 1 << 20;
/// The memory limit divided by this is the maximum number of baby steps. A stored fingerprint takes
/// about 100 bytes, and the fingerprints may use a quarter of the limit.
const MEMORY_FOR_A_BABY_STEP: u64 = 4 * 100;
/// The memory limit divided by this is the maximum number of cells in a list. A cell takes about
/// 100 bytes in all the lists together, and the lists may use a quarter of the limit.
const MEMORY_FOR_A_LISTED_CELL: u64 = 4 * 100;
/// A [sum](super::trace) holds the population in 31 bits, and a pattern may grow while it is traced.
const MAX_LISTED: u64 = 1 << 28;
/// The size or the fingerprint of a board takes about this many passes over its cells.
const SCANS_FOR_A_KEY: Work = 3;
/// The work of putting a cell into a list, and of sorting it a few times.
const WORK_OF_A_LISTED_CELL: Work = 400;
/// Cells are listed only inside this region, so that adding a number of steps to a coordinate
/// cannot overflow.
const LISTED: Region = Region { top: -1 << 60, left: -1 << 60, bottom: 1 << 60, right: 1 << 60 };

/// The state of one search. Its generations count from 0 at the board that is asked about.
pub struct Search<'a> {
    /// The stepper whose board is asked about. It also provides the settings, and reports progress.
    source: &'a Stepper,
    /// The latest generation that has been reported as progress.
    furthest: u64,
    /// The number of steps within which an answer is wanted.
    pub bound: u64,
    /// The work so far.
    work: Work,
}

/// A board that is inside a cycle, and a number of steps after which that board occurs again. The
/// number is a multiple of the period.
pub struct Repeat {
    pub inside: Board,
    pub steps: u64,
}

impl<'a> Search<'a> {
    pub fn new(source: &'a Stepper, steps: u64) -> Self {
        Self { source, furthest: 0, bound: steps.min(SEARCH_STEPS), work: 0 }
    }

    pub fn rule(&self) -> Rule {
        self.source.board().rule
    }

    pub fn is_limited(&self) -> bool {
        self.source.work_for_a_search < Work::MAX
    }

    pub fn work(&self) -> Work {
        self.work
    }

    /// Counts some work. Fails if the search has now done more than it may.
    pub fn spend(&mut self, work: Work) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > self.source.work_for_a_search { Err(Error::gave_up()) } else { Ok(()) }
    }

    /// Counts the work of listing and sorting some cells.
    pub fn spend_on_cells(&mut self, cells: u128) -> Result<()> {
        self.spend(cells as Work * WORK_OF_A_LISTED_CELL)
    }

    /// Reports that the search has reached a generation. Fails if the caller wants it to stop.
    pub fn report(&mut self, generation: u64) -> Result<()> {
        self.furthest = self.furthest.max(generation).min(self.bound);
        self.source.reporter()(self.furthest).continue_value().ok_or_else(Error::stopped)
    }

    /// Returns a copy of the board that is asked about, as generation 0.
    pub fn origin(&self) -> Result<Board> {
        Ok(Board { generation: 0, ..self.source.board().try_clone()? })
    }

    /// Returns an open board that has only these cells, under the rule of the search.
    pub fn alone(&self, cells: &[Cell]) -> Result<Board> {
        let words = cells.iter().map(|&(row, column)| ((row.into(), column.into()), 1));
        Ok(self.board_of(Plane::Tiles(Tiles::of(words, usize::MAX)?)))
    }

    /// Returns an open board at generation 0, under the rule of the search.
    pub fn board_of(&self, plane: Plane) -> Board {
        Board { rule: self.rule(), ..Board::of(Space::Open(plane)) }
    }

    /// Returns the maximum number of cells that a list may hold.
    pub fn max_listed(&self) -> u128 {
        (self.source.memory() / MEMORY_FOR_A_LISTED_CELL).min(MAX_LISTED).into()
    }

    /// Whether the search should give up on a board of this population.
    pub fn exceeds_max_population(&self, population: u128) -> bool {
        self.source.exceeds_max_population(population)
    }

    /// Whether the board's live cells are few enough, and near enough to the origin, to be listed.
    pub fn can_list(&self, board: &Board) -> bool {
        self.can_list_cells(board.population(), board.extent())
    }

    pub fn can_list_cells(&self, population: u128, extent: Region) -> bool {
        population <= self.max_listed() && LISTED.holds(extent)
    }

    pub fn stepper(&self, board: &Board) -> Result<Stepper> {
        let stepper = self.source.sibling(board.try_clone()?).max_memory(self.source.memory() / 2);
        // The stepper may run to twice the bound: first to the bound, and then as many steps again
        // in the search for a repeat.
        Ok(stepper.expect_steps((2 * self.bound).saturating_sub(board.generation)))
    }

    pub fn summing(&self, board: Board) -> Result<Summing> {
        self.source.summing(board)
    }

    pub fn advance(&mut self, stepper: &mut Stepper, steps: u64) -> Result<()> {
        self.run(stepper, steps, self.bound)
    }

    /// Advances a stepper that goes far beyond the search. Its steps are not reported as progress.
    pub fn look_ahead(&mut self, stepper: &mut Stepper, steps: u64) -> Result<()> {
        self.run(stepper, steps, self.furthest)
    }

    fn run(&mut self, stepper: &mut Stepper, steps: u64, max_progress: u64) -> Result<()> {
        let from = stepper.board().generation;
        let report = self.source.reporter();
        let max_work = self.source.work_for_a_search.saturating_sub(self.work);
        let work = stepper.run(steps, max_work, &mut |done| {
            self.furthest = self.furthest.max(from + done).min(max_progress);
            report(self.furthest)
        })?;
        self.spend(work)
    }

    /// Advances the stepper to `generation`. Takes no step if the stepper is already there or past
    /// it.
    pub fn advance_to(&mut self, stepper: &mut Stepper, generation: u64) -> Result<()> {
        self.advance(stepper, generation.saturating_sub(stepper.board().generation))
    }

    /// Returns a copy of the board after `steps` more steps.
    pub fn later(&mut self, board: &Board, steps: u64) -> Result<Board> {
        let mut stepper = self.stepper(board)?;
        self.advance(&mut stepper, steps)?;
        stepper.into_bare_board()
    }

    /// Frees a stepper's caches and keeps its board, to make room for another stepper.
    pub fn free_caches(&self, stepper: &mut Stepper) -> Result<()> {
        *stepper = self.stepper(stepper.board())?;
        Ok(())
    }

    /// Searches for a repeat by baby steps and giant steps, and advances the stepper `ahead` as it
    /// does so. It always finds a repeat if the board is inside a cycle whose period is at most
    /// `longest`. Returns `None` if it finds no repeat.
    pub fn repeat(&mut self, ahead: &mut Stepper, longest: u64) -> Result<Option<Repeat>> {
        /// A pattern with fewer cells is quick to fingerprint.
        const MIN_POPULATION_OF_A_LARGE_PATTERN: u128 = 1000;
        let room = (self.source.memory() / MEMORY_FOR_A_BABY_STEP).clamp(1, MAX_BABY_STEPS);
        // A giant step is a power of two, because HashLife takes such a step in one jump.
        let giant = longest.isqrt().next_power_of_two().min(1 << room.ilog2());
        let from = ahead.board().try_clone()?;
        if from.edges() == Edges::Open && from.population() >= MIN_POPULATION_OF_A_LARGE_PATTERN {
            // A first round compares only sizes, which cheaply rules out a growing pattern. Sizes
            // often match by chance among the baby steps, so those matches do not count.
            let size = |board: &Board| Ok((board.population(), board.extent().size()));
            let is_late =
                |_: &mut Self, _: &mut Stepper, _, taken| Ok((taken > giant).then_some(()));
            if self.find_match(ahead, (longest, giant), size, is_late)?.is_none() {
                return Ok(None);
            }
            *ahead = self.stepper(&from)?;
        }
        self.find_match(ahead, (longest, giant), fingerprint, |search, ahead, earlier, taken| {
            search.free_caches(ahead)?;
            let inside = search.later(&from, earlier)?;
            Ok(repeats(&inside, ahead.board())?
                .then_some(Repeat { inside, steps: taken - earlier }))
        })
    }

    /// Takes the baby steps and the giant steps. Whenever a board has the same `key` as the board of
    /// an earlier baby step, `confirm` gets the numbers of steps to both. Returns its first result.
    fn find_match<Key: Hash + Eq, T>(
        &mut self,
        ahead: &mut Stepper,
        (longest, giant): (u64, u64),
        key: impl Fn(&Board) -> Result<Key>,
        confirm: impl Fn(&mut Self, &mut Stepper, u64, u64) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut steps_by_key = HashMap::<Key, Vec<u64>>::default();
        let mut taken = 0;
        let work_of_a_key = SCANS_FOR_A_KEY * work_of_a_scan(ahead.board());
        loop {
            self.spend(work_of_a_key)?;
            let key = key(ahead.board())?;
            for &earlier in steps_by_key.get(&key).into_iter().flatten() {
                if let Some(found) = confirm(self, ahead, earlier, taken)? {
                    return Ok(Some(found));
                }
            }
            if taken >= longest + giant {
                return Ok(None);
            }
            if taken < giant {
                steps_by_key.entry(key).or_default().push(taken);
            }
            let steps = if taken < giant { 1 } else { giant };
            self.advance(ahead, steps)?;
            taken += steps;
        }
    }

    /// Returns the period of a board that is known to repeat after `steps` steps.
    pub fn period_of(&mut self, board: &Board, steps: u64) -> Result<u64> {
        least_period(steps, |steps| repeats(board, &self.later(board, steps)?))
    }
}

/// Returns the work of one pass over the cells. The factors were measured on breeders.
fn work_of_a_scan(board: &Board) -> Work {
    (match board.cells() {
        LiveCells::Bitmap(bitmap) => bitmap.words().len(),
        // A whole strip is read to count its cells, however few of its tiles are used.
        LiveCells::Tiles(tiles) => 40 * tiles.count() + 200 * tiles.strip_count(),
        LiveCells::Tree(tree) => 250 * tree.distinct_nodes(),
    }) as Work
}

/// Whether `later` is a repeat of `earlier`. On the open plane a moved copy counts.
pub fn repeats(earlier: &Board, later: &Board) -> Result<bool> {
    let (from, to) = (earlier.extent(), later.extent());
    Ok(from.size() == to.size()
        && later.cells().matches(earlier.cells(), distance(from.corner(), to.corner()))?)
}

/// Returns a hash that is the same for boards that repeat each other.
fn fingerprint(board: &Board) -> Result<u64> {
    Ok(match &board.space {
        Space::Finite(bitmap, _) => FixedState::default().hash_one(bitmap.words()),
        Space::Open(plane) => plane.cells().to_tree((0, 0))?.fingerprint(board.extent().corner()),
    })
}

/// Returns how far the top left corner has moved from one board to the other.
pub fn shift(from: &Board, to: &Board) -> Cell {
    let (down, right) = distance(from.extent().corner(), to.extent().corner());
    (down as i64, right as i64)
}

/// Returns the smallest period, given a multiple of it and a test of whether a number is a period.
pub fn least_period(
    multiple: u64,
    mut is_a_period: impl FnMut(u64) -> Result<bool>,
) -> Result<u64> {
    let mut period = multiple;
    for prime in prime_factors(multiple) {
        if is_a_period(period / prime)? {
            period /= prime;
        }
    }
    Ok(period)
}
