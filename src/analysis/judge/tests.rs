//! Wrong programs, written as beginners write them, and the verdicts on their answers.
#![expect(clippy::wildcard_enum_match_arm, reason = "each program has one mistake, and no other")]

use std::ops::ControlFlow;

use super::kind::{Kind, Mistake};
use super::models::Sides;
use crate::{Board, Edges, Reader, Solution, Stepper, Verdict};

type Rows = Vec<Vec<bool>>;

fn try_to_judge(task: Board, steps: u64, answer: &str) -> crate::error::Result<Verdict> {
    let solution = Solution::new(Stepper::new(task), steps, |_| ControlFlow::Continue(())).unwrap();
    solution.judge(&solution.find_answer(Reader::new(answer.as_bytes()))?)
}

fn judge(task: Board, steps: u64, answer: &str) -> Verdict {
    try_to_judge(task, steps, answer).unwrap_or_else(|error| panic!("{error}\n{answer}"))
}

fn report(task: &str, steps: u64, answer: &str) -> String {
    judge(task.parse().unwrap(), steps, answer).to_string()
}

const HEIGHT: i32 = 13;
const WIDTH: i32 = 70;

fn task(edges: Edges) -> (Board, Rows) {
    let mut task = Board::random(HEIGHT as u64, WIDTH as u64, 0.4, 1).unwrap();
    task.set_edges(edges).unwrap();
    let row = |r: i32| (0..WIDTH).map(|c| task.is_live(r.into(), c.into())).collect();
    let rows = (0..HEIGHT).map(row).collect();
    (task, rows)
}

fn text(rows: &Rows) -> String {
    let cell = |&live| if live { '*' } else { '.' };
    rows.iter().flat_map(|row| row.iter().map(cell).chain(['\n'])).collect()
}

/// What a program with this mistake finds at an index.
fn look(rows: &Rows, r: i32, c: i32, mistake: Kind) -> bool {
    let (r, c) = match mistake {
        Kind::WrappedEdges => (r.rem_euclid(HEIGHT), c.rem_euclid(WIDTH)),
        Kind::WrappedSideways => (r, c.rem_euclid(WIDTH)),
        Kind::WrappedUpAndDown => (r.rem_euclid(HEIGHT), c),
        Kind::NegativeIndex => {
            (if r < 0 { HEIGHT - 1 } else { r }, if c < 0 { WIDTH - 1 } else { c })
        }
        Kind::ClampedIndex => (r.clamp(0, HEIGHT - 1), c.clamp(0, WIDTH - 1)),
        Kind::Unseen(sides) if is_on(sides, r, c) => return false,
        _ => (r, c),
    };
    (0..HEIGHT).contains(&r) && (0..WIDTH).contains(&c) && rows[r as usize][c as usize]
}

fn is_on(sides: Sides, r: i32, c: i32) -> bool {
    (sides.top && r == 0)
        || (sides.left && c == 0)
        || (sides.bottom && r == HEIGHT - 1)
        || (sides.right && c == WIDTH - 1)
}

fn times_counted(offset: (i8, i8), mistake: Kind) -> u8 {
    match mistake {
        Kind::CountsItself => 1,
        _ if offset == (0, 0) => 0,
        Kind::FourNeighbours => (offset.0 == 0 || offset.1 == 0).into(),
        Kind::FourDiagonals => (offset.0 != 0 && offset.1 != 0).into(),
        Kind::MissedNeighbour(missed) | Kind::MistypedNeighbour { missed, .. }
            if missed == offset =>
        {
            0
        }
        Kind::MistypedNeighbour { twice, .. } if twice == offset => 2,
        _ => 1,
    }
}

/// One step of a program with dead edges, but for its mistake.
fn step(old: &Rows, mistake: Kind) -> Rows {
    let mut new = old.clone();
    for (r, c) in (0..HEIGHT).flat_map(|r| (0..WIDTH).map(move |c| (r, c))) {
        let seen = if mistake == Kind::InPlace { &new } else { old };
        let mut count = 0;
        for (down, right) in (0..9).map(|i| (i / 3 - 1, i % 3 - 1)) {
            if look(seen, r + i32::from(down), c + i32::from(right), mistake) {
                count += times_counted((down, right), mistake);
            }
        }
        let was_live = old[r as usize][c as usize];
        new[r as usize][c as usize] = match mistake {
            Kind::LeftDead(sides) if is_on(sides, r, c) => false,
            Kind::Frozen(sides) if is_on(sides, r, c) => was_live,
            Kind::WrongRule(_) => count == 3 || (was_live && (2..=4).contains(&count)),
            _ => count == 3 || (was_live && count == 2),
        };
    }
    match mistake {
        Kind::SharedRows => vec![new.pop().unwrap(); HEIGHT as usize],
        Kind::Transposed => {
            (0..WIDTH as usize).map(|c| new.iter().map(|row| row[c]).collect()).collect()
        }
        _ => new,
    }
}

