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

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::cell_list::Cell;
use crate::arithmetic::prime_factors;
use crate::board::Space;
use crate::error::Result;
use crate::limits::SEARCH_STEPS;
use crate::region::{Point, distance};
use crate::{Board, Edges, Region, Stepper};

/// More baby steps than this would take longer than the giant steps that they save.
const MAX_BABY_STEPS: u64 = 1 << 20;
/// The memory limit divided by this is the maximum number of baby steps. A stored fingerprint takes
/// about 100 bytes, and the fingerprints may use a quarter of the limit.
const MEMORY_FOR_A_BABY_STEP: u64 = 4 * 100;
/// The memory limit divided by this is the maximum number of cells in a list. A cell takes about
/// 100 bytes in all the lists together, and the lists may use a quarter of the limit.
const MEMORY_FOR_A_LISTED_CELL: u64 = 4 * 100;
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
}

/// The part of a board that must occur again for the board to count as repeated.
#[derive(Clone, Copy)]
pub enum Scope {
    /// The whole board. On the open plane a moved copy counts.
    Whole,
    /// Only the cells of this region, which must not have moved.
    Window(Region),
}

/// A board that is inside a cycle, and a number of steps after which that board occurs again. The
/// number is a multiple of the period.
pub struct Repeat {
    pub inside: Board,
    pub steps: u64,
}

impl<'a> Search<'a> {
    pub fn new(source: &'a Stepper, steps: u64) -> Self {
        Self { source, furthest: 0, bound: steps.min(SEARCH_STEPS) }
    }

    /// Returns a copy of the board that is asked about, as generation 0.
    pub fn origin(&self) -> Result<Board> {
        Ok(Board { generation: 0, ..self.source.board().try_clone()? })
    }

    /// Returns an open board that has only these cells, under the rule of the search.
    pub fn alone(&self, cells: &[Cell]) -> Result<Board> {
        Ok(Board { rule: self.source.board().rule, ..Board::open(cells.iter().copied())? })
    }

    /// Returns the maximum number of cells that a list may hold.
    pub fn max_listed(&self) -> u128 {
        (self.source.memory() / MEMORY_FOR_A_LISTED_CELL).into()
    }

    /// Whether the search should give up on a board of this population.
    pub fn exceeds_max_population(&self, population: u128) -> bool {
        self.source.exceeds_max_population(population)
    }

    /// Whether the board's live cells are few enough, and near enough to the origin, to be listed.
    pub fn can_list(&self, board: &Board) -> bool {
        board.population() <= self.max_listed() && LISTED.holds(board.extent())
    }

    pub fn stepper(&self, board: &Board) -> Result<Stepper> {
        let stepper = self.source.sibling(board.try_clone()?).max_memory(self.source.memory() / 2);
        // The stepper may run to twice the bound: first to the bound, and then as many steps again
        // in the search for a repeat.
        Ok(stepper.expect_steps((2 * self.bound).saturating_sub(board.generation)))
    }

