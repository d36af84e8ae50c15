//! Drawing a very long run on a tree, at a cost that follows the distinct squares that it crosses.

use std::ops::Range;

use foldhash::HashMap;

use super::{Id, Leaf, Store, Tree};
use crate::error::NoMemory;
use crate::region::Region;

impl Tree {
    /// Brings the cells of `run`, which is one row high, to life.
    pub fn draw(&mut self, run: Region) -> Result<(), NoMemory> {
        loop {
            let ((top, left), inside) = (self.corner(), 0..1 << self.level);
            let (row, first) = (i128::from(run.top) - top, i128::from(run.left) - left);
            let last = i128::from(run.right) - left;
            if [row, first, last].iter().all(|offset| inside.contains(offset)) {
                let mut writer =
                    RunWriter { store: &mut self.store, row, crossed: HashMap::default() };
                self.root = writer.draw(self.root, self.level, first..last + 1)?;
                return Ok(());
            }
            self.expand()?;
        }
    }
}

struct RunWriter<'a> {
    store: &'a mut Store,
    row: i128,
    /// What became of the squares, by level, that the run crosses from side to side.
    crossed: HashMap<(Id, u32), Id>,
}

impl RunWriter<'_> {
    /// `columns` count from the left side of the square.
    fn draw(&mut self, id: Id, level: u32, columns: Range<i128>) -> Result<Id, NoMemory> {
        let (side, half) = (1 << level, 1 << (level - 1));
        let (start, end) = (columns.start.max(0), columns.end.min(side));
        if start >= end {
            return Ok(id);
        }
        if level == Leaf::LEVEL {
            let (old, own_row) = (*self.store.leaf(id), (self.row % side) as usize);
            let bits =
                |row| if row == own_row { ((1_u32 << end) - (1 << start)) as u16 } else { 0 };
            return self.store.add_leaf(Leaf::from_rows(|row| old.row(row) | bits(row)));
        }
        let crosses = end - start == side;
        if let Some(&drawn) = self.crossed.get(&(id, level)).filter(|_| crosses) {
            return Ok(drawn);
        }
        let (mut quadrants, west) =
            (self.store.quadrants(id), 2 * usize::from(self.row & half != 0));
        quadrants[west] = self.draw(quadrants[west], level - 1, start..end)?;
        quadrants[west + 1] =
            self.draw(quadrants[west + 1], level - 1, start - half..end - half)?;
        let drawn = self.store.join(quadrants)?;
        if crosses {
            self.crossed.try_reserve(1)?;
            self.crossed.insert((id, level), drawn);
        }
        Ok(drawn)
    }
}
