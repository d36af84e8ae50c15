//! Steps a finite board, with the packed engine or the tiled engine, whichever does less work. Once
//! the board [repeats](super::cycle_watch), whole periods are skipped.
//!
//! The board always stays a bitmap. Its tiles are a second copy of the cells, and what changes in
//! them is saved to the bitmap.

use super::cycle_watch::CycleWatch;
use super::handover::{Handover, PackedEstimate};
use crate::cells::{Bitmap, Tiles};
use crate::engine::kernel::Kernel;
use crate::engine::packed::Packed;
use crate::engine::settings::Settings;
use crate::engine::tiled::Tiled;
use crate::engine::work::Effort;
use crate::error::Result;
use crate::topology::Topology;
use crate::{Region, Rule};

pub struct Finite {
    kernel: Kernel,
    topology: Topology,
    /// Whether the board must be advanced one step at a time, because the rule would differ in a
    /// mirrored or rotated [copy](crate::engine::unfolded) of the board beyond an edge.
    needs_single_steps: bool,
    packed: Packed,
    /// The tiled engine and its copy of the cells, or `None` while the packed engine has the board.
    pub tiled: Option<(Tiled, Tiles)>,
    handover: Handover,
    watch: CycleWatch,
    /// A number of steps after which the board repeats, which may be a multiple of its period.
    /// `None` until such a number is found.
    pub period: Option<u64>,
}

impl Finite {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        let kernel = Kernel::compile(rule);
        Self {
            packed: Packed::new(&kernel, topology),
            kernel,
            topology,
            needs_single_steps: topology.is_twisted() && !rule.is_isotropic(),
            tiled: None,
            handover: Handover::default(),
            watch: CycleWatch::default(),
            period: None,
        }
    }

    /// Takes between one and `max_steps` steps, and returns their number and their work.
    pub fn advance_some(
        &mut self,
        bitmap: &mut Bitmap,
        max_steps: u64,
        settings: &Settings,
    ) -> Result<Effort> {
        if let Some(period) = self.period.filter(|&period| period <= max_steps) {
            return Ok(Effort { steps: max_steps - max_steps % period, work: 0 });
        }
        let mut settings = settings.for_a_board(bitmap);
        if self.needs_single_steps {
            settings.depth = 1;
        }
        if self.handover.take_if_due(&settings) {
            self.hand_over(bitmap, &settings);
        }
        let (effort, period) = match self.advance_tiles(bitmap, max_steps, &settings) {
            Some(effort_and_period) => effort_and_period,
            None => {
                let pass =
                    self.packed.pass(bitmap, Packed::depth(max_steps, &settings), &settings)?;
                self.handover.note_packed(&pass);
                (pass.effort, self.packed.period())
            }
        };
        self.period =
            period.or(self.period).or_else(|| self.watch.period(bitmap, effort.steps, &settings));
        Ok(effort)
    }

    /// Returns the effort of the tiled engine, and the period if it found one.
    /// Returns `None` if the packed engine has the board, or must take it because the tiles have
    /// no room to grow.
    fn advance_tiles(
        &mut self,
        bitmap: &mut Bitmap,
        max_steps: u64,
        settings: &Settings,
    ) -> Option<(Effort, Option<u64>)> {
        let (tiled, tiles) = self.tiled.as_mut()?;
        let effort = tiled.advance_some(tiles, max_steps, settings);
        tiled.save(tiles, bitmap);
        let Some(effort) = effort else {
            self.handover.note_failure();
            self.tiled = None;
            return None;
        };
        let step = || tiled.work_of_a_packed_step(tiles, settings);
        self.handover.note_tiled(effort, || PackedEstimate { step: step(), bitmap: 0 });
        Some((effort, tiled.period().map(|period| period.steps)))
    }

    /// Moves the board from the packed engine to the tiled engine if it fits there, or back.
    pub fn hand_over(&mut self, bitmap: &Bitmap, settings: &Settings) {
        if self.tiled.take().is_some() {
            return;
        }
        if !self.kernel.fills_empty_space()
            && let Ok(tiles) = Tiles::of(bitmap.live_words(Region::PLANE), settings.max_strips())
        {
            self.tiled = Some((Tiled::on_a_board(&self.kernel, bitmap, self.topology), tiles));
            // The packed engine's record of what has settled will be out of date when it returns.
            self.packed = Packed::new(&self.kernel, self.topology);
        } else {
            self.handover.note_failure();
        }
    }
}
