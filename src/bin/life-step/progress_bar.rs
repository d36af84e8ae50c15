//! The progress bar itself, on the last line of the terminal.
//!
//! indicatif would draw it too, but it calls `pow`. The program would then load the C maths library
//! on every start, which adds about 6% to the time of a small job.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use crossterm::terminal::{self, Clear, ClearType};

/// The minimum time between two redraws. At this rate the bar looks smooth and costs little.
const REDRAW_INTERVAL: Duration = Duration::from_millis(50);

pub struct ProgressBar {
    steps: u64,
    /// When the bar appeared, and the steps that were done by then.
    start: (Instant, u64),
    next_redraw: Instant,
}

impl ProgressBar {
    /// Returns `None` on a terminal that cannot erase a line.
    pub fn start(done: u64, steps: u64) -> Option<Self> {
        let now = Instant::now();
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        (!is_dumb).then(|| Self { steps, start: (now, done), next_redraw: now })
    }

    pub fn draw(&mut self, done: u64) {
        let now = Instant::now();
        let (start, done_at_start) = self.start;
        if now < self.next_redraw {
            return;
        }
        self.next_redraw = now + REDRAW_INTERVAL;
        let steps_since = done.saturating_sub(done_at_start).max(1);
        let seconds_for_a_step = (now - start).as_secs_f64() / steps_since as f64;
        let seconds_left = seconds_for_a_step * self.steps.saturating_sub(done) as f64;
        let width = terminal::size().map_or(0, |(columns, _)| columns.into());
        overwrite_line(&line(done, self.steps, seconds_left as u64, width));
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        overwrite_line("");
    }
}

fn overwrite_line(text: &str) {
    let codes = format!("\r{text}{}", Clear(ClearType::UntilNewLine));
    // A bar that cannot be drawn is no reason to stop the run.
    let _ = AutoStream::always(io::stderr()).write_all(codes.as_bytes());
}

/// Returns a line of less than `width` columns, so that the cursor never wraps to the next.
fn line(done: u64, steps: u64, seconds_left: u64, width: usize) -> String {
    let share_of =
        |whole: usize| (whole as u128 * u128::from(done) / u128::from(steps.max(1))) as usize;
    let (count, unit) = [(24 * 60 * 60, 'd'), (60 * 60, 'h'), (60, 'm')]
        .into_iter()
        .find(|(seconds, _)| seconds_left >= 2 * seconds)
        .map_or((seconds_left, 's'), |(seconds, unit)| (seconds_left / seconds, unit));
    let words =
        format!(" {:>3}%  {} steps, about {count}{unit} left", share_of(100), with_commas(done));
    let length = width.saturating_sub(words.len() + 1);
    let bar = (0..length).map(|column| if column < share_of(length) { '█' } else { '░' });
    bar.chain(words.chars()).take(width.saturating_sub(1)).collect()
}

/// Returns a number such as `1,234,567`.
fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::line;

    #[test]
    fn the_line_fits_the_terminal() {
        assert_eq!(line(2005, 8000, 7200, 42), "██░░░░░░  25%  2,005 steps, about 2h left");
        assert_eq!(line(u64::MAX, u64::MAX, 0, 6), " 100%");
    }
}
