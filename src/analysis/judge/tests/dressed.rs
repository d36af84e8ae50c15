//! A seeded property: a true run is right however it is dressed, and a spoiled one never is.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::testing::{naive, seeded};
use crate::{Board, Reader, Solution, Stepper};

/// The ways in which a program decorates its output.
#[derive(Clone, Debug)]
struct Dress {
    prompt: &'static str,
    /// The text above each board. `N` stands for the counter.
    label: &'static str,
    has_size_line: bool,
    /// The dead and the live character.
    cells: [char; 2],
    gap: &'static str,
    border: Border,
    /// The text below each board.
    below: &'static str,
    farewell: &'static str,
}

#[derive(Clone, Copy, Debug)]
enum Border {
    None,
    /// A line of this character above and below the rows, and as wide as they are.
    Rulers(char),
    /// A ring of this character.
    Ring(char),
    /// A frame of `+`, `-` and `|`.
    Box,
    /// The rows are a list of lists.
    List,
}

fn any_dress() -> impl Strategy<Value = Dress> {
    use Border::{Box, List, Ring, Rulers};
    let prompts = ["", "Enter a file: ", "How many steps? ", "Game of Life\n============\n"];
    let labels =
        ["", "Generation N:\n", "=== Gen N ===\n", "Step N\n", "Board:\n", "\x1b[2J\x1b[H"];
    let cells = [['.', '*'], ['0', '1'], ['-', 'X'], [' ', 'O'], ['░', '█'], ['_', '#']];
    let borders = [Border::None, Rulers('='), Rulers('@'), Ring('#'), Ring('▒'), Box, List];
    let below = ["\n", "Population: 12\n", "Press Enter...\n", "~~~~~\n", "-------------------\n"];
    let farewells = ["", "Done.\n", "\nTook 3 ms\n", "Again? "];
    let text = |texts: &[&'static str]| select(texts.to_vec());
    let drawing = (select(cells.to_vec()), text(&["", " "]), select(borders.to_vec()));
    (text(&prompts), text(&labels), any::<bool>(), drawing, text(&below), text(&farewells))
        .prop_map(|(prompt, label, has_size_line, (cells, gap, border), below, farewell)| {
            // A list cannot show spaces, and a size line after a prompt is not a line of its own.
            let cells = if matches!(border, List) && cells[0] == ' ' { ['0', '1'] } else { cells };
            let prompt = if has_size_line && label.is_empty() { "" } else { prompt };
            Dress { prompt, label, has_size_line, cells, gap, border, below, farewell }
        })
}

/// One board of the output, with the size that its size line states.
#[derive(Clone)]
struct Frame {
    board: Board,
    size: (u64, u64),
}

impl Dress {
    fn rows(&self, board: &Board) -> String {
        let (rows, columns) = (board.extent().rows() as i64, board.extent().columns() as i64);
        let gap = if matches!(self.border, Border::List) { ", " } else { self.gap };
        let row = |row| {
            let cell = |column| self.cells[usize::from(board.is_live(row, column))].to_string();
            (0..columns).map(cell).collect::<Vec<_>>().join(gap)
        };
        let rows: Vec<String> = (0..rows).map(row).collect();
        let line =
            |stroke: char, more: usize| stroke.to_string().repeat(rows[0].chars().count() + more);
        let (edge, side) = match self.border {
            Border::None => return rows.join("\n") + "\n",
            Border::List => return format!("[[{}]]\n", rows.join("], [")),
            Border::Rulers(stroke) => (line(stroke, 0), String::new()),
            Border::Ring(stroke) => (line(stroke, 2), stroke.to_string()),
            Border::Box => (format!("+{}+", line('-', 0)), "|".to_owned()),
        };
        let rows: String = rows.iter().map(|row| format!("{side}{row}{side}\n")).collect();
        format!("{edge}\n{rows}{edge}\n")
    }

    fn output(&self, frames: &[Frame]) -> String {
        let mut text = self.prompt.to_owned();
        for Frame { board, size: (rows, columns) } in frames {
            text += &self.label.replace('N', &board.generation().to_string());
            if self.has_size_line {
                text += &format!("{rows} {columns}\n");
            }
            text += &(self.rows(board) + self.below);
        }
        text + self.farewell
    }
}

/// Returns the board after `steps` steps, by the oracle.
fn true_frame(task: &Board, steps: u64) -> Frame {
    let size = task.extent().size();
    let mut board = Board::new(size.0, size.1, naive(task, steps)).unwrap();
    board.set_generation(task.generation() + steps);
    Frame { board, size }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_true_run_is_right_in_any_dress_and_a_spoiled_one_is_not(
        (rows, columns, seed) in (1..8_u64, 1..10_u64, any::<u64>()),
        (first, steps, later) in (0..2_u64, 1..4_u64, 0..4_u64),
        dress in any_dress(),
        cell: Index,
    ) {
        let mut task = Board::random(rows, columns, 0.45, seed).unwrap();
        task.set_generation(seed % 3);
        let frames: Vec<Frame> = (first..=steps + later).map(|n| true_frame(&task, n)).collect();
        let solution = Solution::new(Stepper::new(task.clone()), steps).unwrap();
        let report = |frames: &[Frame]| {
            let text = dress.output(frames);
            let answer = solution.find_answer(Reader::new(text.as_bytes()));
            let verdict = answer.and_then(|answer| solution.judge_among(&answer, &[]));
            let verdict = verdict.map_or_else(|error| error.to_string(), |found| found.summary());
            format!("{verdict}\n{text}")
        };
        let on_true_run = report(&frames);
        prop_assert!(on_true_run.starts_with("right"), "{on_true_run}");

        let (last, earlier) = frames.split_last().unwrap();
        let with_last = |last| report(&[earlier, &[last]].concat());
        let cell = cell.index((rows * columns) as usize) as i64;
        let (row, column) = (cell / columns as i64, cell % columns as i64);
        let mut board = last.board.clone();
        board.set(row, column, !board.is_live(row, column)).unwrap();
        // One cell may turn a board into the result, or into the board before it shown again.
        let has_cells_of = |other: &Frame| other.board.live_cells().eq(board.live_cells());
        if !has_cells_of(&true_frame(&task, steps))
            && !has_cells_of(&true_frame(&task, steps + later - 1))
        {
            let on_wrong_cell = with_last(Frame { board, ..*last });
            prop_assert!(!on_wrong_cell.starts_with("right"), "{on_wrong_cell}");
        }
        if dress.has_size_line {
            let on_wrong_size = with_last(Frame { size: (rows + 1, columns), ..last.clone() });
            prop_assert!(on_wrong_size.starts_with("wrong"), "{on_wrong_size}");
        }
    }
}
