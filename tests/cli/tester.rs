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
        life-test --stats sh -c 'cut -c -64 | sed 2d | life-step'
        life-test --stats true
        life-test sh -c 'echo no such cell >&2; exit 7'
        life-test ./missing
    "#
    ));
}

#[test]
fn a_program_cannot_steer_the_terminal() {
    let script = r#"life-test sh -c 'printf "\033[2Jout\r"; printf "\033]0;err\007" >&2; exit 1'"#;
    let (code, output, _) = Shell::new().run(script);
    assert!(code == 3 && output.contains("[2Jout") && output.contains("]0;err"));
    assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
}

#[test]
fn endless_output_is_wrong() {
    let (code, output, _) = Shell::new().run("life-test yes");
    assert!(code == 3 && output.contains("went on and on") && output.len() < 2000, "{output}");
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
    for signal in ["INT", "TERM", "HUP"] {
        let program = format!("sleep 99 & kill -{signal} $PPID; wait");
        let script = format!("life-test --timeout 99 sh -c '{program}' 3>&1 | timeout 50 cat");
        let (code, output, _) = shell.run(&script);
        assert_eq!((code, output.as_str()), (0, ""), "{signal}");
    }
}
