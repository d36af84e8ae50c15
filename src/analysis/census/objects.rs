//! Tells objects apart, as Catagolue does.
//!
//! Cells that touch, in one phase or from one phase to the next, are an *island*. Islands that have
//! a neighbour in common are a *cluster*. A cluster is split into as many [groups](grouping) of islands as
//! possible, such that each group behaves the same alone as it does beside the others. So a traffic
//! light is four blinkers, while an aircraft carrier is one object, since neither of its halves is
//! stable alone.

use super::grouping::{self, Contact};
use crate::Rule;
use crate::analysis::apgcode;
use crate::analysis::cell_list::{Cell, moved, shift_between};
use crate::analysis::nearness::{DisjointSets, for_each_near_pair};

/// The cells of one period, each phase in reading order.
pub struct Phases {
    pub phases: Vec<Vec<Cell>>,
    /// How far the cells move in one period. The last phase is followed by the first phase, moved
    /// by this shift.
    pub shift: Cell,
}

impl Phases {
    pub fn clusters(&self) -> Vec<Self> {
        self.split(self.connected(2))
    }

    /// Splits a cluster into objects. Returns `None` if there are too many ways to try.
    pub fn objects(&self, rule: Rule) -> Option<Vec<Self>> {
        let (islands, count) = self.connected(1);
        let contacts = if count > 1 { self.contacts(&islands) } else { Vec::new() };
        let (groups, count) = grouping::finest(count, &contacts, rule)?.numbers();
        Some(self.split((islands.iter().map(|&island| groups[island]).collect(), count)))
    }

    /// Returns the object's apgcode, or `None` if the object is too large to have one.
    pub fn apgcode(&self) -> Option<String> {
        let first = &self.phases[0];
        let repeat = (1..self.phases.len())
            .find_map(|phase| Some((phase, shift_between(first, &self.phases[phase])?)));
        let (period, shift) = repeat.unwrap_or((self.phases.len(), self.shift));
        let codes = self.phases[..period].iter().map(|cells| apgcode::of_a_phase(cells.clone()));
        let code = apgcode::shortest(codes.collect::<Option<Vec<_>>>()?)?;
        Some(format!("{}_{code}", apgcode::prefix(first.len() as u128, period as u64, shift)))
    }

    /// Returns the [number](DisjointSets::numbers) of each cell's connected group. Two cells are
    /// connected if they are within `reach` of each other in one phase, or if they touch from one
    /// phase to the next. The phase after a ship's last phase is its first phase, moved by the shift.
    fn connected(&self, reach: i64) -> (Vec<usize>, usize) {
        let period = self.phases.len();
        // The cells of all the phases are numbered in order.
        let mut starts = vec![0];
        self.phases.iter().for_each(|cells| starts.push(starts[starts.len() - 1] + cells.len()));
        let mut sets = DisjointSets::new(starts[period]);
        for (phase, cells) in self.phases.iter().enumerate() {
            let next = (phase + 1) % period;
            let back = moved((0, 0), self.shift, -i64::from(next == 0));
            for (other, offset, reach) in [(phase, (0, 0), reach), (next, back, 1)] {
                for_each_near_pair(cells, &self.phases[other], offset, reach, |index, near| {
                    sets.join(starts[phase] + index, starts[other] + near);
                });
            }
        }
        sets.numbers()
    }

    /// Splits the cells into `count` parts. `numbers` has the part of each cell, phase after phase.
    fn split(&self, (numbers, count): (Vec<usize>, usize)) -> Vec<Self> {
        let empty = || Self { phases: vec![Vec::new(); self.phases.len()], shift: self.shift };
        let mut parts: Vec<Self> = std::iter::repeat_with(empty).take(count).collect();
        let mut numbers = numbers.into_iter();
        for (phase, cells) in self.phases.iter().enumerate() {
            for (&cell, number) in cells.iter().zip(&mut numbers) {
                parts[number].phases[phase].push(cell);
            }
        }
        parts
    }

    /// Returns the dead cells that are next to several islands. `islands` has the island of each
    /// cell, phase after phase.
    fn contacts(&self, islands: &[usize]) -> Vec<Contact> {
        let mut islands = islands.iter();
        let mut contacts = Vec::new();
        for cells in &self.phases {
            // Each live cell has an entry for each of the nine cells around it.
            let mut around = Vec::with_capacity(9 * cells.len());
            let own = Vec::from_iter(cells.iter().zip(&mut islands));
            for index in 0..9 {
                let entry = |&(&cell, &island)| {
                    (moved(cell, (index / 3 - 1, index % 3 - 1), 1), (island, 1 << index))
                };
                around.extend(own.iter().map(entry));
            }
            around.sort_unstable_by_key(|&(cell, _)| cell);
            let shared = around
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|near| near.iter().any(|one| one.1.0 != near[0].1.0));
            contacts.extend(shared.map(|near| near.iter().map(|&(_, entry)| entry).collect()));
        }
        contacts
    }
}
