//! Random boards, drawn in random dialects by code that shares nothing with the library's writers.

use life_step::Board;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::seeded;

#[derive(Clone, Debug)]
pub struct Dialect {
    title: Option<&'static str>,
    generation_line: Option<&'static str>,
    /// `R` and `C` stand for the rows and the columns, and `/` for a line end.
    size: Option<&'static str>,
    prefix: &'static str,
    frame: Frame,
    cells: [&'static str; 2],
    separator: &'static str,
    is_trimmed: bool,
    pub line_end: &'static str,
}

#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    /// The corner and the stroke of the lines above and below the rows.
    ruler: Option<[&'static str; 2]>,
    sides: [&'static str; 2],
}

impl Dialect {
    pub fn draw(&self, board: &Board) -> String {
        self.around(board, self.rows(board))
    }

    fn rows(&self, board: &Board) -> Vec<Vec<String>> {
        let cell = |row, column| self.cells[usize::from(board.is_live(row, column))].to_owned();
        let extent = board.extent();
        (0..=extent.bottom).map(|r| (0..=extent.right).map(|c| cell(r, c)).collect()).collect()
    }

    /// Returns the text of these rows, with the heading and the frame of `board`.
    fn around(&self, board: &Board, rows: Vec<Vec<String>>) -> String {
        let [left, right] = self.frame.sides;
        let rows = rows.iter().map(|row| format!("{left}{}{right}", row.join(self.separator)));
        self.around_lines(board, rows.collect())
    }

    fn around_lines(&self, board: &Board, rows: Vec<String>) -> String {
        let (height, width) = (board.extent().rows(), board.extent().columns());
        let size = self.size.map(|size| if size == "R" && height != width { "R C" } else { size });
        let size = size
            .map(|size| size.replace('R', &height.to_string()).replace('C', &width.to_string()));
        let ruler = self.frame.ruler.map(|[corner, stroke]| {
            format!("{corner}{}{corner}", stroke.repeat(2 * width as usize + 1))
        });
        let mut lines =
            Vec::from_iter(self.title.into_iter().chain(self.generation_line).map(String::from));
        lines.extend(size.iter().flat_map(|size| size.split('/')).map(String::from));
        lines.extend(ruler.clone().into_iter().chain(rows).chain(ruler));
        let finish = |line: &String| {
            let line = format!("{}{line}", self.prefix);
            let line = if self.is_trimmed { line.trim_end_matches(' ') } else { &line };
            format!("{line}{}", self.line_end)
        };
        lines.iter().map(finish).collect()
    }

    fn shows_dead_cells(&self) -> bool {
        !self.cells[0].trim().is_empty()
    }
}

fn any_frame() -> impl Strategy<Value = Frame> {
    let frame = |ruler, sides| Frame { ruler, sides };
    let framed = select(vec![
        frame(Some(["+", "-"]), ["|", "|"]),
        frame(Some(["+", "-"]), ["| ", " |"]),
        frame(Some(["┼", "─"]), ["│", "│"]),
        frame(None, ["|", "|"]),
        frame(Some(["=", "="]), ["", ""]),
    ]);
    prop_oneof![Just(Frame::default()), framed]
}

pub fn any_dialect() -> impl Strategy<Value = Dialect> {
    let heading = (
        prop::option::weighted(0.2, select(&["My glider", "# a note", "// 3 by 3"][..])),
        prop::option::of(select(&["Generation 0:", "=== gen 0 ==="][..])),
        prop::option::of(select(&["R C", "RxC", "R,C", "R/C", "R"][..])),
    );
    let visible = &[
        [".", "*"],
        [".", "O"],
        ["0", "1"],
        ["-", "#"],
        [".", "#"],
        ["_", "X"],
        ["-", "+"],
        [".", "o"],
        ["⬜", "⬛"],
    ];
    let invisible = &[[" ", "*"], [" ", "#"], [" ", "1"], [" ", "█"]];
    let fields = &[["", "1"], ["", "x"], ["False", "True"], ["0.0", "1.0"]];
    let cells = prop_oneof![
        2 => (select(&visible[..]), select(&["", "", " ", "\t", ",", "; "][..])),
        1 => (select(&invisible[..]), select(&["", "", " ", ","][..])),
        1 => (select(&fields[..]), select(&["\t", ",", "; "][..])),
    ];
    let prefix = select(&["", "", "", "  ", "    ", "\t", "> "][..]);
    let ends = (prop::bool::weighted(0.2), select(&["\n", "\r\n", "\r"][..]));
    (heading, prefix, any_frame(), cells, ends).prop_map(
        |(
            (title, generation_line, size),
            prefix,
            frame,
            (cells, separator),
            (is_trimmed, line_end),
        )| Dialect {
            title,
            generation_line,
            size,
            prefix,
            frame,
            cells,
            separator,
            is_trimmed,
            line_end,
        },
    )
}

pub fn any_board() -> impl Strategy<Value = Board> {
    let side = || select(&[1_u64, 2, 3, 3, 4, 5, 5, 10, 11, 70][..]);
    let density = select(&[0.0, 0.1, 0.3, 0.3, 0.5, 0.5, 0.9, 1.0][..]);
    (side(), side(), any::<bool>(), density, any::<u64>()).prop_map(
        |(rows, columns, is_square, density, seed)| {
            Board::random(rows, if is_square { rows } else { columns }, density, seed).unwrap()
        },
    )
}

fn samples<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::new(seeded(0));
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// Whether the text is also just how another board is drawn, so that no reader could tell the two
/// apart. `docs/formats.md` lists these cases.
fn has_two_meanings(board: &Board, dialect: &Dialect, read: &Board) -> bool {
    let size = |board: &Board| (board.extent().rows(), board.extent().columns());
    let (rows, columns) = size(read);
    let is_unsized = dialect.size.is_none();
    // `1` above `0` is two rows, and `0.0` is a row of three cells.
    let is_one_column = size(board).1 == 1
        && if is_unsized { dialect.cells[0] == "0.0" } else { size(board).0 == 1 && columns == 1 };
    if dialect.shows_dead_cells() && board.population() < u128::from(size(board).0 * size(board).1)
    {
        return is_one_column;
    }
    // Dead cells that were trimmed away, or that make an empty line, leave no trace.
    let is_invisible = dialect.is_trimmed || (dialect.cells[0].is_empty() && size(board).1 == 1);
    let has_no_trace = is_invisible && (is_unsized || board.population() == 0);
    // A square is taken as it stands, and so are lines that have exactly the stated width.
    let is_as_it_stands =
        if is_unsized { rows == columns } else { dialect.is_trimmed && dialect.separator == " " };
    // `* *` is how we write two live cells with a gap.
    let is_solid = is_unsized && read.population() == u128::from(rows * columns);
    is_one_column || has_no_trace || is_as_it_stands || is_solid
}

#[test]
fn a_board_in_any_dialect_is_read_exactly_or_refused() {
    let mut misread = Vec::new();
    let (mut sized, mut sized_and_read) = (0, 0);
    for (board, dialect) in samples((any_board(), any_dialect()), 30_000) {
        let text = dialect.draw(&board);
        let read = text.parse::<Board>();
        if dialect.size.is_some() {
            sized += 1;
            sized_and_read += usize::from(read.is_ok());
        }
        match read {
            Ok(read) if read == board => {
                assert_eq!(read.to_string().parse::<Board>().ok(), Some(board), "{text:?}");
            }
            Ok(read) if !has_two_meanings(&board, &dialect, &read) => misread.push(text),
            Ok(_) => {}
            Err(error) => {
                assert!(error.help().is_some(), "{text:?}: {error}");
            }
        }
    }
    misread.sort_by_key(String::len);
    assert!(misread.is_empty(), "{misread:#?}");
    assert!(100 * sized_and_read >= 98 * sized, "{sized_and_read} of {sized}");
}

#[test]
fn a_board_with_a_foreign_character_or_a_note_in_any_row_is_refused() {
    let foreign = select(&["?", "=", "a", "b", "G", "%", "!", "$", "~", "/", "[", "é", "7"][..]);
    let notes = select(&[" <- here", "  # top row", " // note", " note", " (glider)"][..]);
    let damage = (any::<[Index; 2]>(), 0..3, foreign, notes);
    let mut accepted = Vec::new();
    for (board, dialect, ([row, column], kind, foreign, note)) in
        samples((any_board(), any_dialect(), damage), 30_000)
    {
        let mut rows = dialect.rows(&board);
        let row = row.index(rows.len());
        let lines_and_width @ (_, width) = (rows.len(), rows[row].len());
        let cell = column.get_mut(&mut rows[row]);
        match kind {
            0 => *cell = foreign.to_owned(),
            1 => cell.insert_str(0, foreign),
            _ => {}
        }
        let [left, right] = dialect.frame.sides;
        let mut lines: Vec<_> = rows
            .iter()
            .map(|row| format!("{left}{}{right}", row.join(dialect.separator)))
            .collect();
        if kind == 2 {
            lines[row] += note;
        }
        let text = dialect.around_lines(&board, lines);
        // A lone `!` is how plaintext starts, and `1 note` above `1` could be a title above a size.
        let is_plaintext =
            foreign == "!" && (width == 1 && row == 0 || !dialect.shows_dead_cells());
        let is_a_title = kind == 2 && row == 0 && dialect.cells == [" ", "1"];
        // In `1`, `1` and `# note`, the second line of the size could be the row.
        let is_a_comment = dialect.size == Some("R/C") && lines_and_width == (1, 1);
        if text.parse::<Board>().is_ok() && !is_plaintext && !is_a_title && !is_a_comment {
            accepted.push(text);
        }
    }
    accepted.sort_by_key(String::len);
    assert!(accepted.is_empty(), "{accepted:#?}");
}
