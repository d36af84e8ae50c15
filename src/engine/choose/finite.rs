//! Steps a finite board. Once the board [repeats](super::cycle_watch), whole periods are skipped.

use super::cycle_watch::CycleWatch;
use super::stepwise::{Ground, Stepwise};
use crate::Rule;
use crate::cells::Bitmap;
use crate::engine::kernel::Kernel;
use crate::engine::settings::Settings;
use crate::error::Result;
use crate::topology::Topology;

pub struct Finite {
    topology: Topology,
    /// Whether the board must be advanced one step at a time, because the rule would differ in a
    /// mirrored or rotated [copy](crate::engine::unfolded) of the board beyond an edge.
    needs_single_steps: bool,
    pub stepwise: Stepwise,
    watch: CycleWatch,
    /// A number of steps after which the board repeats, which may be a multiple of its period.
    /// `None` until such a number is found.
    pub period: Option<u64>,
}

impl Finite {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self {
            topology,
            needs_single_steps: topology.is_twisted() && !rule.is_isotropic(),
            stepwise: Stepwise::on_a_board(&Kernel::compile(rule), topology),
            watch: CycleWatch::default(),
            period: None,
        }
    }

    /// Takes up to `max_steps` steps, and returns how many it took.
    pub fn advance_some(
        &mut self,
        bitmap: &mut Bitmap,
        max_steps: u64,
        settings: &Settings,
    ) -> Result<u64> {
        if let Some(period) = self.period.filter(|&period| period <= max_steps) {
            return Ok(max_steps - max_steps % period);
        }
        let mut settings = settings.for_a_board(bitmap);
        if self.needs_single_steps {
            settings.depth = 1;
        }
        let ground = &mut Ground::Board(bitmap, self.topology);
        let effort = self.stepwise.advance_some(ground, max_steps, &settings)?;
        let steps = effort.map_or(0, |effort| effort.steps);
        let period = self.stepwise.period().or(self.period);
        self.period = period.or_else(|| self.watch.period(bitmap, steps, &settings));
        Ok(steps)
    }
}
