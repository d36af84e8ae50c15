//! Skipping what has settled.
//!
//! If nothing within `depth` cells of a block changed during the last pass, then this pass starts
//! from the same cells as the last pass did, and so gives the same result. Only the start and the
//! end of a pass are compared, so anything whose period divides the depth counts as *settled*: at
//! depth 60, periods 2, 3, 4, 5, 6, 10, 12, 15, 20, 30 and 60.
//!
//! A block is one word wide and a few rows high. It is *due* if a change can reach it.

use std::ops::Range;

use super::plan::{Pass, hull};
use crate::cells::Bitmap;
use crate::engine::unfolded::Piece;

/// The areas that changed during a pass of `depth` steps.
pub struct Activity {
    pub depth: usize,
    pub changed: Vec<Change>,
}

/// A rectangle of cells, some of which changed.
pub struct Change {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The number of squares of 32 × 32 cells that changed. Each square is half of a block.
    squares: usize,
}

/// Blocks that lie side by side.
pub struct Blocks {
    pub block_row: usize,
    pub words: Range<usize>,
}

/// A gap of up to this many unchanged words is stepped, and not skipped. Skipping it would need a
/// word of halo on each side, which costs at least as much.
const MAX_WORDS_IN_A_GAP: usize = 2;

impl Activity {
    /// Returns the activity to assume before the first pass. The previous board is taken to be
    /// empty, so every live cell counts as changed. Under a B0 rule, the whole board counts as
    /// changed.
    pub fn assume(bitmap: &Bitmap, pass: &Pass) -> Self {
        let changed = if pass.kernel.fills_empty_space() {
            let squares = bitmap.words().len() / 16;
            vec![Change { rows: 0..bitmap.rows(), columns: 0..bitmap.columns(), squares }]
        } else {
            changes_from_empty(bitmap, pass)
        };
        Self { depth: pass.depth, changed }
    }

    /// Returns the approximate number of tiles that these changes would make due in the tiled
    /// engine. A tile has 9/16 of the cells of a square.
    pub fn changed_tiles(&self) -> usize {
        self.changed.iter().map(|change| change.squares).sum::<usize>() * 16 / 9
    }

    /// Returns whether every change is more than `pass.depth` cells away from the edges.
    pub fn is_clear_of_edges(&self, pass: &Pass) -> bool {
        self.changed.iter().all(|change| change.distance_to_edges(pass) > pass.depth)
    }

    /// Returns the blocks that a change can reach, in reading order.
    pub fn due(&self, pass: &Pass) -> Vec<Blocks> {
        let mut due = Vec::new();
        for change in &self.changed {
            for Piece { rows, columns, .. } in
                pass.board.reach(&change.rows, &change.columns, pass.depth)
            {
                let block_rows = rows.start / pass.block_rows..rows.end.div_ceil(pass.block_rows);
                due.extend(
                    block_rows.map(|block_row| Blocks { block_row, words: words_of(&columns) }),
                );
            }
        }
        due.sort_unstable_by_key(|blocks| (blocks.block_row, blocks.words.start));
        due.dedup_by(|next, blocks| blocks.absorb(next));
        due
    }
}

impl Change {
    fn distance_to_edges(&self, pass: &Pass) -> usize {
        let vertical = self.rows.start.min(pass.board.rows - self.rows.end);
        let horizontal = self.columns.start.min(pass.board.columns - self.columns.end);
        vertical.min(horizontal)
    }
}

impl Blocks {
    /// Extends these blocks to include `next`, if `next` is near enough, and returns whether it
    /// did. `next` must come later in reading order.
    fn absorb(&mut self, next: &Self) -> bool {
        let is_near = next.block_row == self.block_row
            && next.words.start <= self.words.end + MAX_WORDS_IN_A_GAP;
        if is_near {
            self.words.end = self.words.end.max(next.words.end);
        }
        is_near
    }
}

fn changes_from_empty(bitmap: &Bitmap, pass: &Pass) -> Vec<Change> {
    let mut changed = Vec::new();
    let mut live = vec![0; pass.words_per_row];
    for rows in pass.blocks_of(0..bitmap.rows()) {
        for row in bitmap.rows_in(rows.clone()) {
            for (live, word) in live.iter_mut().zip(row) {
                *live |= word;
            }
        }
        record_changes(&mut changed, rows, 0, &live);
        live.fill(0);
    }
    changed
}

/// Adds the changes in `rows` to `changed`. `flipped` has a bit set for each column that changed,
/// and starts at word `first_word` of the row.
pub fn record_changes(
    changed: &mut Vec<Change>,
    rows: Range<usize>,
    first_word: usize,
    flipped: &[u64],
) {
    let mut words = (first_word..).zip(flipped).filter(|&(_, &bits)| bits != 0).peekable();
    while let Some((first, first_bits)) = words.next() {
        let (mut last, mut last_bits) = (first, first_bits);
        while let Some(near) = words.next_if(|&(next, _)| next - last - 1 <= MAX_WORDS_IN_A_GAP) {
            (last, last_bits) = near;
        }
        let leftmost = 64 * first + first_bits.trailing_zeros() as usize;
        let rightmost = 64 * last + last_bits.ilog2() as usize;
        let halves: &[u32] = bytemuck::cast_slice(&flipped[first - first_word..=last - first_word]);
        let squares = halves.iter().filter(|&&half| half != 0).count();
        record(changed, Change { rows: rows.clone(), columns: leftmost..rightmost + 1, squares });
    }
}

/// Adds a change to the list. If the previous change is directly above it and covers the same
/// words, the two are merged, which keeps the list short.
#[inline]
fn record(changed: &mut Vec<Change>, change: Change) {
    if let Some(above) = changed.last_mut()
        && above.rows.end == change.rows.start
        && words_of(&above.columns) == words_of(&change.columns)
    {
        above.rows.end = change.rows.end;
        above.squares += change.squares;
        above.columns = hull(&above.columns, &change.columns);
    } else {
        changed.push(change);
    }
}

fn words_of(columns: &Range<usize>) -> Range<usize> {
    columns.start / 64..columns.end.div_ceil(64)
}
