//! A progress bar that appears only once a run turns out to be long.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// The bar appears after a run has lasted this long.
const DELAY: Duration = Duration::from_secs(1);
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {human_pos} steps, about {eta} left";

/// Returns a callback for `Stepper::on_progress` that shows a bar for a run of `steps` steps.
pub fn bar(steps: u64, is_hidden: bool) -> impl FnMut(u64) -> ControlFlow<()> + Send {
    let started = (!is_hidden).then(Instant::now);
    let mut bar: Option<ProgressBar> = None;
    move |done| {
        if done >= steps {
            // Dropping the bar erases it.
            bar = None;
        } else if let Some(bar) = &bar {
            bar.set_position(done);
        } else if started.is_some_and(|started| started.elapsed() > DELAY) {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            let bar = bar.insert(ProgressBar::new(steps).with_style(style));
            // The bar would otherwise estimate the speed as if the steps so far took no time.
            bar.set_position(done);
            bar.reset_eta();
        }
        ControlFlow::Continue(())
    }
}
