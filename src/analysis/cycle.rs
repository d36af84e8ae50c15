//! Finding exactly when a board first repeats, without looking at every generation.
//!
//! First any repeat is found. A finite board's engine usually sees one by itself. Otherwise baby
//! steps note the fingerprints of √n generations in a row, and giant steps of √n must land on one
//! of them if the period is n or less. Then prime factors are taken out of the distance for as long
//! as the board still repeats, which leaves the period, and bisection finds the start. Fingerprints
//! only suggest; cells decide.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::board::Space;
use crate::error::{Error, Result};
use crate::region::Point;
use crate::{Board, Edges, Stepper};

/// When and how a board repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation that occurs again.
    pub start: u64,
    /// The least number of steps until it does.
    pub period: u64,
    /// How many rows down and columns to the right it has then moved, on the open plane.
    pub shift: (i64, i64),
}

impl Stepper {
    /// The board's cycle, if its first repeat comes within `steps` steps. On the open plane a moved
    /// copy counts as a repeat. The stepper stays where it is.
    pub fn find_cycle(&self, steps: u64) -> Result<Option<Cycle>> {
        self.find_cycle_with(steps, |_| ControlFlow::Continue(()))
    }

    /// Like [`Stepper::find_cycle`], and often tells `progress` how many steps ahead it has looked.
    pub fn find_cycle_with(
        &self,
        steps: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Cycle>> {
        let mut board = self.board().try_clone()?;
        board.generation = 0;
        let origin = self.sibling(board);
        let mut search = Search { progress: &mut progress, furthest: 0, bound: steps.min(1 << 62) };
        let Some((inside, distance)) = search.any_repeat(&origin)? else { return Ok(None) };
        let period = search.least_period(&inside, distance)?;
        let (first, again) = search.first_repeat(origin, period, inside.board().generation)?;
        if again.generation > steps {
            return Ok(None);
        }
        let start = self.board().generation.checked_add(first.generation);
        let start = start
            .ok_or_else(|| Error::too_large("the cycle starts past the end of the counter"))?;
        let (down, right) = shift(&first, &again);
        Ok(Some(Cycle { start, period, shift: (down as i64, right as i64) }))
    }

    fn fork(&self) -> Result<Self> {
        Ok(self.sibling(self.board().try_clone()?))
    }
}

/// Generations here count from the start of the search.
struct Search<'a> {
    progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    furthest: u64,
    bound: u64,
}

impl Search<'_> {
    fn advance(&mut self, stepper: &mut Stepper, steps: u64) -> Result<()> {
        let from = stepper.board().generation;
        stepper.advance_with(steps, |done| {
            self.furthest = self.furthest.max(from + done).min(self.bound);
            (self.progress)(self.furthest)
        })
    }

    fn later(&mut self, stepper: &Stepper, steps: u64) -> Result<Stepper> {
        let mut later = stepper.fork()?;
        self.advance(&mut later, steps)?;
        Ok(later)
    }

    /// A board inside the cycle, and a number of steps after which it repeats.
    fn any_repeat(&mut self, origin: &Stepper) -> Result<Option<(Stepper, u64)>> {
        let mut probe = origin.fork()?;
        loop {
            let age = probe.board().generation;
            let stride = (3 * age).max(120).min(self.bound - age);
            self.advance(&mut probe, stride)?;
            if let Some(distance) = probe.period_seen() {
                return Ok(Some((probe, distance)));
            }
            let is_last = age + stride == self.bound;
            if is_last || probe.board().edges() == Edges::Open {
                let repeat = self.baby_and_giant_steps(&probe, age + stride)?;
                if is_last || repeat.is_some() {
                    return Ok(repeat);
                }
            }
        }
    }

    fn baby_and_giant_steps(
        &mut self,
        from: &Stepper,
        longest: u64,
    ) -> Result<Option<(Stepper, u64)>> {
        let giant = longest.isqrt().next_power_of_two().min(1 << 20);
        let (mut walker, mut seen) = (from.fork()?, HashMap::<u64, Vec<u64>>::default());
        loop {
            let walked = walker.board().generation - from.board().generation;
            let fingerprint = fingerprint(walker.board())?;
            for &earlier in seen.get(&fingerprint).into_iter().flatten() {
                let suspect = self.later(from, earlier)?;
                if repeats(suspect.board(), walker.board())? {
                    return Ok(Some((suspect, walked - earlier)));
                }
            }
            if walked >= longest + giant {
                return Ok(None);
            }
            if walked < giant {
                seen.entry(fingerprint).or_default().push(walked);
            }
            self.advance(&mut walker, if walked < giant { 1 } else { giant })?;
        }
    }

    fn least_period(&mut self, inside: &Stepper, distance: u64) -> Result<u64> {
        let mut period = distance;
        for prime in prime_factors(distance) {
            if repeats(inside.board(), self.later(inside, period / prime)?.board())? {
                period /= prime;
            }
        }
        Ok(period)
    }

    /// The first board that occurs again, and its second occurrence.
    fn first_repeat(
        &mut self,
        mut early: Stepper,
        period: u64,
        mut inside: u64,
    ) -> Result<(Board, Board)> {
        let mut late = self.later(&early, period)?;
        if !repeats(early.board(), late.board())? {
            while let half @ 1.. = (inside - early.board().generation) / 2 {
                let middle = self.later(&early, half)?;
                let partner = if period < half {
                    self.later(&middle, period)?
                } else {
                    self.later(&late, half)?
                };
                match repeats(middle.board(), partner.board())? {
                    true => inside = middle.board().generation,
                    false => (early, late) = (middle, partner),
                }
            }
            self.advance(&mut early, 1)?;
            self.advance(&mut late, 1)?;
        }
        Ok((early.into_board(), late.into_board()))
    }
}

/// How far the top left corner has moved.
fn shift(from: &Board, to: &Board) -> Point {
    let (from, to) = (from.extent().corner(), to.extent().corner());
    (to.0 - from.0, to.1 - from.1)
}

fn repeats(earlier: &Board, later: &Board) -> Result<bool> {
    let size = |board: &Board| (board.extent().rows(), board.extent().columns());
    Ok(size(earlier) == size(later)
        && later.cells().matches(earlier.cells(), shift(earlier, later))?)
}

fn fingerprint(board: &Board) -> Result<u64> {
    Ok(match &board.space {
        Space::Finite(grid, _) => foldhash::quality::FixedState::default().hash_one(grid.words()),
        Space::Open(plane) => plane.cells().to_tree((0, 0))?.fingerprint(board.extent().corner()),
    })
}

/// Each as often as it divides the number.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}
