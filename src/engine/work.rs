//! Counting work, so that the choice of an engine never depends on the clock.
//!
//! Each engine counts what it does, and weighs it by what that was measured to cost. The weights
//! need only be roughly right: every engine gives the same board, and two that cost about the same
//! are about as good.

/// In units of what the packed engine takes for one step of one word under Conway's rule, which is
/// about 0.4 ns.
pub type Work = u64;

/// Some steps, and what they took.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub steps: u64,
    pub work: Work,
}

impl Effort {
    pub fn add(&mut self, more: Self) {
        self.steps = self.steps.saturating_add(more.steps);
        self.work = self.work.saturating_add(more.work);
    }

    pub fn work_of_a_step(self) -> f64 {
        self.work as f64 / self.steps as f64
    }
}
