//! When the next frame is due, and how many steps are left.

use std::time::{Duration, Instant};

/// A usual screen shows no more frames per second than this. At higher speeds, each frame takes
/// several steps.
const FPS_OF_A_SCREEN: f64 = 60.0;
/// The maximum number of steps in one frame. At this speed the generation counter reaches its limit
/// in about a quarter of an hour.
const MAX_STEPS_OF_A_FRAME: u64 = 1 << 48;
/// At or below this frame rate the `-` key does nothing, because a slower game would seem stuck.
const SLOW_FPS: f64 = 0.2;

/// The clock catches up after a delay shorter than this. Catching up after a longer delay would
/// show as a burst of frames.
const MAX_DELAY_TO_CATCH_UP: Duration = Duration::from_millis(100);

pub struct Clock {
    pub fps: f64,
    /// This is a power of two, so HashLife takes the steps of a frame in one jump.
    pub steps_of_a_frame: u64,
    last_frame: Instant,
    /// The number of steps still to take, or `None` in an endless game.
    steps_left: Option<u64>,
}

impl Clock {
    /// Starts the clock for a game of `steps` steps. 0 means an endless game.
    pub fn start(fps: f64, steps: u64) -> Self {
        Self {
            fps,
            steps_of_a_frame: 1,
            last_frame: Instant::now(),
            steps_left: (steps > 0).then_some(steps),
        }
    }

    /// Returns a clock with the same number of steps per second, but no more frames per second than
    /// a screen can show.
    pub fn for_a_screen(mut self) -> Self {
        self.fps = self.fps.min(FPS_OF_A_SCREEN * MAX_STEPS_OF_A_FRAME as f64);
        while self.fps > FPS_OF_A_SCREEN {
            self.fps /= 2.0;
            self.steps_of_a_frame *= 2;
        }
        self
    }

    pub fn speed_up(&mut self) {
        if 2.0 * self.fps <= FPS_OF_A_SCREEN {
            self.fps *= 2.0;
        } else if self.steps_of_a_frame < MAX_STEPS_OF_A_FRAME {
            self.steps_of_a_frame *= 2;
        }
    }

    pub fn slow_down(&mut self) {
        if self.steps_of_a_frame > 1 {
            self.steps_of_a_frame /= 2;
        } else if self.fps > SLOW_FPS {
            self.fps /= 2.0;
        }
    }

    pub fn steps_to_next_frame(&self) -> u64 {
        self.steps_left.map_or(self.steps_of_a_frame, |left| left.min(self.steps_of_a_frame))
    }

    pub fn is_over(&self) -> bool {
        self.steps_left == Some(0)
    }

    pub fn time_to_next_frame(&self) -> Duration {
        self.interval().saturating_sub(self.last_frame.elapsed())
    }

    /// Records that a frame has advanced the board by `steps` steps.
    pub fn tick(&mut self, steps: u64) {
        self.steps_left = self.steps_left.map(|left| left - steps);

        // Counting from when the frame was due keeps the rate from drifting.
        let delay = self.last_frame.elapsed().checked_sub(self.interval());
        if delay.is_some_and(|delay| delay < MAX_DELAY_TO_CATCH_UP) {
            self.last_frame += self.interval();
        } else {
            self.last_frame = Instant::now();
        }
    }

    fn interval(&self) -> Duration {
        Duration::try_from_secs_f64(self.fps.recip()).unwrap_or(Duration::MAX)
    }
}
