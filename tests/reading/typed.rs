//! Boards as people type them, and what is said of their mistakes. A `|` here is a line end.

use life_step::{Board, Error, Format, Reader, Remedy};
use proptest::prelude::*;

use crate::seeded;

fn read(text: &str) -> Result<Board, Error> {
    text.replace('|', "\n").parse()
}

#[test]
fn a_board_is_written_as_it_came_but_tidy() {
    for (text, expected) in [
        ("Title|Gen 3|.*|*.", "Generation 3:|2 2|.*|*.|"),
        ("1x4|•…", "1 4|*...|"),
        ("@−|−@", "@-|-@|"),
        ("o  .|. o", "o .|. o|"),
        ("..||**||..", "..|**|..|"),
        ("3 2|..||**|..", "3 2|..|**|..|"),
        ("2 2| **|**", "2 2|**|**|"),
        (" **|*.", "**|*.|"),
        ("*|.|*", "*|.|*|"),
        ("1 1", "1 1|"),
        ("1 1|1 0", "1 1|1 0|"),
        ("0 1|0 0", "0 1|0 0|"),
        ("1 0 |1 1", "1 0|1 1|"),
        ("2 2| #|# ", "2 2|.*|*.|"),
        ("1 1|1", "1 1|1|"),
        ("1 10|1111111111", "1 10|1111111111|"),
    ] {
        assert_eq!(read(text).unwrap().to_string().replace('\n', "|"), expected, "{text}");
    }
}

#[test]
fn a_title_is_kept_as_a_comment() {
    let rle = read("My board|Gen 1|*").unwrap().to_text(Format::Rle).unwrap();
    assert!(rle.contains("\n#C My board\n"), "{rle}");
}

#[test]
fn a_character_that_never_shows_is_the_usual_partner() {
    for (text, expected) in [("11", "10"), ("00", "10"), ("--", "*-"), ("XX", "X.")] {
        let mut board = read(text).unwrap();
        board.set(0, 0, true).unwrap();
        board.set(0, 1, false).unwrap();
        assert_eq!(board.to_string().trim_end(), expected);
    }
}

#[test]
fn a_refusal_names_its_cause_and_its_place() {
    for (text, expected) in [
        ("Gen 1", "line 1, column 1: the board has no rows"),
        ("Gen 1|1 1", "line 2, column 1: too few rows: the size line says 1, the board has 0"),
        ("Title|--|Gen 1|.", "line 3, column 1: there are rows of cells with no generation line"),
        ("2 2|..|..|..", "line 4, column 1: too many rows: the size line says 2"),
        ("1 2|..|Done", "line 3, column 1: this text is not a row of cells"),
        ("0 2|..", "line 1, column 1: a board of 0 × 2 has no cells"),
        ("3 2|...|...", "line 1, column 1: rows and columns are swapped"),
        ("3 2|...|...|...", "line 2, column 1: this row has 3 cells, but the size line says 2"),
        ("3 2|....|....", "line 2, column 1: this row has 4 cells"),
        ("3 2|..|...|..", "line 3, column 1: this row has 3 cells"),
        ("...|...|...|.|...", "line 4, column 1: this row has 1 cell, but the first row has 3"),
        ("..|..|..||..", "line 5, column 1: blank lines or comments between the rows"),
        ("..||..|..", "line 3, column 1: blank lines or comments between the rows"),
        ("*.|*.|*.|o.", "line 4, column 1: two different live characters, `*` and `o`"),
        ("*.|*.|*.|* -", "line 4, column 3: two different dead characters, `.` and `-`"),
        ("..|..|..|.\0", "line 4, column 2: this is a binary file"),
        (". .|. .|. .|. ?", "line 4, column 3: unexpected character `?`"),
        ("**|**|**| **", "line 4, column 2: the white space of this board"),
        ("**|**|**|* *", "line 4, column 1: the white space of this board"),
        ("* *|* *|* *|**", "line 1, column 1: the white space of this board"),
        ("*  *|*  *", "line 1, column 1: the white space of this board"),
        (" *|***", "line 1, column 2: the white space of this board"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text}: {message}");
    }
    let no_generation = Reader::new(&b"Title"[..]).format(Format::Kata).single().unwrap_err();
    assert_eq!(no_generation.to_string(), "there is no generation line");
}

#[test]
fn the_help_fits_the_case() {
    let error = |text| read(text).unwrap_err();
    for (text, help) in [
        ("...|.", "cut short"),
        ("...|.|...", "left out"),
        ("Gen 1|.|...", "same number"),
        ("*—", "dash"),
    ] {
        assert!(error(text).help().unwrap().contains(help), "{text}");
    }
    assert_eq!(error("O|.O").remedy(), Some(Remedy::ReadAs(Format::Cells)));
    assert_eq!((error("Title|*.|.*.").remedy(), error("2 1|O|.O").remedy()), (None, None));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each row takes the fast paths or the grammar, by how it happens to be typed.
    #[test]
    fn rows_are_read_alike_however_each_is_typed(
        columns in 1..140_usize,
        rows in prop::collection::vec(("[.*]{140}", "[ \t]?", " ?", "[*•]", " ?"), 1..8),
        is_even: bool,
    ) {
        let mut text = format!("Generation 1:\n{} {columns}\n", rows.len());
        let mut expected = text.clone();
        for row in &rows {
            let (_, indentation, gap, live, end) = if is_even { &rows[0] } else { row };
            let cells: Vec<_> = row.0[..columns].chars().map(String::from).collect();
            text += &format!("{indentation}{}{end}\n", cells.join(gap).replace('*', live));
            expected += &format!("{}\n", cells.concat());
        }
        prop_assert_eq!(text.parse::<Board>()?.to_string(), expected);
    }
}
