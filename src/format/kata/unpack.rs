//! Bits to text at the speed of memory: a word of cells selects between two vectors of characters.

use std::io::{self, Write};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use crate::board::Style;
use crate::cells::Bitmap;

/// Small enough to stay in the cache between being drawn and being written.
const BUFFER: usize = 1 << 16;
const LINE: usize = 64;
const WORDS_AT_ONCE: usize = 256;
const OVERSHOOT: usize = 128 * WORDS_AT_ONCE;

/// Writes `header`, and then a line for each row.
pub fn draw(header: &str, grid: &Bitmap, style: Style, out: &mut dyn Write) -> io::Result<()> {
    dispatch!(Level::new(), simd => draw_with(simd, header, grid, style, out))
}

#[inline(always)]
fn draw_with<S: Simd>(
    simd: S,
    header: &str,
    grid: &Bitmap,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = if style.spaced { 2 } else { 1 };
    let unused = (grid.words_per_row() * 64 - grid.columns()) * width + usize::from(style.spaced);
    let mut end = header.len();
    let mut buffer = vec![0; LINE + end + (grid.words().len() * 129).min(BUFFER + OVERSHOOT + 1)];
    let start = buffer.as_ptr().align_offset(LINE).min(LINE);
    let text = &mut buffer[start..];
    text[..end].copy_from_slice(header.as_bytes());
    for row in grid.rows_in(0..grid.rows()) {
        for words in row.chunks(WORDS_AT_ONCE) {
            // Whole buffers, because the kernel takes aligned writes faster.
            while end >= BUFFER {
                out.write_all(&text[..BUFFER])?;
                text.copy_within(BUFFER..end, 0);
                end -= BUFFER;
            }
            unpack(simd, words, style, &mut text[end..]);
            end += words.len() * 64 * width;
        }
        end -= unused;
        text[end] = b'\n';
        end += 1;
    }
    out.write_all(&text[..end])
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, words: &[u64], style: Style, text: &mut [u8]) {
    let (live, dead) = (u8x64::splat(simd, style.live), u8x64::splat(simd, style.dead));
    if style.spaced {
        for (&word, text) in words.iter().zip(text.chunks_exact_mut(128)) {
            let (left, right) =
                mask8x64::from_bitmask(simd, word).select(live, dead).interleave(b' ');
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
    use crate::testing::{levels, soup};

    #[test]
    fn every_level_draws_each_cell() {
        for (rows, columns) in [(1, 1), (3, 63), (3, 64), (2, 129), (9, 40_000), (70_000, 1)] {
            let grid = soup(rows, columns, 1);
            for (spaced, gap) in [(false, ""), (true, " ")] {
                let cell =
                    |r, c| if grid.bits_at((r as i128, c as i128)) & 1 == 1 { "*" } else { "." };
                let row = |r| (0..columns).map(|c| cell(r, c)).collect::<Vec<_>>().join(gap) + "\n";
                let expected = "title\n".to_owned() + &(0..rows).map(row).collect::<String>();
                for level in levels() {
                    let (mut text, style) = (Vec::new(), Style { spaced, ..Style::PLAIN });
                    dispatch!(level, simd => draw_with(simd, "title\n", &grid, style, &mut text))
                        .unwrap();
                    assert!(text == expected.as_bytes(), "{rows} × {columns} at {level:?}");
                }
            }
        }
    }
}
