//! `-o` loses nothing.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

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
    let script = "life-step kata.txt --find-cycle -n 0 -o gun.txt";
    assert_untouched_by(|shell| assert_eq!(shell.run(script).0, 3));
}

/// Ends a run with `signal` while it is writing.
fn signal_while_writing(shell: &Shell, signal: i32) {
    let mut child =
        shell.command("exec life-step -o gun.txt").stdin(Stdio::piped()).spawn().unwrap();
    // The input stays open to the end, or the run might finish before the signal is handled.
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so that some boards have been written by the time this returns.
    let boards = fs::read(shell.path("kata.txt")).unwrap().repeat(20_000);
    input.write_all(&boards).unwrap();

    shell.output(&format!("kill -{signal} {}", child.id()));
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    assert_untouched_by(|shell| {
        signal_while_writing(shell, SIGTERM);
    });
}

#[test]
fn even_sigkill_leaves_the_old_file_and_no_other() {
    assert_untouched_by(|shell| {
        signal_while_writing(shell, SIGKILL);
    });
}

#[test]
fn it_is_the_same_where_a_file_cannot_be_made_without_a_name() {
    // The test has its own thread, because a filter on system calls cannot be removed again.
    let test = std::thread::spawn(|| {
        #[cfg(target_os = "linux")]
        refuse_unnamed_files();
        for signal in [SIGHUP, SIGINT, SIGTERM, SIGKILL] {
            assert_untouched_by(|shell| signal_while_writing(shell, signal));
        }
        check_permissions_and_names();
        check_nohup();
    });
    test.join().unwrap();
}

#[test]
fn new_files_follow_the_umask_and_may_have_the_longest_names() {
    check_permissions_and_names();
}

fn check_permissions_and_names() {
    let shell = Shell::new();
    let name = "n".repeat(255);
    let script = format!(
        "umask 027; chmod 604 gun.txt; for f in {name} gun.txt; do life-step kata.txt -o $f; ls -l $f | cut -c 1-10; done"
    );
    assert_eq!(shell.output(&script), "-rw-r-----\n-rw----r--\n");
    assert_eq!(shell.read(&name), shell.read("kata-next.txt"));
    assert!(!shell.output("ls -A").contains(".tmp"));
}

#[test]
fn a_run_under_nohup_outlives_the_terminal() {
    check_nohup();
}

fn check_nohup() {
    let shell = Shell::new();
    let mut child =
        shell.command("trap '' HUP; exec life-step -o a").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(&fs::read(shell.path("kata.txt")).unwrap().repeat(20_000)).unwrap();
    shell.output(&format!("kill -HUP {}", child.id()));
    drop(input);
    assert!(child.wait().unwrap().success());
    assert!(shell.read("a") == shell.read("kata-next.txt").repeat(20_000));
}

/// Each run gets its signal a little later, until ten runs have finished before their signal.
#[test]
fn no_moment_is_the_wrong_one_for_a_signal() {
    let shell = Shell::new();
    let mut delay = Duration::from_micros(500);
    let mut finished = 0;
    while finished < 10 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_life-step"));
        let mut child =
            command.args(["--random", "999x999", "-o"]).arg(shell.path("a")).spawn().unwrap();
        std::thread::sleep(delay);
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        finished += usize::from(child.wait().unwrap().success());
        delay = delay.mul_f64(1.03);
    }
    assert_eq!(
        shell.output("ls -A"),
        "a\nfixtures\nglider.rle\ngun.txt\nkata-next.txt\nkata.txt\n"
    );
}

#[test]
fn a_link_to_an_open_file_adds_to_it() {
    let shell = Shell::new();
    shell.output(
        "ln -s /dev/stdout link; { echo first; life-step kata.txt -o link; echo last; } > a",
    );
    assert_eq!(shell.read("a"), format!("first\n{}last\n", shell.read("kata-next.txt")));
}

