//! Wrong programs, written as beginners write them, and the mistakes that are named for them.

use super::judge;
use crate::analysis::judge::causes::common_mistakes;
use crate::{Board, Edges, Mistake, Reader, Solution, Stepper};

type Rows = Vec<Vec<bool>>;
/// Counts the neighbours of the cell at a row and a column.
type Count = fn(&Rows, i32, i32) -> usize;

const HEIGHT: i32 = 31;
const WIDTH: i32 = 41;

fn task(seed: u64) -> (Board, Rows) {
    let task = Board::random(HEIGHT as u64, WIDTH as u64, 0.4, seed).unwrap();
    let rows = each_cell(|r, c| task.is_live(r.into(), c.into()));
    (task, rows)
}

fn each_cell(mut is_live: impl FnMut(i32, i32) -> bool) -> Rows {
    (0..HEIGHT).map(|r| (0..WIDTH).map(|c| is_live(r, c)).collect()).collect()
}

fn text(rows: &Rows) -> String {
    let cell = |&live| if live { '*' } else { '.' };
    rows.iter().flat_map(|row| row.iter().map(cell).chain(['\n'])).collect()
}

fn at(rows: &Rows, r: i32, c: i32) -> bool {
    (0..HEIGHT).contains(&r) && (0..WIDTH).contains(&c) && rows[r as usize][c as usize]
}

/// Counts the offsets of the eight neighbours that pass a test.
fn around(is_live: impl Fn(i32, i32) -> bool) -> usize {
    (0..9).filter(|&i| i != 4 && is_live(i / 3 - 1, i % 3 - 1)).count()
}

fn right_count(rows: &Rows, r: i32, c: i32) -> usize {
    around(|y, x| at(rows, r + y, c + x))
}

fn conway(is_live: bool, count: usize) -> bool {
    count == 3 || (is_live && count == 2)
}

fn step(old: &Rows, count: Count) -> Rows {
    each_cell(|r, c| conway(at(old, r, c), count(old, r, c)))
}

fn in_place(old: &Rows) -> Rows {
    let mut rows = old.clone();
    for (r, c) in (0..HEIGHT).flat_map(|r| (0..WIDTH).map(move |c| (r, c))) {
        rows[r as usize][c as usize] = conway(at(&rows, r, c), right_count(&rows, r, c));
    }
    rows
}

#[track_caller]
fn assert_named(mistakes: &[Mistake], start: &str) {
    let names: Vec<String> = mistakes.iter().map(Mistake::to_string).collect();
    assert!(matches!(&names[..], [only] if only.starts_with(start)), "{start}: {names:?}");
}

fn wrapped(rows: &Rows, r: i32, c: i32) -> usize {
    around(|y, x| at(rows, (r + y).rem_euclid(HEIGHT), (c + x).rem_euclid(WIDTH)))
}

const COUNTS: [(&str, Count); 17] = [
    ("forgetting the offset of the column", |b, r, c| {
        around(|y, x| (0..WIDTH).contains(&(c + x)) && at(b, r + y, c))
    }),
    ("using the height as the width", |b, r, c| {
        around(|y, x| c + x < HEIGHT && at(b, r + y, c + x))
    }),
    ("counting the positions beyond", |b, r, c| {
        around(|y, x| {
            at(b, r + y, c + x) || !(0..HEIGHT).contains(&(r + y)) || !(0..WIDTH).contains(&(c + x))
        })
    }),
    ("wrapping the edges", wrapped),
    ("wrapping only sideways", |b, r, c| around(|y, x| at(b, r + y, (c + x).rem_euclid(WIDTH)))),
    ("wrapping only up and down", |b, r, c| {
        around(|y, x| at(b, (r + y).rem_euclid(HEIGHT), c + x))
    }),
    ("wrapping at the top and left", |b, r, c| {
        let index = |index, length| if index < 0 { length - 1 } else { index };
        around(|y, x| at(b, index(r + y, HEIGHT), index(c + x, WIDTH)))
    }),
    ("clamping", |b, r, c| {
        around(|y, x| at(b, (r + y).clamp(0, HEIGHT - 1), (c + x).clamp(0, WIDTH - 1)))
    }),
    ("a flat array", |b, r, c| {
        let flat = |index: i32| at(b, index.div_euclid(WIDTH), index.rem_euclid(WIDTH));
        around(|y, x| flat((r + y) * WIDTH + c + x))
    }),
    ("never seeing the first row when", |b, r, c| around(|y, x| r + y > 0 && at(b, r + y, c + x))),
    ("never seeing the last row or the last column", |b, r, c| {
        around(|y, x| r + y < HEIGHT - 1 && c + x < WIDTH - 1 && at(b, r + y, c + x))
    }),
    ("counting the cell itself", |b, r, c| right_count(b, r, c) + usize::from(at(b, r, c))),
    ("counting only four", |b, r, c| around(|y, x| y * x == 0 && at(b, r + y, c + x))),
    ("counting only the four diagonal", |b, r, c| around(|y, x| y * x != 0 && at(b, r + y, c + x))),
    ("loops that stop one too early", |b, r, c| {
        around(|y, x| y < 1 && x < 1 && at(b, r + y, c + x))
    }),
    ("missing the neighbour above", |b, r, c| right_count(b, r, c) - usize::from(at(b, r - 1, c))),
    ("missing the neighbour at the lower left", |b, r, c| {
        right_count(b, r, c) - usize::from(at(b, r + 1, c - 1))
    }),
];

