//! Runs many small boards side by side, and writes their results in the order of the input.
//!
//! Boards are gathered into batches, and a few batches for each thread make a chunk. The threads
//! turn the batches of a chunk into text, which is then written. If a board fails on a thread, it
//! is run again by itself. The thread may just have had too small a share of the memory. So the
//! output and the errors are the same as if the boards ran one after another.

use std::io::Write;
use std::iter;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use life_step::cli::failure::{Failure, Result};
use life_step::cli::{TextBuffer, Threads};
use life_step::{Board, Stepper};

use crate::input::Input;
use crate::output::Output;
use crate::simulation::Schedule;

/// A board with more cells than this runs by itself, because it can keep all the threads busy.
const MAX_CELLS_OF_A_SMALL_BOARD: u64 = 1 << 20;
/// A batch of this [`weight`] takes about a millisecond, so handing it to a thread costs little.
const WEIGHT_OF_A_BATCH: u64 = 1 << 21;
/// With this many batches for each thread, threads seldom wait long for a chunk's last batch.
const BATCHES_FOR_A_THREAD: usize = 16;
/// The maximum size of a batch's output. Boards that write more than this spend most of their time
/// on writing, so they gain little from threads.
const MAX_BYTES_OF_A_BATCH: usize = 2 << 20;

/// Runs `first` and the boards that are ready after it. The first failure ends the run.
pub fn run_ready(
    first: Board,
    input: &mut Input,
    action: impl Fn(Board, &Schedule, &mut dyn Write) -> Result<()> + Sync,
    schedule: &Schedule,
    out: &mut Output,
) -> Result<()> {
    let more = iter::from_fn(|| input.read_if_ready().transpose());
    // These boards need no label.
    let boards = iter::once(Ok(first)).chain(more).map(|board| Ok((board?, ())));
    let action =
        &|board, (): &(), schedule: &Schedule, out: &mut dyn Write| action(board, schedule, out);
    SideBySide { action, schedule, likely_steps: schedule.steps, on_failure: &Err }.run(boards, out)
}

/// Runs one board, which comes with a label, and writes its result.
pub type Action<'a, Label> =
    &'a (dyn Fn(Board, &Label, &Schedule, &mut dyn Write) -> Result<()> + Sync);

pub struct SideBySide<'a, Label> {
    pub action: Action<'a, Label>,
    pub schedule: &'a Schedule,
    /// About how many steps the action takes.
    pub likely_steps: u64,
    /// Called when a board fails. The run continues unless this function returns an error.
    pub on_failure: &'a dyn Fn(Failure) -> Result<()>,
}

type Batch<Label> = Vec<(Board, Label)>;

impl<Label: Sync> SideBySide<'_, Label> {
    pub fn run(
        &self,
        boards: impl Iterator<Item = Result<(Board, Label)>>,
        out: &mut Output,
    ) -> Result<()> {
        let threads = self.schedule.threads.map_or(Threads::ALL_CORES, Threads::at_most);
        let is_parallel = threads.maximum() > 1;
        let mut chunk: Vec<Batch<Label>> = Vec::new();
        let mut room_in_batch = 0_u64;
        for next in boards {
            match next {
                Ok((board, label)) if is_parallel && is_small(&board) => {
                    if room_in_batch == 0 || chunk.is_empty() {
                        if chunk.len() == BATCHES_FOR_A_THREAD * threads.maximum() {
                            self.run_chunk(&mut chunk, threads, out)?;
                        }
                        chunk.push(Batch::new());
                        room_in_batch = WEIGHT_OF_A_BATCH;
                    }
                    room_in_batch = room_in_batch.saturating_sub(weight(&board, self.likely_steps));
                    let last = chunk.len() - 1;
                    chunk[last].push((board, label));
                }
                large_or_failed => {
                    self.run_chunk(&mut chunk, threads, out)?;
                    self.run_alone(large_or_failed, out)?;
                }
            }
        }
        self.run_chunk(&mut chunk, threads, out)
    }

    /// Runs and writes all the boards of a chunk, and leaves it empty.
    fn run_chunk(
        &self,
        chunk: &mut Vec<Batch<Label>>,
        threads: Threads,
        out: &mut Output,
    ) -> Result<()> {
        let mut results = Vec::new();
        if let count @ 2.. = threads.count_for(chunk.len()) {
            let memory = self.schedule.max_memory.unwrap_or(Stepper::DEFAULT_MAX_MEMORY);
            let share = Schedule {
                threads: Some(NonZeroUsize::MIN),
                max_memory: Some(memory / count as u64),
                is_quiet: true,
                halt: Some(Arc::new(AtomicBool::new(false))),
                ..self.schedule.clone()
            };
            let action = self.action;
            results = threads.map(count, chunk.iter(), |batch| run_batch(action, batch, &share));
        }
        let mut results = results.into_iter();
        for batch in chunk.drain(..) {
            let (text, boards_done) = results.next().unwrap_or_default();
            out.write_all(&text)?;
            out.flush()?;
            for board in batch.into_iter().skip(boards_done) {
                self.run_alone(Ok(board), out)?;
            }
        }
        Ok(())
    }

    fn run_alone(&self, board: Result<(Board, Label)>, out: &mut Output) -> Result<()> {
        board
            .and_then(|(board, label)| (self.action)(board, &label, self.schedule, out))
            .or_else(self.on_failure)
    }
}

/// Runs the boards until one fails. Returns the output of the boards before it, and their number.
///
/// A failure halts the other threads too, so that its message does not wait for a later board.
fn run_batch<Label>(
    action: Action<'_, Label>,
    batch: &Batch<Label>,
    schedule: &Schedule,
) -> (Vec<u8>, usize) {
    let mut text = TextBuffer::with_limit(MAX_BYTES_OF_A_BATCH);
    for (index, (board, label)) in batch.iter().enumerate() {
        let length = text.bytes.len();
        let copy = board.try_clone().map_err(Failure::from);
        if copy.and_then(|copy| action(copy, label, schedule, &mut text)).is_err() {
            schedule.halt.iter().for_each(|halt| halt.store(true, Ordering::Relaxed));
            text.bytes.truncate(length);
            return (text.bytes, index);
        }
    }
    (text.bytes, batch.len())
}

fn cells(board: &Board) -> u64 {
    let extent = board.extent();
    extent.rows().saturating_mul(extent.columns())
}

fn is_small(board: &Board) -> bool {
    cells(board) <= MAX_CELLS_OF_A_SMALL_BOARD
}

/// Estimates the work for a board, as its number of 64-cell words times the steps. Setting up costs
/// about as much as 100 more words and 100 more steps.
fn weight(board: &Board, steps: u64) -> u64 {
    (cells(board) / 64 + 100).saturating_mul(steps.saturating_add(100))
}
