//! The new cells of a window, which wait until no other window needs the old ones.

use std::ops::Range;

use fearless_simd::dispatch;

use super::activity::{Change, note_changes};
use super::plan::{Area, Pass, Window};
use crate::cells::Bitmap;
use crate::engine::threads::Threads;
use crate::error::NoMemory;

pub struct Patch {
    pub window: Window,
    /// The rows of the area, each as wide as the window.
    pub words: Vec<u64>,
}

impl Patch {
    pub fn new(window: Window, mut words: Vec<u64>) -> Result<Self, NoMemory> {
        let missing = window.size().saturating_sub(words.len());
        words.try_reserve_exact(missing)?;
        words.resize(words.len() + missing, 0);
        Ok(Self { window, words })
    }

    /// Whether the windows that have yet to run, sorted by row, may read the cells under this.
    pub fn must_wait_for(&self, waiting: &[Window], pass: &Pass) -> bool {
        let Range { start, end } = self.window.area.rows;
        let wraps_to_the_bottom = pass.wrap && start < pass.depth;
        waiting
            .first()
            .is_some_and(|next| end + pass.depth > next.area.rows.start || wraps_to_the_bottom)
    }
}

/// Gives what changed. With threads, each takes a band of rows.
pub fn paste(
    patches: &[Patch],
    grid: &mut Bitmap,
    pass: &Pass,
    crew: &Threads,
    threads: usize,
) -> Vec<Change> {
    let areas = patches.iter().map(|patch| patch.window.area.clone());
    let Some(Area { rows, .. }) = areas.reduce(|a, b| a.union(&b)) else { return Vec::new() };
    let (mask, words) = (grid.last_word_mask(), grid.rows_mut(rows.clone()));
    let size: usize = patches.iter().map(|patch| patch.window.size()).sum();
    let threads = threads.min(size / pass.work_per_thread + 1);
    let height = rows.len().div_ceil(threads);
    let bands = words.chunks_mut(height * pass.words).zip(rows.step_by(height));
    let changed = crew.map(
        threads,
        bands,
        |(band, top)| dispatch!(pass.level, _ => paste_band(patches, top, band, mask, pass)),
    );
    changed.into_iter().flatten().collect()
}

#[inline(always)]
fn paste_band(
    patches: &[Patch],
    top: usize,
    band: &mut [u64],
    last_word_mask: u64,
    pass: &Pass,
) -> Vec<Change> {
    let (mut changed, bottom) = (Vec::new(), top + band.len() / pass.words);
    for patch in patches {
        let Window { area: Area { rows, words }, margin, width } = &patch.window;
        let mask = if words.end == pass.words { last_word_mask } else { !0 };
        let (mut differences, last) = (vec![0; words.len()], words.len() - 1);
        for tile_top in (rows.start.max(top)..rows.end.min(bottom)).step_by(pass.tile_rows) {
            let tile = tile_top..rows.end.min(bottom).min(tile_top + pass.tile_rows);
            for row in tile.clone() {
                let new = &patch.words[(row - rows.start) * width + margin..][..=last];
                let old = &mut band[(row - top) * pass.words + words.start..][..=last];
                if mask == !0 {
                    replace(old, new, &mut differences);
                } else {
                    replace(&mut old[..last], new, &mut differences);
                    differences[last] |=
                        std::mem::replace(&mut old[last], new[last] & mask) ^ old[last];
                }
            }
            note_changes(&mut changed, tile, words.start, &mut differences);
        }
    }
    changed
}

#[inline(always)]
fn replace(old: &mut [u64], new: &[u64], differences: &mut [u64]) {
    for ((old, &new), difference) in old.iter_mut().zip(new).zip(differences) {
        *difference |= std::mem::replace(old, new) ^ new;
    }
}