#[test]
fn each_mistake_is_named_and_no_other() {
    let mut mistakes = vec![
        Kind::WrappedEdges,
        Kind::DeadEdges,
        Kind::WrappedSideways,
        Kind::WrappedUpAndDown,
        Kind::NegativeIndex,
        Kind::ClampedIndex,
        Kind::InPlace,
        Kind::SharedRows,
        Kind::CountsItself,
        Kind::FourNeighbours,
        Kind::FourDiagonals,
        Kind::MissedNeighbour((1, -1)),
        Kind::MissedNeighbour((-1, 0)),
        Kind::MistypedNeighbour { missed: (1, 1), twice: (1, -1) },
        Kind::Transposed,
        Kind::WrongRule("B3/S234".parse().unwrap()),
    ];
    for kind in [Kind::LeftDead, Kind::Frozen, Kind::Unseen] {
        mistakes.extend(Sides::USUAL.map(kind));
    }
    for mistake in mistakes {
        let (task, rows) = task(if mistake == Kind::DeadEdges { Edges::Wrap } else { Edges::Dead });
        let verdict = judge(task, 1, &text(&step(&rows, mistake)));
        assert_eq!(verdict.mistakes(), [Mistake(mistake)]);
    }
}

#[test]
fn mistakes_are_named_after_several_steps() {
    let programs = [
        (Kind::WrappedEdges, 3),
        (Kind::NegativeIndex, 3),
        (Kind::LeftDead(Sides::ALL), 3),
        (Kind::Frozen(Sides::ALL), 3),
        (Kind::InPlace, 3),
        (Kind::WrongRule("B3/S234".parse().unwrap()), 3),
        (Kind::ExtraStep, 4),
        (Kind::MissingStep, 2),
    ];
    for (mistake, steps) in programs {
        let (task, start) = task(Edges::Dead);
        let rows = (0..steps).fold(start, |rows, _| step(&rows, mistake));
        assert_eq!(judge(task, 3, &text(&rows)).mistakes(), [Mistake(mistake)]);
    }
}

#[test]
fn rows_that_were_one_list_from_the_start_are_named() {
    let (task, start) = task(Edges::Dead);
    let read = vec![start[HEIGHT as usize - 1].clone(); HEIGHT as usize];
    let verdict = judge(task, 1, &text(&step(&read, Kind::WrongCounter)));
    assert_eq!(verdict.mistakes(), [Mistake(Kind::SharedRows)]);
}

#[test]
fn a_slip_that_no_model_gives_has_no_cause() {
    let (task, start) = task(Edges::Dead);
    let mut rows = step(&start, Kind::WrappedEdges);
    rows[6][30] ^= true;
    assert_eq!(judge(task, 1, &text(&rows)).mistakes(), []);
}

#[test]
fn the_answer_is_found_among_other_text() {
    let (task, right) = ("....\n***.\n....\n", ".*..\n.*..\n.*..\n");
    let frames = [
        "Next generation:\nBOARD",
        "Ada's answer\n\nBOARD\nDone.\n",
        "Enter a board:\nTASKResult:\nBOARDBye!",
        "TASK\nBOARD",
        "TASKBOARD",
        "Generation 0:\n3 4\nTASKBOARD",
        "Enter a board: BOARD",
        "Generation 1:\n3 4\nBOARD----\nDone.\n",
        "BOARDDone.\n-----\n-----\n",
        "BOARDx = 3, y = 4\n",
        "Bob\n12345678\nBOARD",
        "Generation 0:\n3 4\nTASKGeneration 1:\n3 4\nBOARD",
        "Working...\nGeneration 1:\n3 4\nBOARDTook 3 ms\n",
    ];
    for frame in frames {
        let with = |first, last| frame.replace("TASK", first).replace("BOARD", last);
        let verdict = report(task, 1, &with(task, right));
        assert!(
            verdict.starts_with("right") && verdict.contains("passed over"),
            "{frame}: {verdict}"
        );
        let wrong = try_to_judge(task.parse().unwrap(), 1, &with(task, "....\n.*..\n....\n"));
        assert_eq!(wrong.unwrap().wrong_cells(), Some(2), "{frame}");
    }
}

