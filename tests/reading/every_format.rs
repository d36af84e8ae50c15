//! Writing and reading are inverses, however the file is saved, and damage never causes a panic.

use std::collections::BTreeSet;
use std::io::Read;

use life_step::{Board, Edges, Error, ErrorKind, Feature, Format, Reader};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

pub const FORMATS: [(Format, &str); 9] = [
    (Format::Kata, include_str!("../../fixtures/written/glider.kata")),
    (Format::Grid, include_str!("../../fixtures/written/glider.grid")),
    (Format::Rle, include_str!("../../fixtures/written/glider.rle")),
    (Format::Cells, include_str!("../../fixtures/written/glider.cells")),
    (Format::Life105, include_str!("../../fixtures/written/glider.life105")),
    (Format::Life106, include_str!("../../fixtures/written/glider.life106")),
    (Format::Macrocell, include_str!("../../fixtures/written/glider.mc")),
    (Format::Csv, include_str!("../../fixtures/written/glider.csv")),
    (Format::Json, include_str!("../../fixtures/written/glider.json")),
];

/// The live cells, counted from the corner of their bounding box.
pub fn shape(board: &Board) -> BTreeSet<(i64, i64)> {
    let (top, left) = board.bounding_box().map_or((0, 0), |live| (live.top, live.left));
    board.live_cells().map(|(row, column)| (row - top, column - left)).collect()
}

fn cells(text: &str) -> Vec<(i64, i64)> {
    Vec::from_iter(BTreeSet::from_iter(text.parse::<Board>().unwrap().live_cells()))
}

