//! The callback that follows a stepper's runs and searches, and that can stop them.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

type Callback = dyn FnMut(u64) -> ControlFlow<()> + Send;

#[derive(Clone)]
pub struct Progress {
    /// The callback is behind a mutex, because a search has only a shared reference to its stepper.
    callback: Arc<Mutex<Callback>>,
    /// The generation of the board when the callback was set.
    first_generation: u64,
}

impl Progress {
    pub fn new(
        first_generation: u64,
        callback: impl FnMut(u64) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        Self { callback: Arc::new(Mutex::new(callback)), first_generation }
    }

    /// Reports that a run or a search that began at `generation` has covered `steps` steps.
    pub fn report(&self, generation: u64, steps: u64) -> ControlFlow<()> {
        let earlier_steps = generation - self.first_generation;
        let mut callback = self.callback.lock().unwrap_or_else(PoisonError::into_inner);
        callback(earlier_steps.saturating_add(steps))
    }
}
