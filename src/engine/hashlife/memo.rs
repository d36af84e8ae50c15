//! The futures that are known, and the collecting of garbage when they fill the memory.
//!
//! A collection keeps as much as it has room for: best of all the futures that were of use since
//! the last one, failing that the futures of the squares in use, and at worst just those squares.
//! HashLife then has to work the rest out again: slower, but alive.

use foldhash::HashMap;

use crate::cells::{Id, Marks, Store};
use crate::error::NoMemory;

/// The future of a node after the longest jump that its size allows is its note in the store.
pub struct Memo {
    /// By node and exponent: its future after a shorter jump.
    shorter: HashMap<(Id, u32), Id>,
    most_bytes: usize,
}

/// With its share of a table that has just doubled.
const BYTES_FOR_A_SHORTER_FUTURE: usize = 45;

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    UsefulFutures,
    FuturesInUse,
    SquaresInUse,
}

impl Memo {
    pub fn within(bytes: u64) -> Self {
        Self { shorter: HashMap::default(), most_bytes: bytes.try_into().unwrap_or(usize::MAX) }
    }

    pub fn prepare(&self, store: &mut Store) {
        store.expect(self.most_bytes);
    }

    /// Takes the store's present size as the limit: the system may have less memory than we may
    /// use.
    pub fn stay_within(&mut self, store: &Store) {
        const PLENTY: usize = 64 << 20;
        let [nodes, leaves] = store.usage();
        self.most_bytes = self.most_bytes.min(PLENTY.max(nodes.peak + leaves.peak));
    }

    #[inline]
    pub fn recall(&self, store: &mut Store, node: Id, short: Option<u32>) -> Option<Id> {
        match short {
            Some(exponent) => self.shorter.get(&(node, exponent)).copied(),
            None => store.use_note(node),
        }
    }

    #[inline]
    pub fn remember(
        &mut self,
        store: &mut Store,
        node: Id,
        short: Option<u32>,
        future: Id,
    ) -> Result<(), NoMemory> {
        match short {
            Some(exponent) => {
                self.shorter.try_reserve(1)?;
                self.shorter.insert((node, exponent), future);
            }
            None => store.set_note(node, future),
        }
        Ok(())
    }

    #[inline]
    pub fn is_full(&self, store: &Store) -> bool {
        self.is_over(store, 8)
    }

    /// Nodes and leaves may each have what the other has never had, but for a small reserve.
    #[inline]
    fn is_over(&self, store: &Store, eighths: usize) -> bool {
        let ([nodes, leaves], reserve) = (store.usage(), self.most_bytes / 16);
        let left_by =
            |other: usize| self.most_bytes.saturating_sub(other.max(reserve)).max(reserve);
        nodes.now + self.shorter.len() * BYTES_FOR_A_SHORTER_FUTURE
            > left_by(leaves.peak) / 8 * eighths
            || leaves.now > left_by(nodes.peak) / 8 * eighths
    }

    #[cold]
    pub fn collect_garbage(&mut self, store: &mut Store, in_use: &[Id]) -> Result<(), NoMemory> {
        for keep in [Keep::UsefulFutures, Keep::FuturesInUse, Keep::SquaresInUse] {
            self.sweep(store, in_use, keep)?;
            if !self.is_over(store, 7) {
                return Ok(());
            }
        }
        Err(NoMemory)
    }

    fn sweep(&mut self, store: &mut Store, in_use: &[Id], keep: Keep) -> Result<(), NoMemory> {
        let mut marks = store.no_marks()?;
        let useful =
            (keep == Keep::UsefulFutures).then(|| store.useful_nodes()).into_iter().flatten();
        for id in [Id::EMPTY].iter().chain(in_use).copied().chain(useful) {
            mark(store, id, keep != Keep::SquaresInUse, &mut marks);
        }
        self.shorter.retain(|&(node, _), &mut future| {
            keep != Keep::SquaresInUse && marks.has(node) && marks.has(future)
        });
        self.shorter.shrink_to_fit();
        store.sweep(&marks)
    }
}

fn mark(store: &Store, id: Id, with_futures: bool, marks: &mut Marks) {
    if marks.mark(id) {
        for id in store.quadrants(id).into_iter().chain(store.note(id).filter(|_| with_futures)) {
            mark(store, id, with_futures, marks);
        }
    }
}
