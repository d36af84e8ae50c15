//! A shell in a scratch folder, with the binaries on its path and a copy of the fixtures.
//!
//! Scripts are run by bash, or on Windows by the small interpreter in `portable.rs`. A test whose scripts
//! need more than that interpreter knows is marked `#[cfg(unix)]`.

#[cfg(windows)]
mod portable;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
        for name in ["kata.txt", "kata-next.txt", "gun.txt", "glider.rle"] {
            fs::copy(fixtures.join(name), folder.path().join(name)).unwrap();
        }
        copy_folder(&fixtures, &folder.path().join("fixtures"));
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[cfg(unix)]
    pub fn command(&self, script: &str) -> std::process::Command {
        let mut command = std::process::Command::new("bash");
        command.args(["-c", script]).current_dir(&self.0).envs(environment());
        command.stdin(std::process::Stdio::null());
        command
    }

    #[cfg(unix)]
    fn execute(&self, script: &str, stops_at_a_failure: bool) -> (i32, Vec<u8>, Vec<u8>) {
        let options = if stops_at_a_failure { "set -eo pipefail; " } else { "" };
        let output = self.command(&format!("{options}{script}")).output().unwrap();
        (output.status.code().unwrap_or(-1), output.stdout, output.stderr)
    }

    #[cfg(windows)]
    fn execute(&self, script: &str, stops_at_a_failure: bool) -> (i32, Vec<u8>, Vec<u8>) {
        portable::run(script, self.0.path(), stops_at_a_failure)
    }

    /// Returns the exit code, standard output and standard error.
    pub fn run(&self, script: &str) -> (i32, String, String) {
        let (code, output, errors) = self.execute(script, false);
        (code, text(output), text(errors))
    }

    /// Returns the output of a script that must succeed in silence.
    pub fn output(&self, script: &str) -> String {
        let (code, output, errors) = self.execute(script, true);
        assert_eq!((code, text(errors).as_str()), (0, ""), "{script}");
        text(output)
    }

    /// Runs each line, and shows standard error behind `2>`, and the exit code.
    pub fn transcript(&self, scripts: &str) -> String {
        let show = |script: &str| {
            let (code, output, errors) = self.run(script);
            let errors: String = errors
                .lines()
                .map(|line| format!("2> {line}").trim_end().to_owned() + "\n")
                .collect();
            format!("$ {script}\n{output}{errors}[exit {code}]\n\n")
        };
        scripts.lines().map(str::trim).filter(|line| !line.is_empty()).map(show).collect()
    }
}

/// Returns a value for `PATH` that has the binaries first.
pub fn search_path() -> OsString {
    let binaries = Path::new(env!("CARGO_BIN_EXE_life-step")).parent().unwrap().to_owned();
    let others = env::var_os("PATH").unwrap();
    env::join_paths([binaries].into_iter().chain(env::split_paths(&others))).unwrap()
}

/// `COLUMNS` fixes the width of the help texts.
fn environment() -> [(&'static str, OsString); 2] {
    [("PATH", search_path()), ("COLUMNS", "100".into())]
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