#[test]
#[ignore = "only root can make files for other users"]
#[cfg(target_os = "linux")]
fn as_root_other_peoples_files_and_directories() {
    let shell = Shell::new();
    assert_eq!(shell.output("id -u"), "0\n", "this test must be run by root");
    shell.output(
        "chmod 755 .; cp $(which life-step) .; mkdir -m 777 shared; mkdir -m 1777 sticky; mkdir -m 755 shut
        for d in shared sticky shut; do install -m 666 -o 4001 -g 4000 kata.txt $d/a; done",
    );
    let rewrite = |directory| {
        let user = "setpriv --reuid 4002 --regid 4002 --groups 4000";
        shell.run(&format!("{user} ./life-step {directory}/a -o {directory}/a"))
    };
    assert_eq!(rewrite("shared").0, 0);
    assert_eq!(shell.output("stat -c '%g %a' shared/a"), "4000 666\n");
    // The user owns this file, but is not in its group, so the group cannot be kept.
    shell.output("install -m 664 -o 4002 -g 4003 kata.txt shared/a");
    assert_eq!(rewrite("shared").0, 0);
    assert_eq!(shell.output("stat -c '%g %a' shared/a"), "4002 644\n");
    for directory in ["sticky", "shut"] {
        let (code, _, errors) = rewrite(directory);
        assert!(code == 1 && errors.contains(&format!("the directory `{directory}`")), "{errors}");
        assert_eq!(shell.output(&format!("ls -A {directory}; cmp {directory}/a kata.txt")), "a\n");
    }
}

/// For this thread and its children, makes `O_TMPFILE` fail as it does on NFS or FAT.
#[cfg(target_os = "linux")]
fn refuse_unnamed_files() {
    use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompRule};
    const FLAGS_ARGUMENT: u8 = 2;
    const UNNAMED: u64 = libc::O_TMPFILE as u64;

    let is_unnamed = SeccompCondition::new(
        FLAGS_ARGUMENT,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::MaskedEq(UNNAMED),
        UNNAMED,
    );
    let rule = SeccompRule::new(vec![is_unnamed.unwrap()]).unwrap();
    fail_system_call(libc::SYS_openat, vec![rule], libc::ENOTSUP);
}

