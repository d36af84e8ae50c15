//! A set that numbers its members, so that equal squares are stored once and compared by number.
//!
//! This is the inner loop of HashLife, and it waits on memory. So the table is as small as it can
//! be: open addressing, four bytes a slot. A slot holds a member's number, and in the bits that the
//! number leaves free some of its hash, which settles nearly every mismatch without a second fetch.

use super::{try_push, zeroed};
use crate::error::NoMemory;

/// The default value is always member 0, and it marks the places that are vacant.
pub trait Member: Copy + Default + Eq {
    fn hash(&self) -> u64;
}

#[derive(Clone)]
pub struct Interner<T> {
    members: Vec<T>,
    vacant: Vec<u32>,
    slots: Vec<u32>,
}

impl<T: Member> Default for Interner<T> {
    fn default() -> Self {
        Self { members: vec![T::default()], vacant: Vec::new(), slots: vec![0; 64] }
    }
}

impl<T: Member> Interner<T> {
    const MOST_SLOTS: usize = 1 << 31;

    pub fn len(&self) -> usize {
        self.members.len() - self.vacant.len()
    }

    /// One more than the highest number ever given.
    pub fn numbers(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        &self.members[number as usize]
    }

    /// Starts fetching the slot of `member`, so that several fetches overlap.
    #[inline]
    pub fn prefetch(&self, member: &T) {
        std::hint::black_box(self.slots[self.home(member).0]);
    }

    #[inline]
    pub fn intern(&mut self, member: T) -> Result<u32, NoMemory> {
        if member == T::default() {
            return Ok(0);
        }
        let mask = self.slots.len() - 1;
        let (mut index, tag) = self.home(&member);
        while self.slots[index] != 0 {
            let number = self.slots[index] ^ tag;
            if number as usize <= mask && *self.get(number) == member {
                return Ok(number);
            }
            index = (index + 1) & mask;
        }
        if self.len() > mask / 2 {
            self.grow()?;
            return self.intern(member);
        }
        let number = self.admit(member)?;
        self.slots[index] = tag | number;
        Ok(number)
    }

    /// Forgets the other members. Those that stay keep their numbers.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) -> Result<(), NoMemory> {
        self.vacant.clear();
        let numbers = 1..self.members.len() as u32;
        self.vacant.try_reserve_exact(numbers.clone().filter(|&number| !keep(number)).count())?;
        for number in numbers.rev().filter(|&number| !keep(number)) {
            self.members[number as usize] = T::default();
            self.vacant.push(number);
        }
        self.slots.fill(0);
        self.fill_slots();
        Ok(())
    }

    /// The first slot to try, and the bits of the hash that go beside the number.
    #[inline]
    fn home(&self, member: &T) -> (usize, u32) {
        let (hash, mask) = (member.hash(), self.slots.len() - 1);
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
    }

    #[inline]
    fn admit(&mut self, member: T) -> Result<u32, NoMemory> {
        if let Some(number) = self.vacant.pop() {
            self.members[number as usize] = member;
            return Ok(number);
        }
        try_push(&mut self.members, member)?;
        Ok(self.members.len() as u32 - 1)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), NoMemory> {
        if self.slots.len() == Self::MOST_SLOTS {
            return Err(NoMemory);
        }
        self.slots = zeroed(self.slots.len() * 2)?;
        self.fill_slots();
        Ok(())
    }

    fn fill_slots(&mut self) {
        let mask = self.slots.len() - 1;
        for (member, number) in self.members.iter().zip(0..).filter(|(m, _)| **m != T::default()) {
            let (mut index, tag) = self.home(member);
            while self.slots[index] != 0 {
                index = (index + 1) & mask;
            }
            self.slots[index] = tag | number;
        }
    }
}
