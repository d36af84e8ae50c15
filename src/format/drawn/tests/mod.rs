//! Tests what the grammar accepts, and that reading is the inverse of drawing in every dialect.

mod pipes;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::dialect::{Dialect, Frame, Ruler, SizeSpelling};
use super::draw::draw;
use super::grammar::{generation_line, is_plain_row, size_line};
use crate::testing::seeded;
use crate::{Board, Reader};

#[test]
fn the_lines_of_the_grammar() {
    for line in ["Generation 12:", "gen: 12", "GENERATION #12.", "## **Gen = 12**", "Gen12"] {
        assert_eq!(generation_line(line), Some("12"), "{line}");
    }
    assert_eq!(generation_line("Gen 1,000_000:"), Some("1,000_000"));
    for line in ["Generation", "Generation -1:", "# Gen 1", "Gen 1,00", "Genes 1"] {
        assert_eq!(generation_line(line), None, "{line}");
    }
    for line in ["4 8", "4\t8", "4x8", "4 × 8", "4, 8"] {
        assert_eq!(size_line(line), Some(vec![4, 8]), "{line}");
    }
    assert_eq!(size_line("99999999999999999999 1"), Some(vec![u64::MAX, 1]));
    assert_eq!(size_line("4 8 ?"), None);
    assert!(is_plain_row(r". \*  …•") && !is_plain_row("") && !is_plain_row(".?"));
}

