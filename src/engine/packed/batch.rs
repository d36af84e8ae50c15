//! Runs the windows of a pass, a wave at a time down the board, so that the board is stepped in
//! place and only a few bands of results are ever held.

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
    /// From small to large, so that each window gets one of about its size.
    spare_buffers: Vec<Vec<u64>>,
}

impl Batches {
    /// `windows` are sorted by row. After a failure the grid is part old and part new.
    pub fn run(
        &mut self,
        mut windows: &mut [Window],
        grid: &mut Bitmap,
        pass: &Pass,
        crew: &Threads,
        threads: usize,
    ) -> Result<Vec<Change>, NoMemory> {
        let (mut changed, mut held) = (Vec::new(), Vec::new());
        while !windows.is_empty() {
            let wave;
            (wave, windows) = windows.split_at_mut(pass.wave_length(windows, threads));
            let mut patches = self.blank_patches(wave)?;
            let advance = |patch| window::advance(grid, pass, patch);
            for outcome in crew.map(threads, patches.iter_mut(), advance) {
                outcome?;
            }
            held.append(&mut patches);
            let ready =
                Vec::from_iter(held.extract_if(.., |patch| !patch.must_wait_for(windows, pass)));
            changed.append(&mut paste(&ready, grid, pass, crew, threads));
            self.spare_buffers.extend(ready.into_iter().map(|patch| patch.words));
            self.spare_buffers.sort_unstable_by_key(Vec::len);
        }
        Ok(changed)
    }

    /// The largest come first, so that no thread is left with one at the end.
    fn blank_patches(&mut self, wave: &mut [Window]) -> Result<Vec<Patch>, NoMemory> {
        wave.sort_by_key(|window| Reverse(window.size()));
        let buffers = std::iter::repeat_with(|| self.spare_buffers.pop().unwrap_or_default());
        wave.iter().cloned().zip(buffers).map(|(window, words)| Patch::new(window, words)).collect()
    }
}