/// Gives one byte at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let ends = [
        "\r\n",
        "\r",
        "\r\r\n",
        " \t\n",
        "\u{a0}\n",
        "<br>\n",
        "\n  ",
        "\n\t",
        "\n> ",
        "\u{200b}\n",
    ];
    let mut texts = Vec::from(ends.map(|end| text.replace('\n', end)));
    texts.extend([
        text.trim_end().to_owned(),
        text.replacen('\n', "\r", 1).replacen('\n', "\r\n", 2),
        format!("\u{feff}{text}\x1a"),
        format!("\n\n{text}\n\n"),
        format!("```text\n{text}```\n"),
        format!("<pre>{text}</pre>"),
        text.replace(' ', "&nbsp;"),
    ]);
    let marked = format!("\u{feff}{text}");
    let wide = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn other_encodings_and_line_ends_are_refused_with_the_advice_to_use_utf8() {
    for (format, text) in FORMATS {
        let mut saved = vec![utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
        saved.extend(["\u{2028}", "\u{85}", "\x0b"].map(|end| text.replace('\n', end).into()));
        if matches!(format, Format::Kata | Format::Grid | Format::Cells) {
            // This is `·` in Windows-1252.
            saved.push(text.bytes().map(|byte| if byte == b'.' { 0xb7 } else { byte }).collect());
        }
        for bytes in saved {
            let error = Reader::new(&bytes[..]).single().unwrap_err();
            assert!(error.help().unwrap().contains("UTF-8"), "{format}: {error}");
        }
    }
}

#[test]
fn a_stray_byte_in_a_title_or_a_comment_does_not_stop_a_board() {
    for text in [
        &b"Caf\xe9 glider\n.*\n*."[..],
        b"// \xff\n.*\n*.",
        b"#C Caf\xe9\nbo$o!",
        b"Caf\xe9\nGen 1\n.*\n*.",
    ] {
        let board = Reader::new(text).single().unwrap();
        assert_eq!(shape(&board), [(0, 1), (1, 0)].into());
        assert!(board.to_text(Format::Rle).unwrap().contains('\u{fffd}'));
    }
}

#[test]
fn however_a_file_is_saved_it_reads_the_same() {
    for (format, text) in FORMATS {
        let mut saved = ways_to_save(text);
        if format != Format::Cells {
            saved.push(text.replace('\n', "\n\n").into());
        }
        if !matches!(format, Format::Cells | Format::Json) {
            saved.push(format!("My first glider\n=====\n{text}").into());
        }
        if matches!(format, Format::Kata | Format::Grid | Format::Cells) {
            saved.extend(
                [text.replace("...", "…"), text.replace('*', "\\*"), text.replace('.', ". ")]
                    .map(String::into_bytes),
            );
        }
        for bytes in saved {
            for mut reader in [Reader::new(&bytes[..]), Reader::new(Trickle(&bytes))] {
                let read = reader.single().map_err(|error| error.to_string());
                assert_eq!(
                    read,
                    Ok(text.parse().unwrap()),
                    "{:?}",
                    String::from_utf8_lossy(&bytes)
                );
            }
        }
    }
}

#[test]
fn large_boards_stream_through_the_buffers() {
    for (rows, columns) in [(3001, 3000), (3, 400_000), (200_000, 3)] {
        let board = Board::random(rows, columns, 0.5, 1).unwrap();
        let text = board.to_text(Format::Grid).unwrap();
        let spaced = text.replace('.', ". ").replace('*', "* ");
        for saved in [text.replace('\n', "\r\n"), text.replace('\n', "\r\r"), spaced] {
            assert!(saved.parse::<Board>().unwrap() == board);
        }
    }
}

#[test]
fn each_format_holds_just_what_its_table_says() {
    let torus = "#CXRLE Pos=0,0 Gen=7\n#C Remark\nx = 1, y = 1, rule = B36/S23:T5,4\no!";
    let torus: Board = torus.parse().unwrap();
    let open = Board::open([(5, 9)]).unwrap();
    assert_eq!(Format::ALL, FORMATS.map(|(format, _)| format));
    for &format in Format::ALL {
        let text = torus.to_text(format).unwrap();
        let again: Board = text.parse().unwrap();
        let boards: Result<Vec<_>, _> = Reader::new(text.repeat(2).as_bytes()).collect();
        for (feature, is_kept) in [
            (Feature::Size, again.extent() == torus.extent()),
            (Feature::Position, cells(&open.to_text(format).unwrap()) == [(5, 9)]),
            (Feature::Generation, again.generation() == 7),
            (Feature::Rule, again.rule() == torus.rule()),
            (Feature::Edges, again.edges() == Edges::Wrap),
            (Feature::Comments, again.to_text(Format::Rle).unwrap().contains("Remark")),
            (Feature::SeveralBoards, boards.is_ok_and(|boards| boards.len() == 2)),
        ] {
            assert_eq!(format.holds(feature), is_kept, "{format} {feature:?}");
        }
    }
}

#[test]
fn a_writer_may_fail_at_any_byte() {
    for (format, text) in FORMATS {
        let board: Board = text.parse().unwrap();
        for room in 0..board.to_text(format).unwrap().len() {
            let error = board.write(format, &mut vec![0; room][..]).unwrap_err();
            assert_eq!(
                error.kind(),
                ErrorKind::Io(std::io::ErrorKind::WriteZero),
                "{format} {room}"
            );
        }
    }
}

#[test]
fn as_many_comments_as_are_read_can_be_written_and_read_again() {
    // Each takes 32 bytes of the 16 MiB besides its text, in which an escape takes 6.
    for (comment, bytes) in [("#Cx\n", 34), ("#N \x1b\n", 38)] {
        let with = |lines| (comment.repeat(lines) + "o!").parse::<Board>();
        let most = (16 << 20) / bytes;
        assert_eq!(with(most + 1).unwrap_err().kind(), ErrorKind::TooLarge);
        let board = with(most).unwrap();
        for format in Format::ALL.iter().filter(|format| format.holds(Feature::Comments)) {
            assert_eq!(board.to_text(*format).unwrap().parse::<Board>().unwrap().population(), 1);
        }
    }
}

#[test]
fn a_title_may_start_like_another_kind_of_file() {
    for title in ["BMX", "MZ 2", "ID3", "#!/bin/life", "<html>"] {
        assert_eq!(cells(&format!("{title}\nGeneration 1:\n.*")), [(0, 1)], "{title}");
    }
}

#[test]
fn two_files_in_one_are_never_fused() {
    for (format, text) in FORMATS {
        let twice = format!("{text}\n{text}");
        let mut reader = Reader::new(twice.as_bytes());
        assert!(reader.single().is_err() || !reader.warnings().is_empty(), "{format:?}");
    }
    assert!("Generation 1:\n.*\n.*\n\n**\n..".parse::<Board>().is_err());
}

fn check_round_trip(board: &Board, format: Format) -> Result<(), Error> {
    let text = board.to_text(format)?;
    let again: Board = text.parse()?;
    // A table of one column has no delimiter, and is a grid too.
    let is_a_grid = format == Format::Csv && board.extent().columns() == 1;
    let expected = if is_a_grid { Format::Grid } else { format };
    assert_eq!((again.format(), shape(&again)), (expected, shape(board)), "{text}");
    if matches!(format, Format::Kata | Format::Rle | Format::Macrocell) {
        assert_eq!((&again, again.to_text(format)?), (board, text));
    }
    Ok(())
}

/// A refusal blames the input, points into it or says what to do, and is safe to print.
fn check_refusal(error: &Error, input: &[u8]) {
    let report = error.report(Some("file"));
    let kinds = [ErrorKind::Invalid, ErrorKind::Unsupported, ErrorKind::TooLarge];
    assert!(kinds.contains(&error.kind()), "{report}");
    let lines = input.split(|byte| b"\r\n".contains(byte));
    match error.position() {
        Some((line, column)) => {
            assert!((1..=lines.clone().count() as u64).contains(&line), "{report}");
            assert!(lines.into_iter().any(|line| column <= line.len() as u64 + 1), "{report}");
        }
        None => assert!(error.help().is_some(), "{report}"),
    }
    assert!(!report.contains(['\0', '\r', '\x1b']), "{report}");
}

fn format() -> impl Strategy<Value = Format> {
    select(FORMATS.map(|(format, _)| format).to_vec())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn one_pattern_survives_every_format(
        (rows, columns) in (1..20_u64, 1..140_u64),
        density in select(&[0.0, 0.02, 0.5, 1.0][..]),
        edges in select(&[Edges::Dead, Edges::Wrap, Edges::Open][..]),
        format in format(),
        seed: u64,
    ) {
        let mut board = Board::random(rows, columns, density, seed)?;
        board.set_edges(edges)?;
        board.advance(seed % 2)?;
        check_round_trip(&board, format)?;
    }

    #[test]
    fn a_grid_is_written_as_it_came_and_read_again(
        rows in (1..4_usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 1..4)),
        (live, dead, gap) in ("[*oOxX#@1]", "[._0-]", " ?"),
        size_line: bool,
    ) {
        let row = |row: &Vec<bool>| row.iter().map(|&cell| if cell { &*live } else { &*dead }).collect::<Vec<_>>().join(&gap) + "\n";
        let size = if size_line { format!("{} {}\n", rows.len(), rows[0].len()) } else { String::new() };
        let text = size + &rows.iter().map(row).collect::<String>();
        let board: Board = text.parse()?;
        prop_assert_eq!(board.population(), rows.concat().iter().filter(|&&cell| cell).count() as u128);
        prop_assert_eq!(board.to_text(board.format())?, text);
    }

    #[test]
    fn far_flung_cells_survive(far in prop::collection::btree_set((any::<i64>(), select(&[i64::MIN, -1, 0, i64::MAX][..])), 0..5)) {
        let text = far.iter().fold("#Life 1.06\n".to_owned(), |text, (y, x)| text + &format!("{x} {y}\n"));
        for format in [Format::Rle, Format::Life105, Format::Life106, Format::Macrocell] {
            prop_assert_eq!(cells(&text.parse::<Board>()?.to_text(format)?), Vec::from_iter(far.clone()));
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_survives_a_round_trip(
        (_, text) in select(&FORMATS[..]),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, "[-0-9bo$!#.* \n\r\x00\x1b…=,:x]{0,2}"), 1..4),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted.bytes());
        }
        for read in Reader::new(&bytes[..]) {
            match read {
                Ok(board) => check_round_trip(&board, board.format())?,
                Err(error) => check_refusal(&error, &bytes),
            }
        }
    }
}
