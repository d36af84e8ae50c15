//! Fast path: bits to text at the speed of memory.
//!
//! Each word of cells is a mask that selects between a vector of live characters and a vector of
//! dead characters. Whole words are always drawn. The next row then overwrites the characters that
//! lie past the end of a row.

use std::io::{self, Write};

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, mask8x64, u8x64};

use super::pack::RowStyle;
use crate::cells::Bitmap;

/// The number of bytes in one write. On ext4 this is a tenth faster than 64 KiB, and a block still
/// stays in the CPU cache between being drawn and being written.
const BLOCK: usize = 1 << 18;
/// The maximum number of words to draw at once. A longer row is drawn in parts, so that the text
/// never runs far past the end of a block.
const WORDS_AT_ONCE: usize = 256;
/// A word is drawn as its 64 cells, each of which may have a separator after it.
const MAX_BYTES_OF_A_WORD: usize = 2 * 64;
/// The text is aligned to this many bytes, because the operating system copies faster from the
/// start of a cache line.
const CACHE_LINE: usize = 64;

/// The text before the first row, between two rows, and after the last row.
#[derive(Clone, Copy)]
pub struct Punctuation<'a> {
    pub first: &'a str,
    pub between: &'a str,
    pub last: &'a str,
}

/// Writes all the rows of a bitmap.
pub fn draw(
    punctuation: Punctuation<'_>,
    bitmap: &Bitmap,
    style: RowStyle,
    out: &mut dyn Write,
) -> io::Result<()> {
    dispatch!(InstructionSet::new(), simd => draw_with(simd, punctuation, bitmap, style, out))
}

#[inline(always)]
fn draw_with<S: Simd>(
    simd: S,
    Punctuation { first, between, last }: Punctuation<'_>,
    bitmap: &Bitmap,
    style: RowStyle,
    out: &mut dyn Write,
) -> io::Result<()> {
    let gap = usize::from(style.separator.is_some());
    let bytes_of_a_word = 64 * (1 + gap);
    let bytes_of_a_row = bitmap.columns() * (1 + gap) - gap;
    let past_the_row = bitmap.words_per_row() * bytes_of_a_word - bytes_of_a_row;

    let longest_end = between.len().max(last.len());
    let whole_board = bitmap.rows() * (bytes_of_a_row + longest_end) + past_the_row;
    let room = whole_board.min(BLOCK + WORDS_AT_ONCE * MAX_BYTES_OF_A_WORD + longest_end);
    let mut buffer = vec![0; CACHE_LINE + first.len() + room];
    let start = buffer.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
    let text = &mut buffer[start..];

    let mut end = first.len();
    text[..end].copy_from_slice(first.as_bytes());
    for (index, row) in bitmap.rows_in(0..bitmap.rows()).enumerate() {
        for words in row.chunks(WORDS_AT_ONCE) {
            // Write only whole blocks, because the kernel handles aligned writes faster.
            while end >= BLOCK {
                out.write_all(&text[..BLOCK])?;
                text.copy_within(BLOCK..end, 0);
                end -= BLOCK;
            }
            unpack(simd, words, style, &mut text[end..]);
            end += words.len() * bytes_of_a_word;
        }
        end -= past_the_row;
        for byte in if index + 1 < bitmap.rows() { between } else { last }.bytes() {
            text[end] = byte;
            end += 1;
        }
    }
    out.write_all(&text[..end])
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, words: &[u64], style: RowStyle, text: &mut [u8]) {
    let live = u8x64::splat(simd, style.live);
    let dead = u8x64::splat(simd, style.dead);
    if let Some(separator) = style.separator {
        for (&word, text) in words.iter().zip(text.chunks_exact_mut(128)) {
            let cells = mask8x64::from_bitmask(simd, word).select(live, dead);
            let (left, right) = cells.interleave(separator);
            left.store_slice(&mut text[..64]);
            right.store_slice(&mut text[64..]);
        }
    } else {
        for (&word, text) in words.iter().zip(text.chunks_exact_mut(64)) {
            mask8x64::from_bitmask(simd, word).select(live, dead).store_slice(text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{instruction_sets, soup};

    #[test]
    fn every_instruction_set_draws_each_cell() {
        for (rows, columns) in [(1, 1), (3, 63), (3, 64), (2, 129), (9, 40_000), (140_000, 1)] {
            let bitmap = soup(rows, columns, 1);
            for (separator, gap) in [(None, ""), (Some(b' '), " ")] {
                let cell = |r, c| {
                    if bitmap.word_at_point((r as i128, c as i128)) & 1 == 1 { "*" } else { "." }
                };
                let row = |r| (0..columns).map(|c| cell(r, c)).collect::<Vec<_>>().join(gap) + "\n";
                let expected = "title\n".to_owned() + &(0..rows).map(row).collect::<String>();
                let punctuation = Punctuation { first: "title\n", between: "\n", last: "\n" };
                for instructions in instruction_sets() {
                    let style = RowStyle { dead: b'.', live: b'*', separator };
                    let mut text = Vec::new();
                    dispatch!(instructions, simd => draw_with(simd, punctuation, &bitmap, style, &mut text))
                        .unwrap();
                    assert!(text == expected.as_bytes(), "{rows} × {columns} at {instructions:?}");
                }
            }
        }
    }
}
