//! A finite board: packed while it is busy, as tiles when it is quiet, and not stepped at all once
//! it [repeats](super::cycle_watch).

use super::cycle_watch::CycleWatch;
use super::handover::Handover;
use crate::cells::{Bitmap, Tiles};
use crate::engine::bordered;
use crate::engine::kernel::Kernel;
use crate::engine::packed::Packed;
use crate::engine::settings::Settings;
use crate::engine::tiled::Tiled;
use crate::error::NoMemory;
use crate::topology::Topology;
use crate::{Region, Rule};

pub struct Finite {
    kernel: Kernel,
    topology: Topology,
    engine: Engine,
    handover: Handover,
    watch: CycleWatch,
    /// A number of steps that is known to change nothing. It need not be the least.
    pub period: Option<u64>,
}

enum Engine {
    /// It is the only one for twisted edges.
    Bordered,
    Packed(Packed),
    /// The tiles are a second copy of the cells. What changes in them is saved to the bitmap.
    Tiled(Box<Tiled>, Tiles),
}

impl Finite {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        let kernel = Kernel::compile(rule);
        Self {
            kernel,
            topology,
            engine: if topology.has_axes() {
                Engine::Packed(Packed::new(kernel, topology))
            } else {
                Engine::Bordered
            },
            handover: Handover::default(),
            watch: CycleWatch::default(),
            period: None,
        }
    }

    /// Takes up to `most` steps, and tells how many.
    pub fn advance_some(
        &mut self,
        bitmap: &mut Bitmap,
        most: u64,
        settings: &Settings,
    ) -> Result<u64, NoMemory> {
        if let Some(period) = self.period.filter(|&period| period <= most) {
            return Ok(most - most % period);
        }
        let settings = &settings.for_a_board(bitmap);
        if self.handover.take_if_due() {
            self.change_engine(bitmap, settings);
        }
        let (steps, period) = match &mut self.engine {
            Engine::Bordered => {
                let steps = Packed::depth(most, settings);
                bordered::advance(bitmap, self.topology, self.kernel, steps, settings)?;
                (steps as u64, None)
            }
            Engine::Packed(packed) => {
                let pass = packed.pass(bitmap, Packed::depth(most, settings), settings)?;
                self.handover.note_packed(&pass, settings);
                (pass.effort.steps, (!pass.has_changed).then_some(pass.effort.steps))
            }
            Engine::Tiled(tiled, tiles) => {
                let Some(effort) = tiled.advance_some(tiles, most, settings) else {
                    self.handover.note_failure();
                    self.change_engine(bitmap, settings);
                    return Ok(0);
                };
                tiled.save(tiles, bitmap);
                self.handover.note_tiled(effort, || 0, settings);
                (effort.steps, tiled.period())
            }
        };
        self.period = period.or(self.period).or_else(|| self.watch.period(bitmap, steps, settings));
        Ok(steps)
    }

    #[cfg(test)]
    pub fn is_tiled(&self) -> bool {
        matches!(self.engine, Engine::Tiled(..))
    }

    fn change_engine(&mut self, bitmap: &Bitmap, settings: &Settings) {
        if let Engine::Tiled(..) = self.engine {
            self.engine = Engine::Packed(Packed::new(self.kernel, self.topology));
        } else if !self.kernel.fills_empty_space()
            && let Ok(tiles) = Tiles::of(bitmap.live_words(Region::PLANE), settings.most_tiles())
        {
            let tiled = Tiled::on_a_board(self.kernel, bitmap, self.topology);
            self.engine = Engine::Tiled(Box::new(tiled), tiles);
        } else {
            self.handover.note_failure();
        }
    }
}
