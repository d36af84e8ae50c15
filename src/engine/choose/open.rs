//! Steps a pattern on the open plane, with whichever engine currently does less work on it.
//!
//! HashLife is faster by orders of magnitude on regular patterns, and slower by as much on chaotic
//! patterns. No cheap test tells which kind a pattern is, or will become, so both HashLife and the
//! [stepwise](super::stepwise) engine are tried. One engine runs for an *interval*, and then the
//! other engine may get a *trial* on a copy of the cells. Intervals double in length, so a wrong
//! choice never lasts long. All the trials together get a small share of the work that the run is
//! expected to take. The [work](crate::engine::work) is counted and not timed, so the same run
//! always makes the same choices.

use super::stepwise::{Ground, Stepwise, WORK_TO_START_A_LEAF};
use crate::Rule;
use crate::cells::{Leaf, LiveCells, Plane, Tile};
use crate::engine::hashlife::{HashLife, Limits};
use crate::engine::kernel::Kernel;
use crate::engine::settings::{Settings, Switching};
use crate::engine::tiled::{DEPTH, Tiled};
use crate::engine::work::{Effort, Work};
use crate::error::Result;

pub struct Open {
    kernel: Kernel,
    engine: OpenEngine,
    /// How much work this engine does before the other engine has its next trial.
    interval: Work,
    this_interval: Effort,
    /// The steps and work of the previous interval, or zero if that interval did not end in the
    /// tiled engine. Comparing it with `this_interval` shows how fast the pattern grows.
    last_interval: Effort,
    /// The work of all the intervals so far, and of all the trials.
    work_done: Work,
    work_of_trials: Work,
}

enum OpenEngine {
    Stepwise(Box<Stepwise>),
    HashLife(Box<HashLife>),
}

/// The steps that a caller asked for, and how many of them have yet to be taken.
#[derive(Clone, Copy)]
pub struct Request {
    pub total: u64,
    pub remaining: u64,
    /// The number of steps that may remain, including the steps of later requests. It is 0 if the
    /// caller has not announced that number.
    pub remaining_in_series: u64,
}

/// The work of the first interval, which takes about half a millisecond. Most small soups finish
/// sooner, and so never pay for a trial.
const FIRST_INTERVAL: Work = 1 << 20;
/// The budget for all trials together is the estimated work of the whole run, divided by this
/// number.
const TRIAL_DIVISOR: f64 = 24.0;
/// A soup slows down as it settles, so the forecast may be far too high. The budget for all trials
/// is therefore at most this multiple of the work done so far. The exception is a growing pattern,
/// for which the budget may be raised enough for the shortest trial.
const MAX_TRIALS_FOR_WORK_DONE: f64 = 2.0;
/// A pattern counts as growing if the work of a step rises by this factor from one interval to the
/// next. For a pattern that fills the plane, the work rises by a factor of 1.4.
const MIN_GROWTH: f64 = 1.2;
/// While HashLife runs, a trial of the other engine gets the work done so far, divided by this
/// number. HashLife speeds up so much that its present speed says little about the whole run.
const TRIAL_DIVISOR_IN_HASHLIFE: Work = 16;
/// The longer the rest of the run, the slower HashLife may be in its trial and still win. It may be
/// twice as slow if the remaining work is this multiple of the work done.
const WORK_TO_COME_FOR_TOLERANCE: f64 = 16.0;
/// The maximum factor by which HashLife may be slower in its trial and still win. In a short trial
/// on a regular pattern, HashLife takes up to about this many times the work of the other engine.
const MAX_TOLERANCE: f64 = 16.0;
/// A trial starts only if its budget is at least this many times the work of making the tree. The
/// first jump takes several times that work, and only the later jumps show how fast HashLife is.
const MIN_CONVERSIONS_IN_A_TRIAL: Work = 20;
/// A series of short requests gets no trial until an interval has this much work. HashLife gains
/// little on short requests, and few small soups run for that long.
const WORK_OF_A_LONG_SERIES: Work = 1 << 24;
/// A trial ends once it has taken this many times the steps of the last interval. If it went on,
/// HashLife could move a spaceship off the end of the plane, and so lose the trial.
const MAX_INTERVALS_IN_A_TRIAL: u64 = 4;
/// The work of making one leaf of a tree from a bitmap or from tiles.
const WORK_TO_MAKE_A_LEAF: Work = 200;
/// A leaf takes this much memory, with its share of the nodes and of the futures of a first jump.
const BYTES_FOR_A_LEAF: u64 = 200;
/// A pattern that is already a tree starts in HashLife if each distinct leaf occurs at least this
/// many times on average.
const MAX_PLACES_FOR_A_LEAF_IN_CHAOS: usize = 4;

