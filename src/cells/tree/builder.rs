//! Building a tree from live cells that come in any order.

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree};
use crate::cells::try_push;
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
pub struct TreeBuilder {
    leaves: HashMap<LeafIndex, [u16; Leaf::SIDE]>,
    /// The last word that was drawn on, by its leftmost cell. Runs mostly come in reading order.
    wet: ((i64, i64), u64),
    long_runs: Vec<Region>,
    listed: u64,
}

/// From this length on, a run is drawn on the finished tree, and not leaf by leaf.
const LONG_RUN: u64 = 1 << 14;

impl TreeBuilder {
    /// Brings `length` cells of one row to life, starting at `start`.
    #[inline]
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<()> {
        self.listed = self.listed.saturating_add(length);
        if length > limits::SIDE || self.listed > limits::LISTED_CELLS {
            return Err(too_many_cells());
        }
        let run = Region::sized(start, 1, length.into())?;
        if length >= LONG_RUN {
            return Ok(try_push(&mut self.long_runs, run)?);
        }
        let Region { top, mut left, right, .. } = run;
        loop {
            let (word, last) = ((top, left & !63), right.min(left | 63));
            if word != self.wet.0 {
                self.dry()?;
                self.wet.0 = word;
            }
            self.wet.1 |= !0 << (left & 63) & !0 >> (63 - (last & 63));
            if last == right {
                return Ok(());
            }
            left = last + 1;
        }
    }

    fn dry(&mut self) -> Result<(), NoMemory> {
        let ((top, left), bits) = std::mem::take(&mut self.wet);
        let (index, row) = (
            leaf_index((top.into(), left.into())),
            (i128::from(top) - Tree::CENTRE.0) as usize % Leaf::SIDE,
        );
        self.leaves.try_reserve(4)?;
        for part in (0..4).filter(|part| (bits >> (16 * part)) as u16 != 0) {
            self.leaves.entry((index.0, index.1 + part)).or_default()[row] |=
                (bits >> (16 * part)) as u16;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tree, NoMemory> {
        self.dry()?;
        let (mut store, mut leaves) = (Store::default(), Vec::new());
        for (index, rows) in self.leaves {
            try_push(&mut leaves, (index, store.add_leaf(Leaf::from_rows(|row| rows[row]))?))?;
        }
        let mut tree = assemble(store, leaves)?;
        self.long_runs.into_iter().try_for_each(|run| tree.set_run(run, true))?;
        Ok(tree)
    }
}

#[cold]
fn too_many_cells() -> Error {
    let (all, run) = (limits::LISTED_CELLS.ilog2(), limits::SIDE);
    let help =
        format!("this format holds 2^{all} live cells, {run} to a run; macrocell holds more");
    Error::too_large("there are too many live cells").advise(help)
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
