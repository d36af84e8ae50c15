//! The sum of each generation of an open pattern, and the trend that these sums follow in the end.
//!
//! The sum F(t) adds up a hash of the 3 × 3 neighbourhood of each live cell in generation t. It does
//! not change when an object moves, and it adds up over separate objects. So it is periodic for ash
//! and spaceships. For guns, puffers and rakes it gains a fixed amount in each period. If P is a
//! period that all the parts share, then in both cases
//!
//! ```text
//! F(t + 2P) − 2 F(t + P) + F(t) = 0
//! ```
//!
//! The population obeys this equation too, but it often does so while a reaction is still going on.

use std::num::Wrapping;

use super::ending::Ash;
use super::search::Search;
use crate::Board;
use crate::cells::Plane;
use crate::engine::{Sum, Summing};
use crate::error::Result;

/// A run that records the sum of each generation.
pub struct Trace {
    engine: Summing,
    /// The generation that `sums[0]` belongs to.
    pub start: u64,
    pub sums: Vec<Sum>,
}

/// The sums of a pattern in its final state.
pub struct Trend {
    /// A generation in the final state.
    pub start: u64,
    /// The sums of the parts, which may have different periods. Each list has an entry for each
    /// generation of the period that begins at `start`.
    parts: Vec<Vec<Phase>>,
}

#[derive(Clone, Copy)]
struct Phase {
    sum: Sum,
    /// How much more the same phase has in the next period.
    gain: Sum,
}

impl Trace {
    pub fn new(search: &Search<'_>, board: Board) -> Result<Self> {
        Ok(Self { start: board.generation, engine: search.summing(board)?, sums: Vec::new() })
    }

    /// Returns the generation that the run has reached, whose sum is the next to be recorded.
    pub fn generation(&self) -> u64 {
        self.start + self.sums.len() as u64
    }

    /// Records the sums of the next few generations.
    pub fn advance(&mut self, search: &mut Search<'_>) -> Result<()> {
        let (sums, work) = self.engine.pass()?;
        self.sums.extend(sums);
        search.spend(work)?;
        search.report(self.generation())
    }

    /// Forgets the sums so far, and returns each of them with its generation.
    pub fn take(&mut self) -> impl Iterator<Item = (u64, Sum)> {
        let start = self.start;
        self.start = self.generation();
        (start..).zip(self.sums.drain(..))
    }

    /// Returns the board of the generation that the run has reached.
    pub fn board(&self, search: &Search<'_>) -> Result<Board> {
        let plane = Plane::Tiles(self.engine.tiles.try_clone()?);
        Ok(Board { generation: self.generation(), ..search.board_of(plane) })
    }

    /// Returns the trend of the latest sums, if it is one of growth. It must have held for three
    /// periods, and for the last quarter of the trace.
    pub fn growth(&self) -> Option<Trend> {
        let sums = &self.sums[..];
        (1..=sums.len() / 3).find_map(|period| {
            let latest = &sums[sums.len() - (3 * period).max(sums.len() / 4)..];
            let gain = |index: usize| latest[index + period] - latest[index];
            let is_steady = |index| gain(index) == gain(index + period);
            let grows = population_in(gain(0)) > 0 && (0..latest.len() - 2 * period).all(is_steady);
            let phase = |index| Phase { sum: latest[index], gain: gain(index) };
            grows.then(|| Trend {
                start: self.generation() - latest.len() as u64,
                parts: vec![Vec::from_iter((0..period).map(phase))],
            })
        })
    }
}

impl Trend {
    pub fn of_ash(search: &mut Search<'_>, ash: &Ash) -> Result<Self> {
        let mut parts = Vec::new();
        for convoy in &ash.convoys {
            let mut trace = Trace::new(search, convoy.board.try_clone()?)?;
            while trace.generation() < convoy.steps {
                trace.advance(search)?;
            }
            let sums = &trace.sums[..convoy.steps as usize];
            parts.push(sums.iter().map(|&sum| Phase { sum, gain: Wrapping(0) }).collect());
        }
        Ok(Self { start: ash.board.generation, parts })
    }

    /// Returns the period of a trend of growth, which has only one part.
    pub fn period(&self) -> u64 {
        self.parts[0].len() as u64
    }

    /// Returns the sum that the trend predicts for any generation, even one before `start`.
    pub fn sum(&self, generation: u64) -> Sum {
        let predict = |(Phase { sum, gain }, periods)| sum + gain * Wrapping(periods as u64);
        self.phases(generation).map(predict).sum()
    }

    /// Returns the population that the trend predicts. Before the final state it may be negative.
    pub fn population(&self, generation: u64) -> i128 {
        let predict = |(Phase { sum, gain }, periods): (Phase, i64)| {
            population_in(sum) + population_in(gain) * i128::from(periods)
        };
        self.phases(generation).map(predict).sum()
    }

    /// Returns the phase of each part in a generation, and the number of its periods since `start`.
    fn phases(&self, generation: u64) -> impl Iterator<Item = (Phase, i64)> {
        let steps = generation.wrapping_sub(self.start) as i64;
        self.parts.iter().map(move |phases| {
            let period = phases.len() as i64;
            (phases[steps.rem_euclid(period) as usize], steps.div_euclid(period))
        })
    }
}

/// Returns the number of cells in a sum, or in the difference of two sums.
pub fn population_in(sum: Sum) -> i128 {
    (sum.0 as i32).into()
}