impl Open {
    pub fn new(plane: &mut Plane, rule: Rule, settings: &Settings) -> Self {
        let kernel = &Kernel::compile(rule);
        let mut is_regular = false;
        if let Plane::Tree(tree) = plane {
            // An earlier run under another rule may have left its futures in the tree.
            tree.store.forget_futures(|_| true);
            let max_leaves = MAX_PLACES_FOR_A_LEAF_IN_CHAOS * tree.store.leaf_count();
            is_regular = tree.count_leaves(max_leaves) == max_leaves;
        }
        let stepwise = if is_regular {
            None
        } else {
            OpenEngine::stepwise(kernel, plane, settings, Stepwise::on_the_plane)
        };
        let engine = stepwise.unwrap_or_else(|| OpenEngine::hashlife(kernel, settings));
        Self {
            kernel: kernel.clone(),
            engine,
            interval: FIRST_INTERVAL,
            this_interval: Effort::default(),
            last_interval: Effort::default(),
            work_done: 0,
            work_of_trials: 0,
        }
    }

    /// Takes some of the steps that remain, or none, and returns how many it took.
    pub fn advance_some(
        &mut self,
        plane: &mut Plane,
        request: Request,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<u64> {
        if self.interval_is_over(settings) {
            self.work_done = self.work_done.saturating_add(self.this_interval.work);
            let was_tiled = matches!(plane, Plane::Tiles(_));
            if self.other_takes_over(plane, request, settings, keep_going) {
                self.change_engine(plane, settings);
            }
            self.interval = 2 * self.this_interval.work;
            let interval = std::mem::take(&mut self.this_interval);
            self.last_interval = if was_tiled { interval } else { Effort::default() };
        }
        let limits =
            Limits { work: self.interval.saturating_sub(self.this_interval.work), keep_going };
        let Some(effort) = self.engine.advance_some(plane, request.remaining, settings, limits)?
        else {
            // The pattern is too large for a bitmap or tiles, but HashLife can try any pattern.
            self.change_engine(plane, settings);
            return Ok(0);
        };
        self.this_interval.add(effort);
        Ok(effort.steps)
    }

    fn change_engine(&mut self, plane: &mut Plane, settings: &Settings) {
        let other = match self.engine {
            OpenEngine::Stepwise(_) => Some(OpenEngine::hashlife(&self.kernel, settings)),
            OpenEngine::HashLife(_) => OpenEngine::stepwise(
                &self.kernel,
                plane,
                &settings.beside_hashlife(),
                Stepwise::in_tiles,
            ),
        };
        if let Some(other) = other {
            self.engine = other;
        }
    }

    fn interval_is_over(&self, settings: &Settings) -> bool {
        match settings.trials {
            Switching::ByWork => self.this_interval.work >= self.interval,
            #[cfg(test)]
            Switching::AfterSteps(steps) => self.this_interval.steps >= steps,
        }
    }

    fn other_takes_over(
        &mut self,
        plane: &Plane,
        request: Request,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        #[cfg(test)]
        if let Switching::AfterSteps(_) = settings.trials {
            return true;
        }
        let mut so_far = self.this_interval;
        if let OpenEngine::HashLife(hashlife) = &self.engine {
            // A jump that is in progress counts as half done.
            so_far.steps = so_far.steps.saturating_add(hashlife.unfinished_steps() / 2);
        }
        let work_done = self.work_done as f64;
        let (work_to_come, tolerance) = self.forecast(so_far, request);
        let (budget, work_of_a_step_to_beat) = match self.engine {
            OpenEngine::Stepwise(_) if work_to_come < work_done => return false,
            OpenEngine::Stepwise(_) => {
                let left_of = |budget: f64| (budget as Work).saturating_sub(self.work_of_trials);
                let min_work =
                    MIN_CONVERSIONS_IN_A_TRIAL * leaves_to_make(plane) * WORK_TO_MAKE_A_LEAF;
                // If a pattern fills the plane, the cost of the shortest trial rises as fast as the
                // work done, so the budget might never cover it. A growing pattern is therefore
                // allowed that cost.
                let is_growing = self.last_interval.steps > 0
                    && so_far.work_of_a_step() > MIN_GROWTH * self.last_interval.work_of_a_step();
                let left = left_of(work_done * MAX_TRIALS_FOR_WORK_DONE)
                    .max(if is_growing { min_work } else { 0 })
                    .min(left_of((work_done + work_to_come) / TRIAL_DIVISOR));
                // HashLife starts each trial with an empty cache, so a few long trials are better
                // than many short trials.
                if left < min_work.max(self.work_of_trials) {
                    return false;
                }
                (left, so_far.work_of_a_step() * tolerance)
            }
            OpenEngine::HashLife(_) => {
                (self.work_done / TRIAL_DIVISOR_IN_HASHLIFE, so_far.work_of_a_step() / tolerance)
            }
        };
        let mut trial = EngineTrial {
            kernel: &self.kernel,
            work: budget,
            max_steps: so_far.steps.saturating_mul(MAX_INTERVALS_IN_A_TRIAL),
            work_of_a_step_to_beat,
            request,
            done: Effort::default(),
        };
        let shared = match self.engine {
            OpenEngine::Stepwise(_) => settings.beside_stepwise(),
            OpenEngine::HashLife(_) => settings.beside_hashlife(),
        };
        let is_won = trial.is_won(plane, &shared, keep_going);
        self.work_of_trials = self.work_of_trials.saturating_add(trial.done.work);
        is_won
    }

    /// Returns the estimated work of the rest of the run, and the factor by which HashLife may be
    /// slower for now and still be preferred.
    fn forecast(&self, interval: Effort, request: Request) -> (f64, f64) {
        let work_done = self.work_done as f64;
        if request.total > interval.steps {
            // HashLife speeds up as its jumps grow and its cache fills. So on a long run it is
            // preferred even if it is somewhat slower at first.
            let work = self.work_to_come(interval, request.remaining);
            return (
                work,
                (1.0 + work / work_done / WORK_TO_COME_FOR_TOLERANCE).min(MAX_TOLERANCE),
            );
        }
        // A request that is shorter than an interval is taken to be one of a series of short
        // requests. HashLife's jumps cannot grow beyond one request, so it gets no tolerance.
        if interval.work < WORK_OF_A_LONG_SERIES {
            return (0.0, 1.0);
        }
        (self.work_to_come(interval, request.remaining_in_series).max(work_done), 1.0)
    }

    /// Returns the work that the remaining steps would take, if the work of a step keeps rising at
    /// its recent rate.
    fn work_to_come(&self, interval: Effort, remaining: u64) -> f64 {
        let (remaining, now) = (remaining as f64, interval.work_of_a_step());
        let steps_between = (interval.steps as f64 + self.last_interval.steps as f64) / 2.0;
        let rise = if self.last_interval.steps > 0 {
            now - self.last_interval.work_of_a_step()
        } else {
            0.0
        };
        let growth = (rise / steps_between).max(0.0);
        remaining * (now + growth * remaining / 2.0)
    }
}

/// A trial of the other engine: its limits, and the speed that it must beat to take over.
struct EngineTrial<'a> {
    kernel: &'a Kernel,
    work: Work,
    max_steps: u64,
    work_of_a_step_to_beat: f64,
    request: Request,
    done: Effort,
}

