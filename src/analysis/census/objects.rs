//! Tells objects apart, as Catagolue does.
//!
//! Cells that touch, in one phase or from one phase to the next, are an *island*. Islands that have
//! a neighbour in common are a *cluster*. A cluster is split into as many groups of islands as
//! possible, such that each group behaves the same alone as it does beside the others. So a traffic
//! light is four blinkers, while an aircraft carrier is one object, since neither of its halves is
//! stable alone.

use foldhash::HashMap;

use super::nearness::{DisjointSets, for_each_near_pair};
use crate::Rule;
use crate::analysis::apgcode;
use crate::analysis::cell_list::{Cell, moved};
use crate::rule::Neighbourhood;

/// The maximum number of islands for [`finest_groups`]. Trying every way to group this many takes
/// about a millisecond.
const MAX_ISLANDS_TO_SEARCH: usize = 10;

/// The cells of one period, each phase in reading order.
pub struct Phases {
    pub phases: Vec<Vec<Cell>>,
    /// How far the cells move in one period. The last phase is followed by the first phase, moved
    /// by this shift.
    pub shift: Cell,
}

/// Returns the move that turns one list of cells into the other. Returns `None` if there is no such
/// move, or if a list is empty.
pub fn shift_between(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let shift = moved(*to.first()?, *from.first()?, -1);
    from.iter().map(|&cell| moved(cell, shift, 1)).eq(to.iter().copied()).then_some(shift)
}

impl Phases {
    pub fn objects(self, rule: Rule) -> impl Iterator<Item = Self> {
        self.connected(2).into_iter().flat_map(move |cluster| {
            let islands = cluster.connected(1);
            if islands.len() > MAX_ISLANDS_TO_SEARCH {
                peel(islands, rule)
            } else {
                finest_groups(islands, rule)
            }
        })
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

    /// Splits the cells into connected groups. Two cells are connected if they are within `reach`
    /// of each other in one phase, or if they touch from one phase to the next. The phase after a
    /// ship's last phase is its first phase, moved by the shift.
    fn connected(&self, reach: i64) -> Vec<Self> {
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
        let mut parts = Vec::new();
        let mut part_of_root = vec![None; starts[period]];
        for (phase, cells) in self.phases.iter().enumerate() {
            for (index, &cell) in cells.iter().enumerate() {
                let part =
                    *part_of_root[sets.root(starts[phase] + index)].get_or_insert_with(|| {
                        parts.push(Self { phases: vec![Vec::new(); period], shift: self.shift });
                        parts.len() - 1
                    });
                parts[part].phases[phase].push(cell);
            }
        }
        parts
    }

    /// Merges the islands whose indices pass `is_member`. `islands` must not be empty.
    fn union(islands: &[Self], is_member: impl Fn(usize) -> bool) -> Self {
        let phase = |phase: usize| {
            let members = (0..islands.len()).filter(|&index| is_member(index));
            let mut cells: Vec<Cell> =
                members.flat_map(|index| &islands[index].phases[phase]).copied().collect();
            cells.sort_unstable();
            cells
        };
        Self { phases: (0..islands[0].phases.len()).map(phase).collect(), shift: islands[0].shift }
    }

    /// Whether each phase, with nothing else on the plane, leads to the next.
    fn stands_alone(&self, rule: Rule) -> bool {
        let again: Vec<Cell> =
            self.phases[0].iter().map(|&cell| moved(cell, self.shift, 1)).collect();
        self.phases
            .iter()
            .zip(self.phases[1..].iter().chain([&again]))
            .all(|(cells, next)| step(cells, rule) == *next)
    }
}

/// Returns the next generation of a few cells, in reading order.
fn step(cells: &[Cell], rule: Rule) -> Vec<Cell> {
    let mut around = HashMap::<Cell, usize>::default();
    around.reserve(9 * cells.len());
    for &cell in cells {
        for index in 0..9 {
            *around.entry(moved(cell, (index / 3 - 1, index % 3 - 1), 1)).or_default() |=
                1 << index;
        }
    }
    around.retain(|_, &mut number| rule.apply(Neighbourhood::numbered(number)));
    let mut next: Vec<Cell> = around.into_keys().collect();
    next.sort_unstable();
    next
}

/// Returns the split into the largest number of groups that each stand alone, by trying every way
/// to group the islands. A set of islands is stored as a number, with one bit for each island.
fn finest_groups(islands: Vec<Phases>, rule: Rule) -> Vec<Phases> {
    if islands.len() == 1 || islands.iter().all(|island| island.stands_alone(rule)) {
        return islands;
    }
    let group = |set: usize| Phases::union(&islands, |index| set >> index & 1 == 1);
    let all = (1 << islands.len()) - 1;
    let stable: Vec<usize> =
        (1..=all).filter(|&set| set == all || group(set).stands_alone(rule)).collect();
    // `best[set]` is the split of that set into the largest number of stable groups, or `None` if
    // the set has no such split.
    let mut best: Vec<Option<Vec<usize>>> = vec![Some(Vec::new())];
    for set in 1..=all {
        let firsts = stable.iter().filter(|&&first| first & !set == 0);
        let splits =
            firsts.filter_map(|&first| Some([best[set ^ first].as_deref()?, &[first]].concat()));
        best.push(splits.max_by_key(Vec::len));
    }
    best.pop().flatten().unwrap_or_default().into_iter().map(group).collect()
}

/// Splits a cluster that has too many islands for [`finest_groups`]. Each island that stands alone
/// is taken out as an object, provided that the rest of the cluster still stands alone. If the rest
/// does not, the islands within two cells of the rest are put back. If the rest still does not
/// stand alone, the whole cluster is one object.
fn peel(islands: Vec<Phases>, rule: Rule) -> Vec<Phases> {
    let mut is_free: Vec<bool> = islands.iter().map(|island| island.stands_alone(rule)).collect();
    let mut rest = Phases::union(&islands, |index| !is_free[index]);
    if !rest.stands_alone(rule) {
        for (island, is_free) in islands.iter().zip(&mut is_free) {
            for (cells, others) in island.phases.iter().zip(&rest.phases) {
                for_each_near_pair(cells, others, (0, 0), 2, |_, _| *is_free = false);
            }
        }
        rest = Phases::union(&islands, |index| !is_free[index]);
        if !rest.stands_alone(rule) {
            return vec![Phases::union(&islands, |_| true)];
        }
    }
    let free =
        islands.into_iter().zip(is_free).filter_map(|(island, is_free)| is_free.then_some(island));
    let others = rest.connected(2).into_iter().flat_map(|cluster| match cluster.connected(1) {
        islands if islands.len() <= MAX_ISLANDS_TO_SEARCH => finest_groups(islands, rule),
        _ => vec![cluster],
    });
    free.chain(others).collect()
}
