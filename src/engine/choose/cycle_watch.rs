//! Seeing the cycle: a finite board must repeat, and then whole periods need not be stepped.
//!
//! Most boards end with periods that divide the depth of a pass, which then changes nothing. The
//! others are caught by Brent's method: compare with a snapshot at every stop, and take a new
//! snapshot whenever the run has doubled in length. Only cells are compared, never hashes.

use crate::cells::Bitmap;
use crate::engine::settings::Settings;

#[derive(Default)]
pub struct CycleWatch {
    /// The steps that were computed, and not skipped.
    steps: u64,
    snapshot: Option<Snapshot>,
}

struct Snapshot {
    bitmap: Bitmap,
    steps: u64,
    /// The word that differed last time. It usually still does, which saves reading the board.
    last_difference: usize,
}

impl CycleWatch {
    /// Looks at the board after so many more steps, and gives a period if it has repeated.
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
            // The old one goes first, so that two are never held.
            self.snapshot = None;
            // With no memory for a copy, the run is only slower.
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