impl EngineTrial<'_> {
    fn is_won(
        &mut self,
        plane: &Plane,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        let Some((mut engine, mut copy)) = self.other_engine(plane, settings) else { return false };
        let done = &mut self.done;
        let mut latest = Effort::default();
        while done.steps < self.max_steps && done.work < self.work && keep_going() {
            // The trial asks for as few steps at a time as the caller does, because short requests
            // slow HashLife more than anything else. Within a long request, the trial may ask for a
            // power of two, so that each jump is longer than the last.
            let total = self.request.total;
            let until_a_stop = if total > self.max_steps {
                1 << total.ilog2()
            } else {
                total - done.steps % total
            };
            let limits = Limits { work: self.work - done.work, keep_going };
            let Ok(Some(effort)) = engine.advance_some(&mut copy, until_a_stop, settings, limits)
            else {
                return false;
            };
            done.add(effort);
            if effort.steps > 0 {
                latest = effort;
            }
        }
        // Only the latest steps count, because both engines are slow at first. HashLife has cached
        // no futures yet, and the stepwise engine does not know what has settled.
        latest.work_of_a_step() < self.work_of_a_step_to_beat
    }

    /// Returns the other engine and a copy of the cells in its form. Returns `None` if that engine
    /// cannot win, or if the copy would use up too much of the trial.
    fn other_engine(&mut self, plane: &Plane, settings: &Settings) -> Option<(OpenEngine, Plane)> {
        if let Plane::Tree(tree) = plane {
            let one_tile = Tiled::estimate(self.kernel, 1, DEPTH) as f64 / DEPTH as f64;
            let max_leaves = (self.work / WORK_TO_START_A_LEAF) as usize;
            if self.work_of_a_step_to_beat < one_tile || tree.count_leaves(max_leaves) == max_leaves
            {
                return None;
            }
            let (engine, copy) = Stepwise::in_tiles(self.kernel, plane.cells(), settings)?;
            return Some((OpenEngine::Stepwise(Box::new(engine)), copy));
        }
        let leaves = leaves_to_make(plane);
        if leaves * BYTES_FOR_A_LEAF > settings.max_memory {
            return None;
        }
        self.done.work = leaves * WORK_TO_MAKE_A_LEAF;
        let copy = Plane::Tree(plane.cells().to_tree((0, 0)).ok()?.into_owned());
        Some((OpenEngine::hashlife(self.kernel, settings), copy))
    }
}

