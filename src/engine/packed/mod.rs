//! Steps a bitmap, many generations to a pass.
//!
//! News travels one cell a step, so a rectangle's future for the next `depth` steps depends only on
//! the cells within `depth` of it. A pass therefore cuts the board into [windows](plan), advances
//! each on its own [inside the cache](window), and pastes the results back. That one idea gives
//! speed on boards larger than the cache, threads that never wait on each other within a pass, a
//! torus at no cost in the kernel, and the freedom to leave out what has [settled](activity).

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
    /// What changed over the last pass.
    activity: Option<Activity>,
    /// About how many tiles all that lives would take, when that was last looked at.
    live_tiles: usize,
    batches: Batches,
}

/// What a pass did, and what the tiled engine would have.
pub struct PassReport {
    pub effort: Effort,
    pub work_in_tiles: Work,
    /// The work of turning the bitmap into tiles, or those into a bitmap.
    pub conversion: Work,
}

const WORK_TO_ALLOCATE: Work = 5000;
const WORK_TO_SCAN_A_WORD: Work = 2;
/// With its first pass, in which nothing is known to have settled.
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

    /// The steps that the next pass should take, if `most` are wanted.
    pub fn depth(most: u64, settings: &Settings) -> usize {
        most.min(settings.depth as u64) as usize
    }

    /// Returns the depth of the last pass, if that pass changed nothing.
    pub fn period(&self) -> Option<u64> {
        let activity = self.activity.as_ref()?;
        activity.changed.is_empty().then_some(activity.depth as u64)
    }

    /// Whether the next pass would go just the same if there were no edges. What has not changed
    /// does not count, so this must have been true before every earlier pass too.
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

    /// Advances the bitmap by `depth` steps. After a failure it is part old and part new.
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

    /// What has settled at one depth may not have at another, so a change of depth starts afresh.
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
