//! When the next frame is due, and how many are left.

use std::time::{Duration, Instant};

/// No screen shows more frames a second, so beyond this each frame takes several steps.
const FPS_OF_A_SCREEN: f64 = 60.0;
/// At this many the counter lasts for a quarter of an hour.
const MAX_STEPS_OF_A_FRAME: u64 = 1 << 48;
/// From here down `-` does nothing, since any slower would seem stuck.
const SLOW_FPS: f64 = 0.2;

/// Making up for a longer delay than this would show as a burst of frames.
const LONGEST_DELAY_TO_MAKE_UP: Duration = Duration::from_millis(100);

pub struct Clock {
    fps: f64,
    steps_of_a_frame: u64,
    last_frame: Instant,
    /// `None` in an endless game.
    steps_left: Option<u64>,
}

impl Clock {
    /// A game of 0 steps is endless.
    pub fn start(fps: f64, steps: u64) -> Self {
        Self {
            fps,
            steps_of_a_frame: 1,
            last_frame: Instant::now(),
            steps_left: (steps > 0).then_some(steps),
        }
    }

    pub fn fps(&self) -> f64 {
        self.fps
    }

    /// The same steps a second, in no more frames than a screen shows.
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

    /// It is a power of two, which HashLife takes in one jump.
    pub fn steps_of_a_frame(&self) -> u64 {
        self.steps_of_a_frame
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

    /// Counts a frame of so many steps.
    pub fn tick(&mut self, steps: u64) {
        self.steps_left = self.steps_left.map(|left| left - steps);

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
