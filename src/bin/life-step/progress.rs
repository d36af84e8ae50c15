//! A progress bar that appears only once a run turns out to be long.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// The bar appears after a run has lasted this long.
const DELAY: Duration = Duration::from_secs(1);
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {human_pos} steps, about {eta} left";

pub struct Progress {
    steps: u64,
    /// When the run started, or `None` if the run is quiet or [`DELAY`] has already passed.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
    halt: Option<Arc<AtomicBool>>,
}

impl Progress {
    pub fn new(steps: u64, quiet: bool, halt: Option<Arc<AtomicBool>>) -> Self {
        Self { steps, started: (!quiet).then(Instant::now), bar: None, halt }
    }

    /// Updates the bar to `done` steps. Returns `Break` if another thread has halted the run.
    pub fn show(&mut self, done: u64) -> ControlFlow<()> {
        if self.halt.as_ref().is_some_and(|halt| halt.load(Ordering::Relaxed)) {
            return ControlFlow::Break(());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        } else if self.started.take_if(|start| start.elapsed() > DELAY).is_some() {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            self.bar = Some(ProgressBar::new(self.steps).with_style(style).with_position(done));
        }
        ControlFlow::Continue(())
    }

    pub fn hide(&mut self) {
        self.bar = None;
    }
}
