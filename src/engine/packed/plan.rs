//! Cuts the areas that need work into windows.
//!
//! A window is an area with a *halo* around it: one word of columns on each side, and one row for
//! each step above and below. The halo is stepped too. Its cells become wrong from the outside
//! inwards, but the pass ends before the wrong cells reach the area. No change comes from beyond a
//! dead edge, so the halo there is only one dead row above or below, and no word at the side.

use std::ops::Range;

use super::vectors::{MAX_VECTORS, VectorWidth};
use crate::cells::Bitmap;
use crate::engine::kernel::Kernel;
use crate::engine::settings::Settings;
use crate::engine::unfolded::Unfolded;
use crate::engine::work::Work;
use crate::topology::Topology;

/// A rectangle of a bitmap, whole words wide.
#[derive(Clone)]
pub struct Area {
    pub rows: Range<usize>,
    pub words: Range<usize>,
}

impl Area {
    pub fn union(&self, other: &Self) -> Self {
        Self { rows: hull(&self.rows, &other.rows), words: hull(&self.words, &other.words) }
    }

    /// Returns the smallest area that contains all of `areas`, or `None` if there are no areas.
    pub fn around<'a>(areas: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        areas.into_iter().cloned().reduce(|a, b| a.union(&b))
    }
}

/// Returns the smallest range that contains both ranges.
pub fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

#[derive(Clone)]
pub struct Window {
    pub area: Area,
    /// The number of words of halo on the left: 0 or 1.
    pub left_halo: usize,
    /// The width in words, including the halo. It is a power of two, and at least one vector.
    pub width: usize,
}

impl Window {
    /// Returns the number of words in the window's result.
    pub fn size(&self) -> usize {
        self.area.rows.len() * self.width
    }

    /// Returns the index of the window's first word within a row of the bitmap. The index is −1 if
    /// the halo lies beyond the left edge.
    pub fn first_word(&self) -> isize {
        self.area.words.start as isize - self.left_halo as isize
    }
}

/// The parameters of one pass over one bitmap.
pub struct Pass {
    pub wide: VectorWidth,
    narrow: VectorWidth,
    pub kernel: Kernel,
    pub depth: usize,
    pub board: Unfolded,
    pub words_per_row: usize,
    pub block_rows: usize,
    pub work_per_thread: usize,
    window_rows: usize,
    window_words: usize,
}

/// The halo has one word on each side.
const WORDS_OF_HALO: usize = 2;
/// A split never makes a window narrower than this, because such a window would be all halo.
const MIN_WORDS_AFTER_A_SPLIT: usize = 2 * WORDS_OF_HALO;
/// Joining the two ends of a window's row costs about as much as stepping this many more words.
const WORDS_OF_OVERHEAD: usize = 3;
/// Cutting a window out and pasting it back costs about this many steps.
const STEPS_OF_OVERHEAD: usize = 4;
/// The work of planning a pass, however small it is.
const WORK_OF_A_PASS: Work = 2000;
const WORK_OF_WAKING_THREADS: Work = 150_000;
/// A window has at most this many rows for each step of the pass, unless it is thin (see below).
/// The halo is then a small part of the window, and a taller window would only overflow the cache.
const WINDOW_ROWS_FOR_A_STEP: usize = 32;
/// When the height of a window is chosen, a pass counts as at least this many steps. That spreads
/// the fixed cost of a window over enough rows.
const MIN_STEPS_FOR_A_WINDOW: usize = 2;
/// A thin window takes less room in the cache, so it may be this many times as tall.
const THIN_WINDOW_SCALE: usize = 3;
/// A batch has this many windows for each thread, so that threads seldom wait long for its last
/// window.
const WINDOWS_FOR_A_THREAD: usize = 4;

impl Pass {
    pub fn new(
        bitmap: &Bitmap,
        topology: Topology,
        kernel: &Kernel,
        depth: usize,
        settings: &Settings,
    ) -> Self {
        debug_assert!((1..=64).contains(&depth), "the halo is one word wide");
        let wide = VectorWidth::of(settings.instruction_set());
        let useful_rows = WINDOW_ROWS_FOR_A_STEP * depth.max(MIN_STEPS_FOR_A_WINDOW);
        let min_words = wide.lanes.max(MIN_WORDS_AFTER_A_SPLIT);
        Self {
            wide,
            narrow: wide.narrowed(),
            kernel: kernel.clone(),
            depth,
            board: Unfolded::of(bitmap, topology),
            words_per_row: bitmap.words_per_row(),
            block_rows: settings.block_rows,
            work_per_thread: settings.work_per_thread,
            window_rows: settings.window_rows.min(useful_rows),
            window_words: settings.window_words.clamp(min_words, wide.lanes * MAX_VECTORS),
        }
    }

    pub fn vectors_for(&self, window: &Window) -> VectorWidth {
        if window.width < self.wide.lanes { self.narrow } else { self.wide }
    }

    /// Cuts rows into pieces as high as a block.
    #[inline]
    pub fn blocks_of(&self, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let bottom = rows.end;
        rows.step_by(self.block_rows).map(move |top| top..bottom.min(top + self.block_rows))
    }

