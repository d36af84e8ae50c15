//! The futures that are known, and the collecting of garbage when they fill the memory.
//!
//! A collection first tries to keep the futures of all that is in use. If that frees too little, it
//! keeps only the squares themselves, and HashLife has to work the rest out again: slower, but alive.

use foldhash::HashMap;

use crate::cells::{Id, Marks, Store};
use crate::error::NoMemory;

/// The future of a node after the longest jump that its size allows is its note in the store.
pub struct Memo {
    /// By node and exponent: its future after a shorter jump.
    shorter: HashMap<(Id, u32), Id>,
    most_nodes: usize,
    most_leaves: usize,
}

/// What a square takes at worst, with its share of the tables.
const NODE_BYTES: u64 = 56;
const LEAF_BYTES: u64 = 80;

impl Memo {
    pub fn within(bytes: u64) -> Self {
        let most = |bytes: u64| bytes.min(1 << 29) as usize;
        Self {
            shorter: HashMap::default(),
            most_nodes: most(bytes / 3 * 2 / NODE_BYTES),
            most_leaves: most(bytes / 3 / LEAF_BYTES),
        }
    }

    /// Takes the store's present size as the limit: the system may have less memory than we may use.
    pub fn stay_within(&mut self, store: &Store) {
        const PLENTY: usize = 1 << 20;
        self.most_nodes = self.most_nodes.min(PLENTY.max(store.node_count() / 8 * 7));
        self.most_leaves = self.most_leaves.min(PLENTY.max(store.leaf_count() / 8 * 7));
    }

    #[inline]
    pub fn recall(&self, store: &Store, node: Id, short: Option<u32>) -> Option<Id> {
        match short {
            Some(exponent) => self.shorter.get(&(node, exponent)).copied(),
            None => store.note(node),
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

    fn is_over(&self, store: &Store, eighths: usize) -> bool {
        store.node_count() + self.shorter.len() > self.most_nodes / 8 * eighths
            || store.leaf_count() > self.most_leaves / 8 * eighths
    }

    #[cold]
    pub fn collect_garbage(&mut self, store: &mut Store, in_use: &[Id]) -> Result<(), NoMemory> {
        self.sweep(store, in_use, true)?;
        if self.is_over(store, 6) {
            self.shorter.clear();
            self.sweep(store, in_use, false)?;
        }
        if self.is_over(store, 7) { Err(NoMemory) } else { Ok(()) }
    }

    fn sweep(
        &mut self,
        store: &mut Store,
        in_use: &[Id],
        with_futures: bool,
    ) -> Result<(), NoMemory> {
        let mut marks = store.no_marks()?;
        for &id in [Id::EMPTY].iter().chain(in_use) {
            mark(store, id, with_futures, &mut marks);
        }
        self.shorter.retain(|&(node, _), &mut future| marks.has(node) && marks.has(future));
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