#[test]
fn a_familiar_mistake_in_counting_is_named_after_one_step_and_after_several() {
    for (name, count) in COUNTS {
        for steps in [1, 3] {
            let (task, start) = task(1);
            let rows = (0..steps).fold(start, |rows, _| step(&rows, count));
            let verdict = judge(task, steps, &text(&rows));
            // With so few neighbours, everything has died after three steps.
            if rows.concat().contains(&true) {
                assert_named(verdict.mistakes(), name);
            }
        }
    }
    let (mut task, start) = task(1);
    task.set_edges(Edges::Wrap).unwrap();
    assert_named(judge(task, 1, &text(&step(&start, right_count))).mistakes(), "dead edges");
}

#[test]
#[expect(clippy::too_many_lines, reason = "it is one table")]
fn each_other_mistake_of_one_step_is_named() {
    let (task, old) = task(1);
    let new = step(&old, right_count);
    let is_border = |r, c| r == 0 || c == 0 || r == HEIGHT - 1 || c == WIDTH - 1;
    let mut total = 0;
    let programs = [
        ("holding the border dead", each_cell(|r, c| !is_border(r, c) && at(&new, r, c))),
        (
            "never updating the border",
            each_cell(|r, c| at(if is_border(r, c) { &old } else { &new }, r, c)),
        ),
        (
            "never updating the last column, and leaving those cells dead",
            each_cell(|r, c| c < WIDTH - 1 && at(&new, r, c)),
        ),
        ("updating in place", in_place(&old)),
        ("all rows being one", each_cell(|_, c| at(&new, HEIGHT - 1, c))),
        ("all rows being one", step(&each_cell(|_, c| at(&old, HEIGHT - 1, c)), right_count)),
        (
            "never setting the count",
            each_cell(|r, c| {
                total = right_count(&old, r, c) + if c == 0 { 0 } else { total };
                conway(at(&old, r, c), total)
            }),
        ),
        ("making every cell dead", each_cell(|_, _| false)),
        ("making every cell live", each_cell(|_, _| true)),
        ("printing live cells as dead", each_cell(|r, c| !at(&new, r, c))),
        (
            "swapping rows",
            (0..WIDTH).map(|c| (0..HEIGHT).map(|r| at(&new, r, c)).collect()).collect(),
        ),
        ("one step too few", old.clone()),
        ("taking 6 steps, and not 1", (0..6).fold(old.clone(), |rows, _| step(&rows, right_count))),
        ("copying each new row back", {
            let mut rows = old.clone();
            (0..rows.len()).for_each(|row| rows[row] = step(&rows, right_count).swap_remove(row));
            rows
        }),
        ("one step too many", step(&new, right_count)),
        (
            "a wrong rule: a live cell with 3 neighbours should survive, but yours dies (this is the rule B3/S2)",
            each_cell(|r, c| right_count(&old, r, c) == if at(&old, r, c) { 2 } else { 3 }),
        ),
    ];
    for (name, rows) in programs {
        assert_named(judge(task.clone(), 1, &text(&rows)).mistakes(), name);
    }
}

#[test]
fn the_mistakes_that_show_only_from_the_second_step_are_named() {
    let (task, start) = task(1);
    let first = step(&start, right_count);
    let second = step(&first, right_count);
    let third = step(&second, right_count);
    let programs = [
        ("starting every step from the first board", first.clone()),
        ("`old = new`", in_place(&in_place(&first))),
        // Only live cells are written, into the board that held the task and then the first result.
        ("using the second board again", {
            let second = each_cell(|r, c| at(&second, r, c) || at(&start, r, c));
            let third = step(&second, right_count);
            each_cell(|r, c| at(&third, r, c) || at(&first, r, c))
        }),
        ("one step too many", step(&third, right_count)),
    ];
    for (name, rows) in programs {
        assert_named(judge(task.clone(), 3, &text(&rows)).mistakes(), name);
    }
}

