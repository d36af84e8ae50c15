//! Running copies of a board to answer a question, and finding a repeat without looking at every
//! generation.
//!
//! Baby steps note the fingerprints of √n generations in a row, and giant steps of √n must land on
//! one of them if the period is n or less. Then prime factors are taken out of the distance for as
//! long as the board still repeats, which leaves the period. Fingerprints only suggest; cells decide.
//!
//! Only one stepper runs at a time, with half of the memory. The rest is for the fingerprints, for
//! lists of cells, and for the boards that wait, which keep nothing but their cells.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::cell_list::Cell;
use crate::arithmetic::prime_factors;
use crate::board::Space;
use crate::error::Result;
use crate::region::{Point, distance};
use crate::{Board, Edges, Region, Stepper};

/// A search looks past its bound by as much again and more, which must fit in the counter.
const LONGEST_SEARCH: u64 = 1 << 62;
/// More would take longer than the giant steps that they save.
const MAX_BABY_STEPS: u64 = 1 << 20;
/// A fingerprint takes about 100 bytes, and they have a quarter of the memory.
const MEMORY_FOR_A_BABY_STEP: u64 = 4 * 100;
/// A cell takes as much in all its lists together, which have another quarter.
const MEMORY_FOR_A_LISTED_CELL: u64 = 4 * 100;
/// Cells are listed only within this, so that no sum of a coordinate and of steps overflows.
const LISTED: Region = Region { top: -1 << 60, left: -1 << 60, bottom: 1 << 60, right: 1 << 60 };

/// Generations here count from the start of the search.
pub struct Search<'a> {
    asker: &'a Stepper,
    progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    furthest: u64,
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

/// A board inside a cycle, and some number of steps after which it is the same.
pub struct Repeat {
    pub inside: Board,
    pub steps: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        asker: &'a Stepper,
        steps: u64,
        progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Self {
        Self { asker, progress, furthest: 0, bound: steps.min(LONGEST_SEARCH) }
    }

    /// A copy of the board that is asked about.
    pub fn origin(&self) -> Result<Board> {
        Ok(Board { generation: 0, ..self.asker.board().try_clone()? })
    }

    /// These cells alone on the open plane, under the same rule.
    pub fn alone(&self, cells: &[Cell]) -> Result<Board> {
        Ok(Board { rule: self.asker.board().rule, ..Board::open(cells.iter().copied())? })
    }

    /// The most live cells that may be held in a list.
    pub fn max_listed(&self) -> u128 {
        (self.asker.memory() / MEMORY_FOR_A_LISTED_CELL).into()
    }

    /// Whether the search should give up on a board of this population.
    pub fn is_too_many(&self, population: u128) -> bool {
        population > self.asker.max_population
    }

    /// Whether its live cells may be held in a list.
    pub fn can_list(&self, board: &Board) -> bool {
        board.population() <= self.max_listed() && LISTED.holds(board.extent())
    }

    pub fn stepper(&self, board: &Board) -> Result<Stepper> {
        let mut stepper =
            self.asker.sibling(board.try_clone()?).max_memory(self.asker.memory() / 2);
        // The look for a repeat at the bound goes as far again.
        stepper.end_of_series = 2 * self.bound;
        Ok(stepper)
    }

    pub fn advance(&mut self, stepper: &mut Stepper, steps: u64) -> Result<()> {
        let from = stepper.board().generation;
        stepper.advance_with(steps, |done| {
            self.furthest = self.furthest.max(from + done).min(self.bound);
            (self.progress)(self.furthest)
        })
    }

    /// It stays where it is, if that is later.
    pub fn advance_to(&mut self, stepper: &mut Stepper, generation: u64) -> Result<()> {
        self.advance(stepper, generation.saturating_sub(stepper.board().generation))
    }

    pub fn later(&mut self, board: &Board, steps: u64) -> Result<Board> {
        let mut stepper = self.stepper(board)?;
        self.advance(&mut stepper, steps)?;
        stepper.into_bare_board()
    }

    /// Frees all that a stepper has learnt, before another runs.
    pub fn set_aside(&self, stepper: &mut Stepper) -> Result<()> {
        *stepper = self.stepper(stepper.board())?;
        Ok(())
    }

    /// Finds a repeat if the stepper is inside a cycle whose period is at most `longest`.
    pub fn repeat(
        &mut self,
        ahead: &mut Stepper,
        longest: u64,
        scope: Scope,
    ) -> Result<Option<Repeat>> {
        let room = (self.asker.memory() / MEMORY_FOR_A_BABY_STEP).clamp(1, MAX_BABY_STEPS);
        // A power of two is one jump for HashLife.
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
                self.set_aside(ahead)?;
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

    /// Short cut: takes the same baby steps and giant steps, but compares only the population and
    /// the size. That rules out a repeat of a large pattern that grows, at a fraction of the cost.
    fn never_has_the_same_size(
        &mut self,
        ahead: &mut Stepper,
        longest: u64,
        giant: u64,
    ) -> Result<bool> {
        /// A smaller pattern is quick to fingerprint.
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
        // The step just after the baby steps is left out, since it often has the size of one by chance.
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
    /// Whether the later board is the earlier one again.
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

    /// A hash that is the same for boards that repeat each other.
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

/// How far the top left corner has moved.
pub fn shift(from: &Board, to: &Board) -> Point {
    distance(from.extent().corner(), to.extent().corner())
}

/// The least period, given one that may be a multiple of it.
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
