//! A shell in a scratch folder, with the binaries on its path and the fixtures beside it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let (folder, fixtures) =
            (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
        for name in ["kata.txt", "kata-next.txt", "gun.txt", "glider.rle"] {
            fs::copy(fixtures.join(name), folder.path().join(name)).unwrap();
        }
        std::os::unix::fs::symlink(fixtures, folder.path().join("fixtures")).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn search_path() -> String {
        let binaries = Path::new(env!("CARGO_BIN_EXE_life-step")).parent().unwrap();
        format!("{}:{}", binaries.display(), env::var("PATH").unwrap())
    }

    pub fn command(&self, script: &str) -> Command {
        let mut command = Command::new("bash");
        command.args(["-c", script]).current_dir(&self.0).env("PATH", Self::search_path());
        command.env("COLUMNS", "100").stdin(Stdio::null());
        command
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, script: &str) -> (i32, String, String) {
        let output = self.command(script).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap_or(-1), text(output.stdout), text(output.stderr))
    }

    /// The output of a script that must succeed in silence.
    pub fn output(&self, script: &str) -> String {
        let (code, output, errors) = self.run(&format!("set -eo pipefail; {script}"));
        assert_eq!((code, errors.as_str()), (0, ""), "{script}");
        output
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
