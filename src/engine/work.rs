//! Counting work, so that the choice of an engine never depends on the clock.
//!
//! Each engine counts its operations, and multiplies each count by the measured cost of that
//! operation. The costs need only be roughly right: every engine gives the same board, and if two
//! engines cost about the same, either is a good choice.

/// An amount of work. The unit is the time that the packed engine takes for one step of one 64-bit
/// word under Conway's rule, which is about 0.4 ns.
pub type Work = u64;

/// A number of steps, and the work that they took.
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
