//! Short cut: the runs of a dense pattern, a word of cells at a time.
//!
//! In a soup, whether the next character is a digit, a `b` or an `o` is a toss of a coin, and a
//! wrong guess costs the processor more than ten characters do. So nothing here branches on that.

use std::hint::select_unpredictable;

/// Runs that end with a live one, and fit in a word.
#[derive(Clone, Copy, Default)]
pub struct ShortRuns {
    pub bits: u64,
    /// The length of their text.
    pub bytes: usize,
}

/// What a character does to the count and to the cells.
#[derive(Clone, Copy)]
struct Meaning {
    /// The count is multiplied by the one, and then the other is added.
    count_factor: u8,
    digit: u8,
    /// All bits are set if it ends a run, or else none. The same for a live run.
    ends_a_run: i8,
    is_live: i8,
}

/// Any other character makes a count that no word has room for.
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

/// As many runs from the start of `text` as are plain and fit. That may be none.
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

    /// The cells of runs, a character each.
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
