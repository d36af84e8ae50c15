//! Fast path: text to bits at the speed of memory.
//!
//! Comparing 64 characters with the live character gives a word of cells. A second comparison, with
//! the dead character, shows whether all 64 are cells. If they are not, the line is left for a
//! slower reader, which accepts it or reports the error.

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, mask8x64, u8x64};

use crate::cells::Buffer;
use crate::error::NoMemory;

/// The bytes that a row is drawn in.
#[derive(Clone, Copy)]
pub struct RowStyle {
    pub dead: u8,
    pub live: u8,
    /// The one byte between two cells, if there is any.
    pub separator: Option<u8>,
}

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// Appends `text` to `words` if it is a row of `columns` cells in this style, and returns whether
/// it was such a row. `final_words` is an estimate of the final length of `words`.
#[inline]
pub fn append_row(
    text: &[u8],
    columns: usize,
    style: RowStyle,
    words: &mut Buffer<u64>,
    final_words: usize,
) -> Result<bool, NoMemory> {
    let separators = if style.separator.is_some() { columns - 1 } else { 0 };
    if text.len() != columns + separators {
        return Ok(false);
    }
    let length = words.len();
    let row = words.grow(columns.div_ceil(64), final_words)?;
    let is_row = pack(InstructionSet::new(), text, style, row);
    if !is_row {
        words.truncate(length);
    }
    Ok(is_row)
}

/// Fills the zeroed words of a row, and returns whether the text is a row.
fn pack(instructions: InstructionSet, text: &[u8], style: RowStyle, words: &mut [u64]) -> bool {
    let RowStyle { dead, live, separator } = style;
    match separator {
        None => dispatch!(instructions, simd => tight(simd, text, live, dead, words)),
        Some(separator) => {
            dispatch!(instructions, simd => spaced(simd, text, [live, dead, separator], words))
        }
    }
}

/// Packs a row that has no separators between its cells, and returns whether the text is a row.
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

/// Packs a row that has separators, and returns whether the text is a row. The cells are at even
/// positions and the separators at odd ones, so 64 characters fill half a word.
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

/// Returns a vector of up to 64 characters, and a mask with one set bit for each of them. The
/// vector is padded with line feeds, which are neither cells nor separators.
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
                for (separator, text) in [(None, &row), (Some(b' '), &spaced)] {
                    let style = RowStyle { dead: b'.', live: b'*', separator };
                    let mut text = text.clone().into_bytes();
                    let mut words = vec![0; expected.len()];
                    prop_assert!(pack(instructions, &text, style, &mut words));
                    prop_assert_eq!(&words, &expected);
                    *stray.get_mut(&mut text) = b'?';
                    prop_assert!(!pack(instructions, &text, style, &mut words));
                }
            }
        }
    }
}
