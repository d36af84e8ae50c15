//! A growable array for the cells of a board, which gives an error when memory runs out.
//!
//! A large buffer is allocated in huge pages. With ordinary pages, the first access to a page costs
//! more than several steps of the cells in it, and HashLife's scattered reads would miss the TLB
//! every time.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::NoMemory;

/// The page sizes of x86-64. On a machine with other sizes, only speed suffers.
const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// A huge page takes all its memory at the first touch, so it should be at least half full.
const MIN_BYTES_FOR_HUGE_PAGES: usize = HUGE_PAGE / 2;

/// The factor by which a buffer grows towards an expected length. The factor is large because
/// capacity that is never written to costs no memory, while each reallocation holds the old items
/// and their copy at the same time.
const EXPECTED_GROWTH: usize = 8;

/// A growable array. The capacity beyond `length` is all zeros, which take no memory until they are
/// written to.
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
        let storage = if bytes < MIN_BYTES_FOR_HUGE_PAGES {
            Storage::Heap(zeroed(length)?)
        } else {
            Storage::Pages(huge_pages(bytes)?)
        };
        Ok(Self { storage, length })
    }

    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        self.copy_with_capacity(self.length)
    }

    fn copy_with_capacity(&self, capacity: usize) -> Result<Self, NoMemory> {
        debug_assert!(capacity >= self.length);
        let mut copy = Self::zeroed(capacity)?;
        copy.length = self.length;
        let old_pages = bytemuck::cast_slice::<T, u8>(self).chunks(PAGE);
        let new_pages = bytemuck::cast_slice_mut::<T, u8>(&mut copy).chunks_mut(PAGE);
        for (old, new) in old_pages.zip(new_pages) {
            // Writing zeros would make the page take memory.
            if *old != [0; PAGE] {
                new.copy_from_slice(old);
            }
        }
        Ok(copy)
    }

    /// Appends `more` zeros, and returns them. `expected` is a guess at the final length, or 0.
    #[inline]
    pub fn grow(&mut self, more: usize, expected: usize) -> Result<&mut [T], NoMemory> {
        let start = self.length;
        let length = start + more;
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
        let ample = capacity_for(length, expected);
        // When memory is short, a little room is better than none.
        let modest = length + length / 4;
        *self = self.copy_with_capacity(ample).or_else(|_| self.copy_with_capacity(modest))?;
        Ok(())
    }

    pub fn truncate(&mut self, length: usize) {
        self[length..].fill(T::zeroed());
        self.length = length;
    }
}

/// Returns the capacity to allocate for `length` items. This is the smallest of `expected`,
/// `expected / 8`, `expected / 64` and so on that is large enough. So a correct estimate ends in an
/// exact fit, and an estimate that is far too large is never allocated. If `expected` is too small,
/// the capacity is twice the length.
fn capacity_for(length: usize, expected: usize) -> usize {
    debug_assert!(length > 0);
    if expected < length {
        return 2 * length;
    }
    let mut capacity = expected;
    while capacity / EXPECTED_GROWTH >= length {
        capacity /= EXPECTED_GROWTH;
    }
    capacity
}

fn huge_pages(bytes: usize) -> Result<MmapMut, NoMemory> {
    let pages = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).map_err(|_| NoMemory)?;
    // If the advice is refused, ordinary pages will do.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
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

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self { length: items.len(), storage: Storage::Heap(items) }
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        // `Clone` cannot fail, so a lack of memory is left to `Vec` to report.
        self.try_clone().unwrap_or_else(|_| self.to_vec().into())
    }
}

/// Like `vec![0; length]`, but a lack of memory is an error.
pub fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>, NoMemory> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| NoMemory)
}

/// Like [`Vec::push`], but a lack of memory is an error.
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
