//! Decides when a board moves from the packed engine to the tiled engine, and back.
//!
//! A handover has to convert the cells. It therefore waits until the extra work of staying with the
//! current engine exceeds the work of that conversion. So a short run never pays for a conversion,
//! and a long run soon gets the faster engine.
//!
//! The packed engine records what changed, and estimates the work of the tiled engine from that.
//! The estimate is too low if the pattern then grows quickly, or if it has oscillators that count
//! as settled in the packed engine but not in the tiled engine. So the tiled engine hands the board
//! back once it does more work than the packed engine is expected to do. Each time that this
//! happens, the wait before the next handover to the tiled engine doubles.

use crate::engine::packed::PassReport;
use crate::engine::settings::Settings;
use crate::engine::work::{Effort, Work};

pub struct Handover {
    is_due: bool,
    /// The work that the other engine would have saved recently.
    loss: Work,
    /// The work of one step in the packed engine, and the work of converting the cells. Each pass
    /// of the packed engine sets both values. While the tiled engine runs, an estimate may raise
    /// them.
    packed_step: Work,
    conversion: Work,
    /// Whether the tiled engine has been cheaper at any time since the last packed pass. It is true
    /// if the packed engine has never run.
    have_tiles_gained: bool,
    /// The number of times that the tiled engine has handed the board back, or a handover has
    /// failed.
    failures: u32,
}

/// The estimated work of the packed engine, if it took over the cells now.
pub struct PackedEstimate {
    pub step: Work,
    /// The work of making its bitmap.
    pub bitmap: Work,
}

/// Until the packed engine has run, a step in it is assumed to cost about as much as a step of 100
/// tiles. A smaller pattern would cost little less, because the packed engine would mostly be
/// stepping the border of extra cells (the halo) around it.
const FIRST_PACKED_STEP: Work = 3000;
const FIRST_CONVERSION: Work = 100_000;
/// The wait stops doubling after this many failures, so that a change in the board's behaviour is
/// still noticed.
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
        }
    }
}

impl Handover {
    /// Returns whether the other engine should take the next steps, and clears that flag.
    pub fn take_if_due(&mut self, settings: &Settings) -> bool {
        std::mem::take(&mut self.is_due) && settings.allows_handovers
    }

    pub fn note_packed(&mut self, pass: &PassReport) {
        self.packed_step = pass.effort.work / pass.effort.steps;
        self.conversion = pass.conversion;
        self.have_tiles_gained = false;
        self.note(pass.effort, pass.work_in_tiles, self.conversion << self.failures);
    }

    /// Records the work of the tiled engine. The pattern may have spread since the packed engine
    /// last ran, so `estimate` returns what a packed step and a new bitmap would cost now. The
    /// estimate takes work too, so it is called only when a handover is about to be due.
    pub fn note_tiled(&mut self, effort: Effort, estimate: impl FnOnce() -> PackedEstimate) {
        let mut work_if_packed = self.packed_step.saturating_mul(effort.steps);
        self.have_tiles_gained |= effort.work < work_if_packed;
        if self.loss + effort.work > self.conversion.saturating_add(work_if_packed) {
            let PackedEstimate { step, bitmap } = estimate();
            // If the tiled engine was slower from the start, the cause is not that the pattern has
            // grown. So the cost of a step that the packed engine reported is kept.
            if step > self.packed_step && self.have_tiles_gained {
                // The loss so far was computed from a cost of a packed step that was too low.
                (self.packed_step, self.loss) = (step, 0);
                work_if_packed = step.saturating_mul(effort.steps);
            }
            self.conversion = self.conversion.max(bitmap);
        }
        self.note(effort, work_if_packed, self.conversion);
        if self.is_due {
            self.note_failure();
        }
    }

    /// Records that the other engine could not take over, or that the tiled engine could not
    /// continue.
    pub fn note_failure(&mut self) {
        self.failures = MAX_FAILURES.min(self.failures + 1);
    }

    fn note(&mut self, effort: Effort, work_of_the_other: Work, max_loss: Work) {
        self.loss = (self.loss + effort.work).saturating_sub(work_of_the_other);
        self.is_due = self.loss > max_loss;
        if self.is_due {
            self.loss = 0;
        }
    }
}