fn drawn(board: &Board, dialect: &Dialect) -> String {
    let mut text = Vec::new();
    let dialect = dialect.clone().unambiguous_for(board.extent().size());
    draw(board, board.extent(), &dialect, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_board_is_drawn_in_the_dialect_that_another_was_read_in() {
    let other = Board::new(2, 2, [(0, 0), (1, 1)]).unwrap();
    for (sample, expected) in [
        (
            "> Gen #4\r\n> 1x3\r\n> +-------+\r\n> | . o . |\r\n> +-------+\r\n",
            "> Gen #0\r\n> 2x2\r\n> +-----+\r\n> | o . |\r\n> | . o |\r\n> +-----+\r\n",
        ),
        ("1\n3\nTRUE, TRUE, TRUE\n", "2\n2\nTRUE, FALSE\nFALSE, TRUE\n"),
        ("  3\n    #  \n    #  \n    #  \n", "  2\n  #  \n    #\n"),
        ("\t1\t\n\t1\t\n", "1\t\n\t1\n"),
    ] {
        let dialect = sample.parse::<Board>().unwrap().presentation.dialect.unwrap();
        assert_eq!(drawn(&other, &dialect), expected);
    }
}

fn any_frame() -> impl Strategy<Value = Frame> {
    let frame = |top, side, bottom, is_padded| Frame {
        top: Ruler::like(top),
        bottom: Ruler::like(bottom),
        side,
        is_padded,
    };
    let framed = select(vec![
        frame("+-+", Some('|'), "+-+", false),
        frame("+-+", Some('|'), "+-+", true),
        frame("┌─┐", Some('│'), "└─┘", false),
        frame("┌─┐", Some('│'), "└─┘", true),
        frame("", Some('|'), "", false),
        frame("===", None, "===", false),
    ]);
    prop_oneof![Just(Frame::default()), framed]
}

fn any_dialect() -> impl Strategy<Value = Dialect> {
    let joined = |sign: &str| SizeSpelling::Joined(sign.to_owned());
    let sizes =
        vec![joined(" "), joined("x"), joined(","), SizeSpelling::TwoLines, SizeSpelling::Square];
    let heading = (
        prop::option::of(select(&[["Generation ", ":"], ["=== gen ", " ==="]][..])),
        prop::option::of(select(sizes)),
    );
    let visible =
        &[[".", "*"], [".", "O"], ["0", "1"], ["-", "#"], ["_", "X"], ["-", "+"], ["⬜", "⬛"]];
    let invisible = &[[" ", "*"], [" ", "#"], [" ", "1"], [" ", "🟩"], ["  ", "🟩"]];
    let fields = &[["", "1"], ["", "x"], ["False", "True"], ["0.0", "1.0"]];
    let cells = prop_oneof![
        (select(&visible[..]), select(&["", " ", "\t", ",", "; "][..])),
        (select(&invisible[..]), select(&["", "", " ", " ", "\t", ","][..])),
        (select(&fields[..]), select(&["\t", ",", "; "][..])),
    ];
    let prefix = select(&["", "", "  ", "    ", "\t", "> "][..]);
    (heading, prefix, any_frame(), cells, select(&["\n", "\r\n", "\r"][..])).prop_map(
        |((generation_line, size), prefix, frame, (cells, separator), line_end)| Dialect {
            generation_line: generation_line.map(|around| around.map(String::from)),
            size,
            prefix: prefix.to_owned(),
            frame,
            separator: separator.to_owned(),
            cells: cells.map(String::from),
            line_end,
            ..Dialect::kata()
        },
    )
}

fn any_board() -> impl Strategy<Value = Board> {
    let side = || select(&[1_u64, 2, 3, 3, 4, 5, 5, 10, 11, 70][..]);
    let density = select(&[0.0, 0.1, 0.3, 0.3, 0.5, 0.5, 0.9, 1.0][..]);
    (side(), side(), any::<bool>(), density, any::<u64>()).prop_map(
        |(rows, columns, is_square, density, seed)| {
            Board::random(rows, if is_square { rows } else { columns }, density, seed).unwrap()
        },
    )
}

/// Whether a wrong reading is a known ambiguity, where nothing in the text shows that another board
/// was meant. `docs/formats.md` lists these cases.
fn is_a_known_tie(board: &Board, dialect: &Dialect, read: &Board) -> bool {
    let Dialect { cells: [dead, live], separator, prefix, .. } = dialect;
    let is_unsized = dialect.size.is_none();
    let is_one_column = board.extent().columns() == 1;
    let own = read.presentation.dialect.as_ref().unwrap();

    // In a single column of empty fields, the dead cells leave only blank lines.
    let leaves_no_trace = dead.is_empty() && is_one_column;
    // A tab at the start of a row of CSV is an empty field.
    let is_bare = is_unsized && dialect.generation_line.is_none();
    let has_empty_field =
        is_bare && prefix == "\t" && (separator == "\t" || is_one_column || own.separator == "\t");
    // Rows of spaces that make a square are taken for that square.
    let is_square = read.extent().rows() == read.extent().columns();
    let looks_square = is_unsized && own.cells[0] == " " && is_square;
    // `1 1` is how we write two live cells.
    let is_as_we_write = is_unsized && live == "1" && own.cells[0] == "0" && dead == " ";
    leaves_no_trace || has_empty_field || looks_square || is_as_we_write
}

#[test]
fn a_board_in_any_dialect_is_read_back_exactly_or_not_silently() {
    let mut runner = TestRunner::new(seeded(0));
    let cases = (any_board(), any_dialect());
    let mut silently_wrong = Vec::new();
    let (mut sized, mut sized_and_exact) = (0, 0);
    for _ in 0..50_000 {
        let (board, dialect) = cases.new_tree(&mut runner).unwrap().current();
        let text = drawn(&board, &dialect);
        let mut reader = Reader::new(text.as_bytes());
        let silently_read = reader.single().ok().filter(|_| reader.warning().is_none());
        if let Some(read) = silently_read.as_ref().filter(|read| **read == board) {
            assert!(read.to_string().parse::<Board>().is_ok_and(|again| again == board), "{text}");
        }
        if dialect.size.is_some() {
            sized += 1;
            sized_and_exact += usize::from(silently_read.as_ref() == Some(&board));
        }
        if silently_read
            .is_some_and(|read| read != board && !is_a_known_tie(&board, &dialect, &read))
        {
            silently_wrong.push(text.clone());
        }
    }
    assert!(silently_wrong.is_empty(), "{silently_wrong:#?}");
    assert!(100 * sized_and_exact >= 98 * sized, "{sized_and_exact} of {sized}");
}
