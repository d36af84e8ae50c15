//! The README's examples, which must give the output that it shows.

use std::fs;

use crate::shell::Shell;

#[test]
fn the_examples_work_as_written() {
    let (shell, mut examples) = (Shell::new(), 0);
    for block in include_str!("../../README.md").split("```console").skip(1) {
        for example in block.split("```").next().unwrap().split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let (_, output, errors) = shell.run(&command.replace("cargo run -q --", "life-step"));
            assert_eq!((output + &errors).trim_end(), shown.trim_end(), "{command}");
            examples += 1;
        }
    }
    assert!(examples >= 10);
    assert!(fs::read(shell.path("gun.gif")).unwrap() == include_bytes!("../../docs/gun.gif"));
}
