//! What must work the same on every platform, although each has its own way of doing it.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::shell::Shell;

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for (program, arguments) in [
        (env!("CARGO_BIN_EXE_life-step"), "--random 9x9 -n 1e9 --every 1"),
        (env!("CARGO_BIN_EXE_life-step"), "--random 9x9 --identify --seed 1..999999999"),
        (env!("CARGO_BIN_EXE_gol"), "--fps 1000"),
    ] {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).stdin(Stdio::null());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{arguments}: {ended:?}");
    }
}

#[test]
fn wildcards_name_files_and_nothing_else() {
    let shell = Shell::new();
    shell.output("cp glider.rle 'b[1].rle'; cp glider.rle .a");
    let names = |files| shell.output(&format!("life-step --identify --columns board {files}"));
    assert_eq!(names("*.rle kata.tx?"), "board\nb[1].rle\nglider.rle\nkata.txt\n");
    assert_eq!(shell.output("life-step kata.txt --chars '.*'"), shell.read("kata-next.txt"));
    let (code, _, errors) = shell.run("life-step *.none");
    assert!(code == 1 && errors.contains("cannot read `*.none`"), "{errors}");
}

#[test]
fn the_output_may_be_the_null_device() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(Shell::new().output(&format!("life-step kata.txt -o {null}")), "");
}

#[test]
fn the_output_may_replace_the_input_and_an_error_leaves_it() {
    let shell = Shell::new();
    let files = || fs::read_dir(shell.path(".")).unwrap().count();
    let before = files();
    shell.output("life-step kata.txt -o kata.txt");
    assert_eq!(shell.run("echo '*?' | life-step -o kata.txt").0, 1);
    assert_eq!((shell.read("kata.txt"), files()), (shell.read("kata-next.txt"), before));
}

#[test]
fn life_test_tells_a_right_program_from_a_wrong_one() {
    let shell = Shell::new();
    for program in ["life-step", "life-step {}"] {
        assert!(shell.output(&format!("life-test {program}")).contains("is right on all"));
    }
    let (code, report, _) = shell.run("life-test life-step --rule B3/S2");
    assert!(code == 3 && report.contains("the rule B3/S2"), "{report}");
}

#[test]
fn a_right_program_may_leave_a_child_running() {
    let shell = Shell::new();
    let child = "life-step --random 999x999 --rule B34/S34 --edges wrap -n 1e15 -j 1";
    let (file, script, command) = if cfg!(windows) {
        ("mine.bat", format!("@start /b {child}\r\n@life-step %1\r\n"), "cmd /c mine.bat {}")
    } else {
        ("mine.sh", format!("{child} &\nlife-step \"$1\"\n"), "sh mine.sh {}")
    };
    fs::write(shell.path(file), script).unwrap();
    assert!(shell.output(&format!("life-test {command}")).contains("is right on all"));
}
