//! The same bytes give the same boards, however a pipe cuts and times them.

use std::collections::VecDeque;
use std::io::{self, Read};

use life_step::{Board, Reader};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::dialects::{any_board, any_dialect};
use crate::seeded;

/// Each read gives at most one piece, as if the writer had paused after it.
struct Pipe<'a>(VecDeque<&'a [u8]>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.retain(|piece| !piece.is_empty());
        self.0.front_mut().map_or(Ok(0), |piece| piece.read(buffer))
    }
}

/// Returns the boards, and whether the input ended in an error.
fn read_all(reader: Reader<'_>) -> (Vec<Board>, bool) {
    let results: Vec<_> = reader.collect();
    let has_failed = results.iter().any(Result::is_err);
    (results.into_iter().flatten().collect(), has_failed)
}

fn assert_same_from_a_pipe(text: &str, cuts: &[Index]) {
    let mut ends: Vec<usize> = cuts.iter().map(|cut| cut.index(text.len() + 1)).collect();
    ends.extend([0, text.len()]);
    ends.sort_unstable();
    let cut_anywhere = ends.windows(2).map(|ends| &text.as_bytes()[ends[0]..ends[1]]).collect();
    let cut_after_lines = text.split_inclusive('\n').map(str::as_bytes).collect();

    let (expected, has_failed) = read_all(Reader::new(text.as_bytes()));
    for pieces in [cut_anywhere, cut_after_lines] {
        let (mut boards, failed_too) = read_all(Reader::new(Pipe(pieces)).live());
        // A board may have been given before a later line showed it to be faulty.
        if has_failed && boards.len() == expected.len() + 1 {
            boards.pop();
        }
        assert_eq!((&boards, failed_too), (&expected, has_failed), "{text:?}");
    }
}

#[test]
fn an_extra_row_that_comes_late_is_no_ruler() {
    for text in ["Generation 1:\n2 3\n---\n-*-\n---\n", "Generation 1:\n2 3\n...\n.*.\n***\n"] {
        assert!(text.parse::<Board>().is_err());
        assert_same_from_a_pipe(text, &[]);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn boards_in_any_dialect_with_a_line_too_many_or_too_few(
        boards in prop::collection::vec(any_board(), 1..3),
        dialect in any_dialect(),
        (repeats, which) in (0..3_usize, any::<Index>()),
        cuts: [Index; 3],
    ) {
        let text: String = boards.iter().map(|board| dialect.draw(board)).collect();
        let mut lines: Vec<String> = text.split_inclusive(dialect.line_end).map(String::from).collect();
        let line = which.get_mut(&mut lines);
        *line = line.repeat(repeats);
        assert_same_from_a_pipe(&lines.concat(), &cuts);
    }

    #[test]
    fn kata_boards_with_other_lines_among_them(
        boards in prop::collection::vec(
            ("([.*]{3}\n){1,3}", select(&["", "", "\n", "# a note\n", "Done\n"][..])),
            1..4,
        ),
        line_end in select(&["\n", "\r\n"][..]),
        cuts: [Index; 3],
    ) {
        let board = |(rows, after): &(String, &str)| format!("Generation 1:\n2 3\n{rows}{after}");
        let text: String = boards.iter().map(board).collect();
        assert_same_from_a_pipe(&text.replace('\n', line_end), &cuts);
    }
}
