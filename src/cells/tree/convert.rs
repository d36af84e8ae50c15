//! From a bitmap to a tree.

use super::builder::{LeafIndex, assemble, leaf_index};
use super::{Id, Leaf, Store, Tree};
use crate::cells::{Bitmap, try_push};
use crate::error::NoMemory;
use crate::region::Point;

pub fn bitmap_to_tree(bitmap: &Bitmap, (down, right): Point) -> Result<Tree, NoMemory> {
    let Some(bounds) = bitmap.bounding_box() else { return Ok(Tree::empty()) };
    let index = |row, column| leaf_index((i128::from(row) + down, i128::from(column) + right));
    let (first, last) = (index(bounds.top, bounds.left), index(bounds.bottom, bounds.right));
    let (mut store, mut leaves) = (Store::default(), Vec::<(LeafIndex, Id)>::new());
    for row in first.0..=last.0 {
        let top = (i128::from(row) << Leaf::LEVEL) + Tree::CENTRE.0 - down;
        for column in (first.1..=last.1).step_by(4) {
            let left = (i128::from(column) << Leaf::LEVEL) + Tree::CENTRE.1 - right;
            let words: [u64; 16] = std::array::from_fn(|i| bitmap.bits_at((top + i as i128, left)));
            let any = words.iter().fold(0, |any, word| any | word);
            for part in (0..4).filter(|part| (any >> (16 * part)) as u16 != 0) {
                let leaf = store.add_leaf(Leaf::from_rows(|i| (words[i] >> (16 * part)) as u16))?;
                try_push(&mut leaves, ((row, column + part), leaf))?;
            }
        }
    }
    assemble(store, leaves)
}
