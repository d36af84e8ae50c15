//! Steps a packed grid, many generations to a pass.
//!
//! News travels one cell a step, so a rectangle's future for the next `depth` steps depends only on
//! the cells within `depth` of it. A pass therefore cuts the board into [windows](plan), advances
//! each on its own [inside the cache](window), and pastes the results back. That one idea gives
//! speed on boards larger than the cache, threads that never wait on each other within a pass, a
//! torus at no cost in the kernel, and the freedom to leave out what has [settled](activity).

mod activity;
mod cover;
mod halo;
mod interleave;
mod kernel;
mod patch;
mod plan;
mod single;
mod window;

use rayon::prelude::*;

use activity::Activity;
use patch::Patch;
pub use plan::Area;
use plan::Pass;
use window::Job;

use super::logic::Polynomial;
use super::settings::Settings;
use crate::Rule;
use crate::cells::Grid;
use crate::error::NoMemory;

pub struct Packed {
    rule: Rule,
    polynomial: Option<Polynomial<bool>>,
    wrap: bool,
    activity: Option<Activity>,
    spare_buffers: Vec<Vec<u64>>,
}

impl Packed {
    pub fn new(rule: Rule, wrap: bool) -> Self {
        let polynomial = Polynomial::unless_conway(rule);
        Self { rule, polynomial, wrap, activity: None, spare_buffers: Vec::new() }
    }

    /// The area outside of which nothing would set off a change in the next pass of this depth.
    pub fn active_area(&mut self, grid: &Grid, depth: usize, settings: &Settings) -> Option<Area> {
        self.activity(grid, depth, settings).changed.iter().cloned().reduce(|a, b| a.union(&b))
    }

    fn activity(&mut self, grid: &Grid, depth: usize, settings: &Settings) -> &Activity {
        self.activity.take_if(|activity| activity.depth != depth);
        self.activity
            .get_or_insert_with(|| Activity::assume(grid, self.rule, depth, settings.tile_rows))
    }

    /// Advances the grid by `depth` steps, and tells whether it changed. After a failure the grid
    /// is part old and part new.
    pub fn pass(
        &mut self,
        grid: &mut Grid,
        depth: usize,
        settings: &Settings,
    ) -> Result<bool, NoMemory> {
        let pass = Pass::new(grid, self.wrap, depth, settings);
        let areas = cover::cover(&pass, self.activity(grid, depth, settings).due(&pass));
        let useful_threads = pass.cost(&areas) / settings.work_per_thread;
        let pool = if useful_threads > 1 { settings.threads.pool() } else { None };
        let threads = pool.map_or(1, |pool| pool.current_num_threads().min(useful_threads));
        let windows = pass.windows(&areas, threads);
        let (mut changed, mut held, mut rest) = (Vec::new(), Vec::<Patch>::new(), &windows[..]);
        while !rest.is_empty() {
            let wave;
            (wave, rest) = rest.split_at(pass.wave_length(rest, threads));
            let first = held.len();
            for window in wave {
                held.push(Patch::new(
                    window.clone(),
                    self.spare_buffers.pop().unwrap_or_default(),
                )?);
            }
            let job = Job { grid, pass: &pass, polynomial: self.polynomial };
            match pool {
                Some(pool) => pool
                    .install(|| held[first..].par_iter_mut().try_for_each(|patch| job.run(patch))),
                None => held[first..].iter_mut().try_for_each(|patch| job.run(patch)),
            }?;
            let ready =
                Vec::from_iter(held.extract_if(.., |patch| !patch.must_wait_for(rest, &pass)));
            changed.append(&mut patch::paste(&ready, grid, &pass, pool));
            self.spare_buffers.extend(ready.into_iter().map(|patch| patch.words));
        }
        Ok(!self.activity.insert(Activity { depth, changed }).changed.is_empty())
    }
}
