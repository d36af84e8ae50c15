//! Writes each square of a tree once, after its children.

use std::io::Write;

use foldhash::HashMap;

use super::octet::{self, Octet};
use crate::cells::{Id, Leaf, Store, Tree};
use crate::error::{NoMemory, Result};
use crate::format::output::Out;

pub fn write_tree(tree: &Tree, out: &mut Out<'_>) -> Result<()> {
    let mut writer = TreeWriter { store: &tree.store, out, numbers: HashMap::default() };
    writer.number(Square::Node(tree.root), tree.level).map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Square {
    Octet(Octet),
    Node(Id),
}

struct TreeWriter<'a, 'b> {
    store: &'a Store,
    out: &'a mut Out<'b>,
    numbers: HashMap<Square, usize>,
}

impl TreeWriter<'_, '_> {
    /// Writes a square, unless that has been done, and gives its number.
    fn number(&mut self, square: Square, level: u32) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&square) {
            return Ok(number);
        }
        match square {
            Square::Node(Id::EMPTY) | Square::Octet([0, 0, 0, 0, 0, 0, 0, 0]) => return Ok(0),
            Square::Octet(octet) => writeln!(self.out, "{}", octet::spell(octet))?,
            Square::Node(id) => {
                let children = match level {
                    Leaf::LEVEL => octet::split(self.store.leaf(id)).map(Square::Octet),
                    _ => self.store.quadrants(id).map(Square::Node),
                };
                let mut number = |index: usize| self.number(children[index], level - 1);
                let (nw, ne, sw, se) = (number(0)?, number(1)?, number(2)?, number(3)?);
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
            }
        }
        self.numbers.try_reserve(1).map_err(NoMemory::from)?;
        self.numbers.insert(square, self.numbers.len() + 1);
        Ok(self.numbers.len())
    }
}
