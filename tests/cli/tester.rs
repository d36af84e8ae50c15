//! `life-test`, on programs that are a line of shell round `life-step`.

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn right_programs() {
    assert_snapshot!(Shell::new().transcript(r#"
        life-test life-step
        life-test --stats life-step {}
        life-test sh -c 'echo Board?; cat "$0"; echo Next:; life-step "$0"; echo Done.' {}
        life-test --rule B36/S23 --edges wrap life-step --rule B36/S23 --edges wrap
        echo '[[0,1]]' > like.json; life-test --like like.json sh -c 'grep -q "^\[" "$0" && life-step "$0"' {}
        for to in rle cells life106; do life-step glider.rle --to $to > like; life-test --like like life-step; done
    "#));
}

#[test]
fn a_right_program_runs_at_most_forty_times_on_the_boards_that_cases_writes() {
    let shell = Shell::new();
    shell.output("life-test sh -c 'tee -a seen | life-step'; life-test --cases cases");
    assert!((20..=40).contains(&shell.read("seen").matches("Generation").count()));
    shell.output("cat cases/*.in | cmp - seen");
    shell.output(r#"for f in cases/*.in; do life-step "$f" | cmp - "${f%.in}.out"; done"#);
}

#[test]
fn wrong_programs() {
    assert_snapshot!(Shell::new().transcript(
        r#"
        life-test life-step --edges wrap
        life-test --stats life-step --rule B3/S234
        life-test --stats life-step -n 2
        life-test --stats cat
        life-test --stats sh -c 'life-step | sed "s/n [0-9]*:/n 2:/"'
        life-test sh -c 'life-step | sed "2s/.*/99 99/"' | tail -n 1
        life-test --stats sh -c 'life-step | sed -E "2s/(.*) (.*)/\2 \1/"'
        life-test --stats sh -c 'cut -c -64 | sed 2d | life-step'
        life-test --stats true
        life-test sh -c 'echo no such cell >&2; exit 7'
        life-test ./missing
    "#
    ));
}

#[test]
fn the_program_gets_the_input_that_it_expects() {
    assert_snapshot!(Shell::new().transcript(r#"
        printf '3x2\r\n-X-\r\n---\r\n' > wide; life-test --like wide --cases c; cat -A c/01*.in c/21*.in c/21*.out
        printf '2\n01\n00\n' > square; life-test --like square --cases s; cat s/21*.in; head -qn 1 s/*.in | xargs
        echo '[[true, false], [false, false]]' > like.json; life-test --like like.json --size 2x3 --cases j; cat j/04*
        life-test --chars _o -n 2 --cases k; cat k/01*
        life-test --like csv sh -c 'tee seen | life-step' && head -n 1 seen
        life-test life-step --steps={steps}
        life-test -n 3 --size 5x9 sh -c 'tee seen | life-step -n $0' {steps} && sed -n 2p seen
        printf '2 2\n.*\n// half\n*.\n' > odd; life-test --like odd life-step
        life-test --like square --size 2x3 life-step
    "#));
}

#[test]
fn a_program_that_is_right_by_another_convention_is_given_a_command_that_succeeds() {
    let shell = Shell::new();
    for (program, flags) in [
        ("life-step -n 10", "-n 10"),
        ("--steps 3 life-step -n 10", "-n 10"),
        ("life-step --edges wrap", "--edges wrap"),
        ("life-step --edges open", "--edges open"),
    ] {
        let (code, report, _) = shell.run(&format!("life-test {program}"));
        let command =
            report.lines().rfind(|line| line.starts_with("    life-test")).unwrap().trim();
        assert!(code == 3 && command.starts_with(&format!("life-test {flags} ")), "{report}");
        shell.output(command);
    }
}

#[test]
fn an_animation_is_stopped_after_the_frame_that_was_asked_for() {
    let frames = r#"while :; do printf "\033[2J\033[H"; cat {}; life-step {} -o {}; done"#;
    let report =
        Shell::new().output(&format!("life-test --timeout 1e6 --like grid -n 2 sh -c '{frames}'"));
    assert!(report.contains("right on all") && report.contains("other generations"), "{report}");
}

#[test]
fn every_board_is_marked() {
    assert_snapshot!(Shell::new().transcript(
        r#"
        life-test --all sh -c 'head -n 12 | life-step -q' | tail -n 10
        life-test --all --stats life-step --rule B3/S238 | sed -n '1,2p;/wrong,/p'
        life-test --all sh -c 'life-step | sed "s/n [0-9]*:/n 6:/"' {steps} | sed -n '1p;$p'
        life-test --all --like grid sh -c life-step {steps} | sed -n '2p;$p'
    "#
    ));
}

#[test]
fn a_program_that_cannot_be_started_or_prints_nothing_is_told_what_to_do() {
    assert_snapshot!(Shell::new().transcript(
        r#"
        touch mine.py mine.c mine; life-test mine.py {}
        life-test mine.c
        life-test mine
        life-test true | tail -n 9
        life-test cat kata-next.txt | tail -n 3
        life-test cat gun.txt | tail -n 5
        life-test sh -c 'life-step; exit 12' | tail -n 3
        life-test sh -c 'life-step | tr "*" .' | tail -n 4
        life-test sh -c 'life-step --edges wrap' {steps} | tail -n 1
    "#
    ));
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let report = Shell::new().output("nohup life-test sh -c 'kill -HUP $PPID; life-step'");
    assert!(report.contains("is right on all"), "{report}");
}

/// The shell hands its background job to `life-test`, and that job leaves an orphan.
#[test]
fn a_process_that_is_not_the_programs_is_not_ended() {
    let job = "(sleep 0.2; (sleep 1; echo orphan) &)";
    let script = format!("{job} & exec life-test sh -c 'sleep 0.03; life-step'");
    let report = Shell::new().output(&format!("({script}) | timeout 50 cat"));
    assert!(report.contains("is right on all") && report.contains("orphan"), "{report}");
}

#[test]
fn a_program_cannot_steer_the_terminal() {
    let script = r#"life-test sh -c 'printf "\033[2Jout\r"; printf "\033]0;err\007" >&2; exit 1'"#;
    let (code, output, _) = Shell::new().run(script);
    assert!(code == 3 && output.contains("[2Jout") && output.contains("]0;err"));
    assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
}

#[test]
fn endless_output_without_a_board_is_unreadable() {
    let (code, output, _) = Shell::new().run("life-test yes");
    assert!(code == 3 && output.contains("went on and on") && output.len() < 2000, "{output}");
    assert!(output.starts_with("`yes` printed no board that can be read"), "{output}");
}

/// Every process of the program holds the pipe open as its descriptor 3, so `cat` ends only when
/// the last of them has.
#[test]
fn no_process_is_left_behind() {
    let shell = Shell::new();
    for (program, verdict) in [("sleep 99 & wait", "timeout"), ("sleep 99 & exit 1", "crashed")] {
        let script = format!("life-test --timeout 1 sh -c '{program}' 3>&1 | timeout 50 cat");
        let (code, output, _) = shell.run(&script);
        assert!(code == 0 && output.contains(verdict), "{output}");
    }
    for signal in ["INT", "TERM"] {
        let program = format!("sleep 99 & kill -{signal} $PPID; wait");
        let script = format!("life-test --timeout 99 sh -c '{program}' 3>&1 | timeout 50 cat");
        let (code, output, _) = shell.run(&script);
        assert_eq!((code, output.as_str()), (0, ""), "{signal}");
    }
}

#[test]
fn boards_of_one_size_show_every_wrong_count() {
    let shell = Shell::new();
    shell.output(r"printf '2\n.*\n..\n' > square");
    let toggle = |counts: &str, count: char| {
        if counts.contains(count) { counts.replace(count, "") } else { format!("{counts}{count}") }
    };
    for (flags, counts) in [
        ("--size 6x9", "012345678"),
        ("--size 3x3 --edges wrap", "012345678"),
        ("--size 2x4", "012345"),
        ("--like square", "078"),
    ] {
        shell.output(&format!("rm -rf cases; life-test {flags} --cases cases"));
        // A heading makes the boards a series, which one run can step.
        shell.output("for f in cases/*.in; do life-step -n 0 --to kata $f; done > all");
        let edges = if flags.contains("wrap") { "wrap" } else { "dead" };
        let step = |rule: &str| {
            shell.output(&format!("life-step all --bare --edges {edges} --rule {rule}"))
        };
        let right = step("B3/S23");
        for count in counts.chars() {
            for rule in
                [format!("B{}/S23", toggle("3", count)), format!("B3/S{}", toggle("23", count))]
            {
                assert!(step(&rule) != right, "{flags} does not show {rule}");
            }
        }
    }
    assert_eq!(shell.run("life-test --size 6x9 life-step --rule B38/S23").0, 3);
}

#[test]
fn a_success_says_what_was_tested_and_what_differs_in_form() {
    assert_snapshot!(Shell::new().transcript(
        r#"
        life-test sh -c life-step --edges wrap
        life-test sh -c 'life-step | tail -n +3'
        life-test --exact sh -c 'life-step | tr "*" O' | tail -n 1
        life-test --exact --stats sh -c 'life-step; echo'
        life-test --exact --all sh -c 'life-step | sed "s/$/ /"' | tail -n 2
        life-test --exact sh -c 'printf %s "$(life-step | sed "\$!s/$/\r/")"'
        for like in grid csv json rle cells; do life-test --exact --stats --like $like life-step | tail -n 1; done
    "#
    ));
}

#[test]
fn a_crash_is_named_by_its_error() {
    let shell = Shell::new();
    for (before, error, after) in [
        ("Traceback (most recent call last):\n  raise KeyError\n", "KeyError: 7", ""),
        ("  throw err;\n", "Error: no such module", "    at main (errors.js:1)\n\nNode.js v20\n"),
        ("", "Exception in thread main: no file", "\tat Life.main(Life.java:3)\n"),
        ("thread main panicked at main.rs:2:5:\n", "no size", "note: run with a backtrace\n"),
        ("errors so far: 0\n", "life.c:3: Assertion failed", "Exiting because of errors\n"),
        ("reading\n", "no such cell", "\n"),
    ] {
        std::fs::write(shell.path("errors"), format!("{before}{error}\n{after}")).unwrap();
        let (_, table, _) = shell.run("life-test --stats sh -c 'cat errors >&2; exit 1'");
        assert!(table.ends_with(&format!("and said: {error}\"\n")), "{table}");
    }
}

#[test]
fn a_program_that_fails_on_some_sizes_is_wrong() {
    let shell = Shell::new();
    for (program, sizes) in [
        ("head -n 12 | life-step", "11 × 12, 14 × 3, 96 × 48, 192 × 4."),
        ("cut -c -60 | life-step", "4 × 70, 4 × 192."),
    ] {
        let (code, report, _) = shell.run(&format!("life-test sh -c '{program}'"));
        assert!(code == 3 && report.contains("` is wrong.\n"), "{report}");
        assert!(
            report.contains(&format!("boards of {sizes}")) && report.contains("--size"),
            "{report}"
        );
        assert!(!report.contains("--like") && !report.contains("{}"), "{report}");
    }
}

#[test]
fn a_program_that_has_read_its_board_gets_no_advice_on_its_input() {
    for program in ["life-step | tr .* ab | rev | tr -d 0-9 | sed s/a/ax/", "cat; exit 1"] {
        let (code, report, _) = Shell::new().run(&format!("life-test sh -c 'set -f; {program}'"));
        assert!(
            code == 3 && !["{}", "{steps}", "--like"].iter().any(|word| report.contains(word)),
            "{report}"
        );
    }
}

#[test]
fn cases_never_replace_or_join_other_cases() {
    let shell = Shell::new();
    shell.output("life-test --cases a; touch a/notes.txt; life-test --cases a; cp -r a before");
    assert_eq!(shell.run("life-test --cases a --edges wrap").0, 1);
    shell.output("diff -r a before; mkdir b; touch b/mine.in");
    assert_eq!(shell.run("life-test --cases b").0, 1);
    assert_eq!(shell.output("ls b"), "mine.in\n");
}

#[test]
fn a_limit_below_the_size_of_the_kata_is_found_too() {
    let program = "set -- $(sed -n 2p {}); [ $(($1 * $2)) -le 20 ] && life-step {}";
    let (_, report, _) = Shell::new().run(&format!("life-test sh -c '{program}'"));
    assert!(
        report.contains("right only on the boards of 1 × 1, 1 × 7, 2 × 2, 3 × 4, "),
        "{report}"
    );
}

#[test]
fn a_program_that_hangs_on_large_boards_is_told_the_sizes() {
    let program = r#"sh -c '[ $(wc -c < "$0") -lt 250 ] || sleep 9; life-step "$0"' {}"#;
    let report = Shell::new().transcript(&format!("life-test --stats --timeout 1 {program}"));
    assert!(report.contains("it fails only on some sizes, such as 4 × 70, 96 × 48"), "{report}");
}

#[test]
fn a_full_score_names_the_rule_and_temporary_folders_are_removed() {
    let shell = Shell::new();
    let report = shell.output("life-test --all sh -c 'echo $TMPDIR > folder; life-step'");
    assert!(report.contains("the rule B3/S23, with dead edges"), "{report}");
    assert!(report.ends_with("33 of 33 right\n"), "{report}");
    let folder = shell.read("folder");
    assert!(folder.starts_with('/') && !std::path::Path::new(folder.trim()).exists());
}

#[test]
fn a_slow_animation_in_unknown_characters_is_unreadable() {
    let program = "b=$(life-step | tr .* pq); while :; do echo \"$b\"; sleep 0.1; done";
    let (_, row, _) =
        Shell::new().run(&format!("life-test --stats --timeout 1 sh -f -c '{program}'"));
    assert!(row.contains(",unreadable,"), "{row}");
}
