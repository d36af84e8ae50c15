//! Runs each board of the input, and writes the results in the order of the input.
//!
//! Small boards are gathered into a chunk, and the threads turn the boards of a chunk into text. A
//! board that fails on a thread is run again by itself, because the thread may just have had too
//! small a share of the memory. So the output and the errors are the same as with one thread.

use std::io::Write;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use life_step::cli::advice::Flags;
use life_step::cli::failure::{Failure, Outcome, Result, say};
use life_step::cli::{TextBuffer, Threads};
use life_step::{Board, ErrorKind};

use crate::input::{Input, Label, Labelled};
use crate::job::{Job, Share};
use crate::output::Output;

/// A board with more cells than this runs by itself, because it can keep all the threads busy.
const MAX_CELLS_OF_A_SMALL_BOARD: u64 = 1 << 20;
/// A chunk has this much [`work`] for each thread. That takes some 15 ms, so waking the threads
/// costs little.
const WORK_FOR_A_THREAD: u64 = 1 << 25;
/// With this many boards for each thread, threads seldom wait long for a chunk's last board.
const MIN_BOARDS_FOR_A_THREAD: u64 = 16;
/// The maximum output of a chunk, for each thread. Boards that write more than this spend most of
/// their time on writing, so they gain little from threads.
const MAX_BYTES_FOR_A_THREAD: usize = 32 << 20;
/// A search of a small random board ends after about this many steps, however large -n is.
const LIKELY_STEPS_OF_A_SEARCH: u64 = 2000;

/// Runs one board, and writes its output. It may also return a value.
type Action<'a, T> = &'a (dyn Fn(&Job, Board, Label, &mut dyn Write) -> Result<T> + Sync);
type Collect<'a, T> = &'a mut dyn FnMut(Label, T);

/// Calls `action` for each board. Boards run alone until one has succeeded, so the action can write
/// a header with its first result.
///
/// A search reports a board that fails, and goes on. For any other task, a failure ends the run.
pub fn for_each_board(
    job: &Job,
    input: Input,
    out: &mut Output,
    action: Action<()>,
) -> Result<Outcome> {
    collect_from_each_board(job, input, out, action, &mut |_, ()| {})
}

/// Like [`for_each_board`], and passes what the action returns to `collect`, in the order of the input.
pub fn collect_from_each_board<T: Send>(
    job: &Job,
    mut input: Input,
    out: &mut Output,
    action: Action<T>,
    collect: Collect<T>,
) -> Result<Outcome> {
    let mut runner = Runner {
        job,
        action,
        collect,
        out,
        threads: job.args.threads.map_or(Threads::ALL_CORES, Threads::at_most),
        chunk: Vec::new(),
        work_in_chunk: 0,
        has_succeeded: false,
        outcome: Outcome::Success,
    };
    while let Some(next) = input.read() {
        runner.add(next)?;
        while let Some(next) = input.read_if_ready() {
            runner.add(next)?;
        }
        runner.run_chunk()?;
        // A program that feeds us through a pipe may wait for these results before it sends more.
        runner.out.flush_now()?;
    }
    Ok(runner.outcome)
}

struct Runner<'a, T> {
    job: &'a Job<'a>,
    action: Action<'a, T>,
    collect: Collect<'a, T>,
    out: &'a mut Output,
    threads: Threads,
    chunk: Vec<Labelled<'a>>,
    work_in_chunk: u64,
    has_succeeded: bool,
    outcome: Outcome,
}

impl<'a, T: Send> Runner<'a, T> {
    fn add(&mut self, next: Result<Labelled<'a>>) -> Result<()> {
        match next {
            Ok((board, label)) if self.may_run_in_parallel(&board) => {
                self.work_in_chunk += work(self.job, &board);
                self.chunk.push((board, label));
                if self.work_in_chunk >= WORK_FOR_A_THREAD * self.threads.maximum() as u64 {
                    self.run_chunk()?;
                }
                Ok(())
            }
            Ok(_) | Err(_) => {
                self.run_chunk()?;
                self.run_alone(next)
            }
        }
    }

