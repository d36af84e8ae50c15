//! Rules beyond the Life-like ones, marks, and Golly's other surfaces.

use crate::shell::Shell;

#[test]
fn transcript() {
    insta::assert_snapshot!(Shell::new().transcript(
        r"
        life-step --pattern blinker --rule tlife -n 1
        life-step --pattern blinker --rule W30 -n 2 --to grid
        life-step glider.rle --rule B3/S2-x34q
        printf 'x = 1, y = 1, rule = B3/S2-ix34q\no!' | life-step
        printf 'x = 3, y = 1, rule = B3/S23 acne\n3o!' | life-step
        printf 'x = 3, y = 1, rule = B3/S2 -i34q\n3o!' | life-step
        printf 'x = 3, y = 2, rule = B/S12H\nb2o$2o!' | life-step --identify
        life-step kata.txt --rule B2/S34H --explain
        printf 'x = 6, y = 1, rule = LifeHistory\nBCEpADX!' > marked.rle; life-step marked.rle -n 0
        life-step marked.rle -o ./marked.rle; cat marked.rle; echo
        printf 'x = 2, y = 1, rule = LifeHistory\nAF!' | life-step
        printf 'x = 2, y = 1, rule = B3/S23\nAB!' | life-step
        life-step glider.rle -n 0 --rule 'B3/S23:K8*+3,6' | life-step -n 0 --to kata
        life-step kata.txt --rule B3/S23:T8,0
        life-step kata.txt --rule B3/S23:S3,4
        life-step gun.txt --rule B3/S23:T9,36
        life-step gun.txt -n 0 --rule B3/S23:T36,9 --stats
        life-step kata.txt --rule B3/S23:T8,4 --pad 1
        "
    ));
}

#[test]
fn chained_runs_equal_one_run() {
    let shell = Shell::new();
    for rule in ["B3/S2-i34q:K20*+1,9", "B2/S34H:C20,9", "B3/S23:S20", "MAPARYXfg:T20,9-2"] {
        for format in ["rle", "mc"] {
            let start = format!("life-step --random 9x20 --seed 1 --rule '{rule}' --to {format}");
            let whole = shell.output(&format!("{start} -n 70"));
            assert_eq!(shell.output(&format!("{start} -n 9 | life-step -n 61")), whole);
            assert!(whole.contains(rule), "{whole}");
        }
    }
}

/// Windows has no name for standard input, by which it could be compared with the output.
#[test]
#[cfg(unix)]
fn marks_are_not_lost_when_the_output_replaces_standard_input() {
    let shell = Shell::new();
    let marked = "x = 3, y = 1, rule = LifeHistory\nBCE!";
    let (code, _, errors) =
        shell.run(&format!("printf '{marked}' > a.rle; life-step -o a.rle < a.rle"));
    assert!(code == 1 && errors.contains("would lose the marks"), "{errors}");
    assert_eq!(shell.read("a.rle"), marked);
}
