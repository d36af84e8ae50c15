//! One window's pass: cut it out of the grid, step it in a scratch buffer, and keep the middle.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::activity::note_changes;
use super::interleave::{locate, transpose};
use super::kernel;
use super::plan::{Area, Pass, Window};
use crate::cells::Grid;
use crate::engine::logic::{Circuit, Conway, Polynomial};
use crate::error::NoMemory;

/// The new cells of a window's area, waiting until no other window needs the old ones.
pub struct Patch {
    pub window: Window,
    words: Vec<u64>,
    changed: Vec<Area>,
}

impl Patch {
    pub fn new(window: Window, mut words: Vec<u64>) -> Result<Self, NoMemory> {
        words.clear();
        words.try_reserve(window.area.rows.len() * window.area.words.len())?;
        Ok(Self { window, words, changed: Vec::new() })
    }

    /// Gives back the buffer.
    pub fn paste(mut self, grid: &mut Grid, changed: &mut Vec<Area>) -> Vec<u64> {
        let Area { rows, words } = self.window.area;
        if !self.changed.is_empty() {
            for (row, new) in rows.zip(self.words.chunks_exact(words.len())) {
                grid.row_mut(row)[words.clone()].copy_from_slice(new);
            }
        }
        changed.append(&mut self.changed);
        self.words
    }
}

pub struct Job<'a> {
    pub grid: &'a Grid,
    pub pass: &'a Pass,
    pub polynomial: Option<Polynomial<bool>>,
}

/// How the rows of a window lie in its strips. Row 0 and the last row are the dead rows beyond a
/// dead edge, if the window reaches one.
struct Layout {
    /// The row of the grid that is row 0 here.
    top: isize,
    height: usize,
    area: Range<usize>,
}

