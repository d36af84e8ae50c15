//! Advancing a board by a number of steps, perhaps with stops on the way.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use life_step::{Board, Region, Stepper};

use crate::output::Output;
use crate::progress::Progress;
use life_step::cli::failure::Result;

/// How many steps to take, which generations to show, and the limits on threads and memory. A
/// generation that is shown is called a stop.
#[derive(Clone)]
pub struct Schedule {
    pub steps: u64,
    /// The number of steps between two stops, with the first stop at the start. `None` means that
    /// the only stop is at the end.
    pub every: Option<NonZeroU64>,
    /// The region to show at each stop, or `None` for the whole board.
    pub crop: Option<Region>,
    pub threads: Option<NonZeroUsize>,
    pub max_memory: Option<u64>,
    /// A search gives up on a board that has more live cells than this.
    pub max_population: Option<u64>,
    pub is_quiet: bool,
    /// Another thread may set this to make the run fail at once.
    pub halt: Option<Arc<AtomicBool>>,
}

impl Schedule {
    /// Turns the progress bar off if results go to the terminal during the run, because the bar
    /// would garble them.
    pub fn for_output(mut self, out: &Output) -> Self {
        self.is_quiet |= self.every.is_some() && out.is_terminal();
        self
    }

    pub fn stepper(&self, board: Board) -> Stepper {
        let mut stepper = Stepper::new(board);
        if let Some(count) = self.threads {
            stepper = stepper.threads(count);
        }
        if let Some(bytes) = self.max_memory {
            stepper = stepper.max_memory(bytes);
        }
        if let Some(cells) = self.max_population {
            stepper = stepper.max_population(cells.into());
        }
        stepper
    }

    /// Returns a stepper that shows its progress. The bar is erased when the stepper is dropped.
    pub fn stepper_with_a_bar(&self, board: Board) -> Stepper {
        let mut progress = self.progress();
        self.stepper(board).on_progress(move |done| progress.show(done))
    }

    pub fn progress(&self) -> Progress {
        Progress::new(self.steps, self.is_quiet, self.halt.clone())
    }
}

/// One board on its way through a [`Schedule`].
pub struct Simulation<'a> {
    stepper: Stepper,
    schedule: &'a Schedule,
    /// The number of steps taken so far, or `None` before the first stop.
    done: Option<u64>,
}

impl<'a> Simulation<'a> {
    /// Fails, before anything is written, if the rule cannot run on this board or the counter would
    /// overflow.
    pub fn new(board: Board, schedule: &'a Schedule) -> Result<Self> {
        let mut stepper = schedule.stepper(board);
        stepper.check(schedule.steps)?;
        if schedule.every.is_some() {
            stepper = stepper.expect_steps(schedule.steps);
        }
        let (mut progress, steps) = (schedule.progress(), schedule.steps);
        let stepper = stepper.on_progress(move |done| {
            let flow = progress.show(done);
            if done == steps {
                progress.hide();
            }
            flow
        });
        Ok(Self { stepper, schedule, done: None })
    }

    /// Goes on to the next stop, and returns the board there. Returns `None` after the last stop.
    pub fn advance(&mut self) -> Result<Option<&Board>> {
        let Schedule { steps, every, .. } = *self.schedule;
        let stop = match (self.done, every) {
            (None, None) => steps,
            (None, Some(_)) => 0,
            (Some(done), Some(every)) if done < steps => {
                done.saturating_add(every.get()).min(steps)
            }
            (Some(_), _) => return Ok(None),
        };
        let done = self.done.replace(stop).unwrap_or(0);
        self.stepper.advance(stop - done)?;
        Ok(Some(self.stepper.board()))
    }
}
