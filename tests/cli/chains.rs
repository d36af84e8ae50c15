//! A board carries what decides its next step, so a chain of runs gives what one run gives.

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::shell::Shell;

/// Every format that holds more than cells.
const FORMATS: [&str; 6] = ["kata", "grid", "cells", "rle", "life105", "mc"];
const RULES: [&str; 7] =
    ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B2/S013V", "W30", "B013/S23"];

/// Returns flags that choose the edges of a board of 6 × 6 cells, under `rule`.
fn any_edges(rule: &'static str) -> impl Strategy<Value = String> {
    let named = select(&["dead", "wrap", "open"][..])
        .prop_map(move |edges| format!("--rule {rule} --edges {edges}"));
    let suffix = select(&["P6,6", "T6+2,6", "K6*,6", "K6,6*+1", "C6,6", "S6"][..]);
    prop_oneof![named, suffix.prop_map(move |suffix| format!("--rule '{rule}:{suffix}'"))]
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn two_stages_give_the_cells_of_one(
        format in select(&FORMATS[..]),
        flags in select(&RULES[..]).prop_flat_map(any_edges),
        chars in select(&["", "", "", "*.", "XO", "oX", "10", " #", ".!", "#-"][..]),
        (first, second) in (0..6, 0..6),
        (seed, density) in (0..1000, select(&["0", "0.4", "0.4", "0.4", "1"][..])),
        repeats_flags: bool,
    ) {
        let shell = Shell::new();
        let chars = if chars.is_empty() { String::new() } else { format!("--chars '{chars}'") };
        let start = format!("life-step --random 6x6 --seed {seed} --density {density} {flags}");
        let (code, _, errors) = shell.run(&format!("{start} {chars} -n {first} --to {format} > a"));
        if code != 0 {
            let is_b0 = flags.contains("B013") && errors.contains("B0 rule");
            prop_assert!(is_b0 || errors.contains("--chars"), "{}", errors);
            return Ok(());
        }
        // Plaintext holds no position, so only the shape of an open pattern can be compared.
        let view = if format == "cells" { "--to json" } else { "--to life106" };
        let flags = if repeats_flags { &flags } else { "" };
        let chained = shell.output(&format!("life-step -q {flags} {chars} -n {second} {view} < a"));
        prop_assert_eq!(chained, shell.output(&format!("{start} -q -n {} {view}", first + second)));
    }
}

#[test]
fn the_words_on_a_board() {
    assert_snapshot!(Shell::new().transcript(
        r"
        life-step kata.txt --rule B36/S23 --edges wrap
        life-step kata.txt --rule B36/S23 --edges wrap --bare
        life-step --pattern glider --to kata | life-step -n 8
        life-step kata.txt --rule 'B3/S23:K8*,4' --to grid
        life-step kata.txt --rule B36/S23 --to cells
        life-step kata.txt --edges wrap | life-step --edges dead -n 0
        printf 'Rule: B36/S23\n# rule of thumb\n.*\n' | life-step -n 0 --to rle
        printf '#C rule B2/S\no!' | life-step -n 0 --to cells | life-step -n 0 --to kata
        life-step --random 16x16 --seed 1 --edges open | life-step --identify --columns lifespan
        life-step kata.txt --chars '*.'
    "
    ));
}

#[test]
fn a_fact_is_obeyed_or_refused() {
    assert_snapshot!(Shell::new().transcript(
        r#"
        printf 'Generation 1: rule B3/S23:T8,6\n1 2\n.*\n' | life-step
        printf 'Generation 1: edges warp\n1 2\n.*\n' | life-step
        printf 'Generation 1: at 1,2\n1 2\n.*\n' | life-step
        printf '# rule B2/S/C3\n.*\n' | life-step
        printf '# rule B2/S/C3\n.*\n' | life-step --rule B2/S -n 0
        printf 'Rule: B2/S\nGeneration 1: rule B36/S23\n.*\n' | life-step
        printf 'Generation 1:\n1 2\n.*\n# edges wrap\n' > a; life-step a
        printf '{"cells": [[0,1]], "rule": "B36/S23", "edges": "wrap", "generation": 7}' | life-step -n 0 --to kata
        printf '{"cells": [[0,1]], "edges": true}' | life-step
        life-step fixtures/saved/life106-size.in
    "#
    ));
}

#[test]
fn a_task_needs_no_flags_and_an_answer_no_words() {
    let shell = Shell::new();
    for edges in ["wrap", "open"] {
        shell.output(&format!("life-step --pattern glider --size 4x4 > a; life-step a -n 0 --edges {edges} --rule B36/S23 > task"));
        for flags in ["", "--bare", "--to grid", "--to cells"] {
            shell.output(&format!(
                "life-step task -n 9 {flags} > answer; life-step task -n 9 --check answer"
            ));
        }
        assert_eq!(shell.run("life-step a -n 9 > answer; life-step task -n 9 --check answer").0, 3);
    }
    std::fs::write(
        shell.path("answer"),
        shell.output("life-step task -n 9").replace("at ", "at 7"),
    )
    .unwrap();
    assert_eq!(shell.run("life-step task -n 9 --check answer").0, 3);
}

