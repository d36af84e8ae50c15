//! The recursion: the future of a square, from the futures of smaller ones.
//!
//! Nine squares of half the side overlap to cover it. Their futures tile the middle, half-way in
//! time. Four squares overlap to cover those, and their futures are the answer. For a jump shorter
//! than the square allows, the nine only give up their centres, and stand still.

use super::base;
use super::memo::{Length, Memo};
use crate::cells::{Id, Leaf, Quadrants, Store, two_by_two};
use crate::engine::instruction_set::InstructionSet;
use crate::engine::kernel::Kernel;
use crate::engine::square;
use crate::engine::work::Work;
use crate::error::NoMemory;

/// Why a jump was given up.
pub enum Halt {
    Stopped,
    OutOfMemory,
    OffThePlane,
}

impl From<NoMemory> for Halt {
    fn from(_: NoMemory) -> Self {
        Self::OutOfMemory
    }
}

/// A jump of 2^`exponent` steps, under way.
pub struct Jump<'a> {
    pub store: &'a mut Store,
    pub memo: &'a mut Memo,
    /// What the recursion still needs, and garbage collection must leave alone.
    pub in_use: Vec<Id>,
    pub instruction_set: InstructionSet,
    pub kernel: Kernel,
    pub exponent: u32,
    pub keep_going: &'a mut dyn FnMut() -> bool,
    pub max_work: Work,
    /// How many futures have been worked out from smaller ones, and how many from leaves.
    pub nodes: u64,
    pub leaves: u64,
}

/// Asking whether to keep going may read the clock, which would be felt if every node did it.
const NODES_BETWEEN_ASKING: u64 = 256;
/// Finding 10 nodes and the futures of 13, some of them out of the cache.
const WORK_OF_A_NODE: Work = 400;
/// Fetching four leaves, and storing one.
const WORK_OF_A_LEAF: Work = 60;
/// Widening the tree before a jump, and narrowing it after.
const WORK_OF_A_JUMP: Work = 1000;

impl Jump<'_> {
    /// What it has done so far.
    pub fn work(&self) -> Work {
        let stepping =
            self.kernel.work(square::WORK_OF_A_STEP * Work::from(self.steps_of_a_leaf()));
        WORK_OF_A_JUMP + self.nodes * WORK_OF_A_NODE + self.leaves * (WORK_OF_A_LEAF + stepping)
    }

    fn steps_of_a_leaf(&self) -> u32 {
        1 << self.exponent.min(Leaf::LEVEL - 1)
    }

    /// The middle half of a node that is in use, after the jump or as much of it as fits.
    #[inline(always)]
    pub fn future(&mut self, node: Id, level: u32) -> Result<Id, Halt> {
        let length = self.length_at(level);
        match self.memo.get(self.store, node, length) {
            Some(future) => Ok(future),
            None => self.work_out(node, level, length),
        }
    }

    #[inline(always)]
    fn length_at(&self, level: u32) -> Length {
        if self.exponent < level - 2 { Length::Short(self.exponent) } else { Length::Full }
    }

    fn work_out(&mut self, node: Id, level: u32, length: Length) -> Result<Id, Halt> {
        let future = if level == Leaf::LEVEL + 1 {
            self.step_leaves(node)?
        } else {
            self.recurse(node, level, length)?
        };
        self.memo.insert(self.store, node, length, future)?;
        Ok(future)
    }

    fn step_leaves(&mut self, node: Id) -> Result<Id, NoMemory> {
        self.leaves += 1;
        let [nw, ne, sw, se] = self.store.quadrants(node);
        let leaves =
            [self.store.leaf(nw), self.store.leaf(ne), self.store.leaf(sw), self.store.leaf(se)];
        let steps = self.steps_of_a_leaf();
        self.store.add_leaf(base::future(self.instruction_set, &self.kernel, leaves, steps))
    }

    fn recurse(&mut self, node: Id, level: u32, length: Length) -> Result<Id, Halt> {
        if self.memo.is_full(self.store) {
            self.memo.collect_garbage(self.store, &self.in_use)?;
        }
        self.stop_if_asked()?;
        let in_use_by_callers = self.in_use.len();

        // Four of the nine are the node's own quadrants, and the other five straddle those.
        let corners @ [nw, ne, sw, se] = self.store.quadrants(node);
        let sixteen = self.store.sixteenths(corners);
        let at = |row, column| two_by_two(&sixteen, row, column);
        let straddling = [at(0, 1), at(1, 0), at(1, 1), at(1, 2), at(2, 1)];
        let [north, west, centre, east, south] = self.join_all(straddling)?;
        let mut nine = [[nw, north, ne], [west, centre, east], [sw, south, se]];
        for square in nine.as_flattened_mut() {
            *square = match length {
                Length::Full => self.future(*square, level - 1)?,
                Length::Short(_) => self.store.centre(*square, level - 1)?,
            };
            self.in_use.push(*square);
        }

        let at = |row, column| two_by_two(&nine, row, column);
        let overlapping = [at(0, 0), at(0, 1), at(1, 0), at(1, 1)];
        let mut four = self.join_all(overlapping)?;
        for square in &mut four {
            *square = self.future(*square, level - 1)?;
            self.in_use.push(*square);
        }

        self.in_use.truncate(in_use_by_callers);
        Ok(self.store.join(four)?)
    }

    #[inline(always)]
    fn join_all<const N: usize>(&mut self, squares: [Quadrants; N]) -> Result<[Id; N], NoMemory> {
        let nodes = self.store.join_all(squares)?;
        self.in_use.extend(nodes);
        Ok(nodes)
    }

    fn stop_if_asked(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_ASKING)
            && (self.work() > self.max_work || !(self.keep_going)())
        {
            return Err(Halt::Stopped);
        }
        Ok(())
    }
}
