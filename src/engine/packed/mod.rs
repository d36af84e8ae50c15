//! Steps a packed grid, many generations to a pass.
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
use narrow::{Specks, is_speck};
use plan::Pass;

use super::kernel::Kernel;
use super::settings::Settings;
use crate::cells::Bitmap;
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Packed {
    kernel: Kernel,
    wrap: bool,
    activity: Option<Activity>,
    is_blind: bool,
    gears: DepthChooser,
    waves: Batches,
}

impl Packed {
    pub fn new(kernel: Kernel, topology: Topology) -> Self {
        let wrap = topology == Topology::Torus;
        Self {
            kernel,
            wrap,
            activity: None,
            is_blind: true,
            gears: DepthChooser::default(),
            waves: Batches::default(),
        }
    }

    /// The steps that the next pass should take, if `most` are wanted.
    pub fn depth(&self, most: u64, settings: &Settings) -> usize {
        most.min(self.gears.depth(settings) as u64) as usize
    }

    /// Whether the next pass would go just the same if there were no edges. What has not changed
    /// does not count, so this must have been true before every earlier pass too.
    pub fn is_clear_of_edges(&mut self, grid: &Bitmap, depth: usize, settings: &Settings) -> bool {
        let pass = Pass::new(grid, self.wrap, self.kernel, depth, settings);
        self.activity(grid, &pass).is_clear_of_edges(&pass)
    }

    /// Makes ready for another grid, on which the same pattern lives.
    pub fn forget_grid(&mut self) {
        (self.activity, self.is_blind) = (None, true);
    }

    fn activity(&mut self, grid: &Bitmap, pass: &Pass) -> &mut Activity {
        self.is_blind |= self.activity.take_if(|activity| activity.depth != pass.depth).is_some();
        self.activity.get_or_insert_with(|| Activity::assume(grid, pass))
    }

    /// Advances the grid by `depth` steps, and tells whether it changed. After a failure the grid
    /// is part old and part new.
    pub fn pass(
        &mut self,
        grid: &mut Bitmap,
        depth: usize,
        settings: &Settings,
    ) -> Result<bool, NoMemory> {
        let pass = Pass::new(grid, self.wrap, self.kernel, depth, settings);
        let activity = self.activity(grid, &pass);
        let specks = activity.changed.extract_if(.., |change| is_speck(change, &pass)).collect();
        let areas = cover::cover(&pass, activity.due(&pass));
        let specks = Specks::advance(specks, grid, &pass);
        let (crew, cost) = (&settings.threads, pass.cost(&areas));
        let threads = crew.count_for(cost / pass.work_per_thread);
        let mut changed =
            self.waves.run(&mut pass.windows(&areas, threads), grid, &pass, crew, threads)?;
        let cost = pass.duration(cost, threads) + specks.cost(&pass);
        specks.paste(grid, &pass, &mut changed);

        let activity = self.activity.insert(Activity { depth, changed });
        let is_partly_settled = activity.cells() < pass.rows * pass.columns / 2;
        let (cost_of_a_scan, was_blind) =
            (pass.rows * pass.words, std::mem::take(&mut self.is_blind));
        self.gears.note(
            &PassCost { depth, cost, cost_of_a_scan, is_partly_settled, was_blind },
            settings,
        );
        Ok(!activity.changed.is_empty())
    }
}
