//! [`Stepper`], the public interface of the engines.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::choose::finite::Finite;
use super::choose::open::{Open, Request};
use super::plain;
use super::progress::Progress;
use super::settings::{DEFAULT_MAX_MEMORY, Settings};
use super::threads::Threads;
use super::tiled::{Period, Summing};
use super::work::{Effort, Work};
use crate::board::Space;
use crate::cells::{Bitmap, Plane, Tiles};
use crate::error::{Error, Remedy, Result};
use crate::limits::SEARCH_WORK;
use crate::{Board, Edges};

/// Owns a board and advances it, as many times as you ask.
///
/// A stepper keeps its buffers and caches between calls, so repeated calls are faster than they are
/// with [`Board::advance`]. It chooses the algorithm itself, and the result never depends on that
/// choice.
///
/// ```
/// # use life_step::Stepper;
/// let mut stepper = Stepper::new("...\n***\n...".parse()?);
/// stepper.advance(1_000_000_000_001)?;
/// assert!(stepper.board().is_live(0, 1));
/// # Ok::<(), life_step::Error>(())
/// ```
pub struct Stepper {
    pub(super) board: Board,
    pub(super) settings: Settings,
    /// A fast engine is made when it is first needed. At most one of these two is ever made.
    pub(super) finite: Option<Finite>,
    pub(super) open: Option<Box<Open>>,
    progress: Option<Progress>,
    /// A search, such as the search for a cycle, gives up if the population exceeds this number.
    max_population: u128,
    /// A search gives up after this much work.
    pub(crate) work_for_a_search: Work,
    /// The last generation that a series of short requests may reach, or 0 if that is not known.
    end_of_series: u64,
}

impl Stepper {
    /// The memory limit of a new stepper, in bytes: 2 GiB. [`Stepper::max_memory`] changes the
    /// limit.
    pub const DEFAULT_MAX_MEMORY: u64 = DEFAULT_MAX_MEMORY;

    /// Returns a stepper for `board`. It uses all cores where that is faster, and its memory limit
    /// is [`Stepper::DEFAULT_MAX_MEMORY`].
    pub fn new(board: Board) -> Self {
        Self::with_settings(board, Settings::DEFAULT)
    }

    pub(super) fn with_settings(board: Board, settings: Settings) -> Self {
        Self {
            board,
            settings,
            finite: None,
            open: None,
            progress: None,
            max_population: u128::MAX,
            work_for_a_search: Work::MAX,
            end_of_series: 0,
        }
    }

    /// Returns the stepper, limited to `count` threads. It never uses more threads than there are
    /// cores.
    #[must_use]
    pub fn threads(mut self, count: NonZeroUsize) -> Self {
        self.settings.threads = Threads::at_most(count);
        self
    }

