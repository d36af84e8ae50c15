//! Boards as people draw them, and tables of cells. A `/` in a text here is a line end.

use life_step::{Board, Characters, Edges, Error, Format, Reader, Remedy};
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

fn read_with(text: &str, characters: Option<&str>) -> Result<Board, Error> {
    let text = text.replace('/', "\n");
    let mut reader = Reader::new(text.as_bytes());
    if let Some(characters) = characters {
        reader = reader.characters(characters.parse()?);
    }
    let board = reader.single()?;
    assert!(reader.warnings().is_empty(), "{text}");
    Ok(board)
}

fn rows(board: &Board) -> String {
    let kata = board.to_text(Format::Kata).unwrap();
    kata.lines().skip(2).collect::<Vec<_>>().join("/")
}

fn outcome(text: &str) -> Result<String, String> {
    read_with(text, None).map(|board| rows(&board)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_all_read_as(expected: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, outcome(text)));
    let wrong: Vec<_> = results.filter(|(_, read)| read.as_deref() != Ok(expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_all_refused(words: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, outcome(text)));
    let is_refused = |read: &Result<_, String>| read.as_ref().is_err_and(|e| e.contains(words));
    let wrong: Vec<_> = results.filter(|(_, read)| !is_refused(read)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const GLIDER: &str = ".*./..*/***";

#[test]
fn any_two_characters_of_which_one_is_plainly_the_livelier() {
    assert_all_read_as(
        GLIDER,
        &[
            ".0./..0/000",
            "-+-/--+/+++",
            "░█░/░░█/███",
            "□ ■ □/□ □ ■/■ ■ ■",
            "○●○/○○●/●●●",
            "⬜⬛⬜/⬜⬜⬛/⬛⬛⬛",
            "⬛🟩⬛/⬛⬛🟩/🟩🟩🟩",
            "◻\u{fe0f}◼\u{fe0f}◻/◻◻◼/◼◼◼",
            "·🦠·/··🦠/🦠🦠🦠",
        ],
    );
    assert_all_read_as("***/*../.*.", &["000/0../.0.", "+++/+--/-+-"]);
    assert_all_read_as("../../../.*", &["⬛⬛/⬛⬛/⬛⬛/⬛🟨"]);
    for text in ["XO/OX", "🟥🟦", "._", "ab/ba", " */  */***"] {
        assert_eq!(
            read_with(text, None).unwrap_err().remedy(),
            Some(Remedy::NameCharacters),
            "{text}"
        );
    }
}

#[test]
fn chosen_characters_count_only_for_a_board_that_is_drawn_in_them() {
    for (characters, text, expected) in [
        ("XO", "XXX/XOX", ".../.*."),
        ("OX", "OOO/.O.", "***/.*."),
        ("XO", "XXX/X.X", "***/*.*"),
        ("10", "1,0/1,1", ".*/.."),
        ("bo", "bob/obo", ".*./*.*"),
        ("12", "12/21", ".*/*."),
        (",;", ",;,/;,;", ".*./*.*"),
        (" 0", " 0/  0/000", GLIDER),
        (" *", "  */  *", "..*/..*"),
        (" *", "  /  ", "../.."),
        (" *", ".*/*.", ".*/*."),
        (" O", "!c/ O/  O/OOO", GLIDER),
        ("01", "!c/.O/2.O/3O", GLIDER),
    ] {
        let board = read_with(text, Some(characters)).unwrap();
        assert_eq!(rows(&board), expected, "{characters} {text}");
    }
    assert!(
        ["", "0", "010", "00", ". ", "\t*", ".>"]
            .iter()
            .all(|text| text.parse::<Characters>().is_err())
    );
}

#[test]
fn spaces_are_cells_where_the_widths_or_the_size_show_it() {
    assert_all_read_as(
        GLIDER,
        &[
            " * /  */***",
            "/ # /  #/###//",
            "3 3/ */  */***",
            "3 3// █ /  █/███",
            "Gen 1/ o /  o/ooo/# the end",
            "+---+/| * |/|  *|/|***|/+---+",
            "3/ */  */***",
        ],
    );
    assert_all_read_as(".*./.*./.*.", &[" * / * / * "]);
    assert_all_read_as(".../***/...", &["   /***/   /", "3 3//***//"]);
    assert_all_read_as(".../...", &["Gen 1/2 3/   /   /"]);
    assert_all_refused("could", &["Gen 1/   /   /"]);
    assert_all_read_as("**/**", &["**/**", "2 2/  **/  **", "2 2//* *//* *", "1 1/1 1"]);
    assert_all_read_as("**/**", &["* */* *", "*\t*/*\t*"]);
    assert_all_refused("could", &["  **/  **", "**  /**  ", "  */  */  *", "   ** /    * "]);
    assert_all_refused("could", &["* * /  * "]);
    assert_all_refused("row", &["3 3/***/***/*", "3 3/***/***/", "Gen 1/2 2///", "2 2/ */* / *"]);
}

#[test]
fn comments_and_frames_are_passed_over() {
    assert_all_read_as(
        GLIDER,
        &[
            "# a glider/010/001/111",
            "; a glider/% 3 by 3/.*./..*/***",
            "-- a glider/3 3/; rows/.*./..*/***/# the end",
            "#######/# a glider/#######/.*./..*/***",
            "#/# a glider/.*./..*/***",
            "# a glider/.o./..o/ooo",
            "┌───┐/│.*.│/│..*│/│***│/└───┘",
            "_____/|-+-|/|--+|/|+++|/-----",
            "=====/.*./..*/***/=====",
            "Generation 1/------------/3 3/.*./..*/***/-----",
            "+---+---+---+/|   | * |   |/+---+---+---+/|   |   | * |/+---+---+---+/| * | * | * |/+---+---+---+",
        ],
    );
    assert_all_read_as("***/***", &["# all alive/ooo/ooo"]);
    assert_all_refused(
        "several boards",
        &["../../# and then/../..", "+--+/|..|/|..|/+--+/+--+/|..|/|..|/+--+"],
    );
    assert_all_refused("two different", &["---/.*./...", ".*./.../---"]);
    assert_all_refused("unexpected character", &["#.#/#?#", "#?#/#.#"]);
    assert_all_refused("lacks a side", &["|..|/|.."]);
    let wide = format!("# {}/", "# . ".repeat(400)).repeat(3);
    assert_eq!(read_with(&wide, None).unwrap().population(), 3 * 401);
}

#[test]
fn generation_lines_with_banners_and_counts() {
    for line in [
        "--- Generation 12 ---",
        "[gen 12]",
        "*** GEN 12 ***",
        "Generation 12 (5 live cells)",
        "Generation 12 of 100",
        "Generation: 12 | Population: 1,005",
        "Gen 12, alive=5, dead=4",
    ] {
        assert_eq!(read_with(&format!("{line}/.*"), None).unwrap().generation(), 12, "{line}");
    }
    for title in ["Generation 5 of my glider", "+---+/| Glider |/+---+", "🎉🎉"] {
        assert_eq!(
            read_with(&format!("{title}/Gen 12/.*"), None).unwrap().generation(),
            12,
            "{title}"
        );
    }
}

#[test]
fn a_size_is_told_from_a_row_of_digits() {
    let ten = |row: &str| [row; 10].join("/");
    let (digits, cells) = (ten("0000000001"), ten(".........*"));
    assert_all_read_as(
        &cells,
        &[&format!("10/{digits}"), &format!("10/10/{digits}"), &format!("10/{cells}")],
    );
    assert_all_read_as("*./**", &["10/11", "2/10/11", "2/2/10/11", "2,2/1,0/1,1", "Gen 1/2/*./**"]);
    assert_all_read_as("*/*/.", &["1/1/0", "3/1/1/1/0", "3/1/*/*/."]);
    assert_all_read_as("*", &["1", "1/*", "1/1/*", "1,1/1", "1,1/*", "Gen 1/1"]);
    assert_all_refused("the first row has 3", &["110/01/011"]);
    assert_all_refused("size line", &["3/..../..../....", "Gen 1/3 3 10/.../.../..."]);
}

#[test]
fn tables_and_arrays_in_every_spelling() {
    assert_all_read_as(
        GLIDER,
        &[
            "0, 1, 0/0, 0, 1/1, 1, 1",
            ",1,/,,1/1,1,1",
            "0,1,0,/0,0,1,/1,1,1,",
            "sep=;/0;1;/;0;1/1;1;1",
            ";x;/;;x/x;x;x",
            "\t1\t/\t\t1/1\t1\t1",
            "\"0\",\"1\",\"\"/\"0\",\"0\",\"1\"/1,1,1",
            "FALSE;TRUE;FALSE/false;false;true/True;True;True",
            ";TRUE;/;;TRUE/TRUE;TRUE;TRUE",
            "0,0;1,0;0,0/0;0;1/1;1;1",
            "# from numpy/0.0,1.0,0.0/0.0,0.0,1.0/1.0,1.0,1.0",
            "0.0 1.0 0.0/0.0 0.0 1.0/1.0 1.0 1.0",
            "False True False/False False True/True True True",
            "[[false,true,false],[False,False,True],[1,1.0,1e0]]",
            "[/ [/  0,/1,/0/ ],/[0, 0, 1,],/[1,1,1],/]",
            "[[0. 1. 0.]/ [0. 0. 1.]/ [1. 1. 1.]]",
        ],
    );
    assert_all_read_as(".../.*./...", &["\t\t/\t1\t/\t\t/"]);
    assert_all_read_as(".*./.*.", &["0,1,/,1,"]);
    assert_all_refused("could", &["0,1/,/0,1"]);
    assert_all_read_as("*/.", &["1.0e+00/0.0e+00", "\t1/\t0"]);
}

#[test]
fn what_is_no_table_of_cells_is_named() {
    assert_all_refused(
        "is not a cell",
        &[
            "0,1,0/0,0.5,0",
            "#DIV!,1,0/0,0,1",
            "0,1/#N?A,1",
            "[[[0]]]",
            "[[0]] [[0]]",
            "[[null]]",
            "[[0,1,2]]",
            "[[0,10,1]]",
        ],
    );
    assert_all_refused("array", &["[0,1,0]", "[[0,,1]]", "[[0,1,...,1]]", "[[0]", "[]", "[[]]"]);
    assert_all_refused(
        "data frame",
        &[",0,1/0,0,1/1,1,0", "a,b,c/0,1,0", "0,1,2/0,1,0", "   0  1  2/0  0  1  0"],
    );
    assert_all_refused(
        "coordinates",
        &["1 0/2 1/0 2", "x,y/1,0/2,1", "(1, 0)/(2, 1)", "[[1,0],[2,1]]", "3/1 0/-1 1/0 0"],
    );
    assert_all_refused("PBM", &["P1/# c/1 1/0", "P4/8 1/\0"]);
    assert_all_refused("PGM", &["P2/2 1/255/0 255", "P5 2 1 255/\0\0"]);
    assert_all_refused("PPM", &["P3/1 1/255/0 0 0", "P6/1 1/255/\0\0\0"]);
    assert_all_refused("BZ2", &["BZh91AY&SY\0"]);
    assert_all_refused("TAR", &[&format!("{:\0<257}ustar{:\0<250}", "glider.txt", "")]);
    assert_all_refused("index", &["0,0,1/1,1,0/2,0,0"]);
    assert_all_refused("Investigator", &["x = 1, y = 1, rule = B3S23Investigator/A!"]);
}

#[test]
fn naming_the_characters_is_advised_only_if_there_are_two() {
    for (text, is_advised) in [("ab/ba", true), (".*?/...", false), (".*./.o.", false)] {
        let remedy = read_with(text, None).unwrap_err().remedy();
        assert_eq!(remedy == Some(Remedy::NameCharacters), is_advised, "{text}");
    }
}

#[test]
fn dead_cells_that_are_not_drawn_go_with_gaps_quoting_indentation_and_frames() {
    assert_all_read_as(
        ".*./.*./.*.",
        &[
            "Generation 1:/3 3/  *  /  *  /  *  ",
            "> Generation 1:/> 3 3/>  * />  * />  * ",
            "    3 3/     * /     * /     * ",
            "3 3/+-----+/|  *  |/|  *  |/|  *  |/+-----+",
            "3 3/\t1\t/\t1\t/\t1\t",
        ],
    );
}

#[test]
fn nothing_that_could_be_a_row_is_dropped() {
    assert_all_refused("two different", &[".#./.#./**", "010/111/*"]);
    assert_all_refused("two different", &[".*./.*./---", "___/.*./.*."]);
    assert_all_refused("too many rows", &["2 3/-*-/-*-/---"]);
    assert_all_refused("unexpected character", &["101/010/!01", "!*./.*./...", "oo$/.o./..."]);
    assert_all_refused(
        "unexpected character",
        &[".##./#..# <- last", "#... <- top/.#../####", "# . . <- top/. # .", ".*./%*./.*."],
    );
    assert_all_refused("data frame", &["\t0\t1/0\t1\t0/1\t0\t1", "\"\",\"0\",\"1\"/0,1,0/1,0,1"]);
    assert_all_read_as(
        "***/.*.",
        &["2 3/***/; a note/.*.", "***/; a note/.*.", "# hi/# 2 3/***/.*./Population: 4"],
    );
    assert_all_read_as("***/.../***", &["x\tx\tx/\t\t/x\tx\tx", "*\t*\t*/.\t.\t./*\t*\t*"]);
    assert_all_read_as(".../***/...", &["\t\t/x\tx\tx/\t\t/"]);
    assert_all_read_as(GLIDER, &["\tx\t/\t\tx/x\tx\tx"]);
    let bar = format!("***......./{}", [".........."; 9].join("/"));
    assert_all_read_as(&bar, &["10/***//////////"]);
}

#[test]
fn a_reading_that_could_be_wrong_is_refused() {
    assert_all_refused("could", &["░░██/████", "  ██/████"]);
    assert_all_refused("could", &["3 3///***//"]);
    assert_all_refused("could", &["010 001 111"]);
    assert_all_refused("could", &["Generation 1: .*./.*./.*.", "Gen 1 . . ./. * ./. * ."]);
    assert_all_read_as(".*./.*.", &["*** Generation 1: ***/.*./.*."]);
    assert_all_refused("too few rows", &["3 3// * / * "]);
    assert_all_read_as(".../.*./.*.", &["3 3// */ *"]);
}

#[test]
fn a_table_in_a_frame_is_written_back_as_a_grid() {
    for text in ["| |*|/|*| |", "|,*|/|*,|", "│ │*│/│*│ │"] {
        assert_eq!(read_with(text, None).unwrap().to_string(), ". *\n* .\n", "{text}");
    }
}

#[test]
fn arrays_as_programs_print_them() {
    assert_all_read_as(
        GLIDER,
        &[
            "array([[0, 1, 0],/       [0, 0, 1],/       [1, 1, 1]], dtype=int8)",
            "const board = [/[0,1,0],/[0,0,1],/[1,1,1]/];",
            "{\"board\": [[0,1,0],[0,0,1],[1,1,1]]}",
            "[0, 1, 0]/[0, 0, 1]/[1, 1, 1]",
            r#"{/"name": "a [[ b",/"size": [3, 3],/"cells": [/".*.",/"..*",/"***"/]/}"#,
            "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
            "[[-0.0, 1.0, 0.0], [0.0, -0.0, 1.0], [1.0, 1.0, 1.0]]",
        ],
    );
    assert_all_refused("second matrix", &[r#"{"before": [[0]], "after": [[1]]}"#]);
    assert_all_refused("no array of rows", &[r#"{"name": "glider"}"#]);
    assert_all_refused("not an array of rows", &["[0,1]/[1,0]]"]);
    assert_all_refused("EOF", &["[0,1]/[1,0"]);
}

#[test]
fn a_long_line_of_json_is_read_and_an_error_in_it_is_placed() {
    let board = Board::random(700, 300, 0.5, 1).unwrap();
    let line = board.to_text(Format::Json).unwrap().replace('\n', "");
    assert!(line.parse::<Board>().unwrap() == board);
    let error = format!("\n{}?]]", &line[..line.len() - 3]).parse::<Board>().unwrap_err();
    assert_eq!(error.position(), Some((2, line.len() as u64 - 2)));
}

#[test]
fn plaintext_keeps_its_margins_and_may_have_counts() {
    for (text, expected) in [
        ("!bar/...../.OOO./..", "...../.***./....."),
        ("!/1k45h@!/2.3O/O", "..***/*...."),
        ("8k@!/O10.O", "*..........*"),
    ] {
        let mut board = read_with(text, None).unwrap();
        board.set_edges(Edges::Dead).unwrap();
        assert_eq!(rows(&board), expected);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Whatever a grid came in, what is written of it later is read as that very board.
    #[test]
    fn a_grid_reads_again_in_any_characters_under_any_size(
        (height, width) in (select(&[1_u64, 2, 3, 10, 11][..]), select(&[1_u64, 2, 3, 10, 11, 70][..])),
        density in select(&[0.0, 0.5, 1.0][..]),
        characters in select(&["01", "10", "XO", ".#", "-+", "ab", "⬜⬛", " *", "_0"][..]),
        size in select(&["", "{r} {c}\n", "{r}\n{c}\n", "{r}\n"][..]),
        seed: u64,
    ) {
        let width = if size == "{r}\n" { height } else { width };
        // A lone `1` above a row of one cell is a row itself.
        let size = if height * width == 1 && size.ends_with("}\n") { "1 1\n" } else { size };
        let board = Board::random(height, width, density, seed)?;
        let size = size.replace("{r}", &height.to_string()).replace("{c}", &width.to_string());
        let text = size + &board.to_text(Format::Grid)?.replace('.', "□").replace('*', "■");
        let mut read = read_with(&text, None)?;
        prop_assert_eq!(&read, &board);
        prop_assert_eq!(&read.to_string().parse::<Board>()?, &board);
        read.set_characters(characters.parse()?);
        prop_assert_eq!(read_with(&read.to_string(), Some(characters)).ok(), Some(board), "{}", read);
    }
}

#[test]
fn what_is_written_in_any_characters_is_read_back() {
    let mut characters: Vec<char> = (' '..='~').collect();
    characters.extend("…•│─⬛🟩é".chars());
    let boards = [(1, 1), (1, 3), (3, 1), (2, 2), (3, 3), (2, 11), (11, 11)];
    let mut seed = 0;
    for (dead, live) in
        characters.iter().flat_map(|&dead| characters.iter().map(move |&live| (dead, live)))
    {
        let Ok(chosen) = format!("{dead}{live}").parse::<Characters>() else { continue };
        // Digits can be taken for a size, so they are tried on many more boards.
        let is_risky = [dead, live].iter().all(|character| " 0123x".contains(*character));
        for _ in 0..if is_risky { 300 } else { 4 } {
            seed += 1;
            let (rows, columns) = boards[seed % boards.len()];
            let form = ["*.", "* .", "1 2\n*.", "1\n2\n*.", "2\n*.\n.."][seed % 5];
            let mut board: Board = form.parse().unwrap();
            board.set(0, 0, false).unwrap();
            board.resize(rows, columns).unwrap();
            for (row, column) in
                Board::random(rows, columns, 0.5, seed as u64).unwrap().live_cells()
            {
                board.set(row, column, true).unwrap();
            }
            board.set_characters(chosen);
            let text = board.to_string();
            let read = Reader::new(text.as_bytes()).characters(chosen).single();
            assert!(read.is_ok_and(|read| read == board), "{chosen}: {text:?}");
        }
    }
}

#[test]
fn a_line_of_spaces_in_a_series_is_a_row_of_a_board_with_no_dead_character() {
    let text = "** \n* *\n   \n***\n";
    let boards: Vec<_> = Reader::new(text.as_bytes()).series().map(Result::unwrap).collect();
    assert_eq!(boards, ["**.\n*.*\n...\n***".parse().unwrap()]);
    let boards = Reader::new(&b"*\n*\n \n*\n"[..]).series().map(Result::unwrap);
    assert_eq!(boards.map(|board| board.population()).sum::<u128>(), 3);
}

#[test]
fn a_title_may_stand_above_a_grid_a_size_or_a_table() {
    assert_all_read_as(
        GLIDER,
        &[
            "My glider/.*./..*/***",
            "Glider 2/=========//.o./..o/ooo",
            "Generated by hand/3 3/.*./..*/***",
            "Starting board/0,1,0/0,0,1/1,1,1",
            "Starting board,,/0,1,0/0,0,1/1,1,1",
            "Планер/ * /  */***",
        ],
    );
    let rows =
        ["Genration 5", "Generation five:", "== Genera tion 5 ==", "Round 5:", "Size 3 by 3"];
    let texts = rows.map(|line| format!("{line}/.*./..*/***"));
    assert_all_refused(
        "line 1, column 1: this is neither a title",
        &texts.each_ref().map(String::as_str),
    );
    assert_all_refused("line 1, column 1: this comment states", &["# Generation 4/.*"]);
    assert_all_refused("line 1", &["AAA/.../...", "top .*./.../...", "..ab../......"]);
}

#[test]
fn a_capital_letter_and_a_small_one_are_the_same_cell() {
    assert_all_read_as(GLIDER, &[".X./..x/xXx", ".o./..O/OOo", ".*./..•/***"]);
    assert_eq!(rows(&read_with("xXx/xxX", Some("xX")).unwrap()), ".*./..*");
    assert_eq!(rows(&read_with("xOx/XXo", Some("XO")).unwrap()), ".*./..*");
    assert_eq!(rows(&read_with("•*•/••*", Some("•*")).unwrap()), ".*./..*");
    assert_all_refused("two different", &["•*•/•*•", ".·./..."]);
}

#[test]
fn a_number_of_steps_is_not_taken_for_a_size_or_a_row() {
    for text in [
        "3 3 7/.*./..*/***",
        "3/7/.*./..*/***",
        "3 3/7/.*./..*/***",
        "3 3/010/001/111/7",
        "Generation 1:/1 1/*/7",
    ] {
        assert_eq!(
            read_with(text, None).unwrap_err().remedy(),
            Some(Remedy::TakeSteps(7)),
            "{text}"
        );
    }
}

#[test]
fn a_damaged_row_is_not_taken_for_a_title_or_a_comment() {
    assert_all_refused(
        "line 1",
        &[
            "x <- here,,/,x,/,,x",
            "Treu,,/,True,",
            "nan nan/0.0 1.0",
            ".* top row/..*/***",
            ".?. top row/..*",
        ],
    );
    assert_all_refused("line 3", &["0,1,0/0,1,0/#REF!,,", "0,1/0,1/#NA,#NA"]);
    assert_all_refused("not an array", &["[[0 0 ... 0]/ [0 1 ... 0]]", "[[1 . 1]]"]);
    assert_all_read_as(
        GLIDER,
        &["# =====/# Glider/# -----/.*./..*/***", "Glider,,/,,/0,1,0/0,0,1/1,1,1"],
    );
    let help = read_with("### Glider/.#./..#/###", None).unwrap_err().help().unwrap().to_owned();
    assert!(help.contains("put `//` before it"), "{help}");
}
