//! Writes each square of a tree once, after its children.

use std::io::Write;

use foldhash::HashMap;

use super::block::{self, Block};
use crate::cells::{Id, Leaf, Store, Tree};
use crate::error::{NoMemory, Result};
use crate::format::golly::Out;

pub fn write_tree(tree: &Tree, out: &mut Out<'_>) -> Result<()> {
    let mut writer = TreeWriter { store: &tree.store, out, numbers: HashMap::default() };
    writer.number(Key::Node(tree.root), tree.level).map(drop)
}

/// Identifies a square, so that it is written only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Block(Block),
    Node(Id),
}

struct TreeWriter<'a, 'b> {
    store: &'a Store,
    out: &'a mut Out<'b>,
    numbers: HashMap<Key, usize>,
}

impl TreeWriter<'_, '_> {
    /// Writes a square if it has not been written yet, and returns its number. An empty square has
    /// the number 0, and is never written.
    fn number(&mut self, square: Key, level: u32) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&square) {
            return Ok(number);
        }
        match square {
            Key::Node(Id::EMPTY) | Key::Block([0, 0, 0, 0, 0, 0, 0, 0]) => return Ok(0),
            Key::Block(block) => writeln!(self.out, "{}", block::spell(block))?,
            Key::Node(id) => {
                let children = match level {
                    Leaf::LEVEL => block::split(self.store.leaf(id)).map(Key::Block),
                    _ => self.store.quadrants(id).map(Key::Node),
                };
                let mut numbers = [0; 4];
                for (number, child) in numbers.iter_mut().zip(children) {
                    *number = self.number(child, level - 1)?;
                }
                let [nw, ne, sw, se] = numbers;
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
            }
        }
        self.numbers.try_reserve(1).map_err(NoMemory::from)?;
        self.numbers.insert(square, self.numbers.len() + 1);
        Ok(self.numbers.len())
    }
}
