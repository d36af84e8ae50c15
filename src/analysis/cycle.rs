//! Finding exactly when a board first repeats, without looking at every generation.
//!
//! First any repeat is found. A finite board's engine usually sees one by itself. Otherwise baby
//! steps note the fingerprints of √n generations in a row, and giant steps of √n must land on one
//! of them if the period is n or less. Then prime factors are taken out of the distance for as long
//! as the board still repeats, which leaves the period, and bisection finds the start. Fingerprints
//! only suggest; cells decide.
//!
//! Only one stepper runs at a time, with half of the memory. The rest is for the fingerprints, and
//! for the boards that wait, which keep nothing but their cells.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::board::Space;
use crate::error::{Error, Result};
use crate::region::{Point, distance};
use crate::{Board, Edges, Stepper};

/// The search looks past its bound by as much again and more, which must fit in the counter.
const LONGEST_SEARCH: u64 = 1 << 62;
/// Enough for two passes of the packed engine, by which it sees that a board is at rest. Any other
/// number gives the same answer.
const LEAST_STRIDE: u64 = 120;
/// Each look at the board is this many times as late as the last, so that looking costs little.
const GROWTH: u64 = 4;
/// More would take longer than the giant steps that they save.
const MOST_BABY_STEPS: u64 = 1 << 20;
/// A fingerprint takes about 100 bytes, and they have a quarter of the memory.
const MEMORY_FOR_A_BABY_STEP: u64 = 4 * 100;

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
        let mut origin = self.board().try_clone()?;
        origin.generation = 0;
        let bound = steps.min(LONGEST_SEARCH);
        let mut search = Search { asker: self, progress: &mut progress, furthest: 0, bound };

        let Some(repeat) = search.any_repeat(&origin)? else { return Ok(None) };
        let period = search.least_period(&repeat)?;
        let (first, again) = search.first_repeat(origin, period, repeat.inside.generation)?;
        if again.generation > steps {
            return Ok(None);
        }
        let Some(start) = self.board().generation.checked_add(first.generation) else {
            return Err(Error::too_large("the cycle starts past the end of the counter"));
        };
        let (down, right) = shift(&first, &again);
        Ok(Some(Cycle { start, period, shift: (down as i64, right as i64) }))
    }
}

/// A board inside the cycle, and some number of steps after which it is the same.
struct Repeat {
    inside: Board,
    steps: u64,
}

/// Generations here count from the start of the search.
struct Search<'a> {
    asker: &'a Stepper,
    progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    furthest: u64,
    bound: u64,
}

