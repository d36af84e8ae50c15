//! Detects that a finite board has repeated, which it must do eventually. Whole periods can then be
//! skipped.
//!
//! Most boards end with a period that divides the number of steps in a pass of the engine. A pass
//! then changes nothing, and the engine itself reports the cycle. Other periods are found by
//! Brent's method: compare the board with a snapshot whenever the engine returns, and take a new
//! snapshot whenever the run has doubled in length. The cells themselves are compared, never
//! hashes.

use crate::cells::Bitmap;
use crate::engine::settings::Settings;

#[derive(Default)]
pub struct CycleWatch {
    /// The number of steps that were computed, not counting skipped steps.
    steps: u64,
    snapshot: Option<Snapshot>,
}

struct Snapshot {
    bitmap: Bitmap,
    steps: u64,
    /// The index of the word that differed last time. That word usually still differs, so the rest
    /// of the board need not be read.
    last_difference: usize,
}

impl CycleWatch {
    /// Checks the board after `steps` more steps. Returns the number of steps since the snapshot if
    /// the board equals the snapshot, and otherwise `None`.
    pub fn period(&mut self, bitmap: &Bitmap, steps: u64, settings: &Settings) -> Option<u64> {
        self.steps += steps;
        if let Some(snapshot) = self.snapshot.take_if(|snapshot| snapshot.matches(bitmap)) {
            return Some(self.steps - snapshot.steps);
        }
        let next_snapshot = match &self.snapshot {
            Some(snapshot) => 2 * snapshot.steps,
            None => settings.first_snapshot,
        };
        if self.steps >= next_snapshot {
            // Drop the old snapshot first, so that two snapshots are never in memory at once.
            self.snapshot = None;
            // If there is no memory for a snapshot, the run is slower but still correct.
            if let Ok(bitmap) = bitmap.try_clone() {
                self.snapshot = Some(Snapshot { bitmap, steps: self.steps, last_difference: 0 });
            }
        }
        None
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