thread_local! {
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

const MOST_WORDS: usize = 256;

impl Job<'_> {
    pub fn run(&self, patch: &mut Patch) -> Result<(), NoMemory> {
        SCRATCH.with_borrow_mut(
            |scratch| dispatch!(self.pass.level, simd => self.run_with(simd, patch, scratch)),
        )
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &self,
        simd: S,
        patch: &mut Patch,
        scratch: &mut Vec<u64>,
    ) -> Result<(), NoMemory> {
        let (layout, vectors) = (self.layout(&patch.window), patch.window.width / S::u64s::LEN);
        let strips = &mut carve(scratch, vectors + 2, layout.height * S::u64s::LEN)?;
        match vectors {
            1 => self.run_strips::<S, 1>(simd, patch, &layout, strips),
            2 => self.run_strips::<S, 2>(simd, patch, &layout, strips),
            4 => self.run_strips::<S, 4>(simd, patch, &layout, strips),
            8 => self.run_strips::<S, 8>(simd, patch, &layout, strips),
            16 => self.run_strips::<S, 16>(simd, patch, &layout, strips),
            _ => self.run_strips::<S, 32>(simd, patch, &layout, strips),
        }
        Ok(())
    }

    #[inline(always)]
    fn run_strips<S: Simd, const N: usize>(
        &self,
        simd: S,
        patch: &mut Patch,
        layout: &Layout,
        strips: &mut [&mut [u64]],
    ) {
        simd.vectorize(
            #[inline(always)]
            || self.cut::<S, N>(simd, &patch.window, layout, strips),
        );
        self.advance(simd, &patch.window, layout, strips);
        simd.vectorize(
            #[inline(always)]
            || self.keep::<S, N>(simd, patch, layout, strips),
        );
    }

    fn layout(&self, window: &Window) -> Layout {
        let (&Pass { rows, depth, wrap, .. }, area) = (self.pass, &window.area.rows);
        let halo = |room: usize| if wrap { depth } else { depth.min(room + 1) };
        let (above, below) = (halo(area.start), halo(rows - area.end));
        Layout {
            top: area.start as isize - above as isize,
            height: above + area.len() + below,
            area: above..above + area.len(),
        }
    }

    #[inline(always)]
    fn cut<S: Simd, const N: usize>(
        &self,
        simd: S,
        window: &Window,
        layout: &Layout,
        strips: &mut [&mut [u64]],
    ) {
        let (lanes, mut buffer) = (S::u64s::LEN, [0; MOST_WORDS]);
        let first = window.area.words.start as isize - window.margin as isize;
        for row in 0..layout.height {
            let words = self.words_at(layout.top + row as isize, first, &mut buffer[..N * lanes]);
            let mut vectors = [S::u64s::splat(simd, 0); N];
            for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(lanes)) {
                *vector = S::u64s::from_slice(simd, words);
            }
            transpose::<S, N>(&mut vectors);
            for (vector, strip) in vectors.iter().zip(&mut strips[1..=N]) {
                vector.store_slice(&mut strip[row * lanes..][..lanes]);
            }
        }
    }

    /// Part of a row, as seen beyond the edges too.
    #[inline(always)]
    fn words_at<'a>(&'a self, row: isize, first: isize, buffer: &'a mut [u64]) -> &'a [u64] {
        let Pass { rows, columns, words, wrap, .. } = *self.pass;
        let row = match row as usize {
            row if row < rows => self.grid.row(row),
            _ if wrap => self.grid.row(row.rem_euclid(rows as isize) as usize),
            _ => &[],
        };
        let plain = if wrap { &row[..columns / 64] } else { row };
        let (skip, start) = (usize::from(first < 0), first.max(0) as usize);
        if let (0, Some(words)) = (skip, plain.get(start..start + buffer.len())) {
            return words;
        }
        buffer.fill(0);
        let inside = plain.get(start..).unwrap_or_default();
        buffer[skip..].iter_mut().zip(inside).for_each(|(slot, word)| *slot = *word);
        for index in [-1, words as isize - 1, words as isize] {
            if let (true, Some(slot)) = (wrap, buffer.get_mut((index - first) as usize)) {
                *slot = wrapped_word(row, columns, index);
            }
        }
        buffer
    }

    #[inline(never)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        layout: &Layout,
        strips: &mut [&mut [u64]],
    ) {
        match &self.polynomial {
            None => simd.vectorize(
                #[inline(always)]
                || self.advance_by(simd, &Conway, window, layout, strips),
            ),
            Some(polynomial) => simd.vectorize(
                #[inline(always)]
                || {
                    self.advance_by(
                        simd,
                        &polynomial.spread(S::u64s::splat(simd, 0)),
                        window,
                        layout,
                        strips,
                    );
                },
            ),
        }
    }

    #[inline(always)]
    fn advance_by<S: Simd>(
        &self,
        simd: S,
        circuit: &impl Circuit<S::u64s>,
        window: &Window,
        layout: &Layout,
        strips: &mut [&mut [u64]],
    ) {
        let lanes = S::u64s::LEN;
        // Killing the first column past a dead edge after each step keeps out all that lies beyond.
        let past_edge = self.pass.columns + 64 * window.margin - 64 * window.area.words.start;
        let guard = (!self.pass.wrap && past_edge < 64 * window.width)
            .then(|| locate(past_edge, strips.len() - 2, lanes));
        for steps_left in (0..self.pass.depth).rev() {
            let Range { start, end } = layout.area;
            let rows =
                start.saturating_sub(steps_left).max(1)..(end + steps_left).min(layout.height - 1);
            kernel::step(simd, circuit, strips, rows.clone());
            if let Some((vector, lane, bit)) = guard {
                let mut keep = S::u64s::splat(simd, !0);
                keep[lane] = !(1 << bit);
                for words in
                    strips[1 + vector][rows.start * lanes..rows.end * lanes].chunks_exact_mut(lanes)
                {
                    (S::u64s::from_slice(simd, words) & keep).store_slice(words);
                }
            }
        }
    }

    #[inline(always)]
    fn keep<S: Simd, const N: usize>(
        &self,
        simd: S,
        patch: &mut Patch,
        layout: &Layout,
        strips: &[&mut [u64]],
    ) {
        let (lanes, Area { rows, words }) = (S::u64s::LEN, patch.window.area.clone());
        let (mut buffer, mut differences) = ([0; MOST_WORDS], [0; MOST_WORDS]);
        let mask = if words.end == self.pass.words { self.grid.last_word_mask() } else { !0 };
        let mut tile_top = rows.start;
        for (row, at) in rows.clone().zip(layout.area.clone()) {
            let mut vectors = [S::u64s::splat(simd, 0); N];
            for (vector, strip) in vectors.iter_mut().zip(&strips[1..=N]) {
                *vector = S::u64s::from_slice(simd, &strip[at * lanes..][..lanes]);
            }
            transpose::<S, N>(&mut vectors);
            for (vector, words) in vectors.iter().zip(buffer.chunks_exact_mut(lanes)) {
                vector.store_slice(words);
            }
            let new = &mut buffer[patch.window.margin..][..words.len()];
            new[words.len() - 1] &= mask;
            for ((difference, new), old) in
                differences.iter_mut().zip(&*new).zip(&self.grid.row(row)[words.clone()])
            {
                *difference |= new ^ old;
            }
            patch.words.extend_from_slice(new);
            if row + 1 == rows.end || row + 1 - tile_top == self.pass.tile_rows {
                note_changes(
                    &mut patch.changed,
                    tile_top..row + 1,
                    words.start,
                    &mut differences[..words.len()],
                );
                tile_top = row + 1;
            }
        }
    }
}

/// Word `index` of a row that repeats without end.
#[inline(always)]
fn wrapped_word(row: &[u64], columns: usize, index: isize) -> u64 {
    let (mut word, mut filled) = (0, 0);
    let mut column = (index * 64).rem_euclid(columns as isize) as usize;
    while filled < 64 {
        let length = (64 - column % 64).min(columns - column);
        word |= row[column / 64] >> (column % 64) << filled;
        (filled, column) =
            (filled + length, if column + length == columns { 0 } else { column + length });
    }
    word
}

/// Cuts `count` strips from the scratch buffer, aligned to cache lines. Each is an odd number of
/// lines long, or the same row of every strip would compete for one place in the cache.
fn carve(scratch: &mut Vec<u64>, count: usize, words: usize) -> Result<Vec<&mut [u64]>, NoMemory> {
    const LINE: usize = 8;
    let stride = (words.div_ceil(LINE) | 1) * LINE;
    let missing = (count * stride + LINE).saturating_sub(scratch.len());
    scratch.try_reserve(missing)?;
    scratch.resize(scratch.len() + missing, 0);
    let start = scratch.as_ptr().align_offset(8 * LINE).min(LINE);
    Ok(scratch[start..].chunks_exact_mut(stride).take(count).collect())
}
