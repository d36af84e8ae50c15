//! Choosing the depth of a pass.
//!
//! Deep passes suit a busy board, because cutting and pasting are paid for less often, and more
//! periods count as settled. Shallow ones suit a few gliders in a quiet board, because their halos
//! are small. So once part of the board has settled, the other gear is tried now and then, and the
//! cheaper one is kept. Each change of gear forgets what has settled, so a trial waits until the
//! work since the last one dwarfs that loss, and twice as long after each trial that failed.

use crate::engine::settings::Settings;

#[derive(Default)]
pub struct DepthChooser {
    shallow: bool,
    /// The cost of a step in the other gear, while this one is on trial.
    to_beat: Option<usize>,
    work: usize,
    failures: u32,
    blind_cost_of_a_step: usize,
}

/// What a pass cost, in words times steps.
pub struct PassCost {
    pub depth: usize,
    pub cost: usize,
    pub cost_of_a_scan: usize,
    pub is_partly_settled: bool,
    /// The pass did not know what had settled, and had to read the whole board.
    pub was_blind: bool,
}

impl DepthChooser {
    pub fn depth(&self, settings: &Settings) -> usize {
        if self.shallow { settings.shallow_depth } else { settings.depth }
    }

    pub fn note(&mut self, receipt: &PassCost, settings: &Settings) {
        let PassCost { depth, cost, cost_of_a_scan, is_partly_settled, was_blind } = *receipt;
        let cost_of_a_step = cost / depth;
        if depth != self.depth(settings) {
            return;
        } else if was_blind {
            self.blind_cost_of_a_step = cost_of_a_step;
            return;
        }
        self.work = self.work.saturating_add(cost);
        if let Some(to_beat) = self.to_beat.take() {
            let failed = cost_of_a_step > to_beat;
            self.failures = if failed { (self.failures + 1).min(8) } else { 0 };
            (self.shallow, self.work) = (self.shallow ^ failed, 0);
            return;
        }
        let forgetting = self.blind_cost_of_a_step.saturating_sub(cost_of_a_step) * settings.depth;
        let loss = forgetting + cost_of_a_scan;
        if (self.shallow || is_partly_settled)
            && (self.work / settings.work_to_waste_ratio) >> self.failures > loss
        {
            (self.shallow, self.to_beat) = (!self.shallow, Some(cost_of_a_step));
        }
    }
}