/// Returns about how many leaves must be made to turn these cells into a tree.
fn leaves_to_make(plane: &Plane) -> u64 {
    let cells = match plane {
        Plane::Bitmap(bitmap) => 64 * bitmap.words().iter().filter(|&&word| word != 0).count(),
        Plane::Tiles(tiles) => tiles.count() * Tile::SIDE * Tile::SIDE,
        Plane::Tree(_) => 0,
    };
    (cells / (Leaf::SIDE * Leaf::SIDE)) as u64
}

type Conversion = fn(&Kernel, LiveCells<'_>, &Settings) -> Option<(Stepwise, Plane)>;

impl OpenEngine {
    fn hashlife(kernel: &Kernel, settings: &Settings) -> Self {
        Self::HashLife(Box::new(HashLife::new(kernel, settings)))
    }

    /// Converts the cells to a bitmap or to tiles. Returns `None` if they fit in neither.
    fn stepwise(
        kernel: &Kernel,
        plane: &mut Plane,
        settings: &Settings,
        convert: Conversion,
    ) -> Option<Self> {
        if let Plane::Tiles(_) = plane {
            return Some(Self::Stepwise(Box::new(Stepwise::resume(kernel))));
        }
        let engine;
        (engine, *plane) = convert(kernel, plane.cells(), settings)?;
        Some(Self::Stepwise(Box::new(engine)))
    }

    /// Returns `None` if the pattern is too large for this engine.
    fn advance_some(
        &mut self,
        plane: &mut Plane,
        max_steps: u64,
        settings: &Settings,
        limits: Limits<'_>,
    ) -> Result<Option<Effort>> {
        match self {
            Self::Stepwise(stepwise) => {
                stepwise.advance_some(&mut Ground::Plane(plane), max_steps, settings)
            }
            Self::HashLife(hashlife) => {
                hashlife.advance_some(plane.make_tree()?, max_steps, settings, limits).map(Some)
            }
        }
    }
}
