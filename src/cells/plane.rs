//! The cells of the open plane.

use super::{Bitmap, LiveCells, Tiles, Tree};
use crate::error::NoMemory;
use crate::region::Region;

/// An open pattern, stored in whichever form its reader or its last engine produced.
#[derive(Clone)]
pub enum Plane {
    /// Every cell outside the bitmap is dead.
    Bitmap(Bitmap),
    Tiles(Tiles),
    Tree(Tree),
}

impl Plane {
    pub fn cells(&self) -> LiveCells<'_> {
        match self {
            Self::Bitmap(bitmap) => LiveCells::Bitmap(bitmap),
            Self::Tiles(tiles) => LiveCells::Tiles(tiles),
            Self::Tree(tree) => LiveCells::Tree(tree),
        }
    }

    /// Makes any cell of the plane live or dead.
    pub fn set(&mut self, row: i64, column: i64, live: bool) -> Result<(), NoMemory> {
        let cell = Region::cell(row, column);
        if let Self::Bitmap(bitmap) = self
            && bitmap.region().holds(cell)
        {
            let Region { top, left, .. } = bitmap.region();
            bitmap.set(((row - top) as usize, (column - left) as usize), live);
            return Ok(());
        }
        self.make_tree()?.fill(cell, live)
    }

    /// Converts the pattern to a tree if it is stored in another form, and returns the tree.
    pub fn make_tree(&mut self) -> Result<&mut Tree, NoMemory> {
        match self {
            Self::Tree(tree) => Ok(tree),
            Self::Bitmap(_) | Self::Tiles(_) => {
                *self = Self::Tree(self.cells().to_tree((0, 0))?.into_owned());
                self.make_tree()
            }
        }
    }

    /// Returns a copy of the cells. For a tree, only the nodes of the current pattern are copied,
    /// and not the other nodes that HashLife has cached.
    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        Ok(match self {
            Self::Bitmap(bitmap) => Self::Bitmap(bitmap.try_clone()?),
            Self::Tiles(tiles) => Self::Tiles(tiles.try_clone()?),
            Self::Tree(tree) => Self::Tree(tree.shifted((0, 0))?),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, soup};

    /// The ends of the plane, and both sides of the borders of the bitmap, a leaf and the root.
    const COORDINATES: &[i64] =
        &[i64::MIN, i64::MIN + 1, -17, -16, -4, -3, -1, 0, 1, 15, 16, 17, 66, 67, i64::MAX];

    fn bitmap() -> Plane {
        let mut bitmap = soup(20, 70, 1);
        bitmap.move_to(-3, -3);
        Plane::Bitmap(bitmap)
    }

    fn any_edit() -> impl Strategy<Value = (i64, i64, bool)> {
        (prop::sample::select(COORDINATES), prop::sample::select(COORDINATES), any::<bool>())
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn setting_cells_is_like_editing_a_set(edits in prop::collection::vec(any_edit(), 1..30)) {
            for mut plane in [bitmap(), Plane::Tree(Tree::empty())] {
                let mut expected: BTreeSet<_> = plane.cells().iter().collect();
                for &(row, column, live) in &edits {
                    plane.set(row, column, live).unwrap();
                    if live {
                        expected.insert((row, column));
                    } else {
                        expected.remove(&(row, column));
                    }
                    prop_assert_eq!(&plane.cells().iter().collect::<BTreeSet<_>>(), &expected);
                }
            }
        }
    }

    #[test]
    fn a_bitmap_that_holds_the_cell_stays_a_bitmap() {
        let mut plane = bitmap();
        plane.set(16, 66, true).unwrap();
        plane.set(-3, -3, false).unwrap();
        assert!(matches!(plane, Plane::Bitmap(_)));
        assert!(plane.cells().is_live(16, 66));
        assert!(!plane.cells().is_live(-3, -3));
    }

    #[test]
    fn a_tree_shrinks_when_its_far_cells_die() {
        let mut plane = Plane::Tree(Tree::empty());
        plane.set(0, 0, true).unwrap();
        for far in [i64::MIN, i64::MAX] {
            plane.set(far, far, true).unwrap();
            assert_eq!(plane.cells().bounding_box().unwrap().rows(), far.unsigned_abs() + 1);
            plane.set(far, far, false).unwrap();
            assert_eq!(plane.make_tree().unwrap().level, Tree::MIN_LEVEL);
        }
    }
}
