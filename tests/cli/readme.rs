//! The README's examples, which must give the output that it shows, and the right exit code.

use std::fs;

use crate::shell::Shell;

const README: &str = include_str!("../../README.md");
const WRONG_ANSWER: i32 = 3;

struct Example {
    command: String,
    shown: String,
}

/// Each `$ ` line of the `console` blocks, with the lines that follow it.
fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for rest in README.replace("\r\n", "\n").split("```console").skip(1) {
        let (block, _) = rest.split_once("```").unwrap();
        for example in block.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let command = command.replace("cargo run -q --", "life-step");
            examples.push(Example { command, shown: shown.to_owned() });
        }
    }
    examples
}

#[test]
fn the_examples_work_as_written() {
    let examples = examples();
    assert!(examples.len() >= 10, "the examples were not found");

    // One shell for all, since an example may read what an earlier one wrote.
    let shell = Shell::new();
    for Example { command, shown } in examples {
        let (code, output, errors) = shell.run(&format!("set -o pipefail; {command}"));
        assert_eq!((output + &errors).trim_end(), shown.trim_end(), "{command}");
        let expected_code = if shown.contains(" is wrong") { WRONG_ANSWER } else { 0 };
        assert_eq!(code, expected_code, "{command}");
    }
    let gif = fs::read(shell.path("gun.gif")).unwrap();
    assert!(gif == include_bytes!("../../docs/gun.gif"), "docs/gun.gif is out of date");
}
