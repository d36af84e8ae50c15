//! Infers which cells a program counts as neighbours, from its answers after one step.
//!
//! Each cell of an answer gives an observation: which cells of the 5 × 5 window around it were
//! live, and what the cell became. A weight says how often the program counts one cell of the
//! window. The search is hill climbing. Each move changes one or two weights, or one or two lines
//! of three weights, and the search goes on for as long as a move explains more of the
//! observations. The search succeeds only if the final window explains all the observations, and
//! would no longer do so if any one weight changed by 1.
//!
//! One window for the whole board is tried first. If that fails, each [`Zone`], such as the first
//! row, gets its own window.

use super::{
    Bits, CELLS, CENTRE, SIDE, Weights, Window, Zone, live_around, next, offset_of, offsets,
    reachable,
};
use crate::Rule;
use crate::cells::Bitmap;
use crate::topology::Topology;

/// This is 24 observations for each weight, and a search among them takes milliseconds.
const MAX_OBSERVATIONS: usize = 600;
/// Weights are inferred only from at least this many wrong cells. Fewer could be a typo that some
/// window explains by chance.
const MIN_WRONG_CELLS: usize = 4;
/// The maximum number of times that a cell is counted. A program that clamps its indices counts a
/// cell twice, and this limit allows for one more mistake.
const MAX_WEIGHT: i8 = 3;
/// The search often gets stuck, so it starts again from this many of the best simple windows.
const STARTS: usize = 5;

/// The live cells in the window around one cell, and whether that cell became live.
#[derive(Clone, Copy)]
struct Observation {
    live: Bits,
    result: bool,
}

/// Returns the weights that explain these pairs of a task and its answer. Returns `None` if no
/// wrong weights are found, or if the answers do not determine them. The rule must be Life-like,
/// and the edges must be dead or wrapped.
pub fn weights(pairs: &[(&Bitmap, &Bitmap)], topology: Topology, rule: Rule) -> Option<Weights> {
    let mut everywhere = Search { rule, observations: Vec::new() };
    let mut zones = Zone::ALL.map(|_| Search { rule, observations: Vec::new() });
    for (task, answer) in pairs {
        for cell in task.positions() {
            let (live, result) = (live_around(task, cell), answer.is_live(cell));
            everywhere.observe(live & reachable(task.size(), topology, cell), result);
            if let Some(zone) = Zone::index_of(task.size(), cell) {
                zones[zone].observe(live, result);
            }
        }
    }

    let mut weights = Weights::uniform(Window::right(), topology);
    let uniform = everywhere.find(Window::right()).map(|window| Weights::uniform(window, topology));
    let explains_zones = |weights: &Weights| {
        zones.iter().zip(weights.windows).all(|(zone, window)| zone.errors(window) == 0)
    };
    if let Some(uniform) = uniform.filter(explains_zones) {
        return Some(uniform);
    }
    for (index, search) in zones.iter().enumerate() {
        let like_inside = Zone::ALL[index].clip(weights.windows[0], topology);
        let is_like_inside = search.errors(like_inside) == 0;
        weights.windows[index] =
            if is_like_inside { like_inside } else { search.find(like_inside)? };
    }
    let is_wrong = weights.wrong_zones().next().is_some();
    is_wrong.then_some(weights)
}

struct Search {
    rule: Rule,
    observations: Vec<Observation>,
}

/// A change of one weight: its index in the window, and 1 or -1.
type Change = (usize, i8);

impl Search {
    fn observe(&mut self, live: Bits, result: bool) {
        // Empty space says nothing about the weights.
        if live != 0 && self.observations.len() < MAX_OBSERVATIONS {
            self.observations.push(Observation { live, result });
        }
    }

    /// Searches for a window that explains every observation. Returns `None` if `expected` makes
    /// fewer than [`MIN_WRONG_CELLS`] errors, if no window is found, or if a window that differs by
    /// 1 in one weight fits too.
    fn find(&self, expected: Window) -> Option<Window> {
        if self.errors(expected) < MIN_WRONG_CELLS {
            return None;
        }
        let mut simple: Vec<Window> = simple_windows().collect();
        simple.sort_by_cached_key(|&window| self.errors(window));
        let mut starts = [expected].into_iter().chain(simple.into_iter().take(STARTS));
        let window = starts.find_map(|start| self.climb(start))?;
        let is_unique = changes(window).all(|change| self.errors(changed(window, &[change])) > 0);
        is_unique.then_some(window)
    }

