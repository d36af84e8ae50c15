//! What the arguments ask for, taken together.

mod clashes;
mod output_name;
mod stray_files;
mod task;

use std::io::{self, IsTerminal};
use std::iter;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use life_step::cli::failure::{Failure, Result};
use life_step::cli::files::is_standard;
use life_step::{Board, Feature, Format, Stepper};

use crate::args::{Args, Picture};
use crate::progress;
pub use output_name::is_the_output;
pub use task::Task;

const DEFAULT_STEPS_OF_A_GIF: u64 = 100;
const DEFAULT_STEPS_OF_A_SEARCH: u64 = 1_000_000;

/// Arguments that agree with each other, and what follows from them.
#[derive(Clone)]
pub struct Job<'a> {
    pub args: &'a Args,
    pub task: Task<'a>,
    pub steps: u64,
    /// The number of steps between two results, with the first result at the start. `None` means
    /// that the only result is at the end.
    pub every: Option<NonZeroU64>,
    /// The resources for one of several boards that run in parallel, or `None` if it runs alone.
    pub share: Option<Share>,
}

#[derive(Clone)]
pub struct Share {
    pub memory: u64,
    /// Another thread may set this to make the run fail at once.
    pub is_halted: Arc<AtomicBool>,
}

impl<'a> Job<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let task = Task::of(args);
        clashes::refuse(args, task)?;
        stray_files::refuse(args)?;
        output_name::refuse(args, task)?;
        // Someone who typed just the program's name wants help, not a wait for input.
        if args.reads_a_file() && args.file.is_none() && io::stdin().is_terminal() {
            return Err(Failure::NoInput);
        }
        let is_gif = matches!(task, Task::Draw(Picture::Gif));
        Ok(Self {
            args,
            task,
            steps: args.steps.unwrap_or_else(|| default_steps(args, task)),
            every: args.every.or(is_gif.then_some(NonZeroU64::MIN)),
            share: None,
        })
    }

    /// Whether an input file may hold several boards, because the output can hold all their results.
    pub fn takes_several(&self) -> bool {
        let Task::Write(format) = self.task else { return self.task.is_a_table() };
        self.every.is_none() && format.for_input(Format::Kata).holds(Feature::SeveralBoards)
    }

    /// Whether the result is described in words, provided that there is only one board.
    pub fn may_use_words(&self) -> bool {
        self.args.identify && self.args.columns.is_empty() && self.writes_to_the_terminal()
    }

    fn writes_to_the_terminal(&self) -> bool {
        self.args.output.as_deref().is_none_or(is_standard) && io::stdout().is_terminal()
    }

    pub fn max_memory(&self) -> u64 {
        self.args.max_memory.unwrap_or(Stepper::DEFAULT_MAX_MEMORY)
    }

    /// Returns the number of steps to take before each result. For `-n 10` that is just 10. For
    /// `-n 10 --every 4` it is 0, 4, 4 and 2.
    pub fn steps_to_each_result(&self) -> impl Iterator<Item = u64> {
        let (first, later) = self.every.map_or((self.steps, 0), |every| (0, every.get()));
        let mut steps_left = self.steps;
        iter::successors(Some(first), move |taken| {
            steps_left -= taken;
            (steps_left > 0).then_some(later.min(steps_left))
        })
    }

    /// Returns a stepper that is going to take all the steps of this job. Fails, before anything is
    /// written, if the rule cannot run on this board or the counter would overflow.
    pub fn checked_stepper(&self, board: Board) -> Result<Stepper> {
        let stepper = self.stepper(board);
        stepper.check(self.steps)?;
        Ok(if self.every.is_some() { stepper.expect_steps(self.steps) } else { stepper })
    }

    /// Returns a stepper with the limits of this job. Its progress bar is erased after the last
    /// step, or else when the stepper is dropped.
    pub fn stepper(&self, board: Board) -> Stepper {
        let max_population = self.args.max_population.map_or(u128::MAX, u128::from);
        let mut stepper = Stepper::new(board).max_population(max_population);
        if self.args.steps.is_none() {
            stepper = stepper.limit_work();
        }
        if let Some(Share { memory, is_halted }) = self.share.clone() {
            let obey_halt = move |_| {
                if is_halted.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            return stepper.threads(NonZeroUsize::MIN).max_memory(memory).on_progress(obey_halt);
        }
        let stepper = stepper.max_memory(self.max_memory()).on_progress(self.progress_bar());
        match self.args.threads {
            Some(count) => stepper.threads(count),
            None => stepper,
        }
    }

    /// Returns a callback for [`Stepper::on_progress`] that shows a bar if this job should have one.
    pub fn progress_bar(&self) -> impl FnMut(u64) -> ControlFlow<()> + Send + use<> {
        // The bar would garble results that go to the terminal during the run.
        let is_hidden = self.args.quiet || (self.every.is_some() && self.writes_to_the_terminal());
        progress::bar(self.steps, is_hidden)
    }
}

fn default_steps(args: &Args, task: Task) -> u64 {
    match task {
        Task::Draw(Picture::Gif) => DEFAULT_STEPS_OF_A_GIF,
        Task::FindCycle | Task::Identify | Task::Census => DEFAULT_STEPS_OF_A_SEARCH,
        Task::Check(_) | Task::Explain => 1,
        // Someone who asks only for a random board or a pattern wants it unchanged.
        Task::Write(_) | Task::Draw(Picture::Png) | Task::Stats => {
            u64::from(args.reads_a_file() || args.every.is_some())
        }
    }
}
