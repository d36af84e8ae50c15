//! Decides from the work so far whether the other engine gets a trial, and on what terms.
//!
//! All the trials together get a small share of the work that the run is expected to take.

use crate::engine::work::{Effort, Work};

/// The steps that a caller asked for, and how many of them have yet to be taken.
#[derive(Clone, Copy)]
pub struct Request {
    pub total: u64,
    pub remaining: u64,
    /// The number of steps that may remain, including the steps of later requests. It is 0 if the
    /// caller has not announced that number.
    pub remaining_in_series: u64,
    /// The caller will stop the run once it has taken this much more work.
    pub max_work: Work,
}

/// The work that an open pattern has taken so far.
#[derive(Default)]
pub struct Budget {
    /// The work of all the intervals so far, and of all the trials.
    pub work_done: Work,
    pub work_of_trials: Work,
    /// The steps and work of the previous interval, or zero if that interval did not end in the
    /// tiled engine. Comparing it with the latest interval shows how fast the pattern grows.
    pub previous_interval: Effort,
}

/// The terms of a trial.
pub struct Terms {
    pub max_work: Work,
    /// The other engine wins if a step takes it less work than this.
    pub work_of_a_step_to_beat: f64,
}

struct Forecast {
    /// The estimated work of the rest of the run.
    work_to_come: f64,
    /// The factor by which HashLife may be slower for now, and still be preferred.
    tolerance: f64,
}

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
/// A series of short requests gets no trial until an interval has this much work. HashLife gains
/// little on short requests, and few small soups run for that long.
const WORK_OF_A_LONG_SERIES: Work = 1 << 24;

impl Budget {
    /// Returns the terms for HashLife after an `interval` in a stepwise engine. Returns `None` if
    /// no trial is due. `min_work` returns the work of the shortest trial that is worth making.
    pub fn terms_for_hashlife(
        &self,
        interval: Effort,
        request: Request,
        min_work: impl FnOnce() -> Work,
    ) -> Option<Terms> {
        let Forecast { work_to_come, tolerance } = self.forecast(interval, request);
        let work_done = self.work_done as f64;
        if work_to_come < work_done {
            return None;
        }
        let min_work = min_work();
        let unspent = |budget: f64| (budget as Work).saturating_sub(self.work_of_trials);
        let mut earned = unspent(work_done * MAX_TRIALS_FOR_WORK_DONE);
        // If a pattern fills the plane, the cost of the shortest trial rises as fast as the work
        // done, so the budget might never cover it. A growing pattern is therefore allowed that
        // cost.
        if self.is_growing(interval) {
            earned = earned.max(min_work);
        }
        let share_of_the_run = unspent((work_done + work_to_come) / TRIAL_DIVISOR);
        let max_work = earned.min(share_of_the_run);
        // HashLife starts each trial with an empty cache, so a few long trials are better than many
        // short trials. Each trial is at least as long as all the earlier trials together.
        let is_long_enough = max_work >= min_work && max_work >= self.work_of_trials;
        let work_of_a_step_to_beat = interval.work_of_a_step() * tolerance;
        is_long_enough.then_some(Terms { max_work, work_of_a_step_to_beat })
    }

    /// Returns the terms for a stepwise engine after an `interval` in HashLife.
    pub fn terms_for_stepwise(&self, interval: Effort, request: Request) -> Terms {
        let Forecast { tolerance, .. } = self.forecast(interval, request);
        Terms {
            max_work: self.work_done / TRIAL_DIVISOR_IN_HASHLIFE,
            work_of_a_step_to_beat: interval.work_of_a_step() / tolerance,
        }
    }

    fn is_growing(&self, interval: Effort) -> bool {
        let previous = self.previous_interval;
        previous.steps > 0 && interval.work_of_a_step() > MIN_GROWTH * previous.work_of_a_step()
    }

    fn forecast(&self, interval: Effort, request: Request) -> Forecast {
        let work_done = self.work_done as f64;
        if request.total > interval.steps {
            // HashLife speeds up as its jumps grow and its cache fills. So on a long run it is
            // preferred even if it is somewhat slower at first.
            let work_to_come = self.work_to_come(interval, request.remaining);
            let tolerance = 1.0 + work_to_come / work_done / WORK_TO_COME_FOR_TOLERANCE;
            return Forecast { work_to_come, tolerance: tolerance.min(MAX_TOLERANCE) };
        }
        // A request that is shorter than an interval is taken to be one of a series of short
        // requests. HashLife's jumps cannot grow beyond one request, so it gets no tolerance.
        let work_to_come = if interval.work < WORK_OF_A_LONG_SERIES {
            0.0
        } else {
            self.work_to_come(interval, request.remaining_in_series).max(work_done)
        };
        Forecast { work_to_come, tolerance: 1.0 }
    }

    /// Returns the work that the remaining steps would take, if the work of a step keeps rising at
    /// its recent rate.
    fn work_to_come(&self, interval: Effort, remaining: u64) -> f64 {
        let (remaining, now) = (remaining as f64, interval.work_of_a_step());
        let steps_between = (interval.steps as f64 + self.previous_interval.steps as f64) / 2.0;
        let rise = if self.previous_interval.steps > 0 {
            now - self.previous_interval.work_of_a_step()
        } else {
            0.0
        };
        let growth = (rise / steps_between).max(0.0);
        remaining * (now + growth * remaining / 2.0)
    }
}