#[test]
fn mistakes_are_not_looked_for_where_that_would_take_long() {
    // A block in the corner lasts, unless the border is held dead.
    let block = || "**..\n**..\n....\n....".parse::<Board>().unwrap();
    let empty = "....\n....\n....\n....";
    let dead_border = Mistake(Kind::LeftDead(Sides::ALL));
    assert!(judge(block(), 1000, empty).mistakes().contains(&dead_border));
    assert_eq!(judge(block(), 2_000_000, empty).mistakes(), []);

    // A blinker on the top edge dies, unless the edges wrap.
    let mut blinker = Board::new(5, 5, [(0, 1), (0, 2), (0, 3)]).unwrap();
    let flat = blinker.to_string().replace("Generation 0:\n", "");
    assert_eq!(judge(blinker.clone(), 30_000_000, &flat).mistakes(), [Mistake(Kind::WrappedEdges)]);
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
        assert!(verdict.starts_with("right: it is generation 8"), "{answer}");
        let has_a_place = !answer.starts_with(['!', 'o']);
        assert_eq!(verdict.contains("shape"), !has_a_place, "{answer}");
    }
    assert!(judge("#CXRLE Pos=5,9\n3o!".parse().unwrap(), 1, ".*.\n.*.\n.*.").is_right());
}

#[test]
fn every_fault_is_worded() {
    let blinker = "Generation 0:\n....\n***.\n....";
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
    assert_eq!(wrong_cells("Generation 9:\n****\n****\n****"), Some(9));
    assert_eq!(wrong_cells("Generation 9:\n.*..\n.*..\n.*.."), Some(0));
}

#[test]
fn boards_as_languages_print_them() {
    for answer in [
        "['.', '*', '.']\n['.', '*', '.']\n['.', '*', '.']\n",
        "[['.', '*', '.'], ['.', '*', '.'], ['.', '*', '.']]\n",
        "[ '.*.', '.*.', '.*.' ]\n",
        "[\n  '.*.',\n  '.*.',\n  '.*.'\n]\n",
        "Board? 010\n010\n010\n",
    ] {
        assert!(report("...\n***\n...", 1, answer).starts_with("right"), "{answer}");
    }
    assert!(report("*", 1, "Generation 0:\n1 1\n*\n.\n").starts_with("right"));
    assert!(report("*", 1, "Board? .\n").starts_with("right"));
    assert!(report("*.\n..", 1, "  \n  \n").starts_with("right"));
    assert!(report("**\n**", 1, "  \n  \n").starts_with("wrong: 4 cells"));
}

#[test]
fn a_broken_counter_is_not_passed_over() {
    for counter in ["NaN", "-1", "{gen}", "1:1", "7"] {
        for size in ["1 2\n", "", "Rows 1, columns 2\n"] {
            let verdict =
                report("Generation 0:\n*.", 1, &format!("Generation {counter}:\n{size}..\n"));
            let expected =
                format!("wrong: the counter says generation {counter}, but should say 1");
            assert!(verdict.starts_with(&expected), "{size}{verdict}");
        }
    }
}

/// The rows of a glider on a board of 7 × 8, after each of nine steps.
fn generations() -> Vec<String> {
    let start = Board::new(7, 8, [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]).unwrap();
    let after = |steps| Board::new(7, 8, crate::testing::naive(&start, steps)).unwrap();
    (0..9).map(|steps| after(steps).to_text(crate::Format::Grid).unwrap()).collect()
}

const FRAMES: [&str; 9] = [
    "BOARD",
    "BOARD\n",
    "BOARD========\n",
    "Generation N:\nBOARD",
    "Generation N:\n7 8\nBOARD\n",
    "Step N\nBOARD\nPress Ctrl-C to stop\n",
    "\x1b[2J\x1b[HBOARD",
    "\x1bcBOARD",
    "+--------+\nBOARD+--------+\n",
];

