//! `-o` loses nothing.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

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

fn assert_untouched_by(mishap: impl FnOnce(&Shell)) {
    let shell = Shell::new();
    let state = || (shell.output("ls -A"), shell.read("gun.txt"));
    let before = state();
    mishap(&shell);
    assert_eq!(state(), before);
}

#[test]
fn errors_leave_the_old_file_and_no_other() {
    for script in [
        "{ cat kata.txt; echo Generation 2:; echo '?'; } | life-step -o gun.txt",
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

/// Ends a run with `signal` while it is writing, and gives the folder's listing from just before.
fn signal_while_writing(shell: &Shell, signal: i32) -> String {
    let mut child =
        shell.command("exec life-step -o gun.txt").stdin(Stdio::piped()).spawn().unwrap();
    // The input stays open to the end, or the run might finish before the signal is handled.
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so that some boards have been written by the time this returns.
    let boards = fs::read(shell.path("kata.txt")).unwrap().repeat(20_000);
    input.write_all(&boards).unwrap();

    let listing = shell.output("ls -A");
    shell.output(&format!("kill -{signal} {}", child.id()));
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
    listing
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    assert_untouched_by(|shell| {
        signal_while_writing(shell, SIGTERM);
    });
}

#[test]
#[cfg(target_os = "linux")]
fn even_sigkill_leaves_the_old_file_and_no_other() {
    assert_untouched_by(|shell| {
        signal_while_writing(shell, libc::SIGKILL);
    });
}

#[test]
fn a_signal_removes_a_new_file_that_has_a_temporary_name() {
    // A thread of its own, since what it gives up cannot be had back.
    let test = std::thread::spawn(|| {
        #[cfg(target_os = "linux")]
        refuse_unnamed_files();
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            assert_untouched_by(|shell| {
                let listing = signal_while_writing(shell, signal);
                assert!(listing.contains(".gun.txt."), "no temporary name in\n{listing}");
            });
        }
    });
    test.join().unwrap();
}

/// For this thread and its children, makes `O_TMPFILE` fail as it does on NFS or FAT.
#[cfg(target_os = "linux")]
fn refuse_unnamed_files() {
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };
    const FLAGS_ARGUMENT: u8 = 2;
    const UNNAMED: u64 = libc::O_TMPFILE as u64;

    let is_unnamed = SeccompCondition::new(
        FLAGS_ARGUMENT,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::MaskedEq(UNNAMED),
        UNNAMED,
    );
    let rule = SeccompRule::new(vec![is_unnamed.unwrap()]).unwrap();
    let filter = SeccompFilter::new(
        [(libc::SYS_openat, vec![rule])].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOTSUP as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let program = BpfProgram::try_from(filter.unwrap()).unwrap();
    seccompiler::apply_filter(&program).unwrap();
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
