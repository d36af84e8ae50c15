//! A growable array for the cells of a board, which fails politely when memory runs out.
//!
//! A large one lives in huge pages. The first touch of ordinary pages costs more than several steps
//! of the cells in them, and HashLife's scattered reads would miss the TLB every time.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::NoMemory;

const HUGE_PAGE: usize = 2 << 20;

/// What lies past the length is zero, and zeros take no memory until they are written to.
pub struct Buffer<T> {
    storage: Storage<T>,
    length: usize,
}

enum Storage<T> {
    Heap(Vec<T>),
    Pages(MmapMut),
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(length: usize) -> Result<Self, NoMemory> {
        let bytes = length.checked_mul(size_of::<T>()).ok_or(NoMemory)?;
        let storage = if bytes < HUGE_PAGE / 2 {
            Storage::Heap(zeroed(length)?)
        } else {
            let pages =
                MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).map_err(|_| NoMemory)?;
            #[cfg(target_os = "linux")]
            let _only_advice = pages.advise(memmap2::Advice::HugePage);
            Storage::Pages(pages)
        };
        Ok(Self { storage, length })
    }

    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        self.copy_with_room(self.length)
    }

    /// Leaves empty pages untouched.
    fn copy_with_room(&self, capacity: usize) -> Result<Self, NoMemory> {
        const EMPTY_PAGE: [u8; 4096] = [0; _];
        let mut copy = Self { length: self.length, ..Self::zeroed(capacity)? };
        let pages = bytemuck::cast_slice::<T, u8>(self).chunks(EMPTY_PAGE.len());
        for (from, to) in
            pages.zip(bytemuck::cast_slice_mut(&mut copy).chunks_mut(EMPTY_PAGE.len()))
        {
            if *from != EMPTY_PAGE {
                to.copy_from_slice(from);
            }
        }
        Ok(copy)
    }

    /// Appends zeros, and gives them. Room grows to at most eight times what is in use, in strides
    /// that end exactly at `expected`, so a hope that is false costs little and a true one less.
    #[inline]
    pub fn grow(&mut self, more: usize, expected: usize) -> Result<&mut [T], NoMemory> {
        let (start, length) = (self.length, self.length + more);
        if length > self.capacity() {
            self.reserve(length, expected)?;
        }
        self.length = length;
        Ok(&mut self[start..])
    }

    fn capacity(&self) -> usize {
        match &self.storage {
            Storage::Heap(items) => items.len(),
            Storage::Pages(bytes) => bytes.len() / size_of::<T>(),
        }
    }

    #[cold]
    fn reserve(&mut self, length: usize, expected: usize) -> Result<(), NoMemory> {
        let strides = std::iter::successors(Some(expected), |room| Some(room / 8));
        let capacity = strides.take_while(|&room| room >= length).last().unwrap_or(2 * length);
        *self =
            self.copy_with_room(capacity).or_else(|_| self.copy_with_room(length + length / 4))?;
        Ok(())
    }

    pub fn truncate(&mut self, length: usize) {
        self[length..].fill(T::zeroed());
        self.length = length;
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.storage {
            Storage::Heap(items) => &items[..self.length],
            Storage::Pages(bytes) => bytemuck::cast_slice(&bytes[..self.length * size_of::<T>()]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.storage {
            Storage::Heap(items) => &mut items[..self.length],
            Storage::Pages(bytes) => {
                bytemuck::cast_slice_mut(&mut bytes[..self.length * size_of::<T>()])
            }
        }
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self { length: items.len(), storage: Storage::Heap(items) }
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        self.try_clone().unwrap_or_else(|_| self.to_vec().into())
    }
}

pub fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>, NoMemory> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| NoMemory)
}

pub fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), NoMemory> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_of_any_size_survive_the_move_to_huge_pages() {
        for expected in [0, 100, 300_000, 1 << 24] {
            let mut buffer = Buffer::<[u32; 5]>::from(Vec::new());
            for index in 0..300_000 {
                buffer.grow(1, expected).unwrap()[0] = [index; 5];
            }
            buffer.truncate(200_000);
            assert_eq!(buffer.grow(1, expected).unwrap(), [[0; 5]]);
            assert!(buffer.clone().iter().take(200_000).copied().eq((0..200_000).map(|i| [i; 5])));
        }
    }
}
