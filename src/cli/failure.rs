//! The ways in which a program can end, what each prints, and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use super::advice::{Flags, help_for};
use crate::error::printable;
use crate::{Error, ErrorKind};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// How a program ends if it has no error left to report. Each value is the exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Success = 0,
    /// Some boards were skipped, and the error of each has been printed.
    Incomplete = 1,
    /// The answer is no: a board or a program is wrong, or no cycle was found.
    Negative = 3,
}

/// Why a program stops early.
pub enum Failure {
    /// The library returned an error. `file` is the name of the input, if the input caused it.
    Refused {
        error: Error,
        file: Option<String>,
    },
    /// Something else failed, and this is the whole message.
    Failed(String),
    CannotWrite(Error),
    /// The arguments make no sense together, for this reason.
    Usage(String),
    /// The user typed only the name of the program, and so gets its help.
    NoInput,
    /// The reader of our output has closed the pipe, as `head` does. This counts as a success.
    ClosedPipe,
}

/// The exit codes of a failure.
const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Parses the arguments, runs `program` with them, and reports a failure.
pub fn run<Args: Parser>(program: fn(Args) -> Result<Outcome>, flags: Flags) -> ExitCode {
    let result = match Args::try_parse() {
        Ok(args) => program(args),
        Err(error) if error.use_stderr() => return exit_with(&error.to_string(), BAD_USAGE),
        Err(help) => help.print().map(|()| Outcome::Success).map_err(Failure::from),
    };
    match result {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::NoInput) => exit_with(&Args::command().render_help().to_string(), BAD_USAGE),
        Err(Failure::Usage(problem)) => {
            let error = Args::command().error(clap::error::ErrorKind::ArgumentConflict, problem);
            exit_with(&error.to_string(), BAD_USAGE)
        }
        Err(failure @ (Failure::Refused { .. } | Failure::Failed(_) | Failure::CannotWrite(_))) => {
            exit_with(&failure.into_message(flags), FAILED)
        }
    }
}

fn exit_with(message: &str, code: u8) -> ExitCode {
    say(message);
    code.into()
}

impl Failure {
    pub fn new(cause: impl Display, help: impl Display) -> Self {
        Self::Failed(format!("error: {cause}\n  = help: {help}"))
    }

    pub fn usage(problem: impl Display) -> Self {
        Self::Usage(problem.to_string())
    }

    /// Returns the failure for an error in the input called `name`.
    pub fn reading(name: &str, error: Error) -> Self {
        if let ErrorKind::Io(_) = error.kind() {
            return Self::Failed(format!("error: cannot read `{name}`: {error}"));
        }
        Self::Refused { error, file: Some(name.to_owned()) }
    }

    /// Whether writing the output has failed, in which case no later board can be written either.
    pub fn is_of_the_output(&self) -> bool {
        matches!(self, Self::CannotWrite(_) | Self::ClosedPipe)
    }

    pub fn into_message(self, flags: Flags) -> String {
        match self {
            Self::Refused { error, file } => match help_for(&error, flags) {
                Some(help) => error.advise(help).report(file.as_deref()),
                None => error.report(file.as_deref()),
            },
            Self::Failed(message) | Self::Usage(message) => message,
            Self::CannotWrite(error) => format!("error: cannot write the output: {error}"),
            Self::NoInput => "error: there is no input".to_owned(),
            Self::ClosedPipe => "error: the output was closed".to_owned(),
        }
    }
}

/// Input errors go through [`Failure::reading`], so an I/O error here comes from the output.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let ErrorKind::Io(kind) = error.kind() else { return Self::Refused { error, file: None } };
        if kind == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::CannotWrite(error) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<csv::Error> for Failure {
    fn from(error: csv::Error) -> Self {
        // The crate's own conversion to `io::Error` would hide a closed pipe.
        let kind = if let csv::ErrorKind::Io(error) = error.kind() {
            error.kind()
        } else {
            io::ErrorKind::Other
        };
        io::Error::new(kind, error).into()
    }
}

/// Ignores a closed pipe. A reader who stops early must not turn a negative verdict into a success.
pub fn despite_closed_pipe(written: Result<(), impl Into<Failure>>) -> Result<()> {
    match written.map_err(Into::into) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(()),
        Err(failure) => Err(failure),
    }
}

/// Writes a message on standard error, with any control characters escaped.
pub fn say(message: &str) {
    let lines: Vec<String> = message.trim_end().split('\n').map(printable).collect();
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Returns a path as messages show it.
pub fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).replace('\t', "\\t")
}
