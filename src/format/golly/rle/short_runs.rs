//! Fast path: the runs of a dense pattern, a word of cells at a time.
//!
//! In a random pattern, the CPU cannot predict whether the next character is a digit, a `b` or an
//! `o`. One mispredicted branch costs more than reading ten characters, so this code does not
//! branch on the kind of character.

use std::hint::select_unpredictable;

/// A sequence of runs that ends with a live run, and whose cells fit in a 64-bit word.
#[derive(Clone, Copy, Default)]
pub struct ShortRuns {
    pub bits: u64,
    /// The length of the text of the runs.
    pub bytes: usize,
}

/// What a character does to the count and to the cells.
#[derive(Clone, Copy)]
struct Meaning {
    /// The count is multiplied by `count_factor`, and then `digit` is added.
    count_factor: u8,
    digit: u8,
    /// A mask: all bits are set if the character ends a run, and none otherwise.
    ends_a_run: i8,
    /// A mask: all bits are set if the character ends a live run, and none otherwise.
    is_live: i8,
}

/// The meaning of each byte. A byte other than a digit, `b` or `o` makes the count too large for a
/// word, which stops the loop.
const MEANINGS: [Meaning; 256] = {
    let mut meanings = [Meaning { count_factor: 0, digit: 255, ends_a_run: 0, is_live: 0 }; 256];
    let mut digit = 0;
    while digit < 10 {
        meanings[(b'0' + digit) as usize] =
            Meaning { count_factor: 10, digit, ends_a_run: 0, is_live: 0 };
        digit += 1;
    }
    meanings[b'b' as usize] = Meaning { count_factor: 0, digit: 0, ends_a_run: -1, is_live: 0 };
    meanings[b'o' as usize] = Meaning { count_factor: 0, digit: 0, ends_a_run: -1, is_live: -1 };
    meanings
};

/// Returns as many runs of `b` and `o` from the start of `text` as fit in a word. The result may be
/// empty.
#[inline]
pub fn short_runs(text: &[u8]) -> ShortRuns {
    let mut bits = 0;
    let mut bytes = 0;
    let mut cells = 0;
    let mut count = 0;
    for (index, &byte) in text.iter().enumerate() {
        let meaning = MEANINGS[usize::from(byte)];
        let length = count.max(1) & meaning.ends_a_run as u64;
        count = count * u64::from(meaning.count_factor) + u64::from(meaning.digit);
        let starts_with_zero = count + length == 0;
        if (cells + length + count >= 64) | starts_with_zero {
            break;
        }
        let run = (1 << (cells + length)) - (1 << cells);
        bits |= run & meaning.is_live as u64;
        cells += length;
        bytes = select_unpredictable(meaning.is_live != 0, index + 1, bytes);
    }
    ShortRuns { bits, bytes }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Expands runs to one character for each cell, so `2bo` becomes `bbo`.
    fn spelt_out(text: &str) -> String {
        let spell = |run: &str| {
            let (count, tag) = run.split_at(run.len() - 1);
            tag.repeat(count.parse().unwrap_or(1))
        };
        text.split_inclusive(['b', 'o']).map(spell).collect()
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_takes_the_most_runs_that_fit(
            plain in "(([1-9]|[1-7][0-9])?[bo]|[bo]{6}){0,20}",
            other in "|[$! xé]3o|0o|0b2o|300o|12",
        ) {
            let fits = |&end: &usize| spelt_out(&plain[..end]).len() < 64;
            let ends = plain.match_indices('o').map(|(index, _)| index + 1);
            let bytes = ends.take_while(fits).last().unwrap_or(0);
            let cells = spelt_out(&plain[..bytes]);
            let bits = cells.match_indices('o').map(|(column, _)| 1 << column).sum();

            let runs = short_runs((plain + &other).as_bytes());
            prop_assert_eq!((runs.bytes, runs.bits), (bytes, bits));
        }
    }
}
