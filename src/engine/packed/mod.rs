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
mod depth;
mod halo;
mod interleave;
mod narrow;
mod patch;
mod plan;
mod strips;
mod window;

use activity::Activity;
use batch::Batches;
use depth::{DepthChooser, PassCost};
use narrow::{NarrowAreas, is_narrow};
use plan::Pass;

use super::kernel::Kernel;
use super::settings::Settings;
use crate::cells::Bitmap;
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Packed {
    kernel: Kernel,
    topology: Topology,
    /// What changed over the last pass.
    activity: Option<Activity>,
    depth_chooser: DepthChooser,
    batches: Batches,
}

impl Packed {
    pub fn new(kernel: Kernel, topology: Topology) -> Self {
        Self {
            kernel,
            topology,
            activity: None,
            depth_chooser: DepthChooser::default(),
            batches: Batches::default(),
        }
    }

    /// The steps that the next pass should take, if `most` are wanted.
    pub fn depth(&self, most: u64, settings: &Settings) -> usize {
        most.min(self.depth_chooser.depth(settings) as u64) as usize
    }

    /// Whether the next pass would go just the same if there were no edges. What has not changed
    /// does not count, so this must have been true before every earlier pass too.
    pub fn is_clear_of_edges(
        &mut self,
        bitmap: &Bitmap,
        depth: usize,
        settings: &Settings,
    ) -> bool {
        let pass = Pass::new(bitmap, self.topology, self.kernel, depth, settings);
        let activity = self.take_activity(bitmap, &pass);
        self.activity.insert(activity).is_clear_of_edges(&pass)
    }

    /// Makes ready for another bitmap, on which the same pattern lives.
    pub fn forget_activity(&mut self) {
        self.activity = None;
    }

    /// Advances the bitmap by `depth` steps, and tells whether it changed. After a failure the
    /// bitmap is part old and part new.
    pub fn pass(
        &mut self,
        bitmap: &mut Bitmap,
        depth: usize,
        settings: &Settings,
    ) -> Result<bool, NoMemory> {
        let pass = Pass::new(bitmap, self.topology, self.kernel, depth, settings);

        // Find what is due, and divide it between narrow areas and windows.
        let mut before = self.take_activity(bitmap, &pass);
        let narrow = before.changed.extract_if(.., |change| is_narrow(change, &pass)).collect();
        let areas = cover::cover(&pass, before.due(&pass));
        let work = pass.cost(&areas);
        let thread_count = settings.threads.count_for(work / pass.work_per_thread);
        let mut windows = pass.windows(&areas, thread_count);

        // Both read the old cells, so the narrow areas are stepped first and pasted last.
        let narrow = NarrowAreas::advance(narrow, bitmap, &pass);
        let mut changed =
            self.batches.run(&mut windows, bitmap, &pass, &settings.threads, thread_count)?;
        narrow.paste(bitmap, &pass, &mut changed);

        let after = Activity::seen(changed, &pass);
        let cost = PassCost {
            depth,
            cost: pass.duration(work, thread_count) + narrow.cost(&pass),
            cost_of_a_scan: pass.rows.length() * pass.words_per_row,
            is_partly_settled: after.is_partly_settled(&pass),
            knew_what_had_settled: !before.is_assumed,
        };
        self.depth_chooser.record(&cost, settings);
        let has_changed = !after.changed.is_empty();
        self.activity = Some(after);
        Ok(has_changed)
    }

    /// What has settled at one depth may not have at another, so a change of depth starts afresh.
    fn take_activity(&mut self, bitmap: &Bitmap, pass: &Pass) -> Activity {
        match self.activity.take() {
            Some(activity) if activity.depth == pass.depth => activity,
            Some(_) | None => Activity::assume(bitmap, pass),
        }
    }
}
