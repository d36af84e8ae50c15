//! When a board goes over from the packed engine to the tiled one, and back.
//!
//! Going over means converting the cells, so it waits until staying has lost as much work as that
//! takes. So a short run does not pay for it, and a long one soon gains.
//!
//! The packed engine sees what changed, from which it estimates the work of the tiles. That is too
//! low where oscillators have settled for it and not for them, or where the pattern then explodes.
//! So the tiles give up once they cost more than the packed engine is expected to, and each time
//! wait twice as long for their next turn.

use crate::engine::packed::PassReport;
use crate::engine::settings::{Settings, Switching};
use crate::engine::work::{Effort, Work};

pub struct Handover {
    is_due: bool,
    /// What the other engine would have saved lately.
    loss: Work,
    /// When the packed engine last ran: the work of a step, and of converting the cells.
    packed_step: Work,
    conversion: Work,
    /// Whether the tiles have been cheaper at some time since the packed engine last ran, if it has.
    have_tiles_gained: bool,
    /// How often the tiles have given up.
    failures: u32,
    /// Since the last handover.
    steps: u64,
}

/// What the packed engine would take if it had the cells now.
pub struct PackedEstimate {
    pub step: Work,
    /// The work of making its bitmap.
    pub bitmap: Work,
}

/// Until the packed engine has run, it is taken to need about as much as 100 due tiles. A pattern
/// that is smaller would leave the windows mostly halo.
const FIRST_PACKED_STEP: Work = 3000;
const FIRST_CONVERSION: Work = 100_000;
/// The wait stops doubling here, so that a board that changes its ways is noticed.
const MAX_FAILURES: u32 = 10;

impl Default for Handover {
    fn default() -> Self {
        Self {
            is_due: false,
            loss: 0,
            packed_step: FIRST_PACKED_STEP,
            conversion: FIRST_CONVERSION,
            have_tiles_gained: true,
            failures: 0,
            steps: 0,
        }
    }
}

impl Handover {
    /// Whether the other engine should take the next steps. It says so only once.
    pub fn take_if_due(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }

    pub fn note_packed(&mut self, pass: &PassReport, settings: &Settings) {
        self.packed_step = pass.effort.work / pass.effort.steps;
        self.conversion = pass.conversion;
        self.have_tiles_gained = false;
        self.note(pass.effort, pass.work_in_tiles, self.conversion << self.failures, settings);
    }

    /// The pattern may have spread since the packed engine last ran, so `estimate` tells what a step and
    /// a new bitmap would cost now. Finding that out takes work too, so it is asked only when it matters.
    pub fn note_tiled(
        &mut self,
        effort: Effort,
        estimate: impl FnOnce() -> PackedEstimate,
        settings: &Settings,
    ) {
        let mut work_if_packed = self.packed_step.saturating_mul(effort.steps);
        self.have_tiles_gained |= effort.work < work_if_packed;
        if self.loss + effort.work > self.conversion.saturating_add(work_if_packed) {
            let PackedEstimate { step, bitmap } = estimate();
            // Tiles that were dearer from the start have not grown, so the packed engine's own figure holds.
            if step > self.packed_step && self.have_tiles_gained {
                // The loss so far was reckoned against too cheap a step.
                (self.packed_step, self.loss) = (step, 0);
                work_if_packed = step.saturating_mul(effort.steps);
            }
            self.conversion = self.conversion.max(bitmap);
        }
        self.note(effort, work_if_packed, self.conversion, settings);
        if self.is_due {
            self.note_failure();
        }
    }

    /// The other engine could not take over, or the tiles could not go on.
    pub fn note_failure(&mut self) {
        self.failures = MAX_FAILURES.min(self.failures + 1);
    }

    fn note(
        &mut self,
        effort: Effort,
        work_of_the_other: Work,
        patience: Work,
        settings: &Settings,
    ) {
        self.steps = self.steps.saturating_add(effort.steps);
        self.loss = (self.loss + effort.work).saturating_sub(work_of_the_other);
        self.is_due = match settings.handovers {
            Switching::ByWork => self.loss > patience,
            #[cfg(test)]
            Switching::AfterSteps(steps) => self.steps >= steps,
        };
        if self.is_due {
            self.steps = 0;
            self.loss = 0;
        }
    }
}
