//! The open plane, by whichever engine is faster on this pattern at this time.
//!
//! HashLife wins by orders of magnitude on regular patterns, and loses by as much on chaos. Nothing
//! cheap tells which a pattern is, or will become, so both are timed. One engine runs for an
//! interval, and then the other gets a trial on a copy, for a small share of that time. Intervals
//! double in length, so trials cost a fixed fraction and a wrong choice never lasts long. Both
//! engines are exact, so the clock decides only the speed.

use std::time::{Duration, Instant};

use super::growing::Growing;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::settings::{Settings, Switching};
use crate::Rule;
use crate::cells::Plane;
use crate::error::Result;

pub struct Open {
    kernel: Kernel,
    engine: OpenEngine,
    /// How long the engine runs before the other has its next trial.
    interval: Duration,
    this_interval: Timing,
}

enum OpenEngine {
    Growing(Growing),
    HashLife(HashLife),
}

/// The steps that a caller asked for, and how many of them have yet to be taken.
#[derive(Clone, Copy)]
pub struct Request {
    pub total: u64,
    pub remaining: u64,
}

/// Some steps, and how long they took.
#[derive(Clone, Copy, Default)]
struct Timing {
    steps: u64,
    time: Duration,
}

/// What the other engine is allowed, and what it must show to take over.
struct Trial {
    /// It has this fraction of the time of the last interval.
    time_divisor: u32,
    /// It must be more than this many times as fast.
    speed_to_beat: f64,
}

/// HashLife speeds up as its memo fills, so half the speed in a short trial is enough.
const TRIAL_OF_HASHLIFE: Trial = Trial { time_divisor: 8, speed_to_beat: 0.5 };
/// When the end is far off, HashLife is the only hope of reaching it, and is worth more time.
const LONG_TRIAL_OF_HASHLIFE: Trial = Trial { time_divisor: 2, ..TRIAL_OF_HASHLIFE };
/// To leave HashLife is to lose its memo, so the bitmap must win by far.
const TRIAL_OF_GROWING: Trial = Trial { time_divisor: 8, speed_to_beat: 4.0 };

/// A run shorter than this is over before anyone could feel a wrong choice.
const FIRST_INTERVAL: Duration = Duration::from_millis(1);
/// With fewer intervals' worth of steps to go than this, a change would not repay its trial.
const INTERVALS_WHEN_NEARLY_DONE: u64 = 4;
/// With more than this, the end is far off.
const INTERVALS_WHEN_FAR_FROM_DONE: u64 = 64;
/// A trial that has taken this many intervals' worth of steps has won, and need not go on.
const MOST_INTERVALS_IN_A_TRIAL: u64 = 4;
/// Roughly what it takes to turn a tree into a bitmap, or a bitmap into a tree.
const SECONDS_TO_CONVERT_A_CELL: f64 = 1.5e-10;
/// A tree over a million cells wide will hardly fit a bitmap, and finding out means walking it.
const MOST_LEVEL_FOR_A_TRIAL: u32 = 20;
/// A tree with a distinct leaf for every 64 × 64 cells repeats too little for HashLife.
const CELLS_FOR_EACH_LEAF_IN_CHAOS: u128 = 64 * 64;

impl Open {
    pub fn new(plane: &mut Plane, rule: Rule, settings: &Settings) -> Self {
        if let Plane::Tree(tree) = plane {
            // An earlier run may have left them, under another rule.
            tree.store.forget_futures(|_| true);
        }
        let kernel = Kernel::compile(rule);
        let engine = if looks_chaotic(plane, settings) {
            OpenEngine::Growing(Growing::new(kernel))
        } else {
            OpenEngine::HashLife(HashLife::new(kernel, settings))
        };
        Self { kernel, engine, interval: FIRST_INTERVAL, this_interval: Timing::default() }
    }