#[test]
fn the_boards_of_life_test_are_bare() {
    let shell = Shell::new();
    shell.output("life-step kata.txt --rule B36/S23 --edges wrap > sample");
    shell.output(
        "life-test --like sample --cases a; life-test --rule B36/S23 --edges wrap --cases b",
    );
    shell.output("life-test --like cells --edges wrap --cases c");
    let files = |folder| {
        let mut paths: Vec<_> = std::fs::read_dir(shell.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect::<String>()
    };
    assert_eq!(files("a"), files("b"));
    assert!(["a", "c"].map(files).iter().all(|text| !text.contains("edges") && text.len() > 1000));
}

#[test]
fn patterns_that_follow_each_other_are_a_series() {
    assert_snapshot!(Shell::new().transcript(
        r"
        cat glider.rle glider.rle | life-step --census
        printf 'xs4_33\nxp2_7\n' | life-step --census
        printf '3o! a blinker\n2o$\n2o!#N Third\nx = 1, y = 1, rule = B2/S\no!bo! Wow!\n' | life-step -n 0
        cat glider.rle glider.rle | life-step --find-cycle
        printf 'x = 3, y = 3\nbo$2bo$3o\n' | life-step -n 0
        printf 'x = 3, y = 3\nbo$2bo$3o' | life-step -n 0
        printf 'x = 3, y = 3\nbo$2bo$\n' | life-step -n 0
    "
    ));
}

#[test]
fn a_b0_rule_stays_out_of_gollys_formats_and_our_old_files_open_with_the_rule() {
    let shell = Shell::new();
    let expected = shell.output("life-step fixtures/written/b0.kata");
    for format in ["rle", "mc", "life105"] {
        let (code, output, errors) =
            shell.run(&format!("life-step fixtures/written/b0.kata --to {format}"));
        assert!(code == 1 && output.is_empty() && errors.contains("--to kata"), "{errors}");
        let (code, _, errors) = shell.run(&format!("life-step fixtures/written/b0.{format}"));
        assert!(code == 1 && errors.contains("--rule"), "{errors}");
        let upgrade = format!("life-step fixtures/written/b0.{format} --rule B03/S23 --to kata");
        assert_eq!(shell.output(&upgrade), expected);
    }
}

#[test]
fn a_later_pattern_is_read_as_it_would_be_alone_or_is_refused() {
    let shell = Shell::new();
    let populations = shell.output(
        r"printf '3o!\n2o$\n#C between\n2o!\n' | life-step -n 0 --stats --columns population",
    );
    assert_eq!(populations, "population\n3\n4\n");
    for header in ["x = 2, y = 1, rule = B2/S", r"#CXRLE Gen=5\nx = 2, y = 1"] {
        let (code, _, errors) =
            shell.run(&format!(r"printf '3o!\nA blinker{header}\n2o!\n' | life-step --census"));
        assert!(code == 1 && errors.contains("inside this remark"), "{errors}");
    }
}

#[test]
fn a_remark_that_goes_on_in_prose_states_nothing() {
    let shell = Shell::new();
    for remark in ["rule B2/S, at last", "rule B2/S, edges are not known"] {
        let board = shell.output(&format!(r"printf '!{remark}\nOO\nOO\n' | life-step"));
        assert_eq!(board, format!("!{remark}\nOO\nOO\n"));
    }
    assert_eq!(shell.run(r"printf '!rule B2/S, edges warp\nOO\n' | life-step").0, 1);
}

#[test]
fn life_test_obeys_or_refuses_what_any_sample_states() {
    let shell = Shell::new();
    for format in ["cells", "rle"] {
        shell.output(&format!(
            "life-step kata.txt --rule B36/S23 --edges wrap --to {format} > sample"
        ));
        let test = |flags| shell.run(&format!("life-test --like sample life-step {flags}")).0;
        assert_eq!(test("--rule B36/S23 --edges wrap"), 0, "{format}");
        assert_eq!(test("--rule B3/S23 --edges wrap"), 3, "{format}");
        assert_eq!(test("--rule B36/S23 --edges dead"), 3, "{format}");
    }
    shell.output("life-step kata.txt --rule 'B3/S23:K8*,4' > sample");
    assert_eq!(shell.run("life-test --like sample life-step").0, 1);
}

#[test]
fn a_format_that_cannot_hold_stated_open_edges_says_so() {
    let (_, _, errors) =
        Shell::new().run("life-step --pattern glider --to kata | life-step --to csv");
    assert!(errors.contains("give --edges open"), "{errors}");
}

#[test]
fn a_remark_beside_a_signature_is_kept() {
    let shell = Shell::new();
    for text in [r"#Life 1.05 A block\n#P 0 0\n**\n**\n", r"[M2] (golly 3.3) A block\n**$**$\n"] {
        let written = shell.output(&format!("printf '{text}' > a; life-step a -o a; cat a"));
        assert!(written.contains(" A block\n"), "{written}");
    }
}
