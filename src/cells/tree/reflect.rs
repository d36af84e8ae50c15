//! Reflecting a tree. The cost depends on the number of distinct squares, not of cells.

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree};
use crate::cells::Reflection;
use crate::error::NoMemory;

impl Tree {
    /// Returns a copy that is reflected within the root.
    pub fn reflected(&self, reflection: Reflection) -> Result<Self, NoMemory> {
        let mut mirror = Mirror {
            from: &self.store,
            into: Store::default(),
            reflection,
            cache: HashMap::default(),
        };
        let root = mirror.reflect(self.root, self.level)?;
        Ok(Self { store: mirror.into, root, level: self.level })
    }
}

struct Mirror<'a> {
    from: &'a Store,
    into: Store,
    reflection: Reflection,
    cache: HashMap<Id, Id>,
}

impl Mirror<'_> {
    fn reflect(&mut self, id: Id, level: u32) -> Result<Id, NoMemory> {
        if id == Id::EMPTY {
            return Ok(id);
        }
        if level == Leaf::LEVEL {
            let leaf = self.from.leaf(id);
            return self.into.add_leaf(Leaf::from_rows(|row| match self.reflection {
                Reflection::LeftRight => leaf.row(row).reverse_bits(),
                Reflection::UpDown => leaf.row(Leaf::SIDE - 1 - row),
                Reflection::Diagonal => {
                    (0..Leaf::SIDE).map(|column| (leaf.row(column) >> row & 1) << column).sum()
                }
            }));
        }
        if let Some(&copy) = self.cache.get(&id) {
            return Ok(copy);
        }
        let [nw, ne, sw, se] = self.from.quadrants(id);
        let mut quadrants = match self.reflection {
            Reflection::LeftRight => [ne, nw, se, sw],
            Reflection::UpDown => [sw, se, nw, ne],
            Reflection::Diagonal => [nw, sw, ne, se],
        };
        for quadrant in &mut quadrants {
            *quadrant = self.reflect(*quadrant, level - 1)?;
        }
        self.into.join_and_cache(quadrants, id, &mut self.cache)
    }
}
