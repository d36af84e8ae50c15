//! Seeing the cycle: a finite board must repeat, and then whole periods need not be stepped.
//!
//! Most boards end with periods that divide the depth of a pass, which then changes nothing. The
//! others are caught by Brent's method: compare with a snapshot after every pass, and take a new
//! snapshot whenever the run has doubled in length. Only cells are compared, never hashes.

use super::kernel::Kernel;
use super::packed::Packed;
use super::settings::Settings;
use crate::Rule;
use crate::cells::Bitmap;
use crate::error::NoMemory;
use crate::topology::Topology;

pub struct Finite {
    packed: Packed,
    /// The steps that were computed, and not skipped.
    steps: u64,
    snapshot: Option<Snapshot>,
    /// A number of steps that is known to change nothing. It need not be the least.
    pub period: Option<u64>,
}

struct Snapshot {
    bitmap: Bitmap,
    steps: u64,
    /// The word that differed last time. It usually still does, which saves reading the board.
    last_difference: usize,
}

impl Finite {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        let packed = Packed::new(Kernel::compile(rule), topology);
        Self { packed, steps: 0, snapshot: None, period: None }
    }

    /// Takes between one and `most` steps, and tells how many.
    pub fn advance_some(
        &mut self,
        bitmap: &mut Bitmap,
        most: u64,
        settings: &Settings,
    ) -> Result<u64, NoMemory> {
        if let Some(period) = self.period
            && period <= most
        {
            return Ok(most - most % period);
        }
        let depth = self.packed.depth(most, settings);
        let changed = self.packed.pass(bitmap, depth, settings)?;
        self.steps += depth as u64;
        if !changed {
            self.period = Some(depth as u64);
        } else if self.period.is_none() {
            self.look_for_period(bitmap, settings);
        }
        Ok(depth as u64)
    }

    fn look_for_period(&mut self, bitmap: &Bitmap, settings: &Settings) {
        if let Some(snapshot) = &mut self.snapshot
            && snapshot.matches(bitmap)
        {
            self.period = Some(self.steps - snapshot.steps);
            self.snapshot = None;
            return;
        }
        let next_snapshot = match &self.snapshot {
            Some(snapshot) => 2 * snapshot.steps,
            None => settings.first_snapshot,
        };
        if self.steps >= next_snapshot {
            // The old one goes first, so that two are never held.
            self.snapshot = None;
            // With no memory for a copy, the run is only slower.
            if let Ok(bitmap) = bitmap.try_clone() {
                self.snapshot = Some(Snapshot { bitmap, steps: self.steps, last_difference: 0 });
            }
        }
    }
}

impl Snapshot {
    fn matches(&mut self, bitmap: &Bitmap) -> bool {
        let old = self.bitmap.words();
        let new = bitmap.words();
        let mut indices = (self.last_difference..new.len()).chain(0..self.last_difference);
        let difference = indices.find(|&index| new[index] != old[index]);
        self.last_difference = difference.unwrap_or(0);
        difference.is_none()
    }
}
