//! Advancing a board by so many steps, with stops on the way.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::AtomicBool;

use life_step::{Board, Region, Stepper};

use crate::output::Output;
use crate::progress::Progress;
use life_step::cli::failure::Result;

/// How far to go, where to stop, and what may be used for it.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub steps: u64,
    /// With this, the start and every so many steps are stops too, and not only the end.
    pub every: Option<NonZeroU64>,
    /// The region of each stop that is wanted, unless it is the whole board.
    pub crop: Option<Region>,
    pub threads: Option<NonZeroUsize>,
    pub max_memory: Option<u64>,
    pub is_quiet: bool,
    /// The run fails as soon as this is set.
    pub halt: Option<&'static AtomicBool>,
}

impl Schedule {
    /// A progress bar would garble what goes to the terminal while the run goes on.
    pub fn for_output(mut self, out: &Output) -> Self {
        self.is_quiet |= self.every.is_some() && out.is_terminal();
        self
    }

    pub fn stepper(self, board: Board) -> Stepper {
        let mut stepper = Stepper::new(board);
        if let Some(count) = self.threads {
            stepper = stepper.threads(count);
        }
        if let Some(bytes) = self.max_memory {
            stepper = stepper.max_memory(bytes);
        }
        stepper
    }

    pub fn progress(self) -> Progress {
        Progress::new(self.steps, self.is_quiet, self.halt)
    }
}

pub struct Simulation {
    stepper: Stepper,
    schedule: Schedule,
    progress: Progress,
    /// The steps up to the last stop, once there has been one.
    done: Option<u64>,
}

impl Simulation {
    /// Fails, before anything is written, if the rule or the counter rules the run out.
    pub fn new(board: Board, schedule: Schedule) -> Result<Self> {
        let stepper = schedule.stepper(board);
        stepper.check(schedule.steps)?;
        Ok(Self { stepper, schedule, progress: schedule.progress(), done: None })
    }

    /// Goes on to the next stop, and gives the board there.
    pub fn advance(&mut self) -> Result<Option<&Board>> {
        let Schedule { steps, every, .. } = self.schedule;
        let stop = match (self.done, every) {
            (None, None) => steps,
            (None, Some(_)) => 0,
            (Some(done), Some(every)) if done < steps => {
                done.saturating_add(every.get()).min(steps)
            }
            (Some(_), _) => return Ok(None),
        };
        let done = self.done.replace(stop).unwrap_or(0);
        self.stepper.advance_with(stop - done, |more| self.progress.show(done + more))?;
        if stop == steps {
            self.progress.hide();
        }
        Ok(Some(self.stepper.board()))
    }
}
