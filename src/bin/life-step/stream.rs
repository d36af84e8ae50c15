//! Runs the boards of an input, small ones side by side, and keeps the output in their order.
//!
//! This thread reads, and writes. Small boards go in batches to a pool, which gives back their
//! text. Whatever fails there, be it for its share of the memory, is run again here, with no other
//! beside it. So the output and the errors are just those of one board after another.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::iter::once;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::available_parallelism;

use life_step::{Board, Stepper};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::advice::advice;
use crate::input::Input;
use crate::output::Output;
use crate::simulation::Schedule;
use life_step::cli::failure::{Failure, Result, say};

/// What is done with each board, which comes with a label. No two run at once until one has
/// succeeded.
pub trait Task<Label>:
    Fn(Board, &Label, Schedule, &mut dyn Write) -> Result<()> + Send + Sync + 'static
{
}

impl<Label, T> Task<Label> for T where
    T: Fn(Board, &Label, Schedule, &mut dyn Write) -> Result<()> + Send + Sync + 'static
{
}

/// A larger board has work for all threads by itself.
const MOST_CELLS_OF_A_SMALL_BOARD: u64 = 1 << 20;
/// About a millisecond, beside which handing a batch over costs little.
const WEIGHT_OF_A_BATCH: u64 = 1 << 21;
/// With this many for each thread under way, one that is slow seldom holds up the others.
const BATCHES_FOR_A_THREAD: usize = 8;
/// The text of a batch. A board that writes more spends most of its time on that.
const MOST_BYTES_OF_A_BATCH: usize = 4 << 20;

/// While this is set, the boards in the pool fail, and so wait for their turn.
static HALT: AtomicBool = AtomicBool::new(false);

pub fn run(
    input: Input<'_>,
    schedule: Schedule,
    out: &mut Output,
    task: impl Fn(Board, Schedule, &mut dyn Write) -> Result<()> + Send + Sync + 'static,
) -> Result<()> {
    let stream =
        Stream::new(schedule, out, move |board, (), schedule, out| task(board, schedule, out));
    let stream = RefCell::new(stream);
    let mut input = input.before_waiting(|| stream.borrow_mut().reply());
    loop {
        match input.read() {
            Ok(Some(board)) => stream.borrow_mut().add(board, (), schedule.steps)?,
            last => return stream.borrow_mut().catch_up().and(last.map(drop)),
        }
    }
}

pub struct Stream<'a, Label> {
    task: Arc<dyn Task<Label>>,
    schedule: Schedule,
    out: &'a mut Output,
    /// Whether a board has come since the last wait for input. The first of each burst is run here,
    /// so that no thread starts for one that comes by itself.
    is_in_a_burst: bool,
    pool: Pool,
    filling: Batch<Label>,
    under_way: VecDeque<Receiver<Batch<Label>>>,
    /// Their buffers are used again.
    spare: Vec<Batch<Label>>,
    pub skips: bool,
    pub has_skipped: bool,
}

enum Pool {
    /// It starts when the first batch is full.
    NotYet,
    Started(ThreadPool),
    /// There is just one thread.
    Never,
}

#[derive(Default)]
struct Batch<Label> {
    /// Those that have yet to be run.
    boards: VecDeque<(Board, Label)>,
    weight: u64,
    /// What the others wrote.
    text: Text,
}

