//! The same bytes give the same boards, however a pipe cuts and times them.

use std::collections::VecDeque;
use std::io::{self, Read};

use life_step::{Board, Reader};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

/// Each read gives at most one piece, as if the writer had paused after it.
struct Pipe<'a>(VecDeque<&'a [u8]>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.retain(|piece| !piece.is_empty());
        self.0.front_mut().map_or(Ok(0), |piece| piece.read(buffer))
    }
}

/// Returns the boards with whether each drew a warning, and whether the input then failed.
fn read_all(mut reader: Reader<'_>) -> (Vec<(Board, bool)>, bool) {
    let mut boards = Vec::new();
    loop {
        match reader.next() {
            Some(Ok(board)) => boards.push((board, reader.warning().is_some())),
            end => return (boards, end.is_some()),
        }
    }
}

pub fn assert_same_from_a_pipe(text: &str, cuts: &[Index]) {
    let mut ends: Vec<usize> = cuts.iter().map(|cut| cut.index(text.len() + 1)).collect();
    ends.extend([0, text.len()]);
    ends.sort_unstable();
    let cut_anywhere = ends.windows(2).map(|ends| &text.as_bytes()[ends[0]..ends[1]]).collect();
    let cut_after_lines = text.split_inclusive('\n').map(str::as_bytes).collect();

    let (expected, has_failed) = read_all(Reader::new(text.as_bytes()));
    for pieces in [cut_anywhere, cut_after_lines] {
        let (mut boards, failed_too) = read_all(Reader::new(Pipe(pieces)).live(|| {}));
        // A board may have been given before a later line showed it to be faulty.
        if has_failed && boards.len() == expected.len() + 1 {
            boards.pop();
        }
        assert_eq!((&boards, failed_too), (&expected, has_failed), "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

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
