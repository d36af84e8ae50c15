//! Steps a packed grid, many generations to a pass.
//!
//! News travels one cell a step, so a rectangle's future for the next `depth` steps depends only on
//! the cells within `depth` of it. A pass therefore cuts the board into [windows](plan), advances
//! each on its own [inside the cache](window), and pastes the results back. That one idea gives
//! speed on boards larger than the cache, threads that never wait on each other within a pass, a
//! torus at no cost in the kernel, and the freedom to leave out what has [settled](activity).

mod activity;
mod cover;
mod gears;
mod halo;
mod interleave;
mod kernel;
mod patch;
mod plan;
mod single;
mod specks;
mod window;

use std::sync::OnceLock;

use activity::{Activity, Change};
use gears::{Gears, Receipt};
use patch::Patch;
use plan::{Area, Pass};
use specks::{Specks, is_speck};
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
    is_blind: bool,
    gears: Gears,
    spare_buffers: Vec<Vec<u64>>,
}

impl Packed {
    pub fn new(rule: Rule, wrap: bool) -> Self {
        let polynomial = Polynomial::unless_conway(rule);
        Self {
            rule,
            polynomial,
            wrap,
            activity: None,
            is_blind: true,
            gears: Gears::default(),
            spare_buffers: Vec::new(),
        }
    }

    /// The steps that the next pass should take, if `most` are wanted.
    pub fn depth(&self, most: u64, settings: &Settings) -> usize {
        most.min(self.gears.depth(settings) as u64) as usize
    }

    /// Whether the next pass would go just the same if there were no edges. What has not changed
    /// does not count, so this must have been true before every earlier pass too.
    pub fn is_clear_of_edges(&mut self, grid: &Grid, depth: usize, settings: &Settings) -> bool {
        let pass = Pass::new(grid, self.wrap, depth, settings);
        self.activity(grid, &pass).is_clear_of_edges(&pass)
    }

    /// Makes ready for another grid, on which the same pattern lives.
    pub fn forget_grid(&mut self) {
        (self.activity, self.is_blind) = (None, true);
    }

    fn activity(&mut self, grid: &Grid, pass: &Pass) -> &mut Activity {
        self.is_blind |= self.activity.take_if(|activity| activity.depth != pass.depth).is_some();
        self.activity.get_or_insert_with(|| Activity::assume(grid, self.rule, pass))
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
        let activity = self.activity(grid, &pass);
        let specks = activity.changed.extract_if(.., |change| is_speck(change, &pass)).collect();
        let areas = cover::cover(&pass, activity.due(&pass));
        let specks = Specks::advance(specks, grid, &pass, self.polynomial);
        let (cost, whole) = (pass.cost(&areas), pass.cost(&[pass.whole_board()]));
        let threads = settings.crew.size_for(cost / settings.work_per_thread);
        let mut changed = self.advance(grid, &pass, &areas, threads, settings)?;
        let receipt = Receipt {
            depth,
            cost: pass.duration(cost, threads) + specks.cost(&pass),
            cost_of_a_scan: whole / depth,
            is_partly_settled: changed.iter().map(Change::cells).sum::<usize>()
                < pass.rows * pass.columns / 2,
            was_blind: std::mem::take(&mut self.is_blind),
        };
        specks.paste(grid, &pass, &mut changed);
        self.gears.note(&receipt, settings);
        Ok(!self.activity.insert(Activity { depth, changed }).changed.is_empty())
    }

    fn advance(
        &mut self,
        grid: &mut Grid,
        pass: &Pass,
        areas: &[Area],
        threads: usize,
        settings: &Settings,
    ) -> Result<Vec<Change>, NoMemory> {
        let (crew, cost) = (&settings.crew, pass.cost(areas));
        let pasters = threads.min(cost / pass.depth / settings.work_per_thread + 1);
        let windows = pass.windows(areas, threads);
        let (mut changed, mut held, mut rest) = (Vec::new(), Vec::<Patch>::new(), &windows[..]);
        while !rest.is_empty() {
            let (wave, first);
            ((wave, rest), first) = (rest.split_at(pass.wave_length(rest, threads)), held.len());
            for window in wave {
                held.push(Patch::new(
                    window.clone(),
                    self.spare_buffers.pop().unwrap_or_default(),
                )?);
            }
            // The largest go first, so that no thread is left with one at the end.
            held[first..].sort_by_key(|patch| std::cmp::Reverse(patch.window.size()));
            let (job, failure) = (Job { grid, pass, polynomial: self.polynomial }, OnceLock::new());
            crew.for_each(threads, held[first..].iter_mut(), |patch| {
                _ = job.run(patch).map_err(|e| failure.set(e))
            });
            failure.into_inner().map_or(Ok(()), Err)?;
            let ready =
                Vec::from_iter(held.extract_if(.., |patch| !patch.must_wait_for(rest, pass)));
            changed.append(&mut patch::paste(&ready, grid, pass, crew, pasters));
            self.spare_buffers.extend(ready.into_iter().map(|patch| patch.words));
        }
        Ok(changed)
    }
}
