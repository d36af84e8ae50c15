//! The kata by example: what is read, what is written, and what is refused.

use insta::assert_snapshot;
use life_step::{Error, Format, Reader};

/// Does what `life-step` does with a file of this text, and returns the output or the message.
fn step(text: &str) -> String {
    let step_all = || -> Result<String, Error> {
        let mut output = String::new();
        for board in Reader::new(text.as_bytes()) {
            let mut board = board?;
            board.advance(1)?;
            output += &board.to_text(Format::Kata)?;
        }
        Ok(output)
    };
    step_all().unwrap_or_else(|error| error.report(Some("input.txt")))
}

#[test]
fn the_board_takes_a_step_and_the_counter_rises() {
    let kata = "Generation 1:\n4 8\n........\n....*...\n...**...\n........\n";
    assert_snapshot!(step(kata), @r"
    Generation 2:
    4 8
    ........
    ...**...
    ...**...
    ........
    ");
    assert_eq!(step(&kata.replace('\n', "\r\n")), step(kata));
}

#[test]
fn nothing_lives_beyond_the_edges_of_a_wide_board() {
    let input = "Generation 9:\n2 20\n***..............***\n....................\n";
    assert_snapshot!(step(input), @r"
    Generation 10:
    2 20
    .*................*.
    .*................*.
    ");
}

#[test]
fn boards_may_follow_each_other() {
    assert_snapshot!(step("Generation 0:\n1 3\n***\nGeneration 5:\n2 2\n**\n*.\n"), @r"
    Generation 1:
    1 3
    .*.
    Generation 6:
    2 2
    **
    **
    ");
}

#[test]
fn an_untidy_line_may_stand_anywhere() {
    let lines = ["Generation 1:", "3 3", "***", "*..", ".*."];
    let expected = "Generation 2:\n3 3\n**.\n*.*\n...\n";
    for untidy in 0..lines.len() {
        for (before, after) in [("  ", ""), ("", " \t"), ("\n", ""), ("", "\n// a note")] {
            let mut lines = lines.map(String::from);
            lines[untidy] = format!("{before}{}{after}", lines[untidy]);
            assert_eq!(step(&lines.join("\n")), expected, "{lines:?}");
        }
    }
}

#[test]
fn a_row_of_the_wrong_width_is_refused() {
    assert_snapshot!(step("Generation 1:\n3 3\n...\n.*\n...\n"));
}

#[test]
fn a_stray_character_is_refused() {
    assert_snapshot!(step("Generation 1:\n2 3\n...\n.*?\n"));
}

#[test]
fn a_missing_row_is_refused() {
    assert_snapshot!(step("Generation 1:\n3 3\n...\n.*.\n"));
}

#[test]
fn a_row_too_many_is_refused() {
    assert_snapshot!(step("Generation 1:\n1 3\n...\n.*.\n"));
}

#[test]
fn a_size_with_the_columns_first_is_refused() {
    assert_snapshot!(step("Generation 1:\n3 2\n...\n.*.\n"));
}

#[test]
fn a_board_with_no_cells_is_refused() {
    assert_snapshot!(step("Generation 1:\n0 3\n"));
}
