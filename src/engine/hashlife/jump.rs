//! The recursion, which computes the future of a square (its middle half, some steps later) from
//! the futures of smaller squares. A *jump* advances the whole tree by 2^n steps in this way.
//!
//! The square is covered by nine overlapping squares of half its side. Their nine futures fit
//! together, and show the middle of the square after half of the steps. Those nine futures are
//! covered by four overlapping squares, whose futures form the answer. If the jump is shorter than
//! the square's size allows, the nine squares are not stepped, and their centres are used in place
//! of their futures.

use super::base;
use super::memo::{Length, Memo};
use crate::cells::{Id, Leaf, Quadrants, Store, two_by_two};
use crate::engine::instruction_set::InstructionSet;
use crate::engine::kernel::Kernel;
use crate::engine::square;
use crate::engine::work::Work;
use crate::error::NoMemory;

/// The reason why a jump was abandoned.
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

/// The state of a jump of 2^`exponent` steps that is in progress.
pub struct Jump<'a> {
    pub store: &'a mut Store,
    pub memo: &'a mut Memo,
    /// The squares that the recursion still needs. Garbage collection must keep them.
    pub in_use: Vec<Id>,
    pub instruction_set: InstructionSet,
    pub kernel: Kernel,
    pub exponent: u32,
    pub keep_going: &'a mut dyn FnMut() -> bool,
    pub max_work: Work,
    /// The number of futures computed from smaller futures, and the number computed from leaves.
    pub nodes: u64,
    pub leaves: u64,
}

/// The number of nodes between two calls of `keep_going`. That function may read the clock, which
/// is too slow to do at every node.
const NODES_BETWEEN_CHECKS: u64 = 256;
/// The work of looking up 10 nodes and 13 futures, some of which are not in the processor's cache.
const WORK_OF_A_NODE: Work = 400;
/// The work of fetching four leaves, and storing one leaf.
const WORK_OF_A_LEAF: Work = 60;
/// The work of expanding the tree before a jump, and shrinking it afterwards.
const WORK_OF_A_JUMP: Work = 1000;

impl Jump<'_> {
    /// Returns the work that the jump has done so far.
    pub fn work(&self) -> Work {
        let stepping =
            self.kernel.work(square::WORK_OF_A_STEP * Work::from(self.steps_of_a_leaf()));
        WORK_OF_A_JUMP + self.nodes * WORK_OF_A_NODE + self.leaves * (WORK_OF_A_LEAF + stepping)
    }

    fn steps_of_a_leaf(&self) -> u32 {
        1 << self.exponent.min(Leaf::LEVEL - 1)
    }

    /// Returns the middle half of `node` after the jump, or after as many steps as the node's size
    /// allows if that is fewer. `node` must be protected from garbage collection by `in_use`.
    #[inline(always)]
    pub fn future(&mut self, node: Id, level: u32) -> Result<Id, Halt> {
        let length = self.length_at(level);
        match self.memo.get(self.store, node, length) {
            Some(future) => Ok(future),
            None => self.compute_future(node, level, length),
        }
    }

    #[inline(always)]
    fn length_at(&self, level: u32) -> Length {
        if self.exponent < level - 2 { Length::Short(self.exponent) } else { Length::Full }
    }

    fn compute_future(&mut self, node: Id, level: u32, length: Length) -> Result<Id, Halt> {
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

        // Four of the nine squares are the node's own quadrants. The other five lie across the
        // borders between the quadrants.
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
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (self.work() > self.max_work || !(self.keep_going)())
        {
            return Err(Halt::Stopped);
        }
        Ok(())
    }
}
