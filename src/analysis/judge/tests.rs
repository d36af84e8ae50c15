//! Wrong programs, written as beginners write them, and the verdicts on their answers.

use std::ops::ControlFlow;

use crate::{Answer, Board, Edges, Mistake, Reader, Solution, Stepper, Verdict};

type Rows = Vec<Vec<bool>>;

fn judge(task: Board, steps: u64, answer: &str) -> Verdict {
    let solution = Solution::new(Stepper::new(task), steps, |_| ControlFlow::Continue(())).unwrap();
    solution.judge(&Answer::read(&mut Reader::new(answer.as_bytes())).unwrap()).unwrap()
}

fn report(task: &str, steps: u64, answer: &str) -> String {
    judge(task.parse().unwrap(), steps, answer).to_string()
}

/// One step of a program that wraps or not, and makes this mistake within a step, if any.
fn step(old: &Rows, wraps: bool, mistake: Mistake) -> Rows {
    let mut new = old.clone();
    let height = old.len() as i32;
    let width = old[0].len() as i32;
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let seen = if mistake == Mistake::InPlace { &new } else { old };
        let is_live = |r: i32, c: i32| {
            let is_inside = (0..height).contains(&r) && (0..width).contains(&c);
            (wraps || is_inside)
                && seen[r.rem_euclid(height) as usize][c.rem_euclid(width) as usize]
        };
        let total = (0..9).filter(|i| is_live(row + i / 3 - 1, column + i % 3 - 1)).count();
        let was_live = is_live(row, column);
        let is_border = row % (height - 1) == 0 || column % (width - 1) == 0;
        new[row as usize][column as usize] = if is_border && mistake == Mistake::DeadBorder {
            false
        } else if is_border && mistake == Mistake::FrozenBorder {
            was_live
        } else {
            total == 3 || (was_live && total == 4)
        };
    }
    new
}

#[test]
fn each_mistake_is_named_and_no_other() {
    // The mistake, the task's edges, and whether the program wraps and how many steps it takes.
    let programs = [
        (Mistake::WrappedEdges, Edges::Dead, true, 3),
        (Mistake::DeadEdges, Edges::Wrap, false, 3),
        (Mistake::DeadBorder, Edges::Dead, false, 3),
        (Mistake::FrozenBorder, Edges::Dead, false, 3),
        (Mistake::InPlace, Edges::Dead, false, 3),
        (Mistake::InPlace, Edges::Wrap, true, 3),
        (Mistake::ExtraStep, Edges::Dead, false, 4),
        (Mistake::MissingStep, Edges::Wrap, true, 2),
    ];
    for (mistake, edges, wraps, steps) in programs {
        let mut task = Board::random(9, 70, 0.4, 1).unwrap();
        task.set_edges(edges).unwrap();
        task.set_generation(10);
        let start = (0..9).map(|r| (0..70).map(|c| task.is_live(r, c)).collect()).collect();
        let rows: Rows = (0..steps).fold(start, |rows, _| step(&rows, wraps, mistake));
        let line = |row: &Vec<bool>| -> String {
            row.iter().map(|&live| if live { '*' } else { '.' }).chain(['\n']).collect()
        };
        let verdict = judge(task, 3, &rows.iter().map(line).collect::<String>());
        assert_eq!(verdict.mistakes(), [mistake], "{edges}");
        assert!(verdict.to_string().ends_with(&format!("exactly what you get from {mistake}")));
    }
}

#[test]
fn mistakes_are_not_looked_for_where_that_would_take_long() {
    // A block in the corner lasts, unless the border is held dead.
    let block = || "**..\n**..\n....\n....".parse::<Board>().unwrap();
    let empty = "....\n....\n....\n....";
    assert_eq!(judge(block(), 1000, empty).mistakes(), [Mistake::DeadBorder]);
    assert_eq!(judge(block(), 2_000_000, empty).mistakes(), []);

    // A blinker on the top edge dies, unless the edges wrap.
    let mut blinker = Board::new(5, 5, [(0, 1), (0, 2), (0, 3)]).unwrap();
    let flat = blinker.to_string().replace("Generation 0:\n", "");
    assert_eq!(judge(blinker.clone(), 30_000_000, &flat).mistakes(), [Mistake::WrappedEdges]);
    assert_eq!(judge(blinker.clone(), 30_000_002, &flat).mistakes(), []);
    blinker.resize(5, 2001).unwrap();
    let flat = blinker.to_string().replace("Generation 0:\n", "");
    assert_eq!(judge(blinker, 30_000_000, &flat).mistakes(), []);
}

#[test]
fn an_answer_is_not_faulted_for_what_its_file_cannot_say() {
    for answer in [
        "Generation 8:\n.*..\n.*..\n.*..",
        ".*..\n.*..\n.*..",
        "!\nO\nO\nO",
        "o$o$o!",
        "#CXRLE Pos=-1,-1\no$o$o!",
        "#CXRLE Pos=-1,-1\nx = 1, y = 3, rule = B3/S23:P4,3\no$o$o!",
    ] {
        let verdict = report("Generation 7:\n....\n***.\n....", 1, answer);
        assert_eq!(verdict, "right: it is generation 8", "{answer}");
    }
    assert_eq!(report("#CXRLE Pos=5,9\n3o!", 1, ".*.\n.*.\n.*."), "right: it is generation 1");
}

#[test]
fn every_fault_is_worded() {
    let blinker = "....\n***.\n....";
    let reports = [
        report(blinker, 1, "Generation 0:\n...\n...\n...\n..."),
        report(blinker, 1, "....\n...."),
        report(blinker, 0, "....\n****\n...."),
        report(blinker, 1, "#CXRLE Pos=2,-1\no$o$o!"),
        report("#CXRLE Pos=5,9\n3o!", 1, "o$2o$o!"),
        report("#CXRLE Pos=5,9\n2o$2o!", 1, "2o$o!"),
        report("#R B3/S23:T4,3\n#CXRLE Pos=-2,-1\n2obo!", 1, "*...\n*...\n...."),
    ];
    insta::assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn wrong_cells_are_counted() {
    let wrong_cells = |answer| judge("....\n***.\n....".parse().unwrap(), 1, answer).wrong_cells();
    assert_eq!(wrong_cells("Generation 9:\n****\n****\n****"), 9);
    assert_eq!(wrong_cells("Generation 9:\n.*..\n.*..\n.*.."), 0);
}
