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
    age: u64,
    snapshot: Option<Snapshot>,
    /// A number of steps that is known to change nothing. It need not be the least.
    pub period: Option<u64>,
}

struct Snapshot {
    grid: Bitmap,
    age: u64,
    /// The word that differed last time. It usually still does, which saves reading the board.
    witness: usize,
}

impl Finite {
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self {
            packed: Packed::new(Kernel::compile(rule), topology),
            age: 0,
            snapshot: None,
            period: None,
        }
    }

    /// Takes between one and `most` steps, and tells how many.
    pub fn advance_some(
        &mut self,
        grid: &mut Bitmap,
        most: u64,
        settings: &Settings,
    ) -> Result<u64, NoMemory> {
        if let Some(period) = self.period.filter(|&period| period <= most) {
            return Ok(most - most % period);
        }
        let depth = self.packed.depth(most, settings) as u64;
        let changed = self.packed.pass(grid, depth as usize, settings)?;
        self.age += depth;
        if !changed {
            self.period = Some(depth);
        } else if self.period.is_none() {
            self.watch(grid, settings);
        }
        Ok(depth)
    }

    fn watch(&mut self, grid: &Bitmap, settings: &Settings) {
        if let Some(snapshot) = &mut self.snapshot
            && snapshot.matches(grid.words())
        {
            self.period = Some(self.age - snapshot.age);
            self.snapshot = None;
        } else if self.age
            >= self.snapshot.as_ref().map_or(settings.first_snapshot, |old| 2 * old.age)
        {
            self.snapshot = None;
            self.snapshot =
                grid.try_clone().ok().map(|grid| Snapshot { grid, age: self.age, witness: 0 });
        }
    }
}

impl Snapshot {
    fn matches(&mut self, words: &[u64]) -> bool {
        let saved = self.grid.words();
        let mut from_witness = (self.witness..words.len()).chain(0..self.witness);
        let differing = from_witness.find(|&index| words[index] != saved[index]);
        self.witness = differing.unwrap_or(0);
        differing.is_none()
    }
}
