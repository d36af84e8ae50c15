//! Joining leaves, wherever they lie, into a tree.

use super::{Id, Leaf, Store, Tree, quadrant_index};
use crate::error::NoMemory;
use crate::region::Point;

/// Where a leaf lies, counted in leaves from the centre of the tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LeafPosition {
    pub row: i64,
    pub column: i64,
}

impl LeafPosition {
    pub fn of_cell((row, column): Point) -> Self {
        Self {
            row: ((row - Tree::CENTRE.0) >> Leaf::LEVEL) as i64,
            column: ((column - Tree::CENTRE.1) >> Leaf::LEVEL) as i64,
        }
    }

    /// The leaf's top left cell.
    pub fn corner(self) -> Point {
        let top = (i128::from(self.row) << Leaf::LEVEL) + Tree::CENTRE.0;
        let left = (i128::from(self.column) << Leaf::LEVEL) + Tree::CENTRE.1;
        (top, left)
    }

    pub fn east_by(self, leaves: usize) -> Self {
        Self { column: self.column + leaves as i64, ..self }
    }

    /// The level of the smallest root that holds the leaf.
    fn min_root_level(self) -> u32 {
        // A root reaches equally far on both sides of the centre: from leaf -1 to 0, from -2 to 1,
        // from -4 to 3 and so on.
        let leaves_from_centre = |index: i64| if index < 0 { -1 - index } else { index };
        let distance = leaves_from_centre(self.row).max(leaves_from_centre(self.column));
        Tree::MIN_LEVEL + (i64::BITS - distance.leading_zeros())
    }
}

/// Returns the smallest tree that has these leaves of `store` at these positions. The positions
/// must all be different.
pub fn assemble(mut store: Store, mut leaves: Vec<(LeafPosition, Id)>) -> Result<Tree, NoMemory> {
    let levels = leaves.iter().map(|(position, _)| position.min_root_level());
    let level = levels.max().unwrap_or(Tree::MIN_LEVEL);
    // Make the positions count from the root's corner. Each bit of a position then chooses a
    // quadrant at one level.
    let half = leaves_across_a_quadrant(level);
    for (position, _) in &mut leaves {
        position.row += half;
        position.column += half;
    }
    let root = join_leaves(&mut store, &mut leaves, level)?;
    Ok(Tree { store, root, level })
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
