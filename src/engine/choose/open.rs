//! The open plane, by whichever engine does less work on this pattern at this time.
//!
//! HashLife wins by orders of magnitude on regular patterns, and loses by as much on chaos. Nothing
//! cheap tells which a pattern is, or will become, so both are tried. One engine runs for an
//! interval, and then the other gets a trial on a copy, for a small share of that work. Intervals
//! double in length, so trials cost a fixed fraction and a wrong choice never lasts long. The
//! [work](crate::engine::work) is counted and not timed, so the same run always takes the same path.

use super::stepwise::{Ground, Stepwise, WORK_TO_START_A_LEAF};
use crate::Rule;
use crate::cells::{Leaf, Plane, Tile};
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
    /// How many times as slow HashLife may be, if the end is far enough off. It halves with each
    /// interval that HashLife has had.
    tolerance: f64,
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
}

/// The first interval takes about half a millisecond. Most small soups are done before that, and never pay for a trial.
const FIRST_INTERVAL: Work = 1 << 20;
/// A trial has this fraction of the work of the last interval.
const TRIAL_DIVISOR: Work = 8;
/// When the end is far off, HashLife is the only hope of reaching it, and is worth more.
const LONG_TRIAL_DIVISOR: Work = 2;
/// In a short trial, HashLife takes about 3 times the work on what is regular, and mostly over 10
/// times on chaos. This lies between, and did best over Golly's patterns and soups of all sizes.
const FIRST_TOLERANCE: f64 = 8.0;
/// With fewer intervals' worth of steps to go than this, a change would not repay its trial.
const INTERVALS_WHEN_NEARLY_DONE: u64 = 4;
/// A series of short requests is taken to be nearly done until an interval has this much work.
/// HashLife gains little on them, and few small soups get so far.
const WORK_OF_A_LONG_SERIES: Work = 1 << 24;
/// With more intervals' worth of steps to go than this, the end is far off.
const INTERVALS_WHEN_FAR_FROM_DONE: u64 = 64;
/// A trial that has taken this many intervals' worth of steps has won. If it went on, HashLife could
/// carry a spaceship off the end of the plane, and so lose the trial.
const MOST_INTERVALS_IN_A_TRIAL: u64 = 4;
/// The work of making one leaf of a tree from a bitmap or from tiles.
const WORK_TO_MAKE_A_LEAF: Work = 200;
/// A tree that has each of its leaves in more places than this, on average, starts in HashLife.
const MOST_PLACES_FOR_A_LEAF_IN_CHAOS: usize = 4;

impl Open {
    pub fn new(plane: &mut Plane, rule: Rule, settings: &Settings) -> Self {
        let kernel = &Kernel::compile(rule);
        let mut is_regular = false;
        if let Plane::Tree(tree) = plane {
            // An earlier run under another rule may have left its futures in the tree.
            tree.store.forget_futures(|_| true);
            let most = MOST_PLACES_FOR_A_LEAF_IN_CHAOS * tree.store.leaf_count();
            is_regular = tree.count_leaves(most) == most;
        }
        let stepwise =
            if is_regular { None } else { OpenEngine::stepwise(kernel, plane, settings) };
        let engine = stepwise.unwrap_or_else(|| OpenEngine::hashlife(kernel, settings));
        Self {
            kernel: kernel.clone(),
            engine,
            interval: FIRST_INTERVAL,
            this_interval: Effort::default(),
            tolerance: FIRST_TOLERANCE,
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
            if let OpenEngine::HashLife(_) = self.engine {
                self.tolerance /= 2.0;
            }
            if self.other_takes_over(plane, request, settings, keep_going) {
                self.change_engine(plane, settings);
            }
            self.interval = 2 * self.this_interval.work;
            self.this_interval = Effort::default();
        }
        let limits =
            Limits { work: self.interval.saturating_sub(self.this_interval.work), keep_going };
        let Some(effort) = self.engine.advance_some(plane, request.remaining, settings, limits)?
        else {
            // No pattern is too large for HashLife to try.
            self.change_engine(plane, settings);
            return Ok(0);
        };
        self.this_interval.add(effort);
        Ok(effort.steps)
    }

