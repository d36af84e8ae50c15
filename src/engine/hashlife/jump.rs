//! The recursion: the future of a square, from the futures of smaller ones.
//!
//! Nine squares of half the side overlap to cover it. Their futures tile the middle, half-way in
//! time. Four squares overlap to cover those, and their futures are the answer. For a jump shorter
//! than the square allows, the nine only give up their centres, and stand still.

use fearless_simd::Level;

use super::base;
use super::memo::Memo;
use crate::cells::{Id, Leaf, Quadrants, Store, two_by_two};
use crate::engine::kernel::Kernel;
use crate::error::NoMemory;

pub enum Halt {
    Asked,
    Full,
    OffThePlane,
}

impl From<NoMemory> for Halt {
    fn from(_: NoMemory) -> Self {
        Self::Full
    }
}

/// A jump of 2^`exponent` steps, under way.
pub struct Jump<'a> {
    pub store: &'a mut Store,
    pub memo: &'a mut Memo,
    /// What the recursion still needs, and garbage collection must leave alone.
    pub in_use: Vec<Id>,
    pub vectors: Level,
    pub kernel: Kernel,
    pub exponent: u32,
    pub go_on: &'a mut dyn FnMut() -> bool,
    pub worked_out: u32,
}

const SQUARES_BETWEEN_CHECKS: u32 = 256;

impl Jump<'_> {
    /// The middle half of a node that is in use, after the jump or as much of it as fits.
    #[inline(always)]
    pub fn future(&mut self, node: Id, level: u32) -> Result<Id, Halt> {
        let short = (self.exponent < level - 2).then_some(self.exponent);
        if let Some(future) = self.memo.recall(self.store, node, short) {
            return Ok(future);
        }
        self.learn(node, level, short)
    }

    fn learn(&mut self, node: Id, level: u32, short: Option<u32>) -> Result<Id, Halt> {
        let future = match level - Leaf::LEVEL {
            1 => self.step_leaves(node)?,
            _ => self.work_out(node, level)?,
        };
        self.memo.remember(self.store, node, short, future)?;
        Ok(future)
    }

    fn step_leaves(&mut self, node: Id) -> Result<Id, NoMemory> {
        let leaves = self.store.quadrants(node).map(|leaf| self.store.leaf(leaf));
        let steps = 1 << self.exponent.min(Leaf::LEVEL - 1);
        self.store.add_leaf(base::future(self.vectors, &self.kernel, leaves, steps))
    }

    fn work_out(&mut self, node: Id, level: u32) -> Result<Id, Halt> {
        self.check_in()?;
        let (frame, corners) = (self.in_use.len(), self.store.quadrants(node));
        let sixteen = self.store.sixteenths(corners);
        let between = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)];
        let [n, w, c, e, s] = self.join_all(between.map(|(r, c)| two_by_two(&sixteen, r, c)))?;
        let [nw, ne, sw, se] = corners;
        let mut nine = [[nw, n, ne], [w, c, e], [sw, s, se]];
        for square in nine.as_flattened_mut() {
            *square = match self.exponent < level - 2 {
                true => self.store.centre(*square, level - 1)?,
                false => self.future(*square, level - 1)?,
            };
            self.in_use.push(*square);
        }
        let mut four = self.join_all([0, 1, 2, 3].map(|i| two_by_two(&nine, i / 2, i % 2)))?;
        for square in &mut four {
            *square = self.future(*square, level - 1)?;
            self.in_use.push(*square);
        }
        self.in_use.truncate(frame);
        Ok(self.store.join(four)?)
    }

    #[inline(always)]
    fn join_all<const N: usize>(&mut self, squares: [Quadrants; N]) -> Result<[Id; N], NoMemory> {
        let nodes = self.store.join_all(squares)?;
        self.in_use.extend(nodes);
        Ok(nodes)
    }

    fn check_in(&mut self) -> Result<(), Halt> {
        if self.memo.is_full(self.store) {
            self.memo.collect_garbage(self.store, &self.in_use)?;
        }
        self.worked_out = (self.worked_out + 1) % SQUARES_BETWEEN_CHECKS;
        if self.worked_out > 0 || (self.go_on)() { Ok(()) } else { Err(Halt::Asked) }
    }
}
