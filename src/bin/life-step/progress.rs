//! A progress bar that appears only once a run turns out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// The bar appears after a run has lasted this long.
const DELAY: Duration = Duration::from_secs(1);
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {human_pos} steps, about {eta} left";

pub struct Progress {
    steps: u64,
    started: Instant,
    /// Dropping the bar erases it.
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(steps: u64) -> Self {
        Self { steps, started: Instant::now(), bar: None }
    }

    pub fn show(&mut self, done: u64) {
        if done >= self.steps {
            self.bar = None;
        } else if let Some(bar) = &self.bar {
            bar.set_position(done);
        } else if self.started.elapsed() > DELAY {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            let bar = self.bar.insert(ProgressBar::new(self.steps).with_style(style));
            // The bar would otherwise estimate the speed as if the steps so far took no time.
            bar.set_position(done);
            bar.reset_eta();
        }
    }
}
