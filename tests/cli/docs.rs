//! The examples of the README and the manual must give the output that they show, and the right exit code.

use std::fs;

use crate::shell::Shell;

const WRONG_ANSWER: i32 = 3;

/// Follows a page from top to bottom in one folder, as a reader would. Each `$ ` line of a `console` block
/// is run. A block that has a file name after its language, as in `python mine.py`, is saved as that file.
fn follow(page: &str, min_commands: usize) -> Shell {
    let shell = Shell::new();
    let page = page.replace("\r\n", "\n");
    let mut commands = 0;
    for block in page.split("\n```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if let Some((_, name)) = language.split_once(' ') {
            fs::write(shell.path(name), format!("{text}\n")).unwrap();
        } else if language == "console" {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                check(&shell, command, shown);
                commands += 1;
            }
        }
    }
    assert!(commands >= min_commands, "only {commands} commands were found");
    shell
}

fn check(shell: &Shell, command: &str, shown: &str) {
    let prelude = if cfg!(unix) { "set -o pipefail; " } else { "" };
    let (code, output, errors) = shell.run(&format!("{prelude}{command}"));
    assert_eq!((output + &errors).trim_end(), shown.trim_end(), "{command}");
    let is_wrong =
        [" is wrong", " is unreadable", ",wrong,"].iter().any(|word| shown.contains(word));
    assert_eq!(code, if is_wrong { WRONG_ANSWER } else { 0 }, "{command}");
}

/// One example needs `awk`, which Windows does not have.
#[test]
#[cfg(unix)]
fn the_readme_works_as_written() {
    let shell = follow(include_str!("../../README.md"), 10);
    let gif = fs::read(shell.path("gun.gif")).unwrap();
    assert!(gif == include_bytes!("../../docs/gun.gif"), "docs/gun.gif is out of date");
}

#[test]
fn the_reference_pages_work_as_written() {
    follow(include_str!("../../docs/command-line.md"), 9);
    follow(include_str!("../../docs/formats.md"), 3);
}

#[test]
#[ignore = "it needs python3 with pandas, node and GNU parallel"]
fn the_guide_works_as_written() {
    follow(include_str!("../../docs/guide.md"), 35);
}
