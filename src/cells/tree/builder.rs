//! Building a tree from words of cells that come in any order.

use foldhash::HashMap;

use super::assemble::{LeafPosition, assemble};
use super::{Leaf, Store, Tree};
use crate::cells::try_push;
use crate::error::NoMemory;
use crate::region::Point;

#[derive(Default)]
pub struct TreeBuilder {
    /// The rows of each non-empty leaf, from top to bottom.
    leaves: HashMap<LeafPosition, [u16; Leaf::SIDE]>,
}

impl TreeBuilder {
    pub fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    /// Brings to life the cells that are set in a word, whose lowest bit is at `(row, column)`.
    /// Returns whether any of them was dead.
    pub fn add_word(&mut self, (row, column): Point, bits: u64) -> Result<bool, NoMemory> {
        let mut has_grown = false;
        let mut position = LeafPosition::of_cell((row, column));
        let (top, left) = position.corner();
        let mut bits = u128::from(bits) << (column - left);
        self.leaves.try_reserve(Leaf::PER_WORD + 1)?;
        while bits != 0 {
            if bits as u16 != 0 {
                let cells = &mut self.leaves.entry(position).or_default()[(row - top) as usize];
                has_grown |= bits as u16 & !*cells != 0;
                *cells |= bits as u16;
            }
            bits >>= Leaf::SIDE;
            position = position.east_by(1);
        }
        Ok(has_grown)
    }

    pub fn finish(self) -> Result<Tree, NoMemory> {
        let mut store = Store::default();
        let mut leaves = Vec::new();
        for (position, rows) in self.leaves {
            let leaf = store.add_leaf(Leaf::from_rows(|row| rows[row]))?;
            try_push(&mut leaves, (position, leaf))?;
        }
        assemble(store, leaves)
    }
}