fn animation(frame: &str, boards: &[String], first_counter: usize) -> String {
    let draw = |(counter, board): (usize, &String)| {
        frame.replace('N', &counter.to_string()).replace("BOARD", board)
    };
    (first_counter..).zip(boards).map(draw).collect()
}

#[test]
fn the_generation_that_was_asked_for_is_judged() {
    let boards = generations();
    let in_spaces: Vec<String> = boards.iter().map(|rows| rows.replace('.', " ")).collect();
    let mut failures = Vec::new();
    for (frame, shown) in FRAMES.iter().flat_map(|frame| [(frame, &boards), (frame, &in_spaces)]) {
        for (first, counter, steps) in [(0, 0, 1), (0, 1, 3), (1, 1, 1), (1, 2, 3), (1, 1, 8)] {
            let text = animation(frame, &shown[first..], counter);
            let verdict = try_to_judge(boards[0].parse().unwrap(), steps, &text);
            let verdict = verdict.map_or_else(|error| error.to_string(), |found| found.summary());
            if !(verdict.starts_with("right") && verdict.contains("generations were")) {
                failures
                    .push(format!("{frame:?} {:?}, {first}, {steps}: {verdict}", &shown[0][..1]));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn the_first_wrong_generation_is_named() {
    let mut boards = generations();
    for board in &mut boards[2..] {
        board.replace_range(7..8, "*");
    }
    for frame in FRAMES {
        let verdict = report(&boards[0], 4, &animation(frame, &boards, 0));
        assert!(verdict.starts_with("wrong: 1 cell differs"), "{frame}: {verdict}");
        assert!(verdict.contains("first wrong generation is generation 2"), "{frame}: {verdict}");
    }
}

#[test]
fn counters_find_the_answer_in_a_run_with_gaps() {
    let boards = generations();
    let text: String = [0, 2, 4, 6, 8].map(|step| format!("Gen {step}\n{}", boards[step])).concat();
    assert!(report(&boards[0], 4, &text).starts_with("right"));
}

#[test]
fn neither_a_copy_of_the_task_nor_a_draft_is_the_answer() {
    let boards = generations();
    let [task, answer, draft] = [&boards[0], &boards[5], &boards[7]];
    assert!(
        report(task, 5, &format!("Result:\n{answer}The task was:\n{task}")).starts_with("right")
    );
    assert!(
        report(task, 1, &format!("Draft:\n{draft}Result:\n{}", boards[1])).starts_with("right")
    );

    // After two steps a blinker is the task again, but this answer has died.
    let (blinker, dead) = ("...\n***\n...\n", "...\n...\n...\n");
    assert!(
        report(blinker, 2, &format!("{dead}\n{dead}The task was:\n{blinker}")).starts_with("wrong")
    );
}

#[test]
fn an_endless_animation_is_read_only_as_far_as_the_answer() {
    struct Endless(usize);
    impl std::io::Read for Endless {
        fn read(&mut self, mut buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0 += 1;
            assert!(self.0 < 10);
            let frame = ["\x1b[2J.*.\n.*.\n.*.\n", "\x1b[2J...\n***\n...\n"][self.0 % 2];
            std::io::Write::write(&mut buffer, frame.as_bytes())
        }
    }
    let task = Stepper::new("...\n***\n...".parse().unwrap());
    let solution = Solution::new(task, 3, |_| ControlFlow::Continue(())).unwrap();
    let answer = solution.find_answer(Reader::new(Endless(0))).unwrap();
    assert!(solution.judge(&answer).unwrap().is_right());
}

#[test]
fn only_what_the_task_states_is_compared() {
    assert!(report("*.", 1, "Generation 2:\n..").starts_with("right"));
    assert!(report("Generation 0:\n*.", 1, "Generation 2:\n..").starts_with("wrong"));

    let glider = "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n";
    assert!(report(glider, 4, glider).contains("the right pattern in the wrong place"));
    assert!(report(glider, 4, "#CXRLE Pos=1,1\nbo$2bo$3o!").starts_with("right"));
    assert!(report(glider, 4, "bo$2bo$3o!").contains("only the shapes"));
    assert!(report("bo$2bo$3o!", 4, glider).starts_with("right"));
}
