//! Reflecting and cropping a tree, at a cost that follows its distinct squares and not its cells.

use std::ops::Range;

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree, quadrant_corner};
use crate::cells::Reflection;
use crate::error::NoMemory;
use crate::region::{Point, Region};

impl Tree {
    /// A copy that is reflected within the root.
    pub fn reflected(&self, reflection: Reflection) -> Result<Self, NoMemory> {
        let mut copy = Copier::of(self);
        let root = copy.reflect(self.root, self.level, reflection)?;
        Ok(Self { store: copy.into, root, level: self.level })
    }

    /// The cells of `region`, in their place.
    pub fn cropped(&self, region: Region) -> Result<Self, NoMemory> {
        let mut copy = Copier::of(self);
        let root = copy.crop(self.root, self.level, self.corner(), region)?;
        let mut cropped = Self { store: copy.into, root, level: self.level };
        cropped.shrink()?;
        Ok(cropped)
    }
}

/// A copy under way, which knows what each square has become.
struct Copier<'a, Key> {
    from: &'a Store,
    into: Store,
    known: HashMap<Key, Id>,
}

impl<'a, Key: Eq + std::hash::Hash> Copier<'a, Key> {
    fn of(tree: &'a Tree) -> Self {
        Self { from: &tree.store, into: Store::default(), known: HashMap::default() }
    }

    /// Makes a node of four quadrants, unless that has been done for this key.
    fn node(
        &mut self,
        key: Key,
        mut quadrant: impl FnMut(&mut Self, usize) -> Result<Id, NoMemory>,
    ) -> Result<Id, NoMemory> {
        if let Some(&copy) = self.known.get(&key) {
            return Ok(copy);
        }
        let quadrants =
            [quadrant(self, 0)?, quadrant(self, 1)?, quadrant(self, 2)?, quadrant(self, 3)?];
        let copy = self.into.join(quadrants)?;
        self.known.try_reserve(1)?;
        self.known.insert(key, copy);
        Ok(copy)
    }
}

impl Copier<'_, Id> {
    fn reflect(&mut self, id: Id, level: u32, reflection: Reflection) -> Result<Id, NoMemory> {
        if id == Id::EMPTY {
            return Ok(id);
        }
        if level == Leaf::LEVEL {
            let leaf = self.from.leaf(id);
            return self.into.add_leaf(Leaf::from_rows(|row| match reflection {
                Reflection::LeftRight => leaf.row(row).reverse_bits(),
                Reflection::UpDown => leaf.row(Leaf::SIDE - 1 - row),
                Reflection::Diagonal => {
                    (0..Leaf::SIDE).map(|column| (leaf.row(column) >> row & 1) << column).sum()
                }
            }));
        }
        let [nw, ne, sw, se] = self.from.quadrants(id);
        let quadrants = match reflection {
            Reflection::LeftRight => [ne, nw, se, sw],
            Reflection::UpDown => [sw, se, nw, ne],
            Reflection::Diagonal => [nw, sw, ne, se],
        };
        self.node(id, |copy, index| copy.reflect(quadrants[index], level - 1, reflection))
    }
}

/// The key is a square, and the rows and columns of it that are kept.
impl Copier<'_, (Id, Range<i128>, Range<i128>)> {
    fn crop(&mut self, id: Id, level: u32, corner: Point, region: Region) -> Result<Id, NoMemory> {
        let kept = |start: i128, first: i64, last: i64| {
            (i128::from(first) - start).max(0)..(i128::from(last) + 1 - start).min(1 << level)
        };
        let rows = kept(corner.0, region.top, region.bottom);
        let columns = kept(corner.1, region.left, region.right);
        if id == Id::EMPTY || rows.is_empty() || columns.is_empty() {
            return Ok(Id::EMPTY);
        }
        if level == Leaf::LEVEL {
            let leaf = self.from.leaf(id);
            let mask = ((1_u32 << columns.end) - (1 << columns.start)) as u16;
            let row = |row| if rows.contains(&(row as i128)) { leaf.row(row) & mask } else { 0 };
            return self.into.add_leaf(Leaf::from_rows(row));
        }
        let quadrants = self.from.quadrants(id);
        self.node((id, rows, columns), |copy, index| {
            copy.crop(quadrants[index], level - 1, quadrant_corner(corner, level, index), region)
        })
    }
}
