//! Building a tree from words of cells that come in any order.

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree, quadrant_index};
use crate::error::NoMemory;
use crate::region::Point;

#[derive(Default)]
pub struct TreeBuilder {
    /// The rows of each non-empty leaf, from top to bottom.
    leaves: HashMap<LeafPosition, [u16; Leaf::SIDE]>,
}

/// Where a leaf lies, counted in leaves from the centre of the tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LeafPosition {
    row: i64,
    column: i64,
}

impl Tree {
    /// Returns a tree of the cells in `words`, moved `down` and to the `right`. Each word is given
    /// with the position of its leftmost cell.
    pub fn of(
        mut words: impl Iterator<Item = (Point, u64)>,
        (down, right): Point,
    ) -> Result<Self, NoMemory> {
        let mut builder = TreeBuilder::default();
        words.try_for_each(|((row, column), bits)| {
            builder.add_word((row + down, column + right), bits).map(drop)
        })?;
        builder.finish()
    }
}

impl TreeBuilder {
    pub fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    /// Brings to life the cells that are set in a word, whose lowest bit is at `(row, column)`.
    /// Returns whether any of them was dead.
    pub fn add_word(&mut self, (row, column): Point, bits: u64) -> Result<bool, NoMemory> {
        let (down, right) = (row - Tree::CENTRE.0, column - Tree::CENTRE.1);
        let mut position = LeafPosition {
            row: (down >> Leaf::LEVEL) as i64,
            column: (right >> Leaf::LEVEL) as i64,
        };
        let row_in_leaf = down as usize % Leaf::SIDE;
        let mut bits = u128::from(bits) << (right as usize % Leaf::SIDE);
        let mut has_grown = false;
        self.leaves.try_reserve(Leaf::PER_WORD + 1)?;
        while bits != 0 {
            if bits as u16 != 0 {
                let cells = &mut self.leaves.entry(position).or_default()[row_in_leaf];
                has_grown |= bits as u16 & !*cells != 0;
                *cells |= bits as u16;
            }
            bits >>= Leaf::SIDE;
            position.column += 1;
        }
        Ok(has_grown)
    }

    /// Returns the smallest tree that holds the cells.
    pub fn finish(self) -> Result<Tree, NoMemory> {
        let levels = self.leaves.keys().map(|position| position.min_root_level());
        let level = levels.max().unwrap_or(Tree::MIN_LEVEL);
        let half = leaves_across_a_quadrant(level);
        let mut store = Store::default();
        let mut leaves = Vec::new();
        leaves.try_reserve_exact(self.leaves.len())?;
        for (LeafPosition { row, column }, rows) in self.leaves {
            // Make the position count from the root's corner. Each bit of the position then chooses
            // a quadrant at one level.
            let position = LeafPosition { row: row + half, column: column + half };
            leaves.push((position, store.add_leaf(Leaf::from_rows(|row| rows[row]))?));
        }
        let root = join_leaves(&mut store, &mut leaves, level)?;
        Ok(Tree { store, root, level })
    }
}

impl LeafPosition {
    /// The level of the smallest root that holds the leaf.
    fn min_root_level(self) -> u32 {
        // A root reaches equally far on both sides of the centre: from leaf -1 to 0, from -2 to 1,
        // from -4 to 3 and so on.
        let leaves_from_centre = |index: i64| if index < 0 { -1 - index } else { index };
        let distance = leaves_from_centre(self.row).max(leaves_from_centre(self.column));
        Tree::MIN_LEVEL + (i64::BITS - distance.leading_zeros())
    }
}

/// Returns the square of `level` that is made of these leaves.
fn join_leaves(
    store: &mut Store,
    leaves: &mut [(LeafPosition, Id)],
    level: u32,
) -> Result<Id, NoMemory> {
    let Some(&(_, first_leaf)) = leaves.first() else { return Ok(Id::EMPTY) };
    if level == Leaf::LEVEL {
        debug_assert_eq!(leaves.len(), 1);
        return Ok(first_leaf);
    }
    let half = leaves_across_a_quadrant(level);
    let quadrant_of = |(position, _): &(LeafPosition, Id)| {
        quadrant_index(position.row & half != 0, position.column & half != 0)
    };
    leaves.sort_unstable_by_key(quadrant_of);
    let mut quadrants = [Id::EMPTY; 4];
    for inside in leaves.chunk_by_mut(|a, b| quadrant_of(a) == quadrant_of(b)) {
        let index = quadrant_of(&inside[0]);
        quadrants[index] = join_leaves(store, inside, level - 1)?;
    }
    store.join(quadrants)
}

fn leaves_across_a_quadrant(level: u32) -> i64 {
    1 << (level - 1 - Leaf::LEVEL)
}