impl<'a, Label: Default + Send + 'static> Stream<'a, Label> {
    pub fn new(schedule: Schedule, out: &'a mut Output, task: impl Task<Label>) -> Self {
        Self {
            task: Arc::new(task),
            schedule,
            out,
            is_in_a_burst: false,
            pool: if schedule.threads == Some(NonZeroUsize::MIN) {
                Pool::Never
            } else {
                Pool::NotYet
            },
            filling: Batch::default(),
            under_way: VecDeque::new(),
            spare: Vec::new(),
            skips: false,
            has_skipped: false,
        }
    }

    /// The task is likely to take about so many steps.
    pub fn add(&mut self, board: Board, label: Label, steps: u64) -> Result<()> {
        let is_in_a_burst = std::mem::replace(&mut self.is_in_a_burst, true);
        let may_wait = is_in_a_burst && !matches!(self.pool, Pool::Never);
        let Some(weight) = may_wait.then(|| weight(&board, steps)).flatten() else {
            self.catch_up()?;
            return self.run_here(board, &label);
        };
        self.filling.boards.push_back((board, label));
        self.filling.weight = self.filling.weight.saturating_add(weight);
        if self.filling.weight < WEIGHT_OF_A_BATCH { Ok(()) } else { self.start_batch() }
    }

    fn start_batch(&mut self) -> Result<()> {
        if let Pool::NotYet = self.pool {
            self.pool = start_pool(self.schedule.threads).map_or(Pool::Never, Pool::Started);
        }
        let Pool::Started(pool) = &self.pool else { return self.catch_up() };
        let threads = pool.current_num_threads();
        let memory = self.schedule.max_memory.unwrap_or(Stepper::DEFAULT_MAX_MEMORY);
        let share = Schedule {
            threads: Some(NonZeroUsize::MIN),
            max_memory: Some(memory / threads as u64),
            is_quiet: true,
            halt: Some(&HALT),
            ..self.schedule
        };
        let mut batch = std::mem::replace(&mut self.filling, self.spare.pop().unwrap_or_default());
        let task = Arc::clone(&self.task);
        let (sender, receiver) = sync_channel(1);
        pool.spawn_fifo(move || {
            batch.run(&*task, share);
            // After a failure nobody is waiting for it.
            let _ = sender.send(batch);
        });
        self.under_way.push_back(receiver);
        self.write_batches(BATCHES_FOR_A_THREAD * threads)
    }

    /// Writes the batches that are ready, and waits for others until only `most` are under way.
    fn write_batches(&mut self, most: usize) -> Result<()> {
        while let Some(first) = self.under_way.front() {
            let must_wait = self.under_way.len() > most;
            let Some(batch) = (if must_wait { first.recv().ok() } else { first.try_recv().ok() })
            else {
                break;
            };
            self.under_way.pop_front();
            // A board that failed is about to have all the memory, so the pool must come to rest.
            let awaited = if batch.boards.is_empty() { 0 } else { self.under_way.len() };
            HALT.store(awaited > 0, Relaxed);
            let later: Vec<_> = self.under_way.drain(..awaited).flatten().collect();
            HALT.store(false, Relaxed);
            once(batch).chain(later).try_for_each(|batch| self.finish(batch))?;
        }
        Ok(())
    }

    /// Writes the text of a batch, and runs the boards that are left in it.
    fn finish(&mut self, mut batch: Batch<Label>) -> Result<()> {
        self.out.write_all(&batch.text.0)?;
        self.out.flush()?;
        while let Some((board, label)) = batch.boards.pop_front() {
            self.run_here(board, &label)?;
        }
        batch.text.0.clear();
        self.spare.push(Batch { weight: 0, ..batch });
        Ok(())
    }

    fn run_here(&mut self, board: Board, label: &Label) -> Result<()> {
        let outcome = (self.task)(board, label, self.schedule, self.out);
        outcome.or_else(|failure| self.go_on_after(failure))
    }

    /// Reports a board that is skipped. Any other failure ends the run.
    pub fn go_on_after(&mut self, failure: Failure) -> Result<()> {
        if !self.skips || failure.is_of_the_output() {
            return Err(failure);
        }
        self.has_skipped = true;
        self.is_in_a_burst = false;
        say(&failure.into_message(advice));
        Ok(())
    }

    /// Writes the results of all boards so far.
    pub fn catch_up(&mut self) -> Result<()> {
        self.write_batches(0)?;
        if self.filling.boards.is_empty() {
            return Ok(());
        }
        let last = std::mem::take(&mut self.filling);
        self.finish(last)
    }

    /// Whoever writes the input may be waiting for the results, so a failure cannot wait for more.
    pub fn reply(&mut self) {
        self.is_in_a_burst = false;
        if self.out.is_watched() {
            let written = self.catch_up();
            let flushed = self.out.flush_now().map_err(Failure::from);
            written.and(flushed).unwrap_or_else(|failure| {
                let is_quiet = matches!(failure, Failure::ClosedPipe);
                if !is_quiet {
                    say(&failure.into_message(advice));
                }
                std::process::exit(i32::from(!is_quiet))
            });
        }
    }
}

impl<Label> Batch<Label> {
    /// Stops at a board that fails, which stays in the batch.
    fn run(&mut self, task: &dyn Task<Label>, schedule: Schedule) {
        while let Some((board, label)) = self.boards.front() {
            let length = self.text.0.len();
            let copy = board.try_clone().map_err(Failure::from);
            if copy.and_then(|copy| task(copy, label, schedule, &mut self.text)).is_err() {
                return self.text.0.truncate(length);
            }
            self.boards.pop_front();
        }
    }
}

/// A guess at the work of a board, if it is small, in words times steps. Starting on it is worth
/// about 100 of each.
fn weight(board: &Board, steps: u64) -> Option<u64> {
    let cells = board.extent().rows().saturating_mul(board.extent().columns());
    let weight = (cells / 64 + 100).saturating_mul(steps.saturating_add(100));
    (cells <= MOST_CELLS_OF_A_SMALL_BOARD).then_some(weight)
}

fn start_pool(most: Option<NonZeroUsize>) -> Option<ThreadPool> {
    let cores = available_parallelism().ok()?;
    let threads = most.map_or(cores, |most| most.min(cores)).get();
    (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

/// Bytes, up to the most of a batch.
#[derive(Default)]
struct Text(Vec<u8>);

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES_OF_A_BATCH {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
