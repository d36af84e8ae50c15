//! Steps a bitmap, taking many steps in each pass over it.
//!
//! A change travels at most one cell in a step, so the next `depth` steps of a rectangle depend
//! only on the cells within `depth` of it. A pass therefore cuts the board into [windows](plan),
//! advances each window separately [inside the cache](window), and pastes the results back. This
//! has four benefits: boards larger than the cache stay fast, threads never wait for each other
//! while they step, the inner loop needs no extra code for a torus, and areas that have
//! [settled](activity) can be skipped.

mod activity;
mod batch;
mod cover;
mod halo;
mod interleave;
mod patch;
mod plan;
mod strips;
mod vectors;
mod window;

use activity::Activity;
use batch::Batches;
use plan::Pass;

use super::kernel::Kernel;
use super::settings::Settings;
use super::tiled::Tiled;
use super::work::{Effort, Work};
use crate::cells::Bitmap;
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Packed {
    kernel: Kernel,
    topology: Topology,
    /// The areas that changed during the last pass. `None` before the first pass.
    activity: Option<Activity>,
    /// The approximate number of tiles that the live cells would need. It is updated only when the
    /// whole bitmap is scanned.
    live_tiles: usize,
    batches: Batches,
}

/// The work that a pass took, and the estimated work of the same steps in the tiled engine.
pub struct PassReport {
    pub effort: Effort,
    pub work_in_tiles: Work,
    /// The work of turning the bitmap into tiles, or the tiles into a bitmap.
    pub conversion: Work,
}

const WORK_TO_ALLOCATE: Work = 5000;
const WORK_TO_SCAN_A_WORD: Work = 2;
/// The work of making a tile, including its first pass, in which nothing is known to have settled.
const WORK_TO_MAKE_A_TILE: Work = 800;

impl Packed {
    pub fn new(kernel: &Kernel, topology: Topology) -> Self {
        Self {
            kernel: kernel.clone(),
            topology,
            activity: None,
            live_tiles: 0,
            batches: Batches::default(),
        }
    }

    /// Returns the number of steps that the next pass should take, which is at most `max_steps`.
    pub fn depth(max_steps: u64, settings: &Settings) -> usize {
        max_steps.min(settings.depth as u64) as usize
    }

    /// Returns the number of steps in the last pass if that pass changed nothing, and otherwise
    /// `None`.
    pub fn period(&self) -> Option<u64> {
        let activity = self.activity.as_ref()?;
        activity.changed.is_empty().then_some(activity.depth as u64)
    }

    /// Returns whether the next pass would give the same result if the bitmap had no edges. Only
    /// the cells that changed are checked, so the answer is valid only if it was also true before
    /// every earlier pass.
    pub fn is_clear_of_edges(
        &mut self,
        bitmap: &Bitmap,
        depth: usize,
        settings: &Settings,
    ) -> bool {
        let pass = Pass::new(bitmap, self.topology, &self.kernel, depth, settings);
        let activity = self.take_activity(bitmap, &pass);
        self.activity.insert(activity).is_clear_of_edges(&pass)
    }

    /// Advances the bitmap by `depth` steps. After a failure the bitmap holds a mixture of old and
    /// new cells.
    pub fn pass(
        &mut self,
        bitmap: &mut Bitmap,
        depth: usize,
        settings: &Settings,
    ) -> Result<PassReport, NoMemory> {
        let pass = Pass::new(bitmap, self.topology, &self.kernel, depth, settings);
        let areas = cover::cover(&pass, self.take_activity(bitmap, &pass).due(&pass));
        let cost = pass.cost(&areas);
        let thread_count = settings.threads.count_for(cost / pass.work_per_thread);
        let mut windows = pass.windows(&areas, thread_count);
        let changed =
            self.batches.run(&mut windows, bitmap, &pass, settings.threads, thread_count)?;

        let activity = self.activity.insert(Activity { depth, changed });
        Ok(PassReport {
            effort: Effort { steps: depth as u64, work: pass.duration(cost, thread_count) },
            work_in_tiles: Tiled::estimate_on(
                bitmap,
                &self.kernel,
                activity.changed_tiles(),
                depth,
            ),
            conversion: WORK_TO_ALLOCATE
                + WORK_TO_SCAN_A_WORD * bitmap.words().len() as Work
                + WORK_TO_MAKE_A_TILE * self.live_tiles as Work,
        })
    }

    /// Returns the changes of the last pass, if that pass had the same depth. Otherwise it scans
    /// the bitmap, because an area that is unchanged after one number of steps may be changed after
    /// another. A blinker is unchanged after 60 steps, but not after 59.
    fn take_activity(&mut self, bitmap: &Bitmap, pass: &Pass) -> Activity {
        match self.activity.take() {
            Some(activity) if activity.depth == pass.depth => activity,
            Some(_) | None => {
                let activity = Activity::assume(bitmap, pass);
                self.live_tiles = activity.changed_tiles();
                activity
            }
        }
    }
}