/// For this thread and its children, makes a system call fail. With no rules it always fails.
#[cfg(target_os = "linux")]
fn fail_system_call(call: i64, rules: Vec<seccompiler::SeccompRule>, errno: i32) {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let filter = SeccompFilter::new(
        [(call, rules)].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let program = BpfProgram::try_from(filter.unwrap()).unwrap();
    seccompiler::apply_filter(&program).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_system_without_fsync_is_written_but_a_failed_fsync_is_an_error() {
    for (errno, code, content) in [
        (libc::EOPNOTSUPP, 0, "kata-next.txt"),
        (libc::EINVAL, 0, "kata-next.txt"),
        (libc::EIO, 1, "gun.txt"),
    ] {
        let test = std::thread::spawn(move || {
            fail_system_call(libc::SYS_fsync, Vec::new(), errno);
            let shell = Shell::new();
            assert_eq!(shell.run("cp gun.txt a; life-step kata.txt -o a").0, code);
            assert_eq!(shell.read("a"), shell.read(content));
        });
        test.join().unwrap();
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

#[test]
fn an_input_is_replaced_only_if_nothing_of_it_is_lost() {
    let shell = Shell::new();
    let kata = shell.read("kata.txt");
    let glider = shell.read("glider.rle");
    let refused = [
        (&*format!("A title\n{kata}"), "f"),
        (&format!("{kata}// a note\n"), "f"),
        ("# a note\n.*\n", "< f"),
        (r#"{"cells": [[0,1]], "name": "a"}"#, "f"),
        ("x = 1, y = 1, rule = LifeHistory\nAB!", "f"),
        ("x = 1, y = 1, rule = B3/S23, colour = red\no!", "f"),
        (&glider.repeat(2), "f --to mc"),
        (&glider, "f --to life106"),
        ("Generation 1: edges wrap\n1 1\n*\n", "f --bare"),
        (&kata, "f --to grid"),
        (&kata, "f --crop 0,0,2x2"),
        (&kata, "f --stats"),
        (&kata, "f --to png"),
        (&kata, "kata.txt f --identify"),
        (&kata, "kata.txt --check f"),
        (&kata, "kata.txt --check ."),
        (&kata, "kata.txt --place f@0,0"),
    ];
    for (text, arguments) in refused {
        fs::write(shell.path("f"), text).unwrap();
        let (code, _, errors) = shell.run(&format!("life-step -o f {arguments}"));
        assert!(code == 1 && errors.contains("give -o a new name"), "{arguments}: {errors}");
        assert_eq!(shell.read("f"), text);
    }
    let spelled = "=== Gen 1 ===\r\n+---+\r\n|.O.|\r\n+---+\r\n";
    for (text, flags) in
        [(&*kata, "--to rle"), (spelled, ""), (&glider.repeat(2), ""), ("0;1\n", "--edges wrap")]
    {
        fs::write(shell.path("f"), text).unwrap();
        let expected = shell.output(&format!("life-step f {flags}"));
        shell.output(&format!("life-step f {flags} -o f"));
        assert_eq!(shell.read("f"), expected);
    }
}

#[test]
fn a_table_that_lacks_a_board_replaces_nothing() {
    let shell = Shell::new();
    fs::write(shell.path("table.csv"), "old").unwrap();
    for task in ["--identify", "--census"] {
        assert_eq!(
            shell.run(&format!("life-step {task} glider.rle missing.rle -o table.csv")).0,
            1
        );
        assert_eq!(shell.read("table.csv"), "old");
    }
}

#[test]
fn the_content_matches_the_name() {
    let shell = Shell::new();
    for (arguments, name, start) in [
        ("kata.txt", "a.csv", "0,0,"),
        ("kata.txt", "a.tsv", "0\t0\t"),
        ("a.tsv", "b.csv", "0,0,"),
        ("kata.txt", "a.json", "[[0,"),
        ("kata.txt --stats", "b.tsv", "generation\tpopulation\n2\t4"),
        ("glider.rle --census", "c.tsv", "apgcode\tname"),
        ("kata.txt --check kata-next.txt --stats", "d.tsv", "file\tverdict"),
        ("kata.txt --identify --columns apgcode", "c.csv", "apgcode\n\"\"\n"),
        ("--pattern xs4_33", "a.lif", "#Life 1.06"),
        ("--pattern xs4_33 --rule B36/S23", "b.lif", "#Life 1.05"),
        ("kata.txt", "c.lif", "#Life 1.05"),
        ("glider.rle", "d.lif", "#Life 1.05"),
        ("kata.txt --to json", "a.txt", "[[0,"),
    ] {
        shell.output(&format!("life-step {arguments} -o {name}"));
        assert!(shell.read(name).starts_with(start), "{arguments}: {}", shell.read(name));
    }
    for arguments in [
        "-o x.svg",
        "-o x.zip",
        "--stats -o x.json",
        "--to gif -o x.png",
        "--to kata -o x.rle.gz",
        "--explain -o x.csv",
    ] {
        let (code, _, errors) = shell.run(&format!("life-step kata.txt {arguments}"));
        assert!(code == 2 && errors.contains("cannot make a ."), "{arguments}: {errors}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_access_control_list_is_kept_and_none_is_gained() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    // Each entry has a tag, the rights and an id. The owner and user 4711 may read and write.
    let entries = [
        (1_u16, 6_u16, u32::MAX),
        (2, 6, 4711),
        (4, 0, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let mut list = 2_u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let shell = Shell::new();
    let list_of = |name| {
        let mut found = [0; 100];
        let length = getxattr(shell.path(name), "system.posix_acl_access", &mut found).ok()?;
        Some(found[..length].to_vec())
    };
    shell.output("cp kata.txt listed; cp kata.txt plain; chmod 640 plain");
    setxattr(shell.path("listed"), "system.posix_acl_access", &list, XattrFlags::empty()).unwrap();
    setxattr(shell.path("."), "system.posix_acl_default", &list, XattrFlags::empty()).unwrap();
    shell.output("life-step listed -o listed; life-step plain -o plain");
    assert_eq!((list_of("listed"), list_of("plain")), (Some(list), None));
    assert_eq!(shell.output("stat -c %a plain"), "640\n");
}
