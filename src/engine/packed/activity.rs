//! Skipping what has settled.
//!
//! If nothing within `depth` cells of a tile changed over the last pass, then this pass starts from
//! the same cells as that one did, and ends with the same cells too. Only the two ends of a pass
//! are compared, so anything whose period divides the depth counts as settled: at depth 60, periods
//! 2, 3, 4, 5, 6, 10, 12, 15, 20, 30 and 60.

use std::ops::Range;

use super::plan::Pass;
use crate::cells::Bitmap;

pub struct Activity {
    pub depth: usize,
    pub changed: Vec<Change>,
}

pub struct Change {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// Words in one row of tiles.
pub struct Span {
    pub tile_row: usize,
    pub words: Range<usize>,
}

impl Activity {
    /// With no earlier pass to go by, an empty board serves as one, unless the rule would fill it.
    pub fn assume(grid: &Bitmap, pass: &Pass) -> Self {
        let Pass { rows, columns, words, depth, tile_rows, .. } = *pass;
        if pass.kernel.fills_empty_space() {
            return Self { depth, changed: vec![Change { rows: 0..rows, columns: 0..columns }] };
        }
        let (mut changed, mut live) = (Vec::new(), vec![0; words]);
        for top in (0..rows).step_by(tile_rows) {
            let tile = top..rows.min(top + tile_rows);
            for row in grid.rows_in(tile.clone()) {
                live.iter_mut().zip(row).for_each(|(live, word)| *live |= word);
            }
            note_changes(&mut changed, tile, 0, &mut live);
        }
        Self { depth, changed }
    }

    pub fn cells(&self) -> usize {
        self.changed.iter().map(|change| change.rows.len() * change.columns.len()).sum()
    }

    /// Whether every change is more than a pass away from the edges.
    pub fn is_clear_of_edges(&self, pass: &Pass) -> bool {
        let is_clear =
            |range: &Range<usize>, length| range.start.min(length - range.end) > self.depth;
        self.changed.iter().all(|change| {
            is_clear(&change.rows, pass.rows) && is_clear(&change.columns, pass.columns)
        })
    }

    /// What is within reach of a change, in reading order.
    pub fn due(&self, pass: &Pass) -> Vec<Span> {
        let mut spans = Vec::new();
        for change in &self.changed {
            for rows in within_reach(&change.rows, pass.rows, pass) {
                for columns in within_reach(&change.columns, pass.columns, pass) {
                    let words = columns.start / 64..columns.end.div_ceil(64);
                    let tile_rows = rows.start / pass.tile_rows..rows.end.div_ceil(pass.tile_rows);
                    spans.extend(tile_rows.map(|tile_row| Span { tile_row, words: words.clone() }));
                }
            }
        }
        spans.sort_unstable_by_key(|span| (span.tile_row, span.words.start));
        spans.dedup_by(|next, span| {
            let touches =
                next.tile_row == span.tile_row && next.words.start <= span.words.end + GAP;
            span.words.end = span.words.end.max(if touches { next.words.end } else { 0 });
            touches
        });
        spans
    }
}

/// Stepping a gap of this many words costs no more than the two halos that would go round it.
const GAP: usize = 2;

/// Notes the set bits of `words`, which start at word `first` of `rows`, and clears them.
pub fn note_changes(
    changed: &mut Vec<Change>,
    rows: Range<usize>,
    first: usize,
    words: &mut [u64],
) {
    let mut rest = (first..).zip(&*words).filter(|&(_, &bits)| bits != 0).peekable();
    while let Some(mut last @ (index, bits)) = rest.next() {
        while let Some(next) = rest.next_if(|next| next.0 <= last.0 + 1 + GAP) {
            last = next;
        }
        let columns =
            64 * index + bits.trailing_zeros() as usize..64 * last.0 + last.1.ilog2() as usize + 1;
        match changed.last_mut() {
            Some(above)
                if above.rows.end == rows.start
                    && (above.columns.start / 64, (above.columns.end - 1) / 64)
                        == (index, last.0) =>
            {
                above.rows.end = rows.end;
                above.columns =
                    above.columns.start.min(columns.start)..above.columns.end.max(columns.end);
            }
            _ => changed.push(Change { rows: rows.clone(), columns }),
        }
    }
    words.fill(0);
}

/// The rows or columns that a change in `range` can reach in one pass, on a side of this length.
fn within_reach(
    range: &Range<usize>,
    length: usize,
    pass: &Pass,
) -> impl Iterator<Item = Range<usize>> {
    let direct = range.start.saturating_sub(pass.depth)..length.min(range.end + pass.depth);
    let round_the_start = (length + range.start).saturating_sub(pass.depth)..length;
    let round_the_end = 0..(range.end + pass.depth).saturating_sub(length).min(length);
    let parts = if pass.wrap { 3 } else { 1 };
    [direct, round_the_start, round_the_end].into_iter().take(parts).filter(|part| !part.is_empty())
}
