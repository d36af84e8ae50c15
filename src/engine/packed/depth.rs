//! Choosing the depth of a pass.
//!
//! Deep passes suit a busy board, because cutting and pasting are paid for less often, and more
//! periods count as settled. Shallow ones suit a few gliders in a quiet board, because their halos
//! are small. So once part of the board has settled, the other depth is tried now and then, and the
//! cheaper one is kept. Each change of depth forgets what has settled, so a trial waits until the
//! work since the last one dwarfs that waste, and twice as long after each trial that failed.

use crate::engine::settings::Settings;

#[derive(Default)]
pub struct DepthChooser {
    depth: Depth,
    state: State,
    /// Trials that failed, since the last that did not.
    failures: u32,
    /// The cost of a step in the last pass that did not know what had settled.
    step_cost_from_scratch: usize,
}

#[derive(Clone, Copy, Default)]
enum Depth {
    #[default]
    Full,
    Shallow,
}

#[derive(Clone, Copy)]
enum State {
    /// This depth has done so much work since it was chosen.
    Chosen { work: usize },
    /// This depth is kept only if a step costs no more than it did at the other.
    OnTrial { step_cost_to_beat: usize },
}

/// What a pass cost, in words times steps.
pub struct PassCost {
    pub depth: usize,
    pub cost: usize,
    /// Of reading the whole board to find what lives.
    pub cost_of_a_scan: usize,
    pub is_partly_settled: bool,
    pub knew_what_had_settled: bool,
}

/// The wait between trials stops doubling here, so that a board that changes its ways is noticed.
const MOST_FAILURES: u32 = 8;

impl DepthChooser {
    pub fn depth(&self, settings: &Settings) -> usize {
        match self.depth {
            Depth::Full => settings.depth,
            Depth::Shallow => settings.shallow_depth,
        }
    }

    pub fn record(&mut self, pass: &PassCost, settings: &Settings) {
        // A pass that was cut short by the end of a run tells nothing about either depth.
        if pass.depth != self.depth(settings) {
            return;
        }
        let step_cost = pass.cost / pass.depth;
        // Nor does one that had to step all that lives, but it shows what a change of depth costs.
        if !pass.knew_what_had_settled {
            self.step_cost_from_scratch = step_cost;
            return;
        }
        match self.state {
            State::Chosen { work } => {
                let work = work.saturating_add(pass.cost);
                if self.is_time_for_a_trial(work, pass, settings) {
                    self.depth = self.depth.other();
                    self.state = State::OnTrial { step_cost_to_beat: step_cost };
                } else {
                    self.state = State::Chosen { work };
                }
            }
            State::OnTrial { step_cost_to_beat } => {
                if step_cost <= step_cost_to_beat {
                    self.failures = 0;
                } else {
                    self.failures = MOST_FAILURES.min(self.failures + 1);
                    self.depth = self.depth.other();
                }
                self.state = State::Chosen { work: 0 };
            }
        }
    }

    fn is_time_for_a_trial(&self, work: usize, pass: &PassCost, settings: &Settings) -> bool {
        let other_may_be_cheaper = match self.depth {
            Depth::Full => pass.is_partly_settled,
            Depth::Shallow => true,
        };
        let waste_in_a_step = self.step_cost_from_scratch.saturating_sub(pass.cost / pass.depth);
        let waste = waste_in_a_step * settings.depth + pass.cost_of_a_scan;
        let affordable = (work / settings.work_to_waste_ratio) >> self.failures;
        other_may_be_cheaper && waste < affordable
    }
}

impl Depth {
    fn other(self) -> Self {
        match self {
            Self::Full => Self::Shallow,
            Self::Shallow => Self::Full,
        }
    }
}

impl Default for State {
    fn default() -> Self {
        Self::Chosen { work: 0 }
    }
}
