//! When a board goes over from the packed engine to the tiled one, and back.
//!
//! Going over means converting the cells, so it waits until staying has lost as much work as that
//! takes. Then neither a short run nor a long one costs more than twice what it had to.
//!
//! The packed engine sees what changed, from which it estimates the work of the tiles. That is too
//! low where oscillators have settled for it and not for them, or where the pattern then explodes.
//! So the tiles give up once they cost more than it last did, and each time wait twice as long for
//! their next turn.

use super::packed::PassReport;
use super::settings::{Settings, Switching};
use super::work::{Effort, Work};

pub struct Handover {
    /// What the other engine would have saved lately.
    loss: Work,
    /// When the packed engine last ran: the work of a step, and of converting the cells.
    packed_step: Work,
    conversion: Work,
    /// How often the tiles have given up.
    failures: u32,
    #[cfg(test)]
    steps: u64,
}

/// Until the packed engine has run, it is taken to need about as much as 100 due tiles. A pattern
/// that is smaller would leave the windows mostly halo.
const FIRST_PACKED_STEP: Work = 3000;
const FIRST_CONVERSION: Work = 100_000;
/// The wait stops doubling here, so that a board that changes its ways is noticed.
const MOST_FAILURES: u32 = 10;

impl Default for Handover {
    fn default() -> Self {
        Self {
            loss: 0,
            packed_step: FIRST_PACKED_STEP,
            conversion: FIRST_CONVERSION,
            failures: 0,
            #[cfg(test)]
            steps: 0,
        }
    }
}

impl Handover {
    /// Whether the tiles should take over after this pass of the packed engine.
    pub fn is_due_after_packed(&mut self, pass: &PassReport, settings: &Settings) -> bool {
        self.packed_step = pass.effort.work / pass.effort.steps;
        self.conversion = pass.conversion;
        let patience = self.conversion << self.failures;
        self.is_due(pass.effort, pass.work_in_tiles, patience, settings)
    }

    /// Whether the packed engine should take over after these steps of the tiles.
    pub fn is_due_after_tiled(&mut self, effort: Effort, settings: &Settings) -> bool {
        let work_if_packed = self.packed_step.saturating_mul(effort.steps);
        let is_due = self.is_due(effort, work_if_packed, self.conversion, settings);
        if is_due {
            self.note_failure();
        }
        is_due
    }

    /// The other engine could not take over, or the tiles could not go on.
    pub fn note_failure(&mut self) {
        self.failures = MOST_FAILURES.min(self.failures + 1);
    }

    fn is_due(&mut self, effort: Effort, other: Work, patience: Work, settings: &Settings) -> bool {
        match settings.handovers {
            Switching::ByWork => {
                self.loss = (self.loss + effort.work).saturating_sub(other);
                let is_due = self.loss > patience;
                if is_due {
                    self.loss = 0;
                }
                is_due
            }
            #[cfg(test)]
            Switching::AfterSteps(steps) => {
                self.steps = self.steps.saturating_add(effort.steps);
                self.steps >= steps && std::mem::take(&mut self.steps) > 0
            }
        }
    }
}
