//! When the next frame is due, and how many are left.

use std::time::{Duration, Instant};

/// The keys change the rate no further beyond these: faster than any screen, or seemingly stuck.
const FAST_ENOUGH_FPS: f64 = 1000.0;
const SLOW_ENOUGH_FPS: f64 = 0.2;

/// Making up for a longer delay than this would show as a burst of frames.
const LONGEST_DELAY_TO_MAKE_UP: Duration = Duration::from_millis(100);

pub struct Clock {
    fps: f64,
    last_frame: Instant,
    /// `None` in an endless game.
    steps_left: Option<u64>,
}

impl Clock {
    /// A game of 0 steps is endless.
    pub fn start(fps: f64, steps: u64) -> Self {
        Self { fps, last_frame: Instant::now(), steps_left: (steps > 0).then_some(steps) }
    }

    pub fn fps(&self) -> f64 {
        self.fps
    }

    pub fn speed_up(&mut self) {
        if self.fps < FAST_ENOUGH_FPS {
            self.fps *= 2.0;
        }
    }

    pub fn slow_down(&mut self) {
        if self.fps > SLOW_ENOUGH_FPS {
            self.fps /= 2.0;
        }
    }

    pub fn is_over(&self) -> bool {
        self.steps_left == Some(0)
    }

    pub fn time_to_next_frame(&self) -> Duration {
        self.interval().saturating_sub(self.last_frame.elapsed())
    }

    /// Counts one step.
    pub fn tick(&mut self) {
        debug_assert!(!self.is_over());
        self.steps_left = self.steps_left.map(|steps| steps - 1);

        // Counting from when the frame was due keeps the rate from drifting.
        let delay = self.last_frame.elapsed().checked_sub(self.interval());
        if delay.is_some_and(|delay| delay < LONGEST_DELAY_TO_MAKE_UP) {
            self.last_frame += self.interval();
        } else {
            self.last_frame = Instant::now();
        }
    }

    fn interval(&self) -> Duration {
        Duration::try_from_secs_f64(self.fps.recip()).unwrap_or(Duration::MAX)
    }
}
