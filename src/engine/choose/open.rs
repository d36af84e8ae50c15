//! Steps a pattern on the open plane, with whichever engine currently does less work on it.
//!
//! HashLife is faster than the stepwise engines by orders of magnitude on regular patterns, and
//! slower by as much on chaotic patterns. No cheap test tells which kind a pattern is, or will
//! become, so both are tried. One engine runs for an *interval*, and then the other engine may get
//! a [*trial*](super::trial) on a copy of the cells, if the [budget](super::budget) allows it.
//! Intervals double in length, so a wrong choice never lasts long. The [work](crate::engine::work)
//! is counted and not timed, so the same run always makes the same choices.

pub use super::budget::Request;
use super::budget::{Budget, Terms};
use super::convert::{to_first_form, to_tiles_or_bitmap};
use super::driver::Driver;
use super::trial::{Trial, min_work_for_hashlife};
use crate::Rule;
use crate::cells::Plane;
use crate::engine::hashlife::Limits;
use crate::engine::settings::Settings;
use crate::engine::work::{Effort, Work};
use crate::error::Result;

pub struct Open {
    pub driver: Driver,
    /// How much work this engine does before the other engine has its next trial.
    interval: Work,
    this_interval: Effort,
    budget: Budget,
    /// The population after the last interval in a stepwise engine.
    population: u128,
}

/// A trial ends once it has taken this many times the steps of the last interval. If it went on,
/// HashLife could move a spaceship off the end of the plane, and so lose the trial.
const MAX_INTERVALS_IN_A_TRIAL: u64 = 4;
/// HashLife slows down by its own speed for each this many bytes of its tables, because they outgrow
/// the processor's caches. It becomes at most [`MAX_SLOWDOWN`] times as slow.
const BYTES_FOR_A_SLOWDOWN: usize = 16 << 20;
const MAX_SLOWDOWN: Work = 3;
/// A pattern that keeps less than this share of its cells through an interval is a soup that is still
/// settling. HashLife gets no trial until then, since it would fill its tables with chaos.
const MAX_SHARE_LEFT_OF_A_SOUP: f64 = 0.95;
/// A pattern that is already a tree starts in HashLife if each distinct leaf occurs at least this
/// many times on average.
const MAX_PLACES_FOR_A_LEAF_IN_CHAOS: usize = 4;

impl Open {
    pub fn new(plane: &mut Plane, rule: Rule, settings: &Settings) -> Result<Self> {
        let keeps_its_form = match plane {
            Plane::Bitmap(_) => false,
            // Ships that an earlier run has lifted may not fly under this rule.
            Plane::Tiles(tiles) => tiles.ships.is_empty(),
            Plane::Tree(tree) => {
                // An earlier run under another rule may have left its futures in the tree.
                tree.store.forget_futures(|_| true);
                let max_leaves = MAX_PLACES_FOR_A_LEAF_IN_CHAOS * tree.store.leaf_count();
                tree.count_leaves(max_leaves) == max_leaves
            }
        };
        if settings.is_only_hashlife {
            plane.make_tree()?;
        } else if !keeps_its_form {
            match to_first_form(plane.cells(), settings) {
                Some(converted) => *plane = converted,
                None => _ = plane.make_tree()?,
            }
        }
        Ok(Self {
            driver: Driver::new(plane, rule, settings),
            interval: if settings.is_only_hashlife { Work::MAX } else { settings.first_interval },
            this_interval: Effort::default(),
            budget: Budget::default(),
            population: 0,
        })
    }

    /// Takes some of the steps that remain, or none, and returns their number and all the work.
    pub fn advance_some(
        &mut self,
        plane: &mut Plane,
        request: Request,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Effort> {
        let earlier_trials = self.budget.work_of_trials;
        if self.this_interval.work >= self.interval {
            let interval = std::mem::take(&mut self.this_interval);
            let was_tiled = matches!(plane, Plane::Tiles(_));
            self.interval = 2 * interval.work;
            self.budget.work_done = self.budget.work_done.saturating_add(interval.work);
            if self.other_engine_wins(plane, interval, request, settings, keep_going) {
                self.change_engine(plane, settings)?;
            }
            self.budget.previous_interval = if was_tiled { interval } else { Effort::default() };
        }
        let work = self
            .interval
            .saturating_sub(self.this_interval.work)
            .min(request.max_work / MAX_SLOWDOWN);
        let trial = self.budget.work_of_trials - earlier_trials;
        let limits = &mut Limits { work, keep_going };
        let Some(effort) = self.driver.advance_some(plane, request.remaining, settings, limits)?
        else {
            // The pattern is too large for a bitmap or tiles, but HashLife can try any pattern.
            self.change_engine(plane, settings)?;
            return Ok(Effort { steps: 0, work: trial });
        };
        self.this_interval.add(effort);
        Ok(Effort { work: effort.work * slowdown(plane) + trial, ..effort })
    }

    /// Moves the pattern from a stepwise engine to HashLife, or back if it fits.
    pub fn change_engine(&mut self, plane: &mut Plane, settings: &Settings) -> Result<()> {
        if let Plane::Tree(_) = plane {
            let converted = to_tiles_or_bitmap(plane.cells(), &settings.beside_hashlife());
            let Some(converted) = converted else { return Ok(()) };
            *plane = converted;
        } else {
            plane.make_tree()?;
        }
        self.driver = Driver::new(plane, self.driver.rule, settings);
        Ok(())
    }

    /// Returns whether the other engine gets a trial after this `interval`, and wins it.
    fn other_engine_wins(
        &mut self,
        plane: &Plane,
        mut interval: Effort,
        request: Request,
        settings: &Settings,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        // A jump that is in progress counts as half done.
        interval.steps = interval.steps.saturating_add(self.driver.unfinished_steps() / 2);
        let (terms, settings) = if let Plane::Tree(_) = plane {
            (Some(self.budget.terms_for_stepwise(interval, request)), settings.beside_hashlife())
        } else {
            let population = plane.cells().population();
            let before = std::mem::replace(&mut self.population, population);
            if (population as f64) < MAX_SHARE_LEFT_OF_A_SOUP * before as f64 {
                return false;
            }
            let min_work = || min_work_for_hashlife(plane);
            (
                self.budget.terms_for_hashlife(interval, request, min_work),
                settings.beside_stepwise(),
            )
        };
        let Some(terms) = terms else { return false };
        let mut trial = Trial {
            rule: self.driver.rule,
            kernel: &self.driver.kernel,
            settings,
            terms: Terms { max_work: terms.max_work.min(request.max_work), ..terms },
            max_steps: interval.steps.saturating_mul(MAX_INTERVALS_IN_A_TRIAL),
            request,
            done: Effort::default(),
        };
        let is_won = trial.is_won(plane, keep_going);
        self.budget.work_of_trials = self.budget.work_of_trials.saturating_add(trial.done.work);
        is_won
    }
}

/// Returns how many times longer the work takes than it does in the processor's caches. A limit on work
/// must allow for that. The choice of an engine need not, since the other engines slow down too.
fn slowdown(plane: &Plane) -> Work {
    let Plane::Tree(tree) = plane else { return 1 };
    let bytes: usize = tree.store.usage().iter().map(|table| table.now).sum();
    MAX_SLOWDOWN.min(1 + (bytes / BYTES_FOR_A_SLOWDOWN) as Work)
}
