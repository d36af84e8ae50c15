//! The squares that trees are made of, each stored once.

use std::hash::BuildHasher;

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
    /// No square has this id.
    const NONE: Self = Self(u32::MAX);
    const LEAF: u32 = 1 << 31;
    /// Set only in notes.
    const USED: u32 = 1 << 30;

    /// Nodes are numbered densely from 0, and so are leaves.
    #[inline]
    fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }
}

/// North-west, north-east, south-west, south-east.
pub type Quadrants = [Id; 4];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Node {
    quadrants: Quadrants,
    /// For the engine's use. Kept here, it arrives in the same cache line as the quadrants.
    note: Id,
}

impl Node {
    #[inline]
    fn note(&self) -> Option<Id> {
        (self.note != Id::NONE).then_some(Id(self.note.0 & !Id::USED))
    }
}

#[derive(Clone, Default)]
pub struct Store {
    nodes: Interner<Node>,
    leaves: Interner<Leaf>,
}

impl Store {
    #[inline]
    pub fn join(&mut self, quadrants: Quadrants) -> Result<Id, NoMemory> {
        self.nodes.intern(quadrants).map(Id)
    }

    #[inline]
    pub fn join_all<const N: usize>(
        &mut self,
        squares: [Quadrants; N],
    ) -> Result<[Id; N], NoMemory> {
        Ok(self.nodes.intern_all(squares)?.map(Id))
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Result<Id, NoMemory> {
        let number = self.leaves.intern(leaf)?;
        Ok(if number == 0 { Id::EMPTY } else { Id(number | Id::LEAF) })
    }

    #[inline]
    pub fn quadrants(&self, node: Id) -> Quadrants {
        self.nodes.get(node.0).quadrants
    }

    pub fn note(&self, node: Id) -> Option<Id> {
        self.nodes.get(node.0).note()
    }

    /// Like [`Store::note`], and keeps in mind that the note was of use.
    #[inline]
    pub fn use_note(&mut self, node: Id) -> Option<Id> {
        let node = &mut self.nodes.members_mut()[node.number()];
        node.note.0 |= Id::USED;
        node.note()
    }

    /// The nodes whose notes were of use since the last sweep.
    pub fn useful_nodes(&self) -> impl Iterator<Item = Id> {
        (0..self.nodes.numbers() as u32).map(Id).filter(|node| {
            let note = self.nodes.get(node.0).note;
            note != Id::NONE && note.0 & Id::USED != 0
        })
    }

    #[inline]
    pub fn set_note(&mut self, node: Id, note: Id) {
        self.nodes.members_mut()[node.number()].note = note;
    }

    pub fn forget_notes(&mut self, forget: impl Fn(Id) -> bool) {
        for node in self.nodes.members_mut() {
            node.note = node.note().filter(|&note| !forget(note)).unwrap_or(Id::NONE);
        }
    }

    #[inline]
    pub fn leaf(&self, leaf: Id) -> &Leaf {
        self.leaves.get(leaf.number() as u32)
    }

    /// The quadrants of four quadrants, as four rows of four.
    #[inline]
    pub fn sixteenths(&self, quadrants: Quadrants) -> [[Id; 4]; 4] {
        let [a, b, c, d] = quadrants.map(|quadrant| self.quadrants(quadrant));
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    /// The square of half the side in the middle of a node of this level.
    pub fn centre(&mut self, node: Id, level: u32) -> Result<Id, NoMemory> {
        let quadrants = self.quadrants(node);
        if level == Leaf::LEVEL + 1 {
            let leaves = quadrants.map(|leaf| *self.leaf(leaf));
            return self.add_leaf(Leaf::within(leaves, Leaf::SIDE / 2, Leaf::SIDE / 2));
        }
        self.join(two_by_two(&self.sixteenths(quadrants), 1, 1))
    }

    /// Of the nodes, and of the leaves.
    #[inline]
    pub fn usage(&self) -> [Usage; 2] {
        [Usage::of(&self.nodes), Usage::of(&self.leaves)]
    }

    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    /// Lets the store grow towards this size without ever holding two large copies of itself.
    pub fn expect(&mut self, bytes: usize) {
        self.nodes.expected = bytes / Interner::<Node>::BYTES_EACH + 1024;
        self.leaves.expected = bytes / Interner::<Leaf>::BYTES_EACH + 1024;
    }

    pub fn no_marks(&self) -> Result<Marks, NoMemory> {
        Ok(Marks { nodes: zeroed(self.nodes.numbers())?, leaves: zeroed(self.leaves.numbers())? })
    }

    /// Frees every square that is not marked.
    pub fn sweep(&mut self, marks: &Marks) -> Result<(), NoMemory> {
        self.forget_notes(|note| !marks.has(note));
        self.nodes.retain(|number| marks.nodes[number as usize])?;
        self.leaves.retain(|number| marks.leaves[number as usize])
    }
}

/// In bytes. Memory that was once used for nodes cannot be used for leaves, nor the other way
/// round.
pub struct Usage {
    pub now: usize,
    pub peak: usize,
}

impl Usage {
    #[inline]
    fn of<T: Member>(set: &Interner<T>) -> Self {
        let each = Interner::<T>::BYTES_EACH;
        Self { now: set.len() * each, peak: set.numbers() * each }
    }
}

/// The four squares whose top left one is at `(row, column)`.
#[inline]
pub fn two_by_two<const N: usize>(squares: &[[Id; N]; N], row: usize, column: usize) -> Quadrants {
    let (upper, lower) = (squares[row], squares[row + 1]);
    [upper[column], upper[column + 1], lower[column], lower[column + 1]]
}

/// The squares of a store that are still wanted.
pub struct Marks {
    nodes: Vec<bool>,
    leaves: Vec<bool>,
}

impl Marks {
    /// Marks a square, and tells whether it is a node that was not yet marked.
    pub fn mark(&mut self, id: Id) -> bool {
        let marks = if id.is_leaf() { &mut self.leaves } else { &mut self.nodes };
        !std::mem::replace(&mut marks[id.number()], true) && !id.is_leaf()
    }

    pub fn has(&self, id: Id) -> bool {
        (if id.is_leaf() { &self.leaves } else { &self.nodes })[id.number()]
    }
}

impl Member for Node {
    type Key = Quadrants;

    fn new(quadrants: Quadrants) -> Self {
        Self { quadrants, note: Id::NONE }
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
