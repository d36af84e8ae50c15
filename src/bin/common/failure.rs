//! The ways to fail, what each says, and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use life_step::{Error, ErrorKind};

use super::printable::printable;
// Each binary has its own, since each has its own flags.
use crate::advice::advice;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    /// Bad input or an I/O error, as a whole message.
    Failed(String),
    /// The same, about one of several boards. The others are still done.
    #[allow(dead_code, reason = "only life-step goes on")]
    Skipped(String),
    Usage(String),
    /// Whoever reads our output has all they want.
    ClosedPipe,
}

impl Failure {
    pub fn new(cause: impl Display, help: impl Display) -> Self {
        Self::Failed(format!("error: {cause}\n  = help: {help}"))
    }

    pub fn usage<Args: CommandFactory>(problem: impl Display) -> Self {
        let error = Args::command().error(clap::error::ErrorKind::ArgumentConflict, problem);
        Self::Usage(error.to_string())
    }

    pub fn reading(name: &str, error: Error) -> Self {
        if let ErrorKind::Io(_) = error.kind() {
            return Self::Failed(format!("error: cannot read `{name}`: {error}"));
        }
        Self::Failed(with_advice(error).report(Some(name)))
    }

    #[allow(dead_code, reason = "only life-step goes on")]
    pub fn skipped(self) -> Self {
        if let Self::Failed(message) = self { Self::Skipped(message) } else { self }
    }

    pub fn exit(self) -> ExitCode {
        self.report().into()
    }

    /// For a callback, which has nobody to return it to.
    #[allow(dead_code, reason = "only life-step has one")]
    pub fn exit_now(self) -> ! {
        std::process::exit(self.report().into())
    }

    /// Says what went wrong, and gives the exit code.
    fn report(self) -> u8 {
        let (message, code) = match self {
            Self::Failed(message) | Self::Skipped(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ClosedPipe => return 0,
        };
        if !message.is_empty() {
            say(message.trim_end());
        }
        code
    }
}

/// Once the input is read, only output is left to cause an I/O error.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let ErrorKind::Io(kind) = error.kind() else {
            return Self::Failed(with_advice(error).report(None));
        };
        if kind == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        Self::Failed(format!("error: cannot write the output: {error}"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

/// For writing a verdict: a reader who stops early must not turn a no into a success.
#[allow(dead_code, reason = "gol gives no verdict")]
pub fn despite_closed_pipe(written: Result<(), impl Into<Failure>>) -> Result<()> {
    match written.map_err(Into::into) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(()),
        Err(failure) => Err(failure),
    }
}

/// The same error, with help that names this program's flags.
pub fn with_advice(error: Error) -> Error {
    match help_for(&error) {
        Some(help) => error.advise(help),
        None => error,
    }
}

/// An error's help, in terms of this program's flags.
pub fn help_for(error: &Error) -> Option<String> {
    let advice = error.remedy().and_then(|remedy| advice(remedy, error.help().unwrap_or_default()));
    advice.or(error.help().map(String::from))
}

/// Gives nothing if the arguments only asked for help or the version, which has been printed.
pub fn parse<Args: Parser>() -> Result<Option<Args>> {
    match Args::try_parse() {
        Ok(args) => Ok(Some(args)),
        Err(error) if error.use_stderr() => Err(Failure::Usage(error.to_string())),
        Err(help) => {
            help.print()?;
            Ok(None)
        }
    }
}

/// Writes a message on standard error. Whatever it quotes, it cannot steer the terminal.
pub fn say(message: &str) {
    let lines: Vec<String> = message.split('\n').map(printable).collect();
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Passes on a reader's doubt about the file `name`.
pub fn warn(name: &str, doubt: &Error) {
    let help = help_for(doubt).map(|help| format!("\n  = help: {help}")).unwrap_or_default();
    say(&format!("warning: {name}: {doubt}{help}"));
}

/// A path as messages show it.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).replace('\t', "\\t")
}
