//! A set that numbers its members, so that equal squares are stored once and compared by number.
//!
//! This is the inner loop of HashLife, and it waits on memory. So the table is as small as it can
//! be: open addressing, four bytes a slot. A slot holds a member's number, and in the bits that the
//! number leaves free some of its hash, which settles nearly every mismatch without a second fetch.

use std::hint::select_unpredictable;

use bytemuck::Pod;

use crate::cells::Buffer;
use crate::error::NoMemory;

/// The default key is always member 0, and it marks the places that are vacant.
pub trait Member: Pod {
    type Key: Copy + Default + Eq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
}

#[derive(Clone)]
pub struct Interner<T: Member> {
    members: Buffer<T>,
    /// How many members there may come to be, if that is known.
    pub expected: usize,
    vacant: Vec<u32>,
    slots: Buffer<u32>,
}

impl<T: Member> Default for Interner<T> {
    fn default() -> Self {
        Self {
            members: vec![T::new(T::Key::default())].into(),
            expected: 0,
            vacant: Vec::new(),
            slots: vec![0; 64].into(),
        }
    }
}

impl<T: Member> Interner<T> {
    const MOST_SLOTS: usize = 1 << 30;

    /// What a member takes at worst: itself, four slots, and its share of a garbage collection.
    pub const BYTES_EACH: usize = size_of::<T>() + 4 * 4 + 5;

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
        let (slots, members, mut numbers) = (&*self.slots, &*self.members, [0; N]);
        for (number, key) in numbers.iter_mut().zip(&wanted) {
            let (index, tag) = home::<T>(key, slots.len());
            let guess = slots[index] ^ tag;
            *number = select_unpredictable((guess as usize) < members.len(), guess, 0);
        }
        let found: [bool; N] =
            std::array::from_fn(|i| *members[numbers[i] as usize].key() == wanted[i]);
        for index in (0..N).filter(|&index| !found[index]) {
            numbers[index] = self.intern(wanted[index])?;
        }
        Ok(numbers)
    }

    #[inline]
    pub fn intern(&mut self, key: T::Key) -> Result<u32, NoMemory> {
        if key == T::Key::default() {
            return Ok(0);
        }
        let mask = self.slots.len() - 1;
        let (mut index, tag) = home::<T>(&key, mask + 1);
        while self.slots[index] != 0 {
            let number = self.slots[index] ^ tag;
            if number as usize <= mask && *self.get(number).key() == key {
                return Ok(number);
            }
            index = (index + 1) & mask;
        }
        if self.len() > mask / 2 {
            self.grow()?;
            return self.intern(key);
        }
        let number = self.admit(T::new(key))?;
        self.slots[index] = tag | number;
        Ok(number)
    }

    /// Forgets the other members. Those that stay keep their numbers.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) -> Result<(), NoMemory> {
        self.vacant.clear();
        let numbers = 1..self.members.len() as u32;
        self.vacant.try_reserve_exact(numbers.clone().filter(|&number| !keep(number)).count())?;
        for number in numbers.rev().filter(|&number| !keep(number)) {
            self.members[number as usize] = T::new(T::Key::default());
            self.vacant.push(number);
        }
        self.slots.fill(0);
        self.fill_slots();
        Ok(())
    }

    #[inline]
    fn admit(&mut self, member: T) -> Result<u32, NoMemory> {
        if let Some(number) = self.vacant.pop() {
            self.members[number as usize] = member;
            return Ok(number);
        }
        self.members.grow(1, self.expected)?[0] = member;
        Ok(self.members.len() as u32 - 1)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), NoMemory> {
        if self.slots.len() == Self::MOST_SLOTS {
            return Err(NoMemory);
        }
        self.slots = Buffer::zeroed(self.slots.len() * 2)?;
        self.fill_slots();
        Ok(())
    }

    fn fill_slots(&mut self) {
        let mask = self.slots.len() - 1;
        for (member, number) in
            self.members.iter().zip(0..).filter(|(m, _)| *m.key() != T::Key::default())
        {
            let (mut index, tag) = home::<T>(member.key(), mask + 1);
            while self.slots[index] != 0 {
                index = (index + 1) & mask;
            }
            self.slots[index] = tag | number;
        }
    }
}

/// The first of so many slots to try, and the bits of the hash that go beside the number.
#[inline]
fn home<T: Member>(key: &T::Key, slots: usize) -> (usize, u32) {
    let (hash, mask) = (T::hash(key), slots - 1);
    ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
}
