//! The squares that trees are made of, each stored once.
//!
//! The store also remembers for HashLife the *future* of a node: its middle half after the longest
//! jump that its size allows.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::Leaf;
use super::interner::{Interner, Member};
use crate::cells::zeroed;
use crate::error::NoMemory;

/// A square of 2^level cells on a side: a leaf, or a node with four squares of the level below.
/// Equal squares of one store have equal ids.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Id(u32);

impl Id {
    /// The square with no live cell, at any level.
    pub const EMPTY: Self = Self(0);
    /// This bit is set in the id of every leaf except the empty leaf.
    const LEAF_BIT: u32 = 1 << 31;

    /// Nodes are numbered densely from 0, and so are leaves.
    #[inline]
    fn number(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_BIT != 0
    }
}

/// North-west, north-east, south-west, south-east.
pub type Quadrants = [Id; 4];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Node {
    quadrants: Quadrants,
    /// The node's future is stored here, so that it is fetched in the same cache line as the
    /// quadrants.
    future: PackedFuture,
}

/// An `Option<Id>` and a flag, in four bytes.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct PackedFuture(u32);

impl PackedFuture {
    /// The future has not been computed. All bits are set, so setting `USED_BIT` leaves this value
    /// unchanged and needs no test.
    const UNKNOWN: Self = Self(u32::MAX);
    /// This bit is set when HashLife reuses the node's cached result (its future). The bit is
    /// always 0 in an `Id`, so it is free for this flag.
    const USED_BIT: u32 = 1 << 30;

    #[inline]
    fn unused(future: Id) -> Self {
        debug_assert_eq!(future.0 & Self::USED_BIT, 0);
        Self(future.0)
    }

    #[inline]
    fn get(self) -> Option<Id> {
        (self != Self::UNKNOWN).then_some(Id(self.0 & !Self::USED_BIT))
    }

    #[inline]
    fn flag_as_used(&mut self) {
        self.0 |= Self::USED_BIT;
    }

    fn was_used(self) -> bool {
        self != Self::UNKNOWN && self.0 & Self::USED_BIT != 0
    }
}

#[derive(Clone, Default)]
pub struct Store {
    nodes: Interner<Node>,
    leaves: Interner<Leaf>,
}

impl Store {
    /// Returns the node that has these quadrants. The node is added if it is new.
    #[inline]
    pub fn join(&mut self, quadrants: Quadrants) -> Result<Id, NoMemory> {
        self.nodes.intern(quadrants).map(Id)
    }

    /// Like [`Store::join`], and also keeps the node in `cache`, as the result for `key`.
    pub fn join_and_cache<Key: Eq + Hash>(
        &mut self,
        quadrants: Quadrants,
        key: Key,
        cache: &mut HashMap<Key, Id>,
    ) -> Result<Id, NoMemory> {
        let node = self.join(quadrants)?;
        cache.try_reserve(1)?;
        cache.insert(key, node);
        Ok(node)
    }

