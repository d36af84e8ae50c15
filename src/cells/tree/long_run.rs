//! Setting a run of cells on a tree, at a cost that follows the distinct squares that it crosses.

use std::ops::Range;

use foldhash::HashMap;

use super::{Id, Leaf, NORTH_QUADRANTS, SOUTH_QUADRANTS, Store, Tree};
use crate::error::NoMemory;
use crate::region::Region;

impl Tree {
    /// Makes every cell of `run`, which is one row high, live or dead. The tree stays canonical.
    pub fn set_run(&mut self, run: Region, live: bool) -> Result<(), NoMemory> {
        debug_assert_eq!(run.rows(), 1);
        while !self.covers(run) {
            self.expand()?;
        }
        let (top, left) = self.corner();
        let row = i128::from(run.top) - top;
        let columns = i128::from(run.left) - left..i128::from(run.right) - left + 1;
        let mut setter = RunSetter { store: &mut self.store, row, live, known: HashMap::default() };
        self.root = setter.set(self.root, self.level, columns)?;
        self.shrink()
    }

    fn covers(&self, region: Region) -> bool {
        let (top, left) = self.corner();
        let side = 1 << self.level;
        let rows = top..top + side;
        let columns = left..left + side;
        rows.contains(&region.top.into())
            && rows.contains(&region.bottom.into())
            && columns.contains(&region.left.into())
            && columns.contains(&region.right.into())
    }
}

struct RunSetter<'a> {
    store: &'a mut Store,
    /// Counted from the top of the root, so its low bits give the row within any square.
    row: i128,
    live: bool,
    /// What became of the squares, by level, that the run crosses from side to side.
    known: HashMap<(Id, u32), Id>,
}

impl RunSetter<'_> {
    /// The square with its part of the run set. `columns` count from the square's left side.
    fn set(&mut self, square: Id, level: u32, columns: Range<i128>) -> Result<Id, NoMemory> {
        let side = 1 << level;
        let columns = columns.start.max(0)..columns.end.min(side);
        if columns.is_empty() {
            return Ok(square);
        }
        if level == Leaf::LEVEL {
            return self.set_in_leaf(square, columns);
        }
        // The run's two ends each pass through one square of a level, so they never repeat.
        if columns != (0..side) {
            return self.set_in_node(square, level, columns);
        }
        if let Some(&changed) = self.known.get(&(square, level)) {
            return Ok(changed);
        }
        let changed = self.set_in_node(square, level, columns)?;
        self.known.try_reserve(1)?;
        self.known.insert((square, level), changed);
        Ok(changed)
    }

    fn set_in_node(&mut self, node: Id, level: u32, columns: Range<i128>) -> Result<Id, NoMemory> {
        let half = 1 << (level - 1);
        let is_north = self.row & half == 0;
        let [west, east] = if is_north { NORTH_QUADRANTS } else { SOUTH_QUADRANTS };
        let east_columns = columns.start - half..columns.end - half;
        let mut quadrants = self.store.quadrants(node);
        quadrants[west] = self.set(quadrants[west], level - 1, columns)?;
        quadrants[east] = self.set(quadrants[east], level - 1, east_columns)?;
        self.store.join(quadrants)
    }

    fn set_in_leaf(&mut self, leaf: Id, columns: Range<i128>) -> Result<Id, NoMemory> {
        let row = self.row as usize % Leaf::SIDE;
        let run = ((1_u32 << columns.end) - (1 << columns.start)) as u16;
        let mut leaf = *self.store.leaf(leaf);
        if self.live {
            *leaf.row_mut(row) |= run;
        } else {
            *leaf.row_mut(row) &= !run;
        }
        self.store.add_leaf(leaf)
    }
}