    /// Takes some of the steps that remain and tells how many, or none if `keep_going` says no.
    pub fn advance_some(
        &mut self,
        plane: &mut Plane,
        request: Request,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<u64> {
        if self.interval_is_over(settings) {
            if self.other_takes_over(plane, request, settings, keep_going) {
                self.engine = self.other_engine(settings);
            }
            self.interval = 2 * self.this_interval.time;
            self.this_interval = Timing::default();
        }
        // This goes round twice at most, since no pattern is too large for HashLife to try.
        loop {
            let start = Instant::now();
            match self.engine.advance_some(plane, request.remaining, settings, keep_going)? {
                Some(steps) => {
                    self.this_interval.add(steps, start.elapsed());
                    return Ok(steps);
                }
                None => self.engine = self.other_engine(settings),
            }
        }
    }

    fn interval_is_over(&self, settings: &Settings) -> bool {
        match settings.switching {
            Switching::ByTrial => self.this_interval.time >= self.interval,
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
        match settings.switching {
            Switching::ByTrial => {
                !self.is_nearly_done(request)
                    && self.other_wins_a_trial(plane, request, settings, keep_going)
            }
            #[cfg(test)]
            Switching::AfterSteps(_) => true,
        }
    }

    fn is_nearly_done(&self, request: Request) -> bool {
        let steps = self.this_interval.steps;
        // A request that is shorter than an interval is one of many, and their end is not known.
        let is_one_of_many = request.total <= steps;
        !is_one_of_many && request.remaining / INTERVALS_WHEN_NEARLY_DONE < steps
    }

    fn other_engine(&self, settings: &Settings) -> OpenEngine {
        match self.engine {
            OpenEngine::Growing(_) => OpenEngine::HashLife(HashLife::new(self.kernel, settings)),
            OpenEngine::HashLife(_) => OpenEngine::Growing(Growing::new(self.kernel)),
        }
    }

    fn next_trial(&self, request: Request) -> Trial {
        let is_far_from_done =
            request.remaining / INTERVALS_WHEN_FAR_FROM_DONE > self.this_interval.steps;
        match self.engine {
            OpenEngine::Growing(_) if is_far_from_done => LONG_TRIAL_OF_HASHLIFE,
            OpenEngine::Growing(_) => TRIAL_OF_HASHLIFE,
            OpenEngine::HashLife(_) => TRIAL_OF_GROWING,
        }
    }

    fn other_wins_a_trial(
        &self,
        plane: &Plane,
        request: Request,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        let trial = self.next_trial(request);
        let allowed = self.this_interval.time / trial.time_divisor;
        let trial_start = Instant::now();
        let mut is_in_time = || trial_start.elapsed() < allowed && keep_going();

        let Some(mut copy) = copy_in_the_other_form(plane, allowed, settings) else { return false };
        let mut other = self.other_engine(settings);
        let mut timing = Timing::default();
        while timing.steps / MOST_INTERVALS_IN_A_TRIAL < self.this_interval.steps && is_in_time() {
            // It must stop as often as the caller does, since that is what slows HashLife most.
            let until_a_stop = request.total - timing.steps % request.total;
            let start = Instant::now();
            match other.advance_some(&mut copy, until_a_stop, settings, &mut is_in_time) {
                Ok(Some(steps)) => timing.add(steps, start.elapsed()),
                Ok(None) | Err(_) => return false,
            }
        }
        timing.steps_a_second() > trial.speed_to_beat * self.this_interval.steps_a_second()
    }
}

/// A first guess, which the trials will correct.
fn looks_chaotic(plane: &Plane, settings: &Settings) -> bool {
    match plane {
        Plane::Bitmap(_) => true,
        Plane::Tree(tree) => Growing::region_for(plane, settings).is_some_and(|region| {
            tree.store.leaf_count() as u128 >= region.area() / CELLS_FOR_EACH_LEAF_IN_CHAOS
        }),
    }
}

/// A tree for a bitmap or a bitmap for a tree, if there is the memory and the time to make it.
fn copy_in_the_other_form(plane: &Plane, allowed: Duration, settings: &Settings) -> Option<Plane> {
    let region = match plane {
        Plane::Bitmap(bitmap) => bitmap.region(),
        Plane::Tree(tree) if tree.level > MOST_LEVEL_FOR_A_TRIAL => return None,
        Plane::Tree(_) => Growing::region_for(plane, settings)?,
    };
    if region.area() as f64 * SECONDS_TO_CONVERT_A_CELL > allowed.as_secs_f64() {
        return None;
    }
    Some(match plane {
        Plane::Bitmap(_) => Plane::Tree(plane.cells().to_tree((0, 0)).ok()?.into_owned()),
        Plane::Tree(_) => Plane::Bitmap(plane.cells().crop(region).ok()?),
    })
}

impl OpenEngine {
    /// Gives nothing if the pattern is too large for this engine.
    fn advance_some(
        &mut self,
        plane: &mut Plane,
        most: u64,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<u64>> {
        match self {
            Self::Growing(growing) => growing.advance_some(plane, most, settings),
            Self::HashLife(hashlife) => {
                hashlife.advance_some(plane.make_tree()?, most, settings, keep_going).map(Some)
            }
        }
    }
}

impl Timing {
    fn add(&mut self, steps: u64, time: Duration) {
        self.steps = self.steps.saturating_add(steps);
        self.time += time;
    }

    fn steps_a_second(self) -> f64 {
        self.steps as f64 / self.time.as_secs_f64()
    }
}