    /// Returns the estimated work of stepping these areas, in words times steps.
    pub fn cost<'a>(&self, areas: impl IntoIterator<Item = &'a Area>) -> usize {
        let words_in_a_step = |area: &Area| {
            let width = (area.words.len() + WORDS_OF_HALO).next_multiple_of(self.narrow.lanes);
            // The halos above and below shrink from `depth` rows to none, so together they add
            // `depth` rows on average.
            let height = area.rows.len() + self.depth;
            height * (width + WORDS_OF_OVERHEAD)
        };
        areas.into_iter().map(words_in_a_step).sum::<usize>() * (self.depth + STEPS_OF_OVERHEAD)
    }

    /// Returns the estimated time, in units of work, that `threads` threads need for a pass with
    /// this [`cost`](Self::cost). Most of the overhead cannot be shared among threads.
    pub fn duration(&self, cost: usize, threads: usize) -> Work {
        let overhead = cost / (self.depth + STEPS_OF_OVERHEAD) * STEPS_OF_OVERHEAD;
        let stepping = self.kernel.work(((cost - overhead) / threads) as Work);
        let waking = if threads > 1 { WORK_OF_WAKING_THREADS } else { 0 };
        WORK_OF_A_PASS + overhead as Work + stepping + waking
    }

    /// Cuts the areas into windows, and returns the windows from the top down.
    pub fn windows(&self, areas: &[Area], threads: usize) -> Vec<Window> {
        let total_cost = self.cost(areas);
        let mut windows = Vec::new();
        for area in areas {
            let share_of_threads = (self.cost([area]) * threads).div_ceil(total_cost);
            for rows in self.bands(area, share_of_threads) {
                let mut rest = Area { rows, words: area.words.clone() };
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

    /// Cuts an area's rows into equal bands no taller than a window. The number of bands is a
    /// multiple of `threads`, if there are enough rows.
    fn bands(&self, area: &Area, threads: usize) -> impl Iterator<Item = Range<usize>> {
        // With vectors of four words, an area is thin if it is about half as wide as a full window.
        // Wider vectors wait longer for the cache, so their limit is lower.
        let is_thin = area.words.len() <= 2 * self.window_words / self.wide.lanes + WORDS_OF_HALO;
        let max_rows = self.window_rows * if is_thin { THIN_WINDOW_SCALE } else { 1 };
        let rows = area.rows.len();
        let count = rows.div_ceil(max_rows).next_multiple_of(threads).min(rows);
        // The product is computed as a `u64`, because it could overflow a 32-bit `usize`.
        let top_of =
            move |band| area.rows.start + (rows as u64 * band as u64 / count as u64) as usize;
        (0..count).map(move |band| top_of(band)..top_of(band + 1))
    }

    fn leftmost_window(&self, area: &Area) -> Window {
        let Range { start, end } = area.words;
        let halo_unless =
            |is_at_edge: bool| usize::from(!(is_at_edge && self.board.has_dead_edges()));
        let left_halo = halo_unless(start == 0);
        let right_halo = halo_unless(end == self.words_per_row);
        let needed = left_halo + area.words.len() + right_halo;
        let width = if needed >= self.window_words {
            self.window_words
        } else {
            self.cheapest_split(needed).first_width
        };
        // If the window ends before the area does, its last word is halo, because there are more
        // cells to its right.
        let end = if width >= needed { end } else { start + width - left_halo - 1 };
        Window { area: Area { rows: area.rows.clone(), words: start..end }, left_halo, width }
    }

    /// Returns the cheapest way to cover `needed` words. A window's width is a power of two, so the
    /// choice is between one window that is too wide, and a window of half that width followed by
    /// more windows for the rest.
    fn cheapest_split(&self, needed: usize) -> Split {
        let width = needed.next_power_of_two().max(self.narrow.lanes);
        let whole = Split { first_width: width, cost: width + WORDS_OF_OVERHEAD };
        let half = width / 2;
        if width == needed || half < self.narrow.lanes.max(MIN_WORDS_AFTER_A_SPLIT) {
            return whole;
        }
        let rest = self.cheapest_split(needed - half + WORDS_OF_HALO);
        let split = Split { first_width: half, cost: half + WORDS_OF_OVERHEAD + rest.cost };
        if split.cost < whole.cost { split } else { whole }
    }

    /// Returns the number of windows to run before pasting: enough to keep the threads busy, and
    /// few enough that the results take little memory.
    pub fn batch_length(&self, windows: &[Window], threads: usize) -> usize {
        let full_windows = if threads == 1 { 1 } else { WINDOWS_FOR_A_THREAD * threads };
        let enough_words = full_windows * self.window_rows * self.window_words;
        let mut words = 0;
        for (index, window) in windows.iter().enumerate() {
            words += window.size();
            if words >= enough_words {
                return index + 1;
            }
        }
        windows.len()
    }
}

/// A way to cut a row into windows, and what all of them cost.
struct Split {
    first_width: usize,
    cost: usize,
}
