use super::Template;
use crate::error::Result;
use crate::{Board, Format, Reader};

fn copy(sample: &str, board: &str) -> Result<String> {
    let template = Template::of_sample(Reader::new(sample.as_bytes()))?;
    let mut board: Board = board.parse()?;
    template.adapt(&mut board);
    template.write(&board)
}

#[test]
fn a_board_is_written_exactly_as_the_sample_is() {
    for (sample, expected) in [
        ("Generation 1:\r\n1 2\r\n.*\r\n", "Generation 7:\r\n2 3\r\n*..\r\n.**\r\n"),
        ("Title\nGen 1\n\n1x2\n\n-X", "Title\nGen 7\n\n2x3\n\nX--\n-XX"),
        ("\u{feff}3\n4\n....\n.oo.\n....\n", "\u{feff}2\n3\no..\n.oo\n"),
        ("4 2\n0 1 0 0 \n0 0 0 0 \n", "3 2\n1 0 0 \n0 1 1 \n"),
        ("Generation 1:\n3 1\n.*.\n", "Generation 7:\n3 2\n*..\n.**\n"),
        ("true,true\ntrue,true\n", "true,false,false\nfalse,true,true\n"),
        ("0 1 \n0 0\n", "1 0 0\n0 1 1\n"),
        ("0,1,\n1,0,\n", "1,0,0,\n0,1,1,\n"),
        (" O \nO  \n  O", "O  \n OO"),
        ("[[0,1]]\n", "[[1,0,0],[0,1,1]]\n"),
        ("[[False, False], [False, False]]", "[[True, False, False], [False, True, True]]"),
        (
            "{\"tags\": [], \"cells\": [\n \".#\",\n \"#.\"\n]}",
            "{\"tags\": [], \"cells\": [\n \"#..\",\n \".##\"\n]}",
        ),
        ("x = 1, y = 1\r\no!\r\n", "x = 3, y = 2, rule = B3/S23:P3,2\r\no$b2o!\r\n"),
    ] {
        assert_eq!(copy(sample, "Generation 7:\n*..\n.**").unwrap(), expected);
    }
}

#[test]
fn a_single_cell_keeps_the_spelling_of_the_size() {
    assert_eq!(copy("2\n01\n00\n", "*").unwrap(), "1\n1\n");
    assert_eq!(copy("2\n3\n010\n000\n", "*").unwrap(), "1\n1\n1\n");
    assert_eq!(copy("2 3\n0 1 0\n0 0 0\n", ".").unwrap(), "1 1\n0\n");
}

#[test]
fn a_form_that_cannot_be_copied_is_refused() {
    for sample in [
        "2 3\n.*.\n// the middle\n...\n",
        "[[0,1], [1, 0]]",
        "{\"width\": 3, \"cells\": [[0,1,0],[1,0,0]]}",
    ] {
        let error = copy(sample, "*").unwrap_err();
        assert!(error.to_string().contains("cannot be written exactly"), "{sample}: {error}");
    }
}

#[test]
fn the_name_of_a_format_gives_what_we_write() {
    for &format in Format::ALL {
        let template = Template::of_format(format, None).unwrap();
        let mut board = Board::random(3, 5, 0.5, 1).unwrap();
        let expected = board.to_text(format).unwrap();
        template.adapt(&mut board);
        assert_eq!(template.write(&board).unwrap(), expected);
    }
}
