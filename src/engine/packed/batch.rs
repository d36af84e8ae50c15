//! Runs the windows of a pass in batches, from the top of the board down. The board is stepped in
//! place, so only a few bands of results are in memory at a time.

use std::cmp::Reverse;

use super::activity::Change;
use super::patch::{Patch, paste};
use super::plan::{Pass, Window};
use super::window;
use crate::cells::Bitmap;
use crate::engine::threads::Threads;
use crate::error::NoMemory;

#[derive(Default)]
pub struct Batches {
    /// Buffers to reuse. They are sorted from small to large, so that each window gets a buffer of
    /// about its own size.
    spare_buffers: Vec<Vec<u64>>,
}

impl Batches {
    /// Steps the windows, which must be sorted by row, and returns the areas that changed. After a
    /// failure the bitmap holds a mixture of old and new cells.
    pub fn run(
        &mut self,
        mut windows: &mut [Window],
        bitmap: &mut Bitmap,
        pass: &Pass,
        threads: Threads,
        thread_count: usize,
    ) -> Result<Vec<Change>, NoMemory> {
        let mut changed = Vec::new();
        let mut unpasted = Vec::new();
        while !windows.is_empty() {
            let batch;
            (batch, windows) = windows.split_at_mut(pass.batch_length(windows, thread_count));

            let mut patches = self.blank_patches(batch)?;
            let advance = |patch| window::advance(bitmap, pass, patch);
            for outcome in threads.map(thread_count, patches.iter_mut(), advance) {
                outcome?;
            }
            unpasted.append(&mut patches);

            let ready: Vec<Patch> =
                unpasted.extract_if(.., |patch| !patch.must_wait_for(windows, pass)).collect();
            changed.append(&mut paste(&ready, bitmap, pass, threads, thread_count));
            self.spare_buffers.extend(ready.into_iter().map(|patch| patch.words));
            self.spare_buffers.sort_unstable_by_key(Vec::len);
        }
        debug_assert!(unpasted.is_empty());
        Ok(changed)
    }

    /// Returns a patch for each window to fill. The largest windows come first, so that no thread
    /// starts a large window at the end of the batch.
    fn blank_patches(&mut self, batch: &mut [Window]) -> Result<Vec<Patch>, NoMemory> {
        batch.sort_by_key(|window| Reverse(window.size()));
        let mut patches = Vec::with_capacity(batch.len());
        for window in batch {
            let buffer = self.spare_buffers.pop().unwrap_or_default();
            patches.push(Patch::new(window.clone(), buffer)?);
        }
        Ok(patches)
    }
}