    fn may_run_in_parallel(&self, board: &Board) -> bool {
        self.has_succeeded
            && self.threads.maximum() > 1
            && cells(board) <= MAX_CELLS_OF_A_SMALL_BOARD
    }

    /// Runs and writes all the boards of the chunk, and leaves it empty.
    fn run_chunk(&mut self) -> Result<()> {
        let chunk = mem::take(&mut self.chunk);
        self.work_in_chunk = 0;
        let mut results = self.run_in_parallel(&chunk).into_iter();
        for labelled in chunk {
            match results.next().flatten() {
                Some((text, result)) => {
                    self.out.write_all(&text)?;
                    (self.collect)(labelled.1, result);
                }
                None => self.run_alone(Ok(labelled))?,
            }
        }
        Ok(self.out.flush()?)
    }

    /// Returns the output and the value of each board, or `None` for a board that must run alone.
    /// Returns an empty list if there is work for only one thread.
    fn run_in_parallel(&self, chunk: &[Labelled<'a>]) -> Vec<Option<(Vec<u8>, T)>> {
        let count @ 2.. = self.threads.count_for(chunk.len()) else { return Vec::new() };
        let is_halted = Arc::new(AtomicBool::new(false));
        let memory = self.job.max_memory() / count as u64;
        let share = Some(Share { memory, is_halted: Arc::clone(&is_halted) });
        let (job, action) = (&Job { share, ..self.job.clone() }, self.action);
        self.threads.map(count, chunk.iter(), |(board, label)| {
            let mut text = TextBuffer::with_limit(MAX_BYTES_FOR_A_THREAD / chunk.len() * count);
            if is_halted.load(Ordering::Relaxed) {
                return None;
            }
            let Ok(result) = action(job, board.try_clone().ok()?, *label, &mut text) else {
                // Stop the other threads, so that the message does not wait for a later board.
                is_halted.store(true, Ordering::Relaxed);
                return None;
            };
            Some((text.bytes, result))
        })
    }

    fn run_alone(&mut self, next: Result<Labelled<'a>>) -> Result<()> {
        let run = |(board, label)| {
            (self.action)(self.job, board, label, self.out)
                .map(|result| (self.collect)(label, result))
        };
        match next.and_then(run) {
            Ok(()) => self.has_succeeded = true,
            Err(failure) if self.is_fatal(&failure) => return Err(failure),
            Err(failure) => {
                say(&failure.into_message(Flags::OfLifeStep));
                self.outcome = Outcome::Incomplete;
            }
        }
        Ok(())
    }

    fn is_fatal(&self, failure: &Failure) -> bool {
        // If the first board of the only input is not supported, then the later boards are probably
        // not supported either, and there may be millions of them.
        let is_hopeless = !self.has_succeeded
            && self.job.args.more_files.is_empty()
            && matches!(failure, Failure::Refused { error, .. } if error.kind() == ErrorKind::Unsupported);
        !self.job.task.is_a_search() || failure.is_of_the_output() || is_hopeless
    }
}

fn cells(board: &Board) -> u64 {
    let extent = board.extent();
    extent.rows().saturating_mul(extent.columns())
}

/// Estimates the work for a board, as its number of 64-cell words times the steps. Setting up costs
/// about as much as 100 more words and 100 more steps.
fn work(job: &Job, board: &Board) -> u64 {
    let steps =
        if job.task.is_a_search() { job.steps.min(LIKELY_STEPS_OF_A_SEARCH) } else { job.steps };
    let estimate = (cells(board) / 64 + 100).saturating_mul(steps.saturating_add(100));
    estimate.min(WORK_FOR_A_THREAD / MIN_BOARDS_FOR_A_THREAD)
}
