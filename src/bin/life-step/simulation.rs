//! A run of so many steps from one board, with stops on the way.

use std::num::NonZeroU64;

use life_step::{Board, Cycle, Stepper};

use crate::args::Args;
use crate::common::failure::Result;
use crate::progress::Progress;

pub struct Simulation<'a> {
    pub steps: u64,
    pub every: Option<NonZeroU64>,
    pub args: &'a Args,
    stepper: Stepper,
    done: u64,
    progress: Progress,
}

impl<'a> Simulation<'a> {
    /// Fails, before anything is written, if the rule or the counter rules the run out.
    pub fn new(board: Board, steps: u64, args: &'a Args) -> Result<Self> {
        let mut stepper = args.threads.into_iter().fold(Stepper::new(board), Stepper::threads);
        stepper = args.max_memory.into_iter().fold(stepper, Stepper::max_memory);
        let overflows =
            !args.find_cycle && stepper.board().generation().checked_add(steps).is_none();
        stepper.advance(if overflows { steps } else { 0 })?;
        let progress = Progress::new(steps, args.quiet);
        Ok(Self { steps, every: args.every, args, stepper, done: 0, progress })
    }

    /// Another run with the same stops, from where this one is.
    pub fn rehearsal(&self) -> Result<Self> {
        Ok(Self {
            every: self.every,
            ..Self::new(self.board().try_clone()?, self.steps, self.args)?
        })
    }

    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    pub fn advance(&mut self, steps: u64) -> Result<&Board> {
        self.stepper.advance_with(steps, |done| self.progress.show(self.done + done))?;
        self.done += steps;
        if self.done >= self.steps {
            self.progress.hide();
        }
        Ok(self.board())
    }

    /// Visits the last generation, and with `every`, the start and the stops between as well.
    pub fn for_each_stop(mut self, mut visit: impl FnMut(&Board) -> Result<()>) -> Result<()> {
        let Some(every) = self.every else { return visit(self.advance(self.steps)?) };
        visit(self.board())?;
        while self.done < self.steps {
            visit(self.advance(every.get().min(self.steps - self.done))?)?;
        }
        Ok(())
    }

    /// For output that goes to the terminal as the run goes on, which a bar would garble.
    pub fn show_no_progress(&mut self) {
        self.progress = Progress::new(self.steps, true);
    }

    pub fn find_cycle(&mut self) -> Result<Option<Cycle>> {
        let cycle = self.stepper.find_cycle_with(self.steps, |done| self.progress.show(done));
        self.progress.hide();
        Ok(cycle?)
    }
}