    /// Like [`Store::join`] for several nodes, and faster than one by one.
    #[inline]
    pub fn join_all<const N: usize>(
        &mut self,
        squares: [Quadrants; N],
    ) -> Result<[Id; N], NoMemory> {
        let numbers = self.nodes.intern_all(squares)?;
        let mut nodes = [Id::EMPTY; N];
        for (node, number) in nodes.iter_mut().zip(numbers) {
            *node = Id(number);
        }
        Ok(nodes)
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Result<Id, NoMemory> {
        let number = self.leaves.intern(leaf)?;
        Ok(if number == 0 { Id::EMPTY } else { Id(number | Id::LEAF_BIT) })
    }

    #[inline]
    pub fn quadrants(&self, node: Id) -> Quadrants {
        debug_assert!(!node.is_leaf());
        self.nodes.get(node.0).quadrants
    }

    pub fn future(&self, node: Id) -> Option<Id> {
        self.nodes.get(node.0).future.get()
    }

    /// Like [`Store::future`], and also records that the future was used.
    #[inline]
    pub fn use_future(&mut self, node: Id) -> Option<Id> {
        let future = &mut self.nodes.members_mut()[node.number()].future;
        future.flag_as_used();
        future.get()
    }

    /// Returns the nodes whose futures have been used since the last sweep.
    pub fn useful_nodes(&self) -> impl Iterator<Item = Id> {
        let numbers = 0..self.nodes.peak_len() as u32;
        numbers.filter(|&number| self.nodes.get(number).future.was_used()).map(Id)
    }

    #[inline]
    pub fn set_future(&mut self, node: Id, future: Id) {
        self.nodes.members_mut()[node.number()].future = PackedFuture::unused(future);
    }

    /// Forgets every future for which `forget` returns `true`. The other futures are marked as
    /// unused.
    pub fn forget_futures(&mut self, forget: impl Fn(Id) -> bool) {
        for node in self.nodes.members_mut() {
            let kept = node.future.get().filter(|&future| !forget(future));
            node.future = kept.map_or(PackedFuture::UNKNOWN, PackedFuture::unused);
        }
    }

    #[inline]
    pub fn leaf(&self, leaf: Id) -> &Leaf {
        debug_assert!(leaf.is_leaf() || leaf == Id::EMPTY);
        self.leaves.get(leaf.number() as u32)
    }

    /// Returns the quadrants of four quadrants, as four rows of four squares.
    #[inline]
    pub fn sixteenths(&self, quadrants: Quadrants) -> [[Id; 4]; 4] {
        // This code and HashLife avoid `array::map`. It would not be inlined, which costs a tenth
        // of the running time.
        let [nw, ne, sw, se] = quadrants;
        let [nw, ne, sw, se] =
            [self.quadrants(nw), self.quadrants(ne), self.quadrants(sw), self.quadrants(se)];
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }

    /// Returns the square in the middle of a node of this level. It has half the side of the node.
    pub fn centre(&mut self, node: Id, level: u32) -> Result<Id, NoMemory> {
        let quadrants = self.quadrants(node);
        if level == Leaf::LEVEL + 1 {
            let leaves = quadrants.map(|leaf| *self.leaf(leaf));
            return self.add_leaf(Leaf::within(leaves, Leaf::SIDE / 2, Leaf::SIDE / 2));
        }
        self.join(two_by_two(&self.sixteenths(quadrants), 1, 1))
    }

    /// Returns the memory that the nodes use, and the memory that the leaves use.
    #[inline]
    pub fn usage(&self) -> [Usage; 2] {
        [Usage::of(&self.nodes), Usage::of(&self.leaves)]
    }

    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    /// Sets the size that the store is expected to reach, so that it can grow to that size without
    /// ever holding two large copies of itself.
    pub fn expect_bytes(&mut self, bytes: usize) {
        // The engine notices its memory limit only when it is already a few squares past the limit.
        const OVERSHOOT: usize = 1024;
        self.nodes.expected = bytes / Interner::<Node>::BYTES_EACH + OVERSHOOT;
        self.leaves.expected = bytes / Interner::<Leaf>::BYTES_EACH + OVERSHOOT;
    }

    /// Returns a mark for every square, with no square marked yet.
    pub fn new_marks(&self) -> Result<Marks, NoMemory> {
        Ok(Marks { nodes: zeroed(self.nodes.peak_len())?, leaves: zeroed(self.leaves.peak_len())? })
    }

    /// Frees every square that is not marked.
    pub fn sweep(&mut self, marks: &Marks) -> Result<(), NoMemory> {
        self.forget_futures(|future| !marks.has(future));
        self.nodes.retain(|number| marks.nodes[number as usize])?;
        self.leaves.retain(|number| marks.leaves[number as usize])
    }
}

/// The memory that nodes or leaves use, in bytes. Memory that was once used for nodes cannot be
/// reused for leaves, and the reverse is also true.
pub struct Usage {
    pub now: usize,
    pub peak: usize,
}

impl Usage {
    #[inline]
    fn of<T: Member>(set: &Interner<T>) -> Self {
        let each = Interner::<T>::BYTES_EACH;
        Self { now: set.len() * each, peak: set.peak_len() * each }
    }
}

/// Returns the 2 × 2 block of squares whose top left square is at `(row, column)`.
#[inline]
pub fn two_by_two<const N: usize>(squares: &[[Id; N]; N], row: usize, column: usize) -> Quadrants {
    let upper = squares[row];
    let lower = squares[row + 1];
    [upper[column], upper[column + 1], lower[column], lower[column + 1]]
}

/// The marks of a garbage collection: which squares of a store are still needed.
pub struct Marks {
    nodes: Vec<bool>,
    leaves: Vec<bool>,
}

impl Marks {
    /// Marks a square. Returns `true` if the square is a node that was not marked before.
    pub fn mark(&mut self, id: Id) -> bool {
        let marks = if id.is_leaf() { &mut self.leaves } else { &mut self.nodes };
        let was_marked = std::mem::replace(&mut marks[id.number()], true);
        !was_marked && !id.is_leaf()
    }

    pub fn has(&self, id: Id) -> bool {
        let marks = if id.is_leaf() { &self.leaves } else { &self.nodes };
        marks[id.number()]
    }
}

impl Member for Node {
    type Key = Quadrants;

    fn new(quadrants: Quadrants) -> Self {
        Self { quadrants, future: PackedFuture::UNKNOWN }
    }

    fn key(&self) -> &Quadrants {
        &self.quadrants
    }

    #[inline]
    fn hash(quadrants: &Quadrants) -> u64 {
        FixedState::default().hash_one(bytemuck::cast::<_, u128>(*quadrants))
    }
}

impl Member for Leaf {
    type Key = Self;

    fn new(leaf: Self) -> Self {
        leaf
    }

    fn key(&self) -> &Self {
        self
    }

    #[inline]
    fn hash(leaf: &Self) -> u64 {
        let [upper, lower]: [u128; 2] = bytemuck::cast(leaf.0);
        FixedState::default().hash_one((upper, lower))
    }
}
