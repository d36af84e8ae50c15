//! A set that numbers its members, so that equal squares are stored once and compared by number.
//!
//! This is the inner loop of HashLife, and its speed is limited by memory latency. So the table is
//! as small as possible: it uses open addressing, with four bytes for each slot. A slot holds a
//! member's number, and its remaining bits hold part of the member's hash. Those bits detect nearly
//! every mismatch without a second fetch from memory.
//!
//! `hashbrown::HashTable` stores its hash bits separately from the numbers, which costs one more
//! fetch, and it cannot be put in huge pages.

use std::hint::select_unpredictable;

use bytemuck::Pod;

use crate::cells::Buffer;
use crate::error::NoMemory;

/// The initial number of slots. A small tree, such as a glider, never needs more.
const FIRST_SLOTS: usize = 64;
/// This keeps every number below 2^30, which leaves two bits of an `Id` for flags.
const MAX_SLOTS: usize = 1 << 30;

/// A slot that holds no member. Member 0 is never put in a slot, so a slot that is in use is never
/// 0.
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
    /// An estimate of the final number of members, or 0 if there is no estimate.
    pub expected: usize,
    /// The numbers of forgotten members, to be given out again.
    free_numbers: Vec<u32>,
    /// The hash table. Its length is a power of two. It is at most about half full, so that a
    /// search soon reaches an empty slot.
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
        // The index and the tag come from different halves of the hash, so they are independent.
        let hash = T::hash(key);
        Self { index: (hash >> 32) as usize & mask, mask, tag: hash as u32 & !(mask as u32) }
    }

    #[inline]
    fn advance(&mut self) {
        self.index = (self.index + 1) & self.mask;
    }

    /// Returns the member's number if the slot has this probe's tag. For any other tag, the result
    /// is greater than the mask.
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
    /// The bytes that one member takes in the worst case: the member itself, four slots of a table
    /// that has just doubled, and, during garbage collection, its mark and its entry in
    /// `free_numbers`.
    pub const BYTES_EACH: usize =
        size_of::<T>() + 4 * size_of::<u32>() + size_of::<bool>() + size_of::<u32>();

    pub fn len(&self) -> usize {
        self.members.len() - self.free_numbers.len()
    }

    /// Returns the maximum number of members that the set has had at one time. Every member's
    /// number is below this.
    pub fn peak_len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        &self.members[number as usize]
    }

    /// Returns all the members. The caller must not change their keys.
    #[inline]
    pub fn members_mut(&mut self) -> &mut [T] {
        &mut self.members
    }

    /// Interns several keys, and returns their numbers. It fetches all their slots before it
    /// inspects any slot, and then fetches all the members that the slots point to. In this way the
    /// waits for memory overlap.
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

    /// Returns the number of the member with this key. The member is added if it is new.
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

    /// Forgets every member for whose number `keep` returns `false`. The other members keep their
    /// numbers.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) -> Result<(), NoMemory> {
        let forgotten = (1..self.members.len() as u32).filter(|&number| !keep(number));
        self.free_numbers.clear();
        self.free_numbers.try_reserve_exact(forgotten.clone().count())?;
        // Push the highest number first. Numbers are reused from the end of the list, so new
        // members fill the gaps in the order of their addresses.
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

    /// Inserts every member into the slots, which must all be empty.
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