    fn change_engine(&mut self, plane: &mut Plane, settings: &Settings) {
        let other = match self.engine {
            OpenEngine::Stepwise(_) => Some(OpenEngine::hashlife(&self.kernel, settings)),
            OpenEngine::HashLife(_) => OpenEngine::stepwise(&self.kernel, plane, settings),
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
        &self,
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
        let mut divisor = TRIAL_DIVISOR;
        let mut speed_to_beat = 1.0 / self.tolerance_for_hashlife(request);
        match &self.engine {
            OpenEngine::Stepwise(_) if self.is_nearly_done(request) => return false,
            OpenEngine::Stepwise(_) if self.is_far_from_done(request) => {
                divisor = LONG_TRIAL_DIVISOR
            }
            OpenEngine::Stepwise(_) => {}
            OpenEngine::HashLife(hashlife) => {
                // A jump that is under way counts as half done.
                so_far.steps = so_far.steps.saturating_add(hashlife.unfinished_steps() / 2);
                speed_to_beat = self.tolerance_for_hashlife(request);
            }
        }
        let trial = EngineTrial {
            kernel: self.kernel.clone(),
            work: so_far.work / divisor,
            most_steps: so_far.steps.saturating_mul(MOST_INTERVALS_IN_A_TRIAL),
            work_of_a_step_to_beat: so_far.work_of_a_step() / speed_to_beat,
            request,
        };
        trial.is_won(plane, settings, keep_going)
    }

    /// HashLife speeds up as its jumps grow and its memo fills, so with many steps to go it may be
    /// this many times as slow for now.
    fn tolerance_for_hashlife(&self, request: Request) -> f64 {
        let intervals = request.remaining as f64 / self.this_interval.steps as f64;
        intervals.min(self.tolerance).max(1.0)
    }

    fn is_nearly_done(&self, request: Request) -> bool {
        let steps = self.this_interval.steps;
        // A request that is shorter than an interval is one of many, and their end is not known.
        if request.total <= steps {
            return self.this_interval.work < WORK_OF_A_LONG_SERIES;
        }
        request.remaining / INTERVALS_WHEN_NEARLY_DONE < steps
    }

    fn is_far_from_done(&self, request: Request) -> bool {
        request.remaining / INTERVALS_WHEN_FAR_FROM_DONE > self.this_interval.steps
    }
}

/// What the other engine is allowed, and what it must show to take over.
struct EngineTrial {
    kernel: Kernel,
    work: Work,
    most_steps: u64,
    work_of_a_step_to_beat: f64,
    request: Request,
}

impl EngineTrial {
    fn is_won(
        &self,
        plane: &Plane,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        let Some((mut engine, mut copy)) = self.other_engine(plane, settings) else { return false };
        let mut done = Effort::default();
        let mut latest = Effort::default();
        while done.steps < self.most_steps && done.work < self.work && keep_going() {
            // It must stop as often as the caller does, since that is what slows HashLife most.
            let until_a_stop = self.request.total - done.steps % self.request.total;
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
        // Only the latest steps count, because both engines are slow at first. HashLife knows no
        // futures yet, and the stepwise engine does not know what has settled.
        latest.work_of_a_step() < self.work_of_a_step_to_beat
    }

    /// Returns the other engine and a copy of the cells in its form. Returns `None` if that engine
    /// cannot win, or if the copy alone would use up the work of the trial.
    fn other_engine(&self, plane: &Plane, settings: &Settings) -> Option<(OpenEngine, Plane)> {
        const CELLS_IN_A_LEAF: usize = Leaf::SIDE * Leaf::SIDE;
        let cells = match plane {
            Plane::Bitmap(bitmap) => 64 * bitmap.words().iter().filter(|&&word| word != 0).count(),
            Plane::Tiles(tiles) => tiles.count() * Tile::SIDE * Tile::SIDE,
            Plane::Tree(tree) => {
                let one_tile = Tiled::estimate(&self.kernel, 1, DEPTH) as f64 / DEPTH as f64;
                let most = (self.work / WORK_TO_START_A_LEAF) as usize;
                if self.work_of_a_step_to_beat < one_tile || tree.count_leaves(most) == most {
                    return None;
                }
                let (engine, copy) = Stepwise::on_the_plane(&self.kernel, plane.cells(), settings)?;
                return Some((OpenEngine::Stepwise(Box::new(engine)), copy));
            }
        };
        if (cells / CELLS_IN_A_LEAF) as Work * WORK_TO_MAKE_A_LEAF > self.work {
            return None;
        }
        let copy = Plane::Tree(plane.cells().to_tree((0, 0)).ok()?.into_owned());
        Some((OpenEngine::hashlife(&self.kernel, settings), copy))
    }
}

impl OpenEngine {
    fn hashlife(kernel: &Kernel, settings: &Settings) -> Self {
        Self::HashLife(Box::new(HashLife::new(kernel, settings)))
    }

    /// Converts the cells to a bitmap or to tiles. Returns `None` if they fit in neither.
    fn stepwise(kernel: &Kernel, plane: &mut Plane, settings: &Settings) -> Option<Self> {
        if let Plane::Tiles(_) = plane {
            return Some(Self::Stepwise(Box::new(Stepwise::resume(kernel))));
        }
        let engine;
        (engine, *plane) = Stepwise::on_the_plane(kernel, plane.cells(), settings)?;
        Some(Self::Stepwise(Box::new(engine)))
    }

    /// Returns `None` if the pattern is too large for this engine.
    fn advance_some(
        &mut self,
        plane: &mut Plane,
        most: u64,
        settings: &Settings,
        limits: Limits<'_>,
    ) -> Result<Option<Effort>> {
        match self {
            Self::Stepwise(stepwise) => {
                stepwise.advance_some(&mut Ground::Plane(plane), most, settings)
            }
            Self::HashLife(hashlife) => {
                hashlife.advance_some(plane.make_tree()?, most, settings, limits).map(Some)
            }
        }
    }
}
