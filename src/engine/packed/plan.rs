//! Cuts the areas that need work into windows.
//!
//! A window is an area and a halo round it: a word of columns to each side, and a row for each step
//! above and below. The halo is stepped too, and goes wrong from the outside in, but the pass ends
//! before the damage reaches the area. A dead edge needs no halo, since nothing comes from there.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::cells::Bitmap;
use crate::engine::kernel::Kernel;
use crate::engine::settings::Settings;

/// A rectangle of a grid, whole words wide.
#[derive(Clone)]
pub struct Area {
    pub rows: Range<usize>,
    pub words: Range<usize>,
}

impl Area {
    pub fn union(&self, other: &Self) -> Self {
        let hull = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: hull(&self.rows, &other.rows), words: hull(&self.words, &other.words) }
    }
}

#[derive(Clone)]
pub struct Window {
    pub area: Area,
    /// Words of halo on the left: 0 or 1.
    pub margin: usize,
    /// Words in all, halo included: a power of two, and at least one vector.
    pub width: usize,
}

impl Window {
    /// The words of its result.
    pub fn size(&self) -> usize {
        self.area.rows.len() * self.width
    }
}

/// All that is fixed for one pass over one grid.
pub struct Pass {
    pub level: Level,
    pub rows: usize,
    pub columns: usize,
    pub words: usize,
    pub wrap: bool,
    pub kernel: Kernel,
    pub depth: usize,
    pub tile_rows: usize,
    pub lanes: usize,
    pub work_per_thread: usize,
    window_rows: usize,
    window_words: usize,
}

/// The seam of an interleaved row needs two fields in a word.
const MOST_VECTORS: usize = 32;
/// Cutting a window out and pasting it back costs about this many steps.
const STEPS_OF_OVERHEAD: usize = 4;
const COST_OF_WAKING_THREADS: usize = 150_000;
/// Joining the two ends of a window's row costs about as much as stepping this many more words.
const WORDS_OF_OVERHEAD: usize = 3;

impl Pass {
    pub fn new(
        grid: &Bitmap,
        wrap: bool,
        kernel: Kernel,
        depth: usize,
        settings: &Settings,
    ) -> Self {
        let lanes = dispatch!(settings.instruction_set, simd => lanes(simd));
        Self {
            level: settings.instruction_set,
            rows: grid.rows(),
            columns: grid.columns(),
            words: grid.words_per_row(),
            wrap,
            kernel,
            work_per_thread: settings.work_per_thread,
            depth,
            tile_rows: settings.tile_rows * if depth == settings.shallow_depth { 1 } else { 4 },
            lanes,
            window_rows: settings.window_rows.min(32 * depth.max(2)),
            window_words: settings.window_words.clamp(lanes.max(4), lanes * MOST_VECTORS),
        }
    }

    /// An estimate of the work, in words times steps.
    pub fn cost(&self, areas: &[Area]) -> usize {
        let words = |area: &Area| {
            let width = (area.words.len() + 2).next_multiple_of(self.lanes) + WORDS_OF_OVERHEAD;
            (area.rows.len() + self.depth) * width
        };
        areas.iter().map(words).sum::<usize>() * (self.depth + STEPS_OF_OVERHEAD)
    }

    /// How long that work takes, in the same unit. Most of the overhead cannot be shared.
    pub fn duration(&self, cost: usize, threads: usize) -> usize {
        let overhead = cost / (self.depth + STEPS_OF_OVERHEAD) * STEPS_OF_OVERHEAD;
        overhead
            + (cost - overhead) / threads
            + if threads > 1 { COST_OF_WAKING_THREADS } else { 0 }
    }

    /// The windows, from the top down.
    pub fn windows(&self, areas: &[Area], threads: usize) -> Vec<Window> {
        let (mut windows, total) = (Vec::new(), self.cost(areas));
        for area in areas {
            let (top, rows) = (area.rows.start, area.rows.len());
            let share = (self.cost(std::slice::from_ref(area)) * threads).div_ceil(total);
            let is_narrow = 2 * area.words.len() <= self.window_words + 4;
            let height = self.window_rows * if is_narrow { 3 } else { 1 };
            let bands = rows.div_ceil(height).next_multiple_of(share).min(rows);
            let boundary = |band: usize| top + (rows as u64 * band as u64 / bands as u64) as usize;
            for band in 0..bands {
                let mut rest = Area { rows: boundary(band)..boundary(band + 1), ..area.clone() };
                while !rest.words.is_empty() {
                    let window = self.leftmost_window(&rest);
                    rest.words.start = window.area.words.end;
                    windows.push(window);
                }
            }
        }
        windows.sort_by_key(|window| window.area.rows.start);
        windows
    }

    fn leftmost_window(&self, area: &Area) -> Window {
        let Range { start, end } = area.words;
        let margin = usize::from(self.wrap || start > 0);
        let needed = margin + area.words.len() + usize::from(self.wrap || end < self.words);
        let width =
            if needed >= self.window_words { self.window_words } else { self.cheapest(needed).0 };
        let end = if width >= needed { end } else { start + width - margin - 1 };
        Window { area: Area { rows: area.rows.clone(), words: start..end }, margin, width }
    }

    /// The width of the first window, and the cost of all, in the cheapest way to span `needed`
    /// words: one window that is too wide, or a narrower one and then the rest.
    fn cheapest(&self, needed: usize) -> (usize, usize) {
        let width = needed.next_power_of_two().max(self.lanes);
        let whole = (width, width + WORDS_OF_OVERHEAD);
        if width / 2 < self.lanes.max(4) || width == needed {
            return whole;
        }
        let split = width / 2 + WORDS_OF_OVERHEAD + self.cheapest(needed - width / 2 + 2).1;
        if split < whole.1 { (width / 2, split) } else { whole }
    }

    /// How many windows to run before pasting: enough to keep the threads busy, and few enough
    /// that the results take little memory.
    pub fn wave_length(&self, windows: &[Window], threads: usize) -> usize {
        let full_windows = if threads == 1 { 1 } else { 4 * threads };
        let mut room = full_windows * self.window_rows * self.window_words;
        let fits = |window: &&Window| {
            let had_room = room > 0;
            room = room.saturating_sub(window.size());
            had_room
        };
        windows.iter().take_while(fits).count()
    }
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}
