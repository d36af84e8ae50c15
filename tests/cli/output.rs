//! `-o` loses nothing.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::shell::Shell;

#[test]
fn it_replaces_the_input_through_a_link_and_keeps_its_permissions() {
    let shell = Shell::new();
    let listing = shell.output(
        "chmod 640 kata.txt; ln -s kata.txt link; life-step link -o link; ls -l kata.txt link",
    );
    assert!(listing.starts_with("-rw-r-----") && listing.contains("link -> kata.txt"), "{listing}");
    assert_eq!(shell.read("kata.txt"), shell.read("kata-next.txt"));
}

#[test]
fn it_follows_a_link_to_a_new_file_and_writes_pipes_directly() {
    let shell = Shell::new();
    for script in [
        "ln -s new link; life-step kata.txt -o link; cat new",
        "mkfifo fifo; life-step kata.txt -o fifo & cat fifo; test -p fifo",
        "life-step kata.txt -o /dev/stdout",
        "life-step kata.txt -o -",
    ] {
        assert_eq!(shell.output(script), shell.read("kata-next.txt"), "{script}");
    }
}

fn assert_untouched_by(disaster: impl FnOnce(&Shell)) {
    let shell = Shell::new();
    let state = || (shell.output("ls -A"), shell.read("gun.txt"));
    let before = state();
    disaster(&shell);
    assert_eq!(state(), before);
}

#[test]
fn errors_leave_the_old_file_and_no_other() {
    for script in [
        "{ cat kata.txt; echo Generation 2:; echo +; } | life-step -o gun.txt",
        "life-step kata.txt -o folder/",
        "trap '' XFSZ; ulimit -f 1; life-step --random 99x99 -o gun.txt",
    ] {
        assert_untouched_by(|shell| assert_eq!(shell.run(script).0, 1, "{script}"));
    }
}

#[test]
fn finding_no_cycle_leaves_the_old_file() {
    let script = "life-step gun.txt --find-cycle -n 3 -o gun.txt";
    assert_untouched_by(|shell| assert_eq!(shell.run(script).0, 3));
}

#[test]
fn signals_leave_the_old_file_and_no_other() {
    let signals: &[&str] = if cfg!(target_os = "linux") { &["TERM", "KILL"] } else { &["TERM"] };
    for signal in signals {
        assert_untouched_by(|shell| {
            let mut child =
                shell.command("exec life-step -o gun.txt").stdin(Stdio::piped()).spawn().unwrap();
            // More than a pipe holds, so that some boards have been written by the time this returns.
            let boards = fs::read(shell.path("kata.txt")).unwrap().repeat(20_000);
            child.stdin.as_ref().unwrap().write_all(&boards).unwrap();
            shell.output(&format!("kill -{signal} {}", child.id()));
            assert!(!child.wait().unwrap().success());
        });
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_a_lack_of_memory_are_errors() {
    let shell = Shell::new();
    for (script, cause) in [
        ("life-step kata.txt > /dev/full", "No space left"),
        ("life-step kata.txt --to png -o /dev/full", "No space left"),
        ("life-step kata.txt --to gif -o /dev/full", "No space left"),
        ("ulimit -v 500000; life-step --random 90000x90000", "not enough memory"),
    ] {
        let (code, _, errors) = shell.run(script);
        assert!(code == 1 && errors.contains(cause), "{script}: {errors}");
    }
}