/// Returns the report on the last of eight boards, with the mistakes that explain them all.
fn diagnosis(mut program: impl FnMut(&Rows) -> Rows) -> (Vec<Mistake>, String) {
    let solve = |seed| {
        let (task, rows) = task(seed);
        let solution = Solution::new(Stepper::new(task), 1).unwrap();
        let answer = solution.find_answer(Reader::new(text(&program(&rows)).as_bytes())).unwrap();
        (solution, answer)
    };
    let answers: Vec<_> = (0..8).map(solve).collect();
    let answers: Vec<_> = answers.iter().map(|(solution, answer)| (solution, answer)).collect();
    let mistakes = common_mistakes(&answers).unwrap();
    let (solution, answer) = answers[7];
    let report = solution.judge_among(answer, &mistakes).unwrap().to_string();
    (
        mistakes,
        report
            .split_once("  this is")
            .map_or(String::new(), |(_, cause)| format!("  this is{cause}")),
    )
}

#[test]
fn the_cells_that_a_program_counts_are_inferred_and_drawn() {
    let programs: [Count; 7] = [
        COUNTS[8].1,
        |b, r, c| around(|y, x| y != x && at(b, r + y, c + x)),
        |b, r, c| around(|y, x| at(b, r + y, c + if (y, x) == (1, 1) { -1 } else { x })),
        |b, r, c| around(|y, x| at(b, r + y + 1, c + x)),
        // One guard is wrong: `c > 1` for the neighbour at the upper left.
        |b, r, c| around(|y, x| ((y, x) != (-1, -1) || c > 1) && at(b, r + y, c + x)),
        // The index wraps one cell early, but only sideways.
        |b, r, c| around(|y, x| at(b, r + y, (c + x).rem_euclid(WIDTH - 1))),
        |b, r, c| around(|y, x| at(b, r + y, (c + x).abs())),
    ];
    let reports = programs.map(|count| diagnosis(|rows| step(rows, count)).1);
    insta::assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn a_large_enough_board_shows_the_weights_alone() {
    let (task, start) = task(1);
    let rows = step(&start, |b, r, c| around(|y, x| y + x != 0 && at(b, r + y, c + x)));
    let name = "missing the neighbours at the upper right and at the lower left";
    assert_named(judge(task, 1, &text(&rows)).mistakes(), name);
}

#[test]
fn no_cause_is_named_that_does_not_give_every_answer() {
    let (task, start) = task(1);
    let mut rows = step(&start, wrapped);
    rows[6][30] ^= true;
    assert_eq!(judge(task, 1, &text(&rows)).mistakes(), []);

    // Only the fresh board shows that the edges do not always wrap.
    let mut boards = 0;
    let (mistakes, _) = diagnosis(|rows| {
        boards += 1;
        step(rows, if boards < 8 { wrapped } else { right_count })
    });
    assert_eq!(mistakes, []);
}

#[test]
fn mistakes_are_not_looked_for_where_that_would_take_long() {
    // A block in the corner lasts, unless the border is held dead.
    let block = || "**..\n**..\n....\n....".parse::<Board>().unwrap();
    let empty = "....\n....\n....\n....";
    let dead_border = "holding the border dead";
    assert!(judge(block(), 1000, empty).summary().contains(dead_border));
    assert!(!judge(block(), 5_000_000, empty).summary().contains(dead_border));

    // A blinker on the top edge dies, unless the edges wrap.
    let mut blinker = Board::new(5, 5, [(0, 1), (0, 2), (0, 3)]).unwrap();
    let flat = blinker.to_string().replace("Generation 0:\n", "");
    assert_named(judge(blinker.clone(), 30_000_000, &flat).mistakes(), "wrapping the edges");
    assert_named(judge(blinker.clone(), 70_000_000, &flat).mistakes(), "taking 0 steps");
    blinker.resize(5, 2001).unwrap();
    let flat = blinker.to_string().replace("Generation 0:\n", "");
    assert_named(judge(blinker, 30_000_000, &flat).mistakes(), "taking 0 steps");
}

#[test]
fn one_and_the_same_program_must_give_every_answer() {
    // Using the height as the width empties most of one row, and using the width as the height does
    // no harm on a wide board. But no program does both.
    let solve = |task: Board, answer: &str| {
        let solution = Solution::new(Stepper::new(task), 1).unwrap();
        let answer = solution.find_answer(Reader::new(answer.as_bytes())).unwrap();
        (solution, answer)
    };
    let (wide, rows) = task(1);
    let (one_row, emptied) = solve("****.**".parse().unwrap(), ".......");
    let (wide, right) = solve(wide, &text(&step(&rows, right_count)));
    assert_eq!(common_mistakes(&[(&one_row, &emptied), (&wide, &right)]).unwrap(), []);
}
