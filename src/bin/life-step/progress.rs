//! A progress bar that appears only once a run turns out to be long.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// How long a run goes on before it gets a bar.
const DELAY: Duration = Duration::from_secs(1);
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {human_pos} steps, about {eta} left";

pub struct Progress<'a> {
    steps: u64,
    /// When the run started, if a bar may be shown.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
    halt: Option<&'a AtomicBool>,
}

impl<'a> Progress<'a> {
    pub fn new(steps: u64, quiet: bool, halt: Option<&'a AtomicBool>) -> Self {
        Self { steps, started: (!quiet).then(Instant::now), bar: None, halt }
    }

    pub fn show(&mut self, done: u64) -> ControlFlow<()> {
        if self.halt.is_some_and(|halt| halt.load(Ordering::Relaxed)) {
            return ControlFlow::Break(());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        } else if self.started.take_if(|start| start.elapsed() > DELAY).is_some()
            && io::stderr().is_terminal()
        {
            let style = ProgressStyle::with_template(TEMPLATE)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(self.steps).with_style(style).with_position(done);
            bar.reset_eta();
            self.bar = Some(bar);
        }
        ControlFlow::Continue(())
    }

    pub fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.hide();
    }
}
