//! Text to bits at the speed of memory.
//!
//! Comparing 64 characters with the live character gives a word of cells. Comparing them with the
//! dead one too shows whether anything else is among them, in which case the row is left to the
//! grammar, which accepts it or explains it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

/// The two characters of a board. One that has not been seen yet is `UNSEEN`.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub live: u8,
    pub dead: u8,
}

pub const UNSEEN: u8 = 0;

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// Fills the zeroed words of a row with nothing between its cells, and tells whether it is one.
pub fn pack_tight(level: Level, text: &[u8], alphabet: Alphabet, words: &mut [u64]) -> bool {
    if let ([word], ..=16) = (&mut *words, text.len()) {
        *word = text.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == alphabet.live));
        return text
            .iter()
            .fold(true, |all, &c| all & ((c == alphabet.live) | (c == alphabet.dead)));
    }
    dispatch!(level, simd => tight(simd, text, alphabet, words))
}

/// The same for a row with one space between its cells.
pub fn pack_spaced(level: Level, text: &[u8], alphabet: Alphabet, words: &mut [u64]) -> bool {
    dispatch!(level, simd => spaced(simd, text, alphabet, words))
}

#[inline(always)]
fn tight<S: Simd>(simd: S, text: &[u8], alphabet: Alphabet, words: &mut [u64]) -> bool {
    let (live, dead) = (u8x64::splat(simd, alphabet.live), u8x64::splat(simd, alphabet.dead));
    let (chunks, tail) = text.as_chunks::<64>();
    let mut all_cells = mask8x64::splat(simd, true);
    for (chunk, word) in chunks.iter().zip(&mut *words) {
        let characters = u8x64::from_slice(simd, chunk);
        *word = characters.simd_eq(live).to_bitmask();
        all_cells &= characters.simd_eq(live) | characters.simd_eq(dead);
    }
    let Some(word) = words.get_mut(chunks.len()) else { return all_cells.all_true() };
    let (characters, present) = load(simd, tail);
    *word = characters.simd_eq(live).to_bitmask();
    all_cells.all_true() && *word | characters.simd_eq(dead).to_bitmask() == present
}

#[inline(always)]
fn spaced<S: Simd>(simd: S, text: &[u8], alphabet: Alphabet, words: &mut [u64]) -> bool {
    let mut strays = 0;
    for (index, chunk) in text.chunks(64).enumerate() {
        let (characters, present) = load(simd, chunk);
        let live = characters.simd_eq(alphabet.live).to_bitmask();
        let cells = live | characters.simd_eq(alphabet.dead).to_bitmask();
        let spaces = characters.simd_eq(b' ').to_bitmask();
        strays |= present ^ (cells & EVEN_BITS | spaces & !EVEN_BITS);
        words[index / 2] |= even_bits(live) << (index % 2 * 32);
    }
    strays == 0
}

/// Up to 64 characters, and a bit for each that is there.
#[inline(always)]
fn load<S: Simd>(simd: S, chunk: &[u8]) -> (u8x64<S>, u64) {
    if chunk.len() == 64 {
        return (u8x64::from_slice(simd, chunk), !0);
    }
    let mut padded = [0; 64];
    padded[..chunk.len()].copy_from_slice(chunk);
    (u8x64::from_slice(simd, &padded), (1 << chunk.len()) - 1)
}

#[inline(always)]
fn even_bits(word: u64) -> u64 {
    let word = word & EVEN_BITS;
    let word = (word | word >> 1) & 0x3333_3333_3333_3333;
    let word = (word | word >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    let word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
    let word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
    (word | word >> 16) & 0xffff_ffff
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::testing::{levels, seeded};

    type Pack = fn(Level, &[u8], Alphabet, &mut [u64]) -> bool;
    const ALPHABET: Alphabet = Alphabet { live: b'*', dead: b'.' };

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_level_packs_a_row_and_sees_a_stray(row in "[.*]{1,300}", stray: Index) {
            let word = |cells: &[u8]| cells.iter().rfold(0, |w, &c| w << 1 | u64::from(c == b'*'));
            let expected: Vec<u64> = row.as_bytes().chunks(64).map(word).collect();
            let spaced = row.chars().map(String::from).collect::<Vec<_>>().join(" ");
            for level in levels() {
                for (pack, text) in [(pack_tight as Pack, &row), (pack_spaced, &spaced)] {
                    let (mut text, mut words) = (Vec::from(&**text), vec![0; expected.len()]);
                    prop_assert!(pack(level, &text, ALPHABET, &mut words));
                    prop_assert_eq!(&words, &expected);
                    *stray.get_mut(&mut text) = b'+';
                    prop_assert!(!pack(level, &text, ALPHABET, &mut words));
                }
            }
        }
    }
}
