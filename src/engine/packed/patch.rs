//! A patch holds the new cells of a window, until no other window needs the old cells.

use super::activity::{Change, record_changes};
use super::plan::{Area, Pass, Window};
use crate::cells::Bitmap;
use crate::engine::instruction_set::dispatch;
use crate::engine::threads::Threads;
use crate::error::NoMemory;

pub struct Patch {
    pub window: Window,
    /// The rows of the area, each as wide as the window.
    pub words: Vec<u64>,
}

impl Patch {
    /// `words` is a buffer to reuse, of any length.
    pub fn new(window: Window, mut words: Vec<u64>) -> Result<Self, NoMemory> {
        let missing = window.size().saturating_sub(words.len());
        words.try_reserve_exact(missing)?;
        words.resize(words.len() + missing, 0);
        Ok(Self { window, words })
    }

    /// Returns whether any of the `waiting` windows may read the cells that this patch will
    /// overwrite. `waiting` must be sorted by row.
    pub fn must_wait_for(&self, waiting: &[Window], pass: &Pass) -> bool {
        let Some(next) = waiting.first() else { return false };
        let Area { rows, words } = &self.window.area;
        let columns = 64 * words.start..pass.board.columns.min(64 * words.end);
        pass.board
            .reach(rows, &columns, pass.depth)
            .any(|piece| piece.rows.end > next.area.rows.start)
    }

    /// Returns the new words of a row of the bitmap, without the halo.
    #[inline(always)]
    fn row(&self, row: usize) -> &[u64] {
        let Window { area, left_halo, width } = &self.window;
        &self.words[(row - area.rows.start) * width + left_halo..][..area.words.len()]
    }
}

/// Whole rows of a bitmap, for one thread to paste into.
struct Band<'a> {
    top: usize,
    words: &'a mut [u64],
    last_word_mask: u64,
}

/// Copies the patches into the bitmap, and returns the areas that changed.
pub fn paste(
    patches: &[Patch],
    bitmap: &mut Bitmap,
    pass: &Pass,
    threads: Threads,
    max_threads: usize,
) -> Vec<Change> {
    let Some(Area { rows, .. }) = Area::around(patches.iter().map(|patch| &patch.window.area))
    else {
        return Vec::new();
    };
    // Pasting a word is about as much work as stepping it once.
    let work: usize = patches.iter().map(|patch| patch.window.size()).sum();
    let thread_count = max_threads.min(work / pass.work_per_thread + 1);
    let height = rows.len().div_ceil(thread_count);

    let last_word_mask = bitmap.last_word_mask();
    let chunks = bitmap.rows_mut(rows.clone()).chunks_mut(height * pass.words_per_row);
    let tops = rows.step_by(height);
    let bands = tops.zip(chunks).map(|(top, words)| Band { top, words, last_word_mask });
    let changed = threads.map(thread_count, bands, |mut band| {
        let mut changed = Vec::new();
        for patch in patches {
            dispatch!(pass.wide.instruction_set, _ => band.paste(patch, pass, &mut changed));
        }
        changed
    });
    changed.into_iter().flatten().collect()
}

impl Band<'_> {
    /// Pastes as much of the patch as lies in this band.
    #[inline(always)]
    fn paste(&mut self, patch: &Patch, pass: &Pass, changed: &mut Vec<Change>) {
        let Area { rows, words } = &patch.window.area;
        let bottom = self.top + self.words.len() / pass.words_per_row;
        let rows = rows.start.max(self.top)..rows.end.min(bottom);
        // A window steps the bits past the last column too, but in the bitmap they must stay zero.
        let mask = if words.end == pass.words_per_row { self.last_word_mask } else { !0 };
        let last = words.len() - 1;
        let mut flipped = vec![0; words.len()];
        for block in pass.blocks_of(rows) {
            for row in block.clone() {
                let new = patch.row(row);
                let start = (row - self.top) * pass.words_per_row + words.start;
                let old = &mut self.words[start..][..words.len()];
                if mask == !0 {
                    overwrite(old, new, &mut flipped);
                } else {
                    overwrite(&mut old[..last], new, &mut flipped);
                    overwrite(&mut old[last..], &[new[last] & mask], &mut flipped[last..]);
                }
            }
            record_changes(changed, block, words.start, &flipped);
            flipped.fill(0);
        }
    }
}

/// Copies `new` over `old`, and sets in `flipped` the bits in which they differed.
#[inline(always)]
fn overwrite(old: &mut [u64], new: &[u64], flipped: &mut [u64]) {
    for ((old, &new), flipped) in old.iter_mut().zip(new).zip(flipped) {
        *flipped |= *old ^ new;
        *old = new;
    }
}
