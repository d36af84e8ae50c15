//! The plain path for edges that have no [axes](Topology::has_axes): fill a border with the cells
//! beyond them, and take one step, a row at a time. The border and the three rows in use are copies,
//! so each result can overwrite its row.

use fearless_simd::prelude::*;

use super::kernel::{Circuit, Kernel, with_circuit};
use super::settings::Settings;
use crate::cells::{Bitmap, zeroed};
use crate::error::NoMemory;
use crate::topology::Topology;

/// A row has a word before it, and after it enough to fill the widest vector and one more.
const WORDS_OF_PADDING: usize = 1 + MOST_LANES + 1;
const MOST_LANES: usize = 8;

pub fn advance(
    bitmap: &mut Bitmap,
    topology: Topology,
    kernel: &Kernel,
    steps: usize,
    settings: &Settings,
) -> Result<(), NoMemory> {
    let padded = || zeroed(bitmap.words_per_row() + WORDS_OF_PADDING);
    let mut rows = [padded()?, padded()?, padded()?];
    let mut next = padded()?;
    let mut border = Ring { top: padded()?, bottom: padded()?, sides: zeroed(bitmap.rows() + 2)? };
    for _ in 0..steps {
        border.fill(bitmap, topology);
        border.copy_row(bitmap, 0, &mut rows[1]);
        border.copy_row(bitmap, 1, &mut rows[2]);
        for row in 0..bitmap.rows() {
            rows.rotate_left(1);
            border.copy_row(bitmap, row + 2, &mut rows[2]);
            with_circuit!(settings.instruction_set(), *kernel, |simd, circuit| {
                step_row(
                    simd,
                    circuit,
                    &rows,
                    &mut next[..bitmap.words_per_row().next_multiple_of(MOST_LANES)],
                )
            });
            let words = bitmap.words_per_row();
            next[words - 1] &= bitmap.last_word_mask();
            bitmap.row_mut(row).copy_from_slice(&next[..words]);
        }
    }
    Ok(())
}

/// The cells just beyond the edges.
struct Ring {
    top: Vec<u64>,
    bottom: Vec<u64>,
    /// The left and the right one of each row, from the row above the board on.
    sides: Vec<[u8; 2]>,
}

impl Ring {
    fn fill(&mut self, bitmap: &Bitmap, topology: Topology) {
        let (rows, columns) = (bitmap.rows() as isize, bitmap.columns() as isize);
        let is_live = |position| {
            topology.locate(bitmap.size(), position).is_some_and(|cell| bitmap.is_live(cell))
        };
        for (words, row) in [(&mut self.top, -1), (&mut self.bottom, rows)] {
            words.fill(0);
            for column in 0..columns {
                words[column as usize / 64] |= u64::from(is_live((row, column))) << (column % 64);
            }
        }
        for (sides, row) in self.sides.iter_mut().zip(-1..) {
            *sides = [is_live((row, -1)).into(), is_live((row, columns)).into()];
        }
    }

    /// Row 0 is the one above the board.
    fn copy_row(&self, bitmap: &Bitmap, row: usize, padded: &mut [u64]) {
        let words = bitmap.words_per_row();
        padded[1..=words].copy_from_slice(match row {
            0 => &self.top[..words],
            _ if row > bitmap.rows() => &self.bottom[..words],
            _ => bitmap.row(row - 1),
        });
        let [left, right] = self.sides[row].map(u64::from);
        padded[0] = left << 63;
        padded[1 + words] = 0;
        padded[1 + bitmap.columns() / 64] |= right << (bitmap.columns() % 64);
    }
}

#[inline(always)]
fn step_row<S: Simd, C: Circuit<S::u64s>>(
    simd: S,
    circuit: &C,
    [above, middle, below]: &[Vec<u64>; 3],
    next: &mut [u64],
) {
    for (words, start) in next.chunks_exact_mut(S::u64s::LEN).zip((0..).step_by(S::u64s::LEN)) {
        let above = row::<S, C>(simd, &above[start..]);
        let middle = row::<S, C>(simd, &middle[start..]);
        let below = row::<S, C>(simd, &below[start..]);
        circuit.next([above, middle, below]).store_slice(words);
    }
}

/// `words` start with the one before the vector.
#[inline(always)]
fn row<S: Simd, C: Circuit<S::u64s>>(simd: S, words: &[u64]) -> C::Row {
    let lanes = S::u64s::LEN;
    let words = &words[..lanes + 2];
    let before = S::u64s::from_slice(simd, &words[..lanes]);
    let cells = S::u64s::from_slice(simd, &words[1..=lanes]);
    let after = S::u64s::from_slice(simd, &words[2..]);
    C::row(cells << 1 | before >> 63, cells, cells >> 1 | after << 63)
}
