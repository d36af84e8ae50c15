//! Building a tree from live cells that come in any order.

use foldhash::HashMap;

use super::assemble::{LeafPosition, assemble};
use super::{Leaf, Store, Tree};
use crate::cells::try_push;
use crate::error::{Error, NoMemory, Result};
use crate::limits;
use crate::region::{Point, Region};

/// From this length on, a run is set on the finished tree, and not leaf by leaf. It then crosses a
/// thousand leaves, which cost more than its two ends do at every level of the tallest tree.
const LONG_RUN: u64 = 1 << 14;

#[derive(Default)]
pub struct TreeBuilder {
    /// The rows of each live leaf, from the top.
    leaves: HashMap<LeafPosition, [u16; Leaf::SIDE]>,
    /// Runs mostly come in reading order, so gathering those of one word saves most look-ups.
    pending: Word,
    long_runs: Vec<Region>,
    /// The sum of the lengths of the runs so far.
    listed_cells: u64,
}

/// 64 cells of one row.
#[derive(Default)]
struct Word {
    row: i64,
    /// The column of the lowest bit, which is a multiple of 64.
    left: i64,
    bits: u64,
}

impl TreeBuilder {
    /// Brings `length` cells of one row to life, starting at `start`.
    #[inline]
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<()> {
        self.listed_cells = self.listed_cells.saturating_add(length);
        if length > limits::SIDE || self.listed_cells > limits::LISTED_CELLS {
            return Err(too_many_cells());
        }
        let run = Region::sized(start, 1, length.into())?;
        if length >= LONG_RUN {
            return Ok(try_push(&mut self.long_runs, run)?);
        }
        let mut first = run.left;
        loop {
            let end_of_word = first | 63;
            self.add_within_word(run.top, first, run.right.min(end_of_word))?;
            if run.right <= end_of_word {
                return Ok(());
            }
            first = end_of_word + 1;
        }
    }

    #[inline]
    fn add_within_word(&mut self, row: i64, first: i64, last: i64) -> Result<(), NoMemory> {
        let left = first & !63;
        if row != self.pending.row || left != self.pending.left {
            self.flush()?;
            self.pending = Word { row, left, bits: 0 };
        }
        let from_first = u64::MAX << (first & 63);
        let up_to_last = u64::MAX >> (63 - (last & 63));
        self.pending.bits |= from_first & up_to_last;
        Ok(())
    }

    /// Moves the pending word into its leaves.
    fn flush(&mut self) -> Result<(), NoMemory> {
        let word = std::mem::take(&mut self.pending);
        self.add_to_leaves((word.row.into(), word.left.into()), word.bits)
    }

    /// Brings to life the cells that are set in a word, whose lowest bit is at `(row, column)`.
    pub(super) fn add_to_leaves(
        &mut self,
        (row, column): Point,
        bits: u64,
    ) -> Result<(), NoMemory> {
        let mut position = LeafPosition::of_cell((row, column));
        let (top, left) = position.corner();
        let mut bits = u128::from(bits) << (column - left);
        self.leaves.try_reserve(Leaf::PER_WORD + 1)?;
        while bits != 0 {
            if bits as u16 != 0 {
                self.leaves.entry(position).or_default()[(row - top) as usize] |= bits as u16;
            }
            bits >>= Leaf::SIDE;
            position = position.east_by(1);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tree, NoMemory> {
        self.flush()?;
        let mut store = Store::default();
        let mut leaves = Vec::new();
        for (position, rows) in self.leaves {
            let leaf = store.add_leaf(Leaf::from_rows(|row| rows[row]))?;
            try_push(&mut leaves, (position, leaf))?;
        }
        let mut tree = assemble(store, leaves)?;
        for run in self.long_runs {
            tree.set_run(run, true)?;
        }
        Ok(tree)
    }
}

#[cold]
fn too_many_cells() -> Error {
    Error::too_large("there are too many live cells").advise(format!(
        "this format holds 2^{} live cells, {} to a run; macrocell holds more",
        limits::LISTED_CELLS.ilog2(),
        limits::SIDE
    ))
}