    /// Applies the best of the [`moves`] again and again, and returns the window once no errors are
    /// left. Returns `None` if no move reduces the errors.
    fn climb(&self, mut window: Window) -> Option<Window> {
        let mut errors = self.errors(window);
        while errors > 0 {
            let counts = self.counts(window);
            let score = |changes: Vec<Change>| {
                (self.errors_after(&counts, &changes, errors), changed(window, &changes))
            };
            let best = moves(window).map(score).min_by_key(|&(errors, _)| errors);
            (errors, window) = best.filter(|&(fewer, _)| fewer < errors)?;
        }
        Some(window)
    }

    /// Returns the number of live neighbours that a window counts in each observation.
    fn counts(&self, window: Window) -> Vec<i8> {
        self.observations.iter().map(|observation| window.count(observation.live)).collect()
    }

    fn errors(&self, window: Window) -> usize {
        self.errors_after(&self.counts(window), &[], usize::MAX)
    }

    /// Counts the errors, up to `limit`, after changes to a window that gave these `counts`.
    fn errors_after(&self, counts: &[i8], changes: &[Change], limit: usize) -> usize {
        let is_error = |&(&Observation { live, result }, &count): &(&Observation, &i8)| {
            let gain = |&(index, by): &Change| by * (live >> index & 1) as i8;
            let count = count + changes.iter().map(gain).sum::<i8>();
            next(&self.rule, live >> CENTRE & 1 == 1, count) != result
        };
        self.observations.iter().zip(counts).filter(is_error).take(limit).count()
    }
}

/// Returns the moves that the search may make. A move changes one or two weights, or one or two
/// lines of three weights. Lines are included because a wrong index at an edge affects three
/// neighbours at once.
fn moves(window: Window) -> impl Iterator<Item = Vec<Change>> {
    let singles: Vec<Vec<Change>> = changes(window).map(|change| vec![change]).collect();
    let across = (0..SIDE).map(|row| [1, 2, 3].map(|column| row * SIDE + column));
    let down = (0..SIDE).map(|column| [1, 2, 3].map(|row| row * SIDE + column));
    let lines = across
        .chain(down)
        .flat_map(|line| [1, -1].map(|by| line.map(|index| (index, by)).to_vec()));
    let with_pairs = |all: Vec<Vec<Change>>| {
        let pairs = (0..all.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs: Vec<_> =
            pairs.map(|(first, second)| [&all[first][..], &all[second]].concat()).collect();
        all.into_iter().chain(pairs)
    };
    let all = with_pairs(singles).chain(with_pairs(lines.collect()));
    all.filter(move |changes| is_possible(changed(window, changes)))
}

/// Returns the windows that a search may start from. They are every subset of the nine middle
/// cells, and the correct window moved by one cell in each direction. The correct window is a 3 × 3
/// block with a hole. A moved window comes in two forms: the hole moves with the block, or stays in
/// the centre.
fn simple_windows() -> impl Iterator<Item = Window> {
    let subsets =
        (0..1 << 9).map(|set| Window::of(|down, right| set >> (3 * down + right + 4) & 1 == 1));
    let moved = |shift: (isize, isize), hole| {
        Window(std::array::from_fn(|index| {
            let at = offset_of(index);
            i8::from((at.0 - shift.0).abs() <= 1 && (at.1 - shift.1).abs() <= 1 && at != hole)
        }))
    };
    subsets.chain(offsets().flat_map(move |shift| [moved(shift, shift), moved(shift, (0, 0))]))
}

/// Whether every weight is within its limits. Only the centre may have a negative weight, which
/// happens if a program subtracts the cell without having added it.
fn is_possible(window: Window) -> bool {
    (0..CELLS).all(|index| (-i8::from(index == CENTRE)..=MAX_WEIGHT).contains(&window.0[index]))
}

fn changes(window: Window) -> impl Iterator<Item = Change> {
    let all = (0..CELLS).flat_map(|index| [(index, 1), (index, -1)]);
    all.filter(move |&change| is_possible(changed(window, &[change])))
}

fn changed(mut window: Window, changes: &[Change]) -> Window {
    for &(index, by) in changes {
        window.0[index] += by;
    }
    window
}