    /// Returns the stepper, with a limit of `bytes` on the memory for a pattern on the open plane.
    ///
    /// The limit covers the cells and all cached results. If the pattern does not fit,
    /// [`Stepper::advance`] fails with [`OutOfMemory`](crate::ErrorKind::OutOfMemory). The limit does not apply to the
    /// stepping of a finite board.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.settings.max_memory = bytes;
        // An engine that has started already would keep the old limit.
        self.open = None;
        self
    }

    /// Returns the stepper, with a limit on the live cells in a search. [`Stepper::find_cycle`],
    /// [`Stepper::identify`] and [`Stepper::census`] give up and return `None` once they see a
    /// larger population. The limit does not apply to [`Stepper::advance`].
    #[must_use]
    pub fn max_population(mut self, cells: u128) -> Self {
        self.max_population = cells;
        self
    }

    /// Returns the stepper, with a limit on the work of a search. [`Stepper::find_cycle`],
    /// [`Stepper::identify`] and [`Stepper::census`] then fail with [`GaveUp`](crate::ErrorKind::GaveUp) after a
    /// few seconds. The work is counted and not timed, so a busy machine gives the same result.
    #[must_use]
    pub fn limit_work(mut self) -> Self {
        self.work_for_a_search = SEARCH_WORK;
        self
    }

    /// Returns the stepper, with the hint that the coming calls of [`Stepper::advance`] will take
    /// `steps` steps in all. The hint affects only speed. It helps the stepper to choose its
    /// algorithm for a long series of short calls.
    #[must_use]
    pub fn expect_steps(mut self, steps: u64) -> Self {
        self.end_of_series = self.board.generation.saturating_add(steps);
        self
    }

    /// Returns the stepper, with a `callback` that is called often during each run and each search.
    ///
    /// The callback gets the number of steps that the board has taken since the callback was set.
    /// During a search, such as [`Stepper::identify`], the steps that the search has covered are
    /// added to that number.
    ///
    /// If the callback returns `Break`, the run or the search fails with [`Stopped`](crate::ErrorKind::Stopped).
    /// The board is then correct for the generation that it shows, and you can advance it further.
    ///
    /// ```
    /// # use std::ops::ControlFlow::{Break, Continue};
    /// # use life_step::{Board, ErrorKind, Stepper};
    /// let mut stepper = Stepper::new(Board::pattern("acorn")?)
    ///     .on_progress(|steps| if steps < 1000 { Continue(()) } else { Break(()) });
    /// assert_eq!(stepper.advance(1_000_000).unwrap_err().kind(), ErrorKind::Stopped);
    /// assert!(stepper.board().generation() >= 1000);
    /// # Ok::<(), life_step::Error>(())
    /// ```
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl FnMut(u64) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.progress = Some(Progress::new(self.board.generation, callback));
        self
    }

    /// Returns the board at its current generation.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Consumes the stepper, and returns the board at its current generation.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// Advances the board by `steps` steps.
    ///
    /// # Errors
    ///
    /// It fails if the generation would exceed 2^64 − 1, if a B0 rule would fill the open plane, if
    /// a live cell would move outside 64-bit coordinates, if memory runs out, or if the
    /// [progress callback](Stepper::on_progress) stops it. After running out of memory, the cells
    /// may be wrong. After any other error, the board is correct for the generation that it shows.
    pub fn advance(&mut self, steps: u64) -> Result<()> {
        self.run(steps, Work::MAX, &mut self.reporter()).map(drop)
    }

    /// Returns a function that takes the number of steps covered since the current generation, and
    /// passes them on to the [progress callback](Stepper::on_progress).
    pub(crate) fn reporter(&self) -> impl Fn(u64) -> ControlFlow<()> + use<> {
        let (progress, generation) = (self.progress.clone(), self.board.generation);
        move |steps| match &progress {
            Some(progress) => progress.report(generation, steps),
            None => ControlFlow::Continue(()),
        }
    }

    /// Advances the board by `steps` steps, and returns the work. `progress` is called often with
    /// the number of those steps that are done, and can stop the run. Fails after `max_work`.
    pub(crate) fn run(
        &mut self,
        steps: u64,
        max_work: Work,
        progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Work> {
        self.check(steps)?;
        let mut done = Effort::default();
        while done.steps < steps {
            let max_work = max_work.checked_sub(done.work).ok_or_else(Error::gave_up)?;
            let mut is_stopped = false;
            let mut keep_going = || {
                is_stopped = is_stopped || progress(done.steps).is_break();
                !is_stopped
            };
            let remaining_in_series = self.end_of_series.saturating_sub(self.board.generation);
            let request = Request {
                total: steps,
                remaining: steps - done.steps,
                remaining_in_series,
                max_work,
            };
            let taken = self.advance_some(request, &mut keep_going)?;
            self.board.record_steps(taken.steps);
            done.add(taken);
            if is_stopped || progress(done.steps).is_break() {
                return Err(Error::stopped());
            }
        }
        Ok(done.work)
    }

    /// Checks that a run of `steps` steps can start, without taking any step.
    ///
    /// # Errors
    ///
    /// It fails if a B0 rule would fill the open plane, or if the generation would exceed 2^64 − 1.
    /// [`Stepper::advance`] makes the same check before its first step.
    pub fn check(&self, steps: u64) -> Result<()> {
        let Board { generation, rule, .. } = self.board;
        if self.board.edges() == Edges::Open && rule.fills_empty_space() {
            return Err(Error::unsupported(format!(
                "rule `{rule}` would fill the whole open plane in one step"
            ))
            .advise("B0 rules need a finite board")
            .with_remedy(Remedy::MakeFinite));
        }
        if generation.checked_add(steps).is_none() {
            return Err(Error::too_large(format!(
                "generation {generation} plus {steps} is past the end of the counter"
            ))
            .advise("the counter runs from 0 to 2^64 - 1"));
        }
        Ok(())
    }

    /// Passes the board to an engine, which takes some of the requested steps. Returns the number
    /// of steps taken, which may be 0, and their work.
    ///
    /// A tiny job goes to [`plain::step`]. The other engines give exactly the same boards.
    fn advance_some(
        &mut self,
        request: Request,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Effort> {
        let Self { board: Board { space, rule, .. }, settings, finite, open, .. } = self;
        let is_tiny = |bitmap: &Bitmap| {
            let cells = bitmap.rows() as u64 * bitmap.columns() as u64;
            cells.saturating_mul(request.total) <= settings.max_plain_updates
        };
        match space {
            Space::Finite(bitmap, topology) if finite.is_none() && is_tiny(bitmap) => {
                *bitmap = plain::step(bitmap, *topology, *rule)?;
                Ok(Effort { steps: 1, work: 0 })
            }
            Space::Finite(bitmap, topology) => {
                let engine = finite.get_or_insert_with(|| Finite::new(*rule, *topology));
                engine.advance_some(bitmap, request.remaining, settings)
            }
            Space::Open(plane) => {
                let engine = match open {
                    Some(engine) => engine,
                    None => open.insert(Box::new(Open::new(plane, *rule, settings)?)),
                };
                engine.advance_some(plane, request, settings, keep_going)
            }
        }
    }

    /// Returns a number of steps after which a finite board repeats, which may be a multiple of its
    /// period. Returns `None` if stepping has not found such a number, or if the board is open.
    pub(crate) fn period_seen(&self) -> Option<u64> {
        self.finite.as_ref()?.period
    }

    /// Returns the tiles of an open pattern and how they repeat, if stepping has found that they do.
    pub(crate) fn settled_tiles(&self) -> Option<(&Tiles, Period)> {
        let Space::Open(Plane::Tiles(tiles)) = &self.board.space else { return None };
        Some((tiles, self.open.as_ref()?.driver.period_of_tiles()?))
    }

    /// Returns a stepper of another board, with the same threads and the same limit on memory. It
    /// reports no progress.
    pub(crate) fn sibling(&self, board: Board) -> Self {
        Self::with_settings(board, self.settings.clone())
    }

    /// Returns a new stepper, with the hint that its open pattern is regular.
    pub(crate) fn only_hashlife(mut self) -> Self {
        self.settings.is_only_hashlife = true;
        self
    }

    /// Returns an engine that sums each generation of an open board, with the same limit on memory.
    pub(crate) fn summing(&self, board: Board) -> Result<Summing> {
        Ok(Summing::new(board.space, board.rule, &self.settings)?)
    }

    /// Returns a stepper with the same settings and a copy of the board.
    pub(crate) fn fork(&self) -> Result<Self> {
        Ok(self.sibling(self.board.try_clone()?))
    }

    /// Returns the limit that [`Stepper::max_memory`] sets.
    pub(crate) fn memory(&self) -> u64 {
        self.settings.max_memory
    }

    /// Whether a population exceeds the limit that [`Stepper::max_population`] sets.
    pub(crate) fn exceeds_max_population(&self, population: u128) -> bool {
        population > self.max_population
    }

    /// Like [`Stepper::into_board`], without the cached results that HashLife keeps among the cells.
    pub(crate) fn into_bare_board(self) -> Result<Board> {
        let board = self.into_board();
        if let Space::Open(Plane::Tree(_)) = board.space { board.try_clone() } else { Ok(board) }
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("board", &self.board).finish_non_exhaustive()
    }
}

impl Board {
    /// Advances the board by `steps` steps. To advance a board repeatedly, a [`Stepper`] is faster.
    ///
    /// # Errors
    ///
    /// It fails if the generation would exceed 2^64 − 1, if a B0 rule would fill the open plane, if
    /// a live cell would move outside 64-bit coordinates, or if memory runs out. After running out
    /// of memory, the cells may be wrong. After any other error, the board is correct for the
    /// generation that it shows.
    pub fn advance(&mut self, steps: u64) -> Result<()> {
        let stand_in = Self::new(1, 1, [])?;
        let mut stepper = Stepper::new(std::mem::replace(self, stand_in));
        let outcome = stepper.advance(steps);
        *self = stepper.into_board();
        outcome
    }
}
