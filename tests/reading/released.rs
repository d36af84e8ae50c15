//! Every file that a release wrote still opens. The files are in `fixtures/written/`.

use life_step::{Board, Edges, Format, Reader};

use crate::every_format::{FORMATS, shape};

const GLIDER: [(i64, i64); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

fn open(name: &str, extension: &str) -> Board {
    let path = format!("{}/fixtures/written/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn a_file_in_every_format_opens() {
    for (format, text) in FORMATS {
        let board: Board = text.parse().unwrap();
        assert_eq!((board.format(), shape(&board)), (format, GLIDER.into()));
        if matches!(format, Format::Kata | Format::Rle | Format::Macrocell) {
            assert_eq!(board.generation(), 4);
        }
        if matches!(format, Format::Rle | Format::Life105 | Format::Macrocell) {
            assert_eq!(
                (board.rule().to_string().as_str(), board.edges()),
                ("B36/S23", Edges::Wrap)
            );
            assert!(
                board.is_live(2, 4) && (board.extent().rows(), board.extent().columns()) == (6, 8)
            );
        }
        if matches!(format, Format::Rle | Format::Cells | Format::Life105 | Format::Macrocell) {
            assert!(
                board
                    .to_text(Format::Rle)
                    .unwrap()
                    .contains("#N Glider\n#O Richard Guy\n#C The smallest spaceship.\n")
            );
        }
    }
}

#[test]
fn a_file_with_every_family_of_rules_and_kind_of_edges_opens() {
    let table = format!("MAP{}", "AQID".repeat(21) + "BA");
    for (name, rule, surface) in [
        ("isotropic", "B3/S2-i34q", "P8,6"),
        ("hexagonal", "B2/S34H", "P8,6"),
        ("von-neumann", "B2/S013V", "P8,6"),
        ("map", &table, "P8,6"),
        ("small-map", "MAPARYXfg", "P8,6"),
        ("wolfram", "W30", "P8,6"),
        ("shifted-torus", "B3/S23", "T8,6-2"),
        ("klein-bottle", "B3/S23", "K8*+1,6"),
        ("cross-surface", "B3/S23", "C8,6"),
        ("sphere", "B3/S23", "S6"),
    ] {
        for extension in ["rle", "mc"] {
            let board = open(name, extension);
            assert_eq!(board.rule().to_string(), rule);
            assert_eq!(board.surface().unwrap().to_string(), surface);
            assert_eq!(shape(&board), GLIDER.into());
        }
    }
}

#[test]
fn drawn_boards_that_state_their_rule_and_edges_open() {
    for (name, rule, edges) in [
        ("torus", "B36/S23", Edges::Wrap),
        ("open", "B3/S23", Edges::Open),
        ("klein-bottle", "B3/S23", Edges::KleinBottle),
    ] {
        for extension in ["kata", "grid", "cells"] {
            let board = open(name, extension);
            assert_eq!((board.rule().to_string().as_str(), board.edges()), (rule, edges));
            assert_eq!(shape(&board), GLIDER.into());
            if name == "open" && extension != "cells" {
                assert_eq!((board.extent().top, board.extent().left), (-2, 5));
            }
        }
    }
}

#[test]
fn a_series_of_rle_patterns_opens() {
    let reader = Reader::new(&include_bytes!("../../fixtures/written/stream.rle")[..]);
    let boards: Vec<Board> = reader.collect::<Result<_, _>>().unwrap();
    assert_eq!(Vec::from_iter(boards.iter().map(Board::generation)), [0, 4]);
    for board in &boards {
        assert_eq!(shape(board), GLIDER.into());
    }
}