    pub fn advance(&mut self, stepper: &mut Stepper, steps: u64) -> Result<()> {
        let from = stepper.board().generation;
        let report = self.source.reporter();
        stepper.run(steps, &mut |done| {
            self.furthest = self.furthest.max(from + done).min(self.bound);
            report(self.furthest)
        })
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
    pub fn repeat(
        &mut self,
        ahead: &mut Stepper,
        longest: u64,
        scope: Scope,
    ) -> Result<Option<Repeat>> {
        let room = (self.source.memory() / MEMORY_FOR_A_BABY_STEP).clamp(1, MAX_BABY_STEPS);
        // A giant step is a power of two, because HashLife takes such a step in one jump.
        let giant = longest.isqrt().next_power_of_two().min(1 << room.ilog2());
        if matches!(scope, Scope::Whole) && self.never_has_the_same_size(ahead, longest, giant)? {
            return Ok(None);
        }
        let mut steps_by_fingerprint = HashMap::<u64, Vec<u64>>::default();
        let from = ahead.board().try_clone()?;
        loop {
            let taken = ahead.board().generation - from.generation;
            let fingerprint = scope.fingerprint(ahead.board())?;
            for &earlier in steps_by_fingerprint.get(&fingerprint).into_iter().flatten() {
                self.free_caches(ahead)?;
                let candidate = self.later(&from, earlier)?;
                if scope.repeats(&candidate, ahead.board())? {
                    return Ok(Some(Repeat { inside: candidate, steps: taken - earlier }));
                }
            }
            if taken >= longest + giant {
                return Ok(None);
            }
            if taken < giant {
                steps_by_fingerprint.entry(fingerprint).or_default().push(taken);
                self.advance(ahead, 1)?;
            } else {
                self.advance(ahead, giant)?;
            }
        }
    }

    /// Returns `true` if a cheap test shows that the board has no period of at most `longest`. If
    /// it returns `false`, `ahead` is back at the generation where it started.
    ///
    /// The test takes the same baby steps and giant steps as [`Search::repeat`], but compares only
    /// the population and the size. That rules out a repeat of a large, growing pattern at a
    /// fraction of the cost.
    fn never_has_the_same_size(
        &mut self,
        ahead: &mut Stepper,
        longest: u64,
        giant: u64,
    ) -> Result<bool> {
        /// A pattern with fewer cells is quick to fingerprint, so it does not need this test.
        const MIN_POPULATION: u128 = 1000;
        let from = ahead.board();
        if from.edges() != Edges::Open || from.population() < MIN_POPULATION {
            return Ok(false);
        }
        let from = from.try_clone()?;
        let mut sizes_by_population = HashMap::<u128, Vec<_>>::default();
        for _ in 0..giant {
            let board = ahead.board();
            sizes_by_population.entry(board.population()).or_default().push(board.extent().size());
            self.advance(ahead, 1)?;
        }
        // The generation just after the baby steps is not compared, since its size often matches
        // the size at a baby step by chance.
        while ahead.board().generation - from.generation < longest + giant {
            self.advance(ahead, giant)?;
            let sizes = sizes_by_population.get(&ahead.board().population());
            if sizes.is_some_and(|sizes| sizes.contains(&ahead.board().extent().size())) {
                *ahead = self.stepper(&from)?;
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn period_of(&mut self, Repeat { inside, steps }: &Repeat, scope: Scope) -> Result<u64> {
        least_period(*steps, |steps| scope.repeats(inside, &self.later(inside, steps)?))
    }
}

impl Scope {
    /// Whether `later` is a repeat of `earlier`, in the part of the board that this scope covers.
    pub fn repeats(self, earlier: &Board, later: &Board) -> Result<bool> {
        Ok(match self {
            Self::Whole => {
                earlier.extent().size() == later.extent().size()
                    && later.cells().matches(earlier.cells(), shift(earlier, later))?
            }
            Self::Window(window) => {
                let difference = earlier
                    .cells()
                    .crop_to_tree(window)?
                    .difference(&later.cells().crop_to_tree(window)?)?;
                difference.population() == 0
            }
        })
    }

    /// Returns a hash that is the same for boards that repeat each other.
    fn fingerprint(self, board: &Board) -> Result<u64> {
        Ok(match (self, &board.space) {
            (Self::Window(window), _) => board.cells().crop_to_tree(window)?.fingerprint((0, 0)),
            (Self::Whole, Space::Finite(bitmap, _)) => {
                FixedState::default().hash_one(bitmap.words())
            }
            (Self::Whole, Space::Open(plane)) => {
                plane.cells().to_tree((0, 0))?.fingerprint(board.extent().corner())
            }
        })
    }
}

/// Returns how far the top left corner has moved from one board to the other.
pub fn shift(from: &Board, to: &Board) -> Point {
    distance(from.extent().corner(), to.extent().corner())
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
