//! Short cut: text to bits at the speed of memory.
//!
//! Comparing 64 characters with the live character gives a word of cells. Comparing them with the
//! dead one too shows whether anything else is among them, in which case the row is left to the
//! [grammar](crate::format::drawn::grammar), which accepts it or explains it.

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, mask8x64, u8x64};

use crate::format::drawn::alphabet::Alphabet;

/// The one character between two cells, if there is any.
#[derive(Clone, Copy)]
pub struct Spacing(pub Option<u8>);

impl Spacing {
    pub fn gap(self) -> usize {
        usize::from(self.0.is_some())
    }

    /// The characters in a row of so many cells.
    pub fn length(self, columns: usize) -> usize {
        columns + self.gap() * (columns - 1)
    }

    /// The cells in a row of so many characters.
    pub fn columns(self, length: usize) -> usize {
        length.div_ceil(1 + self.gap())
    }
}

/// What cells are compared with in place of a character that has not been seen yet, or is not ASCII.
const UNSEEN: u8 = 0;
/// Up to this many characters, copying them into a vector takes longer than a loop over them.
const SHORT_ROW: usize = 16;
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// Fills the zeroed words of a row, and tells whether the text is one.
#[inline]
pub fn pack(text: &[u8], alphabet: Alphabet, spacing: Spacing, words: &mut [u64]) -> bool {
    let byte =
        |character: Option<char>| character.filter(char::is_ascii).map_or(UNSEEN, |c| c as u8);
    let [live, dead] = [alphabet.set, alphabet.clear].map(byte);
    if (live == UNSEEN || dead == UNSEEN) && memchr::memchr(UNSEEN, text).is_some() {
        return false;
    }
    if spacing.0.is_none() && text.len() <= SHORT_ROW {
        words[0] = text.iter().rfold(0, |word, &byte| word << 1 | u64::from(byte == live));
        // Without a branch, which random cells would defeat.
        return text.iter().fold(true, |all, &byte| all & ((byte == live) | (byte == dead)));
    }
    pack_with(InstructionSet::new(), text, [live, dead], spacing, words)
}

fn pack_with(
    instructions: InstructionSet,
    text: &[u8],
    [live, dead]: [u8; 2],
    spacing: Spacing,
    words: &mut [u64],
) -> bool {
    match spacing.0 {
        None => dispatch!(instructions, simd => tight(simd, text, live, dead, words)),
        Some(separator) => {
            dispatch!(instructions, simd => spaced(simd, text, [live, dead, separator], words))
        }
    }
}

#[inline(always)]
fn tight<S: Simd>(simd: S, text: &[u8], live: u8, dead: u8, words: &mut [u64]) -> bool {
    let (chunks, tail) = text.as_chunks::<64>();
    let mut are_cells = mask8x64::splat(simd, true);
    for (chunk, word) in chunks.iter().zip(&mut *words) {
        let characters = u8x64::from_slice(simd, chunk);
        *word = characters.simd_eq(live).to_bitmask();
        are_cells &= characters.simd_eq(live) | characters.simd_eq(dead);
    }
    let Some(word) = words.get_mut(chunks.len()) else { return are_cells.all_true() };
    let (characters, present) = load(simd, tail);
    *word = characters.simd_eq(live).to_bitmask();
    are_cells.all_true() && *word | characters.simd_eq(dead).to_bitmask() == present
}

/// Cells are the even characters and separators the odd ones, so 64 characters fill half a word.
#[inline(always)]
fn spaced<S: Simd>(
    simd: S,
    text: &[u8],
    [live, dead, separator]: [u8; 3],
    words: &mut [u64],
) -> bool {
    let mut is_row = true;
    for (index, chunk) in text.chunks(64).enumerate() {
        let (characters, present) = load(simd, chunk);
        let live = characters.simd_eq(live).to_bitmask();
        let dead = characters.simd_eq(dead).to_bitmask();
        let separators = characters.simd_eq(separator).to_bitmask();
        is_row &= ((live | dead) & EVEN_BITS) + (separators & !EVEN_BITS) == present;
        words[index / 2] |= even_bits(live) << (index % 2 * 32);
    }
    is_row
}

/// Up to 64 characters, and a bit for each that is there. The rest are line feeds, which are
/// neither cells nor separators.
#[inline(always)]
fn load<S: Simd>(simd: S, chunk: &[u8]) -> (u8x64<S>, u64) {
    if chunk.len() == 64 {
        return (u8x64::from_slice(simd, chunk), !0);
    }
    let mut padded = [b'\n'; 64];
    padded[..chunk.len()].copy_from_slice(chunk);
    (u8x64::from_slice(simd, &padded), (1 << chunk.len()) - 1)
}

/// Moves the even bits together into the lower half, by closing gaps of 1, 2, 4, 8 and 16.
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
    use crate::testing::{instruction_sets, seeded};

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_instruction_set_packs_a_row_and_sees_a_stray(row in "[.*]{1,300}", stray: Index) {
            let word = |cells: &[u8]| cells.iter().rfold(0, |w, &c| w << 1 | u64::from(c == b'*'));
            let expected: Vec<u64> = row.as_bytes().chunks(64).map(word).collect();
            let spaced = row.chars().map(String::from).collect::<Vec<_>>().join(" ");
            for instructions in instruction_sets() {
                for (spacing, text) in [(Spacing(None), &row), (Spacing(Some(b' ')), &spaced)] {
                    let mut text = text.clone().into_bytes();
                    let mut words = vec![0; expected.len()];
                    prop_assert!(pack_with(instructions, &text, *b"*.", spacing, &mut words));
                    prop_assert_eq!(&words, &expected);
                    *stray.get_mut(&mut text) = b'?';
                    prop_assert!(!pack_with(instructions, &text, *b"*.", spacing, &mut words));
                }
            }
        }

        #[test]
        fn a_row_of_one_character_needs_no_other(cell in "[.*]", columns in 1..200_usize) {
            let character = cell.chars().next();
            let (set, clear) = if cell == "*" { (character, None) } else { (None, character) };
            let alphabet = Alphabet { chosen: None, set, clear };
            let mut text = cell.repeat(columns).into_bytes();
            let mut words = vec![0; columns.div_ceil(64)];
            prop_assert!(pack(&text, alphabet, Spacing(None), &mut words));
            let population: u32 = words.iter().map(|word| word.count_ones()).sum();
            prop_assert_eq!(population as usize, if cell == "*" { columns } else { 0 });
            text[0] = UNSEEN;
            prop_assert!(!pack(&text, alphabet, Spacing(None), &mut words));
        }
    }
}