impl Search<'_> {
    fn stepper(&self, board: &Board) -> Result<Stepper> {
        Ok(self.asker.sibling(board.try_clone()?).max_memory(self.asker.memory() / 2))
    }

    fn advance(&mut self, stepper: &mut Stepper, steps: u64) -> Result<()> {
        let from = generation(stepper);
        stepper.advance_with(steps, |done| {
            self.furthest = self.furthest.max(from + done).min(self.bound);
            (self.progress)(self.furthest)
        })
    }

    fn later(&mut self, board: &Board, steps: u64) -> Result<Board> {
        let mut stepper = self.stepper(board)?;
        self.advance(&mut stepper, steps)?;
        stepper.into_bare_board()
    }

    fn any_repeat(&mut self, origin: &Board) -> Result<Option<Repeat>> {
        let mut ahead = self.stepper(origin)?;
        let mut age: u64 = 0;
        loop {
            age = age.saturating_mul(GROWTH).max(LEAST_STRIDE).min(self.bound);
            let stride = age.saturating_sub(generation(&ahead));
            self.advance(&mut ahead, stride)?;
            if let Some(steps) = ahead.period_seen() {
                return Ok(Some(Repeat { inside: ahead.into_board(), steps }));
            }
            // The open plane's engines never see a period by themselves.
            let is_last = age == self.bound;
            if is_last || origin.edges() == Edges::Open {
                let repeat = self.baby_and_giant_steps(&mut ahead, age)?;
                if is_last || repeat.is_some() {
                    return Ok(repeat);
                }
            }
        }
    }

    /// Finds a repeat if the stepper is inside a cycle whose period is at most `longest`.
    fn baby_and_giant_steps(
        &mut self,
        ahead: &mut Stepper,
        longest: u64,
    ) -> Result<Option<Repeat>> {
        let room = (self.asker.memory() / MEMORY_FOR_A_BABY_STEP).clamp(1, MOST_BABY_STEPS);
        // A power of two is one jump for HashLife.
        let giant = longest.isqrt().next_power_of_two().min(1 << room.ilog2());
        let mut steps_by_fingerprint = HashMap::<u64, Vec<u64>>::default();
        let from = ahead.board().try_clone()?;
        loop {
            let taken = generation(ahead) - from.generation;
            let fingerprint = fingerprint(ahead.board())?;
            for &earlier in steps_by_fingerprint.get(&fingerprint).into_iter().flatten() {
                // This frees its memory for the next.
                *ahead = self.stepper(ahead.board())?;
                let candidate = self.later(&from, earlier)?;
                if repeats(&candidate, ahead.board())? {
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

    fn least_period(&mut self, Repeat { inside, steps }: &Repeat) -> Result<u64> {
        let mut period = *steps;
        for prime in prime_factors(period) {
            if repeats(inside, &self.later(inside, period / prime)?)? {
                period /= prime;
            }
        }
        Ok(period)
    }

    /// The first board that occurs again, and its second occurrence. It lies between `early` and
    /// generation `inside`.
    fn first_repeat(
        &mut self,
        mut early: Board,
        period: u64,
        mut inside: u64,
    ) -> Result<(Board, Board)> {
        // This stays one period after `early`.
        let mut late = self.later(&early, period)?;
        if repeats(&early, &late)? {
            return Ok((early, late));
        }
        // `early` stays before the cycle, and moves up until it is just before.
        while let half @ 1.. = (inside - early.generation) / 2 {
            let middle = self.later(&early, half)?;
            // There are two ways to one period after the middle, and this takes the shorter.
            let after_middle =
                if period < half { self.later(&middle, period)? } else { self.later(&late, half)? };
            if repeats(&middle, &after_middle)? {
                inside = middle.generation;
            } else {
                early = middle;
                late = after_middle;
            }
        }
        Ok((self.later(&early, 1)?, self.later(&late, 1)?))
    }
}

fn generation(stepper: &Stepper) -> u64 {
    stepper.board().generation
}

/// How far the top left corner has moved.
fn shift(from: &Board, to: &Board) -> Point {
    distance(from.extent().corner(), to.extent().corner())
}

/// Whether the later board is the earlier one again, or on the open plane a moved copy.
fn repeats(earlier: &Board, later: &Board) -> Result<bool> {
    Ok(earlier.extent().size() == later.extent().size()
        && later.cells().matches(earlier.cells(), shift(earlier, later))?)
}

/// A hash that is the same for boards that repeat each other.
fn fingerprint(board: &Board) -> Result<u64> {
    Ok(match &board.space {
        Space::Finite(bitmap, _) => {
            foldhash::quality::FixedState::default().hash_one(bitmap.words())
        }
        Space::Open(plane) => plane.cells().to_tree((0, 0))?.fingerprint(board.extent().corner()),
    })
}

/// Each as often as it divides the number.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    if number > 1 {
        factors.push(number);
    }
    factors
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::Rule;
    use crate::testing::{any_rule, naive_cycle, seeded};

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn the_cycle_is_the_first_repeat_and_needs_exactly_its_steps(
            (rows, columns) in (1..9_u64, 1..9_u64),
            rule in prop_oneof![4 => Just(Rule::CONWAY), 1 => any_rule()],
            edges in select(&[Edges::Dead, Edges::Wrap, Edges::Open][..]),
            seed: u64,
        ) {
            let rule = if edges == Edges::Open { Rule::CONWAY } else { rule };
            let mut board = Board::random(rows, columns, 0.4, seed)?;
            board.set_rule(rule);
            board.set_edges(edges)?;
            let find = |steps| {
                let cycle = Stepper::new(board.clone()).find_cycle(steps).unwrap();
                cycle.map(|cycle| (cycle.start, cycle.period, cycle.shift))
            };
            let expected = naive_cycle(&board, 300);
            prop_assert_eq!(find(300), expected);
            if let Some((start, period, _)) = expected {
                prop_assert_eq!((find(start + period - 1), find(start + period)), (None, expected));
            }
        }
    }
}
