//! Runs simple scripts where there is no Unix shell, so that most tests run on Windows too.
//!
//! It knows quotes, `;`, `|`, `<`, `>`, `for` loops, our three programs and a few utilities. Operators need
//! spaces round them, except for `;`. The commands of a pipeline run one after another, so each
//! of them must end by itself.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

/// Returns the exit code of the last command that ran, standard output and standard error.
pub fn run(script: &str, folder: &Path, stops_at_a_failure: bool) -> (i32, Vec<u8>, Vec<u8>) {
    let (mut code, mut output, mut errors) = (0, Vec::new(), Vec::new());
    let words = shlex::split(&unroll(script).replace("; ", " ; ")).unwrap();
    for pipeline in words.split(|word| word == ";").filter(|pipeline| !pipeline.is_empty()) {
        let mut bytes = Vec::new();
        for command in pipeline.split(|word| word == "|") {
            (code, bytes) = redirected(command, folder, bytes, &mut errors);
            if code != 0 && stops_at_a_failure {
                return (code, output, errors);
            }
        }
        output.extend(bytes);
    }
    (code, output, errors)
}

/// Replaces a loop such as `for n in 1 2; do echo $n; done` by a copy of its body for each value.
fn unroll(script: &str) -> String {
    let unrolled = || {
        let (before, rest) = script.split_once("for ")?;
        let (name, rest) = rest.split_once(" in ")?;
        let (values, rest) = rest.split_once("; do ")?;
        let (body, after) = rest.split_once("done")?;
        let copy = |value: String| body.replace(&format!("${name}"), &value);
        let copies: String = shlex::split(values)?.into_iter().map(copy).collect();
        Some(format!("{before}{copies}{after}"))
    };
    unrolled().unwrap_or_else(|| script.to_owned())
}

fn redirected(
    command: &[String],
    folder: &Path,
    input: Vec<u8>,
    errors: &mut Vec<u8>,
) -> (i32, Vec<u8>) {
    match command {
        [rest @ .., operator, file] if operator == ">" => {
            let (code, output) = redirected(rest, folder, input, errors);
            if file != "/dev/null" {
                fs::write(folder.join(file), output).unwrap();
            }
            (code, Vec::new())
        }
        [rest @ .., operator, file] if operator == "<" => {
            redirected(rest, folder, fs::read(folder.join(file)).unwrap(), errors)
        }
        [name, arguments @ ..] if ["life-step", "life-test", "gol"].contains(&name.as_str()) => {
            let mut stdin = tempfile::tempfile().unwrap();
            stdin.write_all(&input).unwrap();
            stdin.rewind().unwrap();
            let mut program = Command::new(name);
            program.args(arguments).current_dir(folder).envs(super::environment()).stdin(stdin);
            let ended = program.output().unwrap();
            errors.extend(ended.stderr);
            (ended.status.code().unwrap(), ended.stdout)
        }
        _ => (0, utility(&command.iter().map(String::as_str).collect::<Vec<_>>(), folder, input)),
    }
}

fn utility(command: &[&str], folder: &Path, input: Vec<u8>) -> Vec<u8> {
    let read = |file: &&str| fs::read(folder.join(file)).unwrap();
    let lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    let at_most = |count: &str| lines.len().min(count.parse().unwrap());
    match command {
        ["echo", words @ ..] => format!("{}\n", words.join(" ")).into_bytes(),
        ["printf", text] => {
            text.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\033", "\x1b").into_bytes()
        }
        ["cat", files @ ..] => files.iter().flat_map(read).collect(),
        ["head", "-n", count] => lines[..at_most(count)].concat(),
        ["tail", "-n", count] => lines[lines.len() - at_most(count)..].concat(),
        ["tee", file] => fs::write(folder.join(file), &input).map(|()| input.clone()).unwrap(),
        ["cp", from, to] => fs::write(folder.join(to), read(from)).map(|()| Vec::new()).unwrap(),
        ["cksum"] => format!("{}\n", crc32(&input)).into_bytes(),
        _ => panic!("this test needs a Unix shell for {command:?}"),
    }
}

fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
