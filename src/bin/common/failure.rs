//! The ways to fail, what each says, and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use life_step::{Error, ErrorKind};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    /// Bad input or an I/O error, as a whole message.
    Failed(String),
    Usage(String),
    /// Whoever reads our output has all they want.
    ClosedPipe,
}

impl Failure {
    pub fn usage<Args: CommandFactory>(problem: impl Display) -> Self {
        Self::Usage(
            Args::command().error(clap::error::ErrorKind::ArgumentConflict, problem).to_string(),
        )
    }

    pub fn reading(name: &str, error: &Error) -> Self {
        Self::Failed(match error.kind() {
            ErrorKind::Io(_) => format!("error: cannot read `{name}`: {error}"),
            _ => error.report(Some(name)),
        })
    }

    pub fn exit(self) -> ExitCode {
        let (message, code) = match self {
            Self::Failed(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        say(message.trim_end());
        ExitCode::from(code)
    }
}

/// Once the input is read, only output is left to cause an I/O error.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            ErrorKind::Io(_) => Self::Failed(format!("error: cannot write the output: {error}")),
            _ => Self::Failed(error.report(None)),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

/// Gives nothing if the arguments only asked for help or the version, which has been printed.
pub fn parse<Args: Parser>() -> Result<Option<Args>> {
    match Args::try_parse() {
        Ok(args) => Ok(Some(args)),
        Err(error) if error.use_stderr() => Err(Failure::Usage(error.to_string())),
        Err(help) => Ok(help.print().map(|()| None)?),
    }
}

/// Writes a line on standard error. Whatever it quotes, it cannot steer the terminal.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{}", escape(message, &['\n']));
}

/// A path as messages show it.
pub fn name_of(path: &Path) -> String {
    escape(&path.to_string_lossy(), &[])
}

fn escape(text: &str, allowed: &[char]) -> String {
    let escape = |c: char| match c.is_control() && !allowed.contains(&c) {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(escape).collect()
}
