//! The cells of the open plane.

use super::{Bitmap, LiveCells, Tree};
use crate::error::NoMemory;

/// An open pattern, in the form that its reader or its last engine left it in.
#[derive(Clone)]
pub enum Plane {
    /// Nothing lives outside it.
    Bitmap(Bitmap),
    Tree(Tree),
}

impl Plane {
    pub fn cells(&self) -> LiveCells<'_> {
        match self {
            Self::Bitmap(bitmap) => LiveCells::Bitmap(bitmap),
            Self::Tree(tree) => LiveCells::Tree(tree),
        }
    }

    /// The pattern as a tree, which it becomes if it is not one.
    pub fn make_tree(&mut self) -> Result<&mut Tree, NoMemory> {
        match self {
            Self::Tree(tree) => Ok(tree),
            Self::Bitmap(_) => {
                *self = Self::Tree(self.cells().to_tree((0, 0))?.into_owned());
                self.make_tree()
            }
        }
    }

    /// The copy of a tree leaves behind all that an engine has added to its store.
    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        Ok(match self {
            Self::Bitmap(bitmap) => Self::Bitmap(bitmap.try_clone()?),
            Self::Tree(tree) => Self::Tree(tree.shifted((0, 0))?),
        })
    }
}
