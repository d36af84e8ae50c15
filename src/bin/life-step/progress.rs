//! A progress bar that appears only once a run turns out to be long.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::progress_bar::ProgressBar;

/// The bar appears after a run has lasted this long.
const DELAY: Duration = Duration::from_secs(1);

pub struct Progress<'a> {
    steps: u64,
    /// When the run started, or `None` if the run is quiet or [`DELAY`] has already passed.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
    halt: Option<&'a AtomicBool>,
}

impl<'a> Progress<'a> {
    pub fn new(steps: u64, quiet: bool, halt: Option<&'a AtomicBool>) -> Self {
        Self { steps, started: (!quiet).then(Instant::now), bar: None, halt }
    }

    /// Updates the bar to `done` steps. Returns `Break` if another thread has halted the run.
    pub fn show(&mut self, done: u64) -> ControlFlow<()> {
        if self.halt.is_some_and(|halt| halt.load(Ordering::Relaxed)) {
            return ControlFlow::Break(());
        }
        if let Some(bar) = &mut self.bar {
            bar.draw(done);
        } else if self.started.take_if(|start| start.elapsed() > DELAY).is_some()
            && io::stderr().is_terminal()
        {
            self.bar = ProgressBar::start(done, self.steps);
        }
        ControlFlow::Continue(())
    }

    pub fn hide(&mut self) {
        self.bar = None;
    }
}
