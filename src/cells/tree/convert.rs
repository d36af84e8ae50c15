//! Converting bitmaps and words of cells to trees.

use super::assemble::{LeafPosition, assemble};
use super::{Leaf, Store, Tree, TreeBuilder};
use crate::cells::{Bitmap, try_push};
use crate::error::NoMemory;
use crate::region::Point;

/// Returns a tree of the live cells of `bitmap`, moved `down` and to the `right`.
pub fn bitmap_to_tree(bitmap: &Bitmap, (down, right): Point) -> Result<Tree, NoMemory> {
    let Some(live) = bitmap.bounding_box() else { return Ok(Tree::empty()) };
    let leaf_of = |row: i64, column: i64| {
        LeafPosition::of_cell((i128::from(row) + down, i128::from(column) + right))
    };
    let first = leaf_of(live.top, live.left);
    let last = leaf_of(live.bottom, live.right);

    let mut store = Store::default();
    let mut leaves = Vec::new();
    for row in first.row..=last.row {
        for column in (first.column..=last.column).step_by(Leaf::PER_WORD) {
            let position = LeafPosition { row, column };
            let (top, left) = position.corner();
            let words: [u64; Leaf::SIDE] = std::array::from_fn(|row| {
                bitmap.word_at_point((top - down + row as i128, left - right))
            });
            let live_columns = words.iter().fold(0, |columns, word| columns | word);
            for part in 0..Leaf::PER_WORD {
                if Leaf::part_of_word(live_columns, part) != 0 {
                    let leaf = Leaf::from_rows(|row| Leaf::part_of_word(words[row], part));
                    try_push(&mut leaves, (position.east_by(part), store.add_leaf(leaf)?))?;
                }
            }
        }
    }
    assemble(store, leaves)
}

/// Returns a tree of the cells in `words`, moved `down` and to the `right`. Each word is given with
/// the position of its leftmost cell.
pub fn words_to_tree(
    words: impl Iterator<Item = (Point, u64)>,
    (down, right): Point,
) -> Result<Tree, NoMemory> {
    let mut builder = TreeBuilder::default();
    for ((row, column), bits) in words {
        builder.add_word((row + down, column + right), bits)?;
    }
    builder.finish()
}
