//! Advancing a board by the steps of a job, with a stop at each generation that is to be shown.

use life_step::cli::failure::Result;
use life_step::{Board, Stepper};

use crate::job::Job;

pub struct Simulation<'a> {
    job: &'a Job<'a>,
    stepper: Stepper,
    /// The number of steps taken so far, or `None` before the first stop.
    done: Option<u64>,
}

impl<'a> Simulation<'a> {
    /// Fails, before anything is written, if the rule cannot run on this board or the counter would
    /// overflow.
    pub fn new(job: &'a Job, board: Board) -> Result<Self> {
        let mut stepper = job.stepper(board);
        stepper.check(job.steps)?;
        if job.every.is_some() {
            stepper = stepper.expect_steps(job.steps);
        }
        Ok(Self { job, stepper, done: None })
    }

    /// Goes on to the next stop, and returns the board there. Returns `None` after the last stop.
    pub fn advance(&mut self) -> Result<Option<&Board>> {
        let Job { steps, every, .. } = *self.job;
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
