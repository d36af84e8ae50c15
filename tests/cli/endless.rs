//! Input that never ends is refused, whatever its format.

use crate::shell::Shell;

#[test]
fn it_reaches_a_limit_or_the_end_of_memory() {
    let row = "*".repeat(999);
    let shell = Shell::new();
    for (heading, lines, cause) in [
        ("#Life 1.05", "#P 1 1\n.\n.\n.\n.\n.\n.\n.\n.", "few or no cells"),
        ("#Life 1.05", &format!("#P 1 1\n{row}\n{row}"), "few or no cells"),
        ("#Life 1.06", &"(1,1),(99,99),".repeat(50), "few or no cells"),
        ("x = 0, y = 0", &"b".repeat(999), "few or no cells"),
        ("[M2]", "#G 1", "of comments"),
        ("[[0]]", ")", "not enough memory"),
        ("x = 0, y = 0", &"o60bo$".repeat(50), "not enough memory"),
        ("!", &row, "not enough memory"),
        ("", "*", "not enough memory"),
        ("Generation 1:", "| * |", "not enough memory"),
    ] {
        let input = format!("echo '{heading}'; yes '{lines}'");
        let (code, _, errors) =
            shell.run(&format!("({input}) | (ulimit -v 200000; timeout 100 life-step)"));
        assert!(code == 1 && errors.contains(cause), "{heading} {lines}: {errors}");
    }
}

#[test]
fn so_does_one_line_of_spaces() {
    let (code, _, errors) = Shell::new().run(r"tr '\0' ' ' < /dev/zero | timeout 100 life-step");
    assert!(code == 1 && errors.contains("past 1 GiB"), "{errors}");
}

#[test]
fn so_do_narrow_rows_that_would_fit_in_memory() {
    let (code, _, errors) = Shell::new().run("yes '*' | timeout 100 life-step");
    assert!(code == 1 && errors.contains("2^27 lines"), "{errors}");
}
