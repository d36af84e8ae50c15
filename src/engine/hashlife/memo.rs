//! The cache of computed futures (the results of stepping squares), and the garbage collection that
//! runs when the cache fills the memory.
//!
//! A collection keeps as much as it has room for. It first tries to keep every future that was used
//! since the last collection. If that is too much, it keeps only the squares in use and their
//! futures. If that is still too much, it keeps those squares without their futures. HashLife then
//! has to recompute the rest, which is slower but gives the same result.

use foldhash::HashMap;

use crate::cells::{Id, Marks, Store};
use crate::error::NoMemory;

/// The cache of futures. The future of a node after a jump of full length is kept in the [`Store`],
/// and not here.
pub struct Memo {
    /// The futures after short jumps. The key is the node and the exponent of the jump.
    short_futures: HashMap<(Id, u32), Id>,
    max_bytes: usize,
}

/// The number of steps between a node and its future.
#[derive(Clone, Copy)]
pub enum Length {
    /// The maximum that the node's size allows.
    Full,
    /// Fewer steps than the maximum: 2 to this power.
    Short(u32),
}

/// What a garbage collection keeps. Each variant keeps less than the variant before it.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    UsefulFutures,
    FuturesInUse,
    SquaresInUse,
}

/// The memory for one entry of `short_futures`, including its share of the empty space in a hash
/// table that has just doubled.
const BYTES_FOR_A_SHORT_FUTURE: usize = 45;
/// The node table and the leaf table share one memory limit. Each table may always use that limit
/// divided by this number, however large the other table grows.
const RESERVE_DIVISOR: usize = 16;
/// A collection must reduce the memory in use to this many eighths of the limit. Otherwise the next
/// collection would follow at once.
const EIGHTHS_AFTER_COLLECTING: usize = 7;
/// The limit is never lowered below this size, because such a small store is not the reason why the
/// system ran out of memory.
const MIN_LOWERED_LIMIT: usize = 64 << 20;

impl Memo {
    pub fn within(bytes: u64) -> Self {
        let max_bytes = bytes.try_into().unwrap_or(usize::MAX);
        Self { short_futures: HashMap::default(), max_bytes }
    }

    /// Tells the store how large it may grow.
    pub fn prepare(&self, store: &mut Store) {
        store.expect_bytes(self.max_bytes);
    }

    /// Lowers the limit to the size that the store has reached. The system may have less memory
    /// than the limit allows.
    pub fn lower_limit_to(&mut self, store: &Store) {
        let [nodes, leaves] = store.usage();
        let lowered = (nodes.peak + leaves.peak).max(MIN_LOWERED_LIMIT);
        self.max_bytes = self.max_bytes.min(lowered);
    }

    #[inline(always)]
    pub fn get(&self, store: &mut Store, node: Id, length: Length) -> Option<Id> {
        match length {
            Length::Full => store.use_future(node),
            Length::Short(exponent) => self.short_futures.get(&(node, exponent)).copied(),
        }
    }

    #[inline]
    pub fn insert(
        &mut self,
        store: &mut Store,
        node: Id,
        length: Length,
        future: Id,
    ) -> Result<(), NoMemory> {
        match length {
            Length::Full => store.set_future(node, future),
            Length::Short(exponent) => {
                self.short_futures.try_reserve(1)?;
                self.short_futures.insert((node, exponent), future);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn is_full(&self, store: &Store) -> bool {
        self.is_over(store, 8)
    }

    /// Returns whether the nodes or the leaves use more than `eighths` / 8 of their limit.
    #[inline]
    fn is_over(&self, store: &Store, eighths: usize) -> bool {
        let [nodes, leaves] = store.usage();
        let node_bytes = nodes.now + self.short_futures.len() * BYTES_FOR_A_SHORT_FUTURE;
        node_bytes > self.limit_beside(leaves.peak) / 8 * eighths
            || leaves.now > self.limit_beside(nodes.peak) / 8 * eighths
    }

    /// Returns the limit for the nodes, given the peak size of the leaves, or the limit for the
    /// leaves, given the peak size of the nodes. A table never releases memory, so each table may
    /// use only the memory that the other has never used.
    #[inline]
    fn limit_beside(&self, peak_of_the_other: usize) -> usize {
        let reserve = self.max_bytes / RESERVE_DIVISOR;
        let taken = peak_of_the_other.max(reserve);
        self.max_bytes.saturating_sub(taken).max(reserve)
    }

    #[cold]
    pub fn collect_garbage(&mut self, store: &mut Store, in_use: &[Id]) -> Result<(), NoMemory> {
        for keep in [Keep::UsefulFutures, Keep::FuturesInUse, Keep::SquaresInUse] {
            self.mark_and_sweep(store, in_use, keep)?;
            if !self.is_over(store, EIGHTHS_AFTER_COLLECTING) {
                return Ok(());
            }
        }
        Err(NoMemory)
    }

    fn mark_and_sweep(
        &mut self,
        store: &mut Store,
        in_use: &[Id],
        keep: Keep,
    ) -> Result<(), NoMemory> {
        let keeps_futures = keep != Keep::SquaresInUse;
        let mut marks = store.new_marks()?;
        mark(store, Id::EMPTY, keeps_futures, &mut marks);
        for &id in in_use {
            mark(store, id, keeps_futures, &mut marks);
        }
        if keep == Keep::UsefulFutures {
            for id in store.useful_nodes() {
                mark(store, id, keeps_futures, &mut marks);
            }
        }
        self.short_futures.retain(|&(node, _), &mut future| {
            keeps_futures && marks.has(node) && marks.has(future)
        });
        self.short_futures.shrink_to_fit();
        store.sweep(&marks)
    }
}

/// Marks a square and all that it is made of.
fn mark(store: &Store, id: Id, with_futures: bool, marks: &mut Marks) {
    let is_new_node = marks.mark(id);
    if !is_new_node {
        return;
    }
    for quadrant in store.quadrants(id) {
        mark(store, quadrant, with_futures, marks);
    }
    if with_futures && let Some(future) = store.future(id) {
        mark(store, future, with_futures, marks);
    }
}
