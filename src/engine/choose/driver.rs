//! Steps an open pattern with the engine that belongs to its form.
//!
//! The packed engine steps a bitmap, the tiled engine steps tiles, and HashLife steps a tree. A
//! bitmap is replaced by a larger one before a live cell can reach an edge. The driver moves a
//! pattern between a bitmap and tiles by itself, but never to a tree or from a tree.

use super::convert::{to_bitmap, to_tiles, work_of_a_bitmap};
use super::handover::{Handover, PackedEstimate};
use crate::Rule;
use crate::cells::{LiveCells, Plane};
use crate::engine::hashlife::{HashLife, Limits};
use crate::engine::kernel::Kernel;
use crate::engine::packed::Packed;
use crate::engine::settings::Settings;
use crate::engine::tiled::{Period, Tiled};
use crate::engine::work::Effort;
use crate::error::Result;
use crate::topology::Topology;

pub struct Driver {
    pub rule: Rule,
    pub kernel: Kernel,
    engine: Engine,
    handover: Handover,
}

enum Engine {
    Packed(Packed),
    Tiled(Box<Tiled>),
    HashLife(HashLife),
}

impl Engine {
    fn for_the_form_of(plane: &Plane, rule: Rule, kernel: &Kernel, settings: &Settings) -> Self {
        match plane {
            Plane::Bitmap(_) => Self::Packed(Packed::new(kernel, Topology::Rectangle)),
            Plane::Tiles(_) => Self::Tiled(Box::new(Tiled::on_the_plane(kernel, rule))),
            Plane::Tree(_) => Self::HashLife(HashLife::new(kernel, settings)),
        }
    }
}

impl Driver {
    pub fn new(plane: &Plane, rule: Rule, settings: &Settings) -> Self {
        let kernel = Kernel::compile(rule);
        let engine = Engine::for_the_form_of(plane, rule, &kernel, settings);
        Self { rule, kernel, engine, handover: Handover::default() }
    }

    /// Returns `None` unless the tiled engine has the pattern, and has found that its tiles repeat.
    pub fn period_of_tiles(&self) -> Option<Period> {
        match &self.engine {
            Engine::Tiled(tiled) => tiled.period(),
            Engine::Packed(_) | Engine::HashLife(_) => None,
        }
    }

    /// Returns the length of the jump that HashLife has begun but not finished, or 0.
    pub fn unfinished_steps(&self) -> u64 {
        match &self.engine {
            Engine::HashLife(hashlife) => hashlife.unfinished_steps(),
            Engine::Packed(_) | Engine::Tiled(_) => 0,
        }
    }

    /// Takes up to `max_steps` steps. Only HashLife obeys `limits`, since the other engines return
    /// soon anyway. Returns `None` if the pattern has become too large for a bitmap and for tiles.
    pub fn advance_some(
        &mut self,
        plane: &mut Plane,
        max_steps: u64,
        settings: &Settings,
        limits: &mut Limits<'_>,
    ) -> Result<Option<Effort>> {
        let was_packed = matches!(self.engine, Engine::Packed(_));
        if self.handover.take_if_due(settings) {
            self.hand_over(plane, settings);
        }
        if let Some(effort) = self.advance_in_place(plane, max_steps, settings, limits)? {
            return Ok(Some(effort));
        }
        // The cells no longer fit in their bitmap or tiles. A new bitmap has room for at least one
        // pass.
        if self.convert(plane, to_bitmap, settings)
            || was_packed && self.convert(plane, to_tiles, settings)
        {
            return self.advance_in_place(plane, max_steps, settings, limits);
        }
        Ok(None)
    }

    /// Returns `None` if the cells need more room than they have in their present form.
    fn advance_in_place(
        &mut self,
        plane: &mut Plane,
        max_steps: u64,
        settings: &Settings,
        limits: &mut Limits<'_>,
    ) -> Result<Option<Effort>> {
        match (&mut self.engine, plane) {
            (Engine::Packed(packed), Plane::Bitmap(bitmap)) => {
                let depth = Packed::depth(max_steps, settings);
                if !packed.is_clear_of_edges(bitmap, depth, settings) {
                    return Ok(None);
                }
                let pass = packed.pass(bitmap, depth, settings)?;
                self.handover.note_packed(&pass);
                Ok(Some(pass.effort))
            }
            (Engine::Tiled(tiled), Plane::Tiles(tiles)) => {
                let effort = tiled.advance_some(tiles, max_steps, settings);
                let estimate = || PackedEstimate {
                    step: tiled.work_of_a_packed_step(tiles, settings),
                    bitmap: work_of_a_bitmap(LiveCells::Tiles(tiles), settings),
                };
                Ok(effort.inspect(|&effort| self.handover.note_tiled(effort, estimate)))
            }
            (Engine::HashLife(hashlife), Plane::Tree(tree)) => {
                hashlife.advance_some(tree, max_steps, settings, limits).map(Some)
            }
            (Engine::Packed(_) | Engine::Tiled(_) | Engine::HashLife(_), _) => Ok(None),
        }
    }

    /// Moves the pattern from the packed engine to the tiled engine, or back, if it fits there.
    pub fn hand_over(&mut self, plane: &mut Plane, settings: &Settings) {
        let is_packed = matches!(self.engine, Engine::Packed(_));
        self.convert(plane, if is_packed { to_tiles } else { to_bitmap }, settings);
    }

    /// Gives the pattern a new form and the engine for that form. Returns whether the pattern fits.
    fn convert(
        &mut self,
        plane: &mut Plane,
        to_form: fn(LiveCells<'_>, &Settings) -> Option<Plane>,
        settings: &Settings,
    ) -> bool {
        let Some(converted) = to_form(plane.cells(), settings) else {
            self.handover.note_failure();
            return false;
        };
        *plane = converted;
        self.engine = Engine::for_the_form_of(plane, self.rule, &self.kernel, settings);
        true
    }
}
