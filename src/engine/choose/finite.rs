//! A finite board, which is not stepped at all once it [repeats](super::cycle_watch).

use super::cycle_watch::CycleWatch;
use super::stepwise::{Ground, Stepwise};
use crate::Rule;
use crate::cells::Bitmap;
use crate::engine::bordered;
use crate::engine::kernel::Kernel;
use crate::engine::packed::Packed;
use crate::engine::settings::Settings;
use crate::error::Result;
use crate::topology::Topology;

pub struct Finite {
    kernel: Kernel,
    topology: Topology,
    /// `None` for twisted edges, which only [`bordered`] can step.
    pub stepwise: Option<Stepwise>,
    watch: CycleWatch,
    /// A number of steps that is known to change nothing. It need not be the least such number.
    pub period: Option<u64>,
}

impl Finite {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        let kernel = &Kernel::compile(rule);
        let stepwise = topology.has_axes().then(|| Stepwise::on_a_board(kernel, topology));
        Self {
            kernel: kernel.clone(),
            topology,
            stepwise,
            watch: CycleWatch::default(),
            period: None,
        }
    }

    /// Takes up to `most` steps, and returns how many it took.
    pub fn advance_some(
        &mut self,
        bitmap: &mut Bitmap,
        most: u64,
        settings: &Settings,
    ) -> Result<u64> {
        if let Some(period) = self.period.filter(|&period| period <= most) {
            return Ok(most - most % period);
        }
        let settings = &settings.for_a_board(bitmap);
        let steps = if let Some(stepwise) = &mut self.stepwise {
            let ground = &mut Ground::Board(bitmap, self.topology);
            let effort = stepwise.advance_some(ground, most, settings)?;
            self.period = stepwise.period().or(self.period);
            effort.map_or(0, |effort| effort.steps)
        } else {
            let steps = Packed::depth(most, settings);
            bordered::advance(bitmap, self.topology, &self.kernel, steps, settings)?;
            steps as u64
        };
        self.period = self.period.or_else(|| self.watch.period(bitmap, steps, settings));
        Ok(steps)
    }
}
