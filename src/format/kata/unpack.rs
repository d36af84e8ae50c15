//! Short cut: bits to text at the speed of memory.
//!
//! A word of cells selects between a vector of the live character and one of the dead. Whole words
//! are always drawn, and what lies past the end of a row is then overwritten by the next.

use std::io::{self, Write};

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, mask8x64, u8x64};

use crate::board::Style;
use crate::cells::Bitmap;

/// What is written at once: small enough to stay in the cache between being drawn and written.
const BLOCK: usize = 1 << 16;
/// A longer row is drawn in parts, so that it never overshoots a block by much.
const WORDS_AT_ONCE: usize = 256;
/// Its cells, a space after each, and a line end.
const MOST_BYTES_OF_A_WORD: usize = 2 * 64 + 1;
/// The kernel copies faster from the start of one.
const CACHE_LINE: usize = 64;

/// Writes `heading`, and then a line for each row.
pub fn draw(heading: &str, bitmap: &Bitmap, style: Style, out: &mut dyn Write) -> io::Result<()> {
    dispatch!(InstructionSet::new(), simd => draw_with(simd, heading, bitmap, style, out))
}

#[inline(always)]
fn draw_with<S: Simd>(
    simd: S,
    heading: &str,
    bitmap: &Bitmap,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let gap = usize::from(style.spaced);
    let bytes_of_a_word = 64 * (1 + gap);
    let bytes_of_a_row = bitmap.columns() * (1 + gap) - gap;
    let past_the_row = bitmap.words_per_row() * bytes_of_a_word - bytes_of_a_row;

    let whole_board = bitmap.words().len() * MOST_BYTES_OF_A_WORD;
    let room = whole_board.min(BLOCK + WORDS_AT_ONCE * MOST_BYTES_OF_A_WORD);
    let mut buffer = vec![0; CACHE_LINE + heading.len() + room];
    let start = buffer.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
    let text = &mut buffer[start..];

    let mut end = heading.len();
    text[..end].copy_from_slice(heading.as_bytes());
    for row in bitmap.rows_in(0..bitmap.rows()) {
        for words in row.chunks(WORDS_AT_ONCE) {
            // Whole blocks, because the kernel takes aligned writes faster.
            while end >= BLOCK {
                out.write_all(&text[..BLOCK])?;
                text.copy_within(BLOCK..end, 0);
                end -= BLOCK;
            }
            unpack(simd, words, style, &mut text[end..]);
            end += words.len() * bytes_of_a_word;
        }
        end -= past_the_row;
        text[end] = b'\n';
        end += 1;
    }
    out.write_all(&text[..end])
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, words: &[u64], style: Style, text: &mut [u8]) {
    let live = u8x64::splat(simd, style.live);
    let dead = u8x64::splat(simd, style.dead);
    if style.spaced {
        for (&word, text) in words.iter().zip(text.chunks_exact_mut(128)) {
            let cells = mask8x64::from_bitmask(simd, word).select(live, dead);
            let (left, right) = cells.interleave(b' ');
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
        for (rows, columns) in [(1, 1), (3, 63), (3, 64), (2, 129), (9, 40_000), (70_000, 1)] {
            let bitmap = soup(rows, columns, 1);
            for (spaced, gap) in [(false, ""), (true, " ")] {
                let cell = |r, c| {
                    if bitmap.word_at_point((r as i128, c as i128)) & 1 == 1 { "*" } else { "." }
                };
                let row = |r| (0..columns).map(|c| cell(r, c)).collect::<Vec<_>>().join(gap) + "\n";
                let expected = "title\n".to_owned() + &(0..rows).map(row).collect::<String>();
                for instructions in instruction_sets() {
                    let style = Style { spaced, ..Style::PLAIN };
                    let mut text = Vec::new();
                    dispatch!(instructions, simd => draw_with(simd, "title\n", &bitmap, style, &mut text))
                        .unwrap();
                    assert!(text == expected.as_bytes(), "{rows} × {columns} at {instructions:?}");
                }
            }
        }
    }
}
