//! Which board of a text is judged, and what it is faulted for.

use super::{judge, report, try_to_judge};
use crate::{Board, Reader, Solution, Stepper};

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
        for size in ["1 2\n", "", "\n=====\n"] {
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
fn the_last_board_can_correct_an_answer_or_spoil_it() {
    let boards = generations();
    let [task, right, draft] = [&boards[0], &boards[1], &boards[7]];
    assert!(report(task, 1, &format!("Draft:\n{draft}Result:\n{right}")).starts_with("right"));
    let verdict = report(task, 1, &format!("Debug:\n{right}Result:\n{draft}"));
    assert!(verdict.starts_with("wrong") && verdict.contains("taking 7 steps"), "{verdict}");
}

#[test]
fn a_wrong_board_after_the_answer_is_compared_with_its_own_generation() {
    let mut boards = generations();
    boards[3].replace_range(7..8, "*");
    for frame in FRAMES {
        let verdict = report(&boards[0], 1, &animation(frame, &boards, 0));
        assert!(verdict.starts_with("wrong: 1 cell differs"), "{frame}: {verdict}");
        assert!(verdict.contains("first wrong generation is generation 3"), "{frame}: {verdict}");
    }
}

#[test]
fn a_last_frame_that_is_cut_off_is_ignored() {
    let boards = generations();
    for frame in FRAMES {
        let [three, four] = [3, 4].map(|frames| animation(frame, &boards[..frames], 0));
        for end in three.len()..four.len() {
            let verdict = report(&boards[0], 2, &four[..end]);
            assert!(verdict.starts_with("right"), "{}\n{verdict}", &four[..end]);
        }
    }
}

#[test]
fn the_counter_goes_on_from_the_copy_of_the_task() {
    let (flat, upright) = ("...\n***\n...\n", ".*.\n.*.\n.*.\n");
    let is_right =
        |text: String| report(&format!("Generation 5:\n{flat}"), 1, &text).starts_with("right");
    assert!(is_right(format!("Generation 0:\n{flat}Generation 1:\n{upright}")));
    assert!(!is_right(format!("Generation 0:\n{flat}Generation 6:\n{upright}")));
    assert!(!is_right(format!("Generation 1:\n{upright}")));
    assert!(is_right(format!("{flat}Generation 5:\n{upright}Generation 6:\n")));
}

#[test]
fn an_unknown_drawing_is_unreadable_and_not_wrong() {
    for (answer, reason) in [
        ("....\n.AA.\n....\n....\n", "looks like a row"),
        ("Result:\n........\n..####..\n..####..\n........\n", "two characters wide"),
        ("Result:\n\n OO\n OO\n\n", "shows no dead cells"),
        ("Result:\n----\n----\n-XX-\n-XX-\n----\n----\n", "a ruler or a frame"),
        ("....\n.**.\n.*..\n....\nbecomes\nabab\naCCb\naCCb\nabab\n", "the result may start here"),
        (&"\x1b[31m██\x1b[32m██\x1b[0m\n".repeat(4), "only in colour"),
        ("4\n", "--stats"),
        ("1\n", "--stats"),
    ] {
        let error = try_to_judge("....\n.**.\n.*..\n....".parse().unwrap(), 1, answer).unwrap_err();
        assert!(error.to_string().contains(reason), "{answer}{error}");
    }
}

#[test]
fn a_long_run_of_rulers_is_passed_over_quickly() {
    let text = "--\n".repeat(200_000) + ".*.\n.*.\n.*.\n";
    assert!(report("...\n***\n...", 1, &text).starts_with("right"));
}

#[test]
fn patterns_in_a_text_are_all_seen() {
    let [task, right, wrong] =
        ["3o!", "o$o$o!", "o$o!"].map(|runs| format!("x = 3, y = 3\n{runs}\n"));
    assert!(
        report(&task, 1, &format!("Input:\n{task}Result:\n{right}Done!\n")).starts_with("right")
    );
    assert!(report(&task, 1, &format!("{right}{wrong}")).starts_with("wrong"));
    assert!(report(&task, 1, &format!("{task}*\n*\n*\n")).starts_with("right"));
    for empty in ["[]", "[[]]", "Result: []"] {
        assert!(report("o!", 1, empty).starts_with("right"), "{empty}");
        assert!(report(&task, 1, empty).starts_with("wrong"), "{empty}");
    }
}

#[test]
fn an_endless_animation_is_read_only_as_far_as_the_answer() {
    struct TooFar;
    impl std::io::Read for TooFar {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("more than twenty frames were read")
        }
    }
    let frames = "\x1b[2J...\n***\n...\n\x1b[2J.*.\n.*.\n.*.\n".repeat(10);
    let task = Stepper::new("...\n***\n...".parse().unwrap());
    let solution = Solution::new(task, 3).unwrap();
    let answer =
        solution.find_answer(Reader::new(std::io::Read::chain(frames.as_bytes(), TooFar))).unwrap();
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

#[test]
fn a_frame_in_the_live_character_is_no_part_of_the_board() {
    let frames = "#####\n# # #\n# # #\n# # #\n#####\n#####\n#   #\n#####\n#   #\n#####\n";
    for steps in [1, 2] {
        assert!(report("...\n***\n...", steps, frames).starts_with("right"), "{steps}");
    }
}

#[test]
fn boards_that_are_no_generations_do_not_hide_a_right_answer() {
    let boards = generations();
    let empty = boards[0].replace('*', ".");
    let [task, one, two] = [0, 1, 2].map(|step| boards[step].as_str());
    let filled: Vec<String> =
        (0..=7).map(|rows| one[..9 * rows].to_owned() + &empty[9 * rows..]).collect();
    let row_by_row = [task].into_iter().chain(filled.iter().map(String::as_str)).collect();
    for (steps, shown) in [
        (2, vec![task, one, one, two]),
        (2, vec![task, one, one, two, two, &boards[3]]),
        (1, vec![&empty, task, one]),
        (1, vec![task, task, task, one]),
        (1, row_by_row),
    ] {
        let verdict = report(task, steps, &shown.join("\n"));
        assert!(verdict.starts_with("right"), "{shown:?}: {verdict}");
    }
    assert!(report(".\n*\n.", 0, "[\".\", \"*\", \".\"]").starts_with("right"));
}

#[test]
fn the_task_may_be_printed_once_for_each_cell() {
    let (task, right) = ("....\n***.\n....\n", ".*..\n.*..\n.*..\n");
    let copies = format!("{task}\n").repeat(12);
    assert!(report(task, 1, &format!("{copies}{right}")).starts_with("right"));
    assert!(report(task, 1, &copies).starts_with("wrong: 4 cells"));
}

#[test]
fn a_missing_row_is_not_blamed_on_the_size_line() {
    let verdict = report("...\n***\n...\n", 1, "3 3\n.*.\n.*.\n");
    assert_eq!(verdict, "wrong: the board is 2 × 3, but should be 3 × 3");
}

#[test]
fn numbers_that_are_printed_for_debugging_do_not_hide_the_answer() {
    let debug = "-1\n-1\n0\n1\nnext\n0\n0\n-1\n".repeat(12);
    for (task, right, wrong) in [
        ("....\n***.\n....", "[[0,1,0,0],[0,1,0,0],[0,1,0,0]]", "[[0,1,0,0],[0,1,0,0],[0,0,0,0]]"),
        ("**\n*.", "[[1,1],[1,1]]", "[[1,1],[1,0]]"),
        ("*\n*\n*", "[[0],[1],[0]]", "[[0],[0],[0]]"),
        ("*", "[[0]]", "[[1]]"),
    ] {
        assert!(report(task, 1, &format!("{debug}{right}")).starts_with("right"), "{task}");
        assert!(report(task, 1, &format!("{debug}{wrong}")).starts_with("wrong"), "{task}");
    }
}

#[test]
fn a_variation_selector_is_no_cell() {
    for live in ["❤\u{fe0f}", "❤\u{fe0e}"] {
        assert!(report("...\n***\n...", 1, &format!(".{live}.\n").repeat(3)).starts_with("right"));
    }
}

#[test]
fn a_drawing_that_ends_in_a_ruler_of_numbers_is_not_called_a_number() {
    let answer = "a: A B A\nb: A B A\nc: A B A\n   0 1 2\n";
    let error = try_to_judge("...\n***\n...".parse().unwrap(), 1, answer).unwrap_err();
    assert!(!error.to_string().contains("is a number"), "{error}");
}

#[test]
fn digits_after_the_last_board_are_a_count_or_else_unreadable() {
    assert!(report("*", 1, ".\n0\n").starts_with("right"));
    let block = "0 0 0 0\n0 1 1 0\n0 1 1 0\n0 0 0 0\n";
    let cropped = format!("{block}Next generation:\n1 1\n1 1\n");
    let error = try_to_judge(block.parse().unwrap(), 1, &cropped).unwrap_err();
    assert!(error.to_string().contains("the result may start here"), "{error}");
}
