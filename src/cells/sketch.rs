//! Building a tree from live cells that come in any order.

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree, try_push};
use crate::error::{Error, NoMemory, Result};
use crate::limits;
use crate::region::{Point, Region};

/// A row and a column of leaves, counted from the centre of the tree.
pub type LeafIndex = (i64, i64);

pub fn leaf_index((row, column): Point) -> LeafIndex {
    let index = |cell: i128| (cell >> Leaf::LEVEL) as i64;
    (index(row - Tree::CENTRE.0), index(column - Tree::CENTRE.1))
}

#[derive(Default)]
pub struct Sketch {
    leaves: HashMap<LeafIndex, [u16; Leaf::SIDE]>,
    listed: u64,
}

impl Sketch {
    /// Brings `length` cells of one row to life, starting at `start`.
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<()> {
        self.listed = self.listed.saturating_add(length);
        if length > limits::SIDE || self.listed > limits::LISTED_CELLS {
            let (all, run) = (limits::LISTED_CELLS.ilog2(), limits::SIDE);
            return Err(Error::too_large("there are too many live cells").advise(format!(
                "this format holds 2^{all} live cells, {run} to a run; macrocell holds more"
            )));
        }
        Region::sized(start, 1, length.into())?;
        let row = (start.0 - Tree::CENTRE.0) as usize % Leaf::SIDE;
        let mut offset = (start.1 - Tree::CENTRE.1) as u64 % Leaf::SIDE as u64;
        let (mut index, mut left) = (leaf_index(start), length);
        while left > 0 {
            let piece = left.min(Leaf::SIDE as u64 - offset);
            self.leaves.try_reserve(1).map_err(NoMemory::from)?;
            self.leaves.entry(index).or_default()[row] |= (((1_u32 << piece) - 1) << offset) as u16;
            (index.1, offset, left) = (index.1 + 1, 0, left - piece);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Tree, NoMemory> {
        let (mut store, mut leaves) = (Store::default(), Vec::new());
        for (index, rows) in self.leaves {
            try_push(&mut leaves, (index, store.add_leaf(Leaf::from_rows(|row| rows[row]))?))?;
        }
        assemble(store, leaves)
    }
}

/// The smallest tree that has these leaves of `store` in these places.
pub fn assemble(mut store: Store, mut leaves: Vec<(LeafIndex, Id)>) -> Result<Tree, NoMemory> {
    let magnitude = |index: i64| index.max(!index) as u64;
    let reach = leaves.iter().fold(0, |all, ((r, c), _)| all | magnitude(*r) | magnitude(*c));
    let height = u64::BITS - reach.leading_zeros() + 1;
    for ((row, column), _) in &mut leaves {
        *row += 1 << (height - 1);
        *column += 1 << (height - 1);
    }
    let root = join_all(&mut store, &mut leaves, height)?;
    Ok(Tree { store, root, level: Leaf::LEVEL + height })
}

fn join_all(
    store: &mut Store,
    mut leaves: &mut [(LeafIndex, Id)],
    height: u32,
) -> Result<Id, NoMemory> {
    if leaves.is_empty() || height == 0 {
        return Ok(leaves.first().map_or(Id::EMPTY, |&(_, leaf)| leaf));
    }
    let half = |index: i64| (index >> (height - 1) & 1) as usize;
    let quadrant_of = |&((row, column), _): &(LeafIndex, Id)| 2 * half(row) + half(column);
    leaves.sort_unstable_by_key(quadrant_of);
    let mut quadrants = [Id::EMPTY; 4];
    for (index, quadrant) in quadrants.iter_mut().enumerate() {
        let (inside, rest) =
            leaves.split_at_mut(leaves.partition_point(|l| quadrant_of(l) == index));
        (*quadrant, leaves) = (join_all(store, inside, height - 1)?, rest);
    }
    store.join(quadrants)
}
