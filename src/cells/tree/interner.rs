//! A set that numbers its members, so that equal squares are stored once and compared by number.
//!
//! This is the inner loop of HashLife, and it waits on memory. So the table is as small as it can
//! be: open addressing, four bytes a slot. A slot holds a member's number, and in the bits that the
//! number leaves free some of its hash, which settles nearly every mismatch without a second fetch.
//!
//! `hashbrown::HashTable` keeps its bits of the hash apart from the numbers, which costs one more
//! fetch, and it cannot be put in huge pages. With it, the three patterns of the benchmark's job 11
//! took 7%, 25% and 29% longer, in about the same memory.

use std::hint::select_unpredictable;

use bytemuck::Pod;

use crate::cells::Buffer;
use crate::error::NoMemory;

/// A small tree, of a glider say, then never has to grow its table.
const FIRST_SLOTS: usize = 64;
/// This keeps every number below 2^30, which leaves two bits of an `Id` for flags.
const MAX_SLOTS: usize = 1 << 30;

/// A slot that holds no member. Member 0 is never put in a slot, so no other slot is 0.
const EMPTY_SLOT: u32 = 0;

/// The default key is always member 0, and it also fills the places of forgotten members.
pub trait Member: Pod {
    type Key: Copy + Default + Eq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
}

#[derive(Clone)]
pub struct Interner<T: Member> {
    members: Buffer<T>,
    /// How many members there may come to be, or 0 if that is not known.
    pub expected: usize,
    /// The numbers of forgotten members, to be given out again.
    free_numbers: Vec<u32>,
    /// A power of two of them, about half full at most, so that a search soon meets an empty one.
    slots: Buffer<u32>,
}

/// A search of the slots for one key.
struct Probe {
    index: usize,
    /// One less than the number of slots. No member's number is higher.
    mask: usize,
    /// The bits of the key's hash that lie above the mask.
    tag: u32,
}

impl Probe {
    #[inline]
    fn start<T: Member>(key: &T::Key, slots: usize) -> Self {
        debug_assert!(slots.is_power_of_two());
        let mask = slots - 1;
        // Index and tag come from different halves of the hash, so neither tells of the other.
        let hash = T::hash(key);
        Self { index: (hash >> 32) as usize & mask, mask, tag: hash as u32 & !(mask as u32) }
    }

    #[inline]
    fn advance(&mut self) {
        self.index = (self.index + 1) & self.mask;
    }

    /// The number in a slot that has this tag. Any other tag leaves the result above the mask.
    #[inline]
    fn untag(&self, slot: u32) -> u32 {
        slot ^ self.tag
    }

    #[inline]
    fn tagged(&self, number: u32) -> u32 {
        debug_assert!(number != 0 && number as usize <= self.mask);
        self.tag | number
    }
}

impl<T: Member> Default for Interner<T> {
    fn default() -> Self {
        Self {
            members: vec![T::new(T::Key::default())].into(),
            expected: 0,
            free_numbers: Vec::new(),
            slots: vec![EMPTY_SLOT; FIRST_SLOTS].into(),
        }
    }
}

impl<T: Member> Interner<T> {
    /// What a member takes at worst: itself, four slots of a table that has just doubled, and in a
    /// garbage collection its mark and its entry among the free numbers.
    pub const BYTES_EACH: usize =
        size_of::<T>() + 4 * size_of::<u32>() + size_of::<bool>() + size_of::<u32>();

    pub fn len(&self) -> usize {
        self.members.len() - self.free_numbers.len()
    }

    /// The most members that there have been at once. Every number is below it.
    pub fn peak_len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        &self.members[number as usize]
    }

    /// The key must stay as it is.
    #[inline]
    pub fn members_mut(&mut self) -> &mut [T] {
        &mut self.members
    }

    /// Interns several at once. All their slots are fetched before any is looked at, and then all
    /// the members that those point to, so that the waits for memory overlap.
    #[inline]
    pub fn intern_all<const N: usize>(
        &mut self,
        wanted: [T::Key; N],
    ) -> Result<[u32; N], NoMemory> {
        let slots = &*self.slots;
        let members = &*self.members;
        // Guess that each key is in its first slot. A branch here would stall the fetches after it.
        let mut numbers = [0; N];
        for (number, key) in numbers.iter_mut().zip(&wanted) {
            let probe = Probe::start::<T>(key, slots.len());
            let guess = probe.untag(slots[probe.index]);
            *number = select_unpredictable((guess as usize) < members.len(), guess, 0);
        }
        let mut guessed_right = [false; N];
        for index in 0..N {
            guessed_right[index] = *members[numbers[index] as usize].key() == wanted[index];
        }
        for index in 0..N {
            if !guessed_right[index] {
                numbers[index] = self.intern(wanted[index])?;
            }
        }
        Ok(numbers)
    }

    /// The number of the member with this key, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, key: T::Key) -> Result<u32, NoMemory> {
        if key == T::Key::default() {
            return Ok(0);
        }
        let mut probe = Probe::start::<T>(&key, self.slots.len());
        while self.slots[probe.index] != EMPTY_SLOT {
            let number = probe.untag(self.slots[probe.index]);
            if number as usize <= probe.mask && *self.get(number).key() == key {
                return Ok(number);
            }
            probe.advance();
        }
        if self.len() > probe.mask / 2 {
            self.double_slots()?;
            return self.intern(key);
        }
        let number = self.add_member(T::new(key))?;
        self.slots[probe.index] = probe.tagged(number);
        Ok(number)
    }

    /// Forgets the other members. Those that stay keep their numbers.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) -> Result<(), NoMemory> {
        let forgotten = (1..self.members.len() as u32).filter(|&number| !keep(number));
        self.free_numbers.clear();
        self.free_numbers.try_reserve_exact(forgotten.clone().count())?;
        // Highest first, so that new members fill the gaps in the order of their addresses.
        for number in forgotten.rev() {
            self.members[number as usize] = T::new(T::Key::default());
            self.free_numbers.push(number);
        }
        self.slots.fill(EMPTY_SLOT);
        self.fill_slots();
        Ok(())
    }

    #[inline]
    fn add_member(&mut self, member: T) -> Result<u32, NoMemory> {
        if let Some(number) = self.free_numbers.pop() {
            self.members[number as usize] = member;
            return Ok(number);
        }
        self.members.grow(1, self.expected)?[0] = member;
        Ok(self.members.len() as u32 - 1)
    }

    #[cold]
    fn double_slots(&mut self) -> Result<(), NoMemory> {
        if self.slots.len() == MAX_SLOTS {
            return Err(NoMemory);
        }
        self.slots = Buffer::zeroed(self.slots.len() * 2)?;
        self.fill_slots();
        Ok(())
    }

    /// Enters every member in slots that are all empty.
    fn fill_slots(&mut self) {
        let slots = &mut *self.slots;
        for (member, number) in self.members.iter().zip(0..) {
            if *member.key() == T::Key::default() {
                continue;
            }
            let mut probe = Probe::start::<T>(member.key(), slots.len());
            while slots[probe.index] != EMPTY_SLOT {
                probe.advance();
            }
            slots[probe.index] = probe.tagged(number);
        }
    }
}
