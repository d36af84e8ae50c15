//! What went wrong, where, and what to do about it.

mod place;
mod printable;
mod quote;
mod remedy;

use std::collections::TryReserveError;
use std::{fmt, io};

use annotate_snippets::{Group, Level, Renderer};

pub(crate) use place::Place;
pub use printable::printable;
pub use quote::{plural, quote, shorten};
pub use remedy::Remedy;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a board could not be read, made, stepped or written.
///
/// `Display` gives one line; [`Error::report`] gives the whole story. The wording may improve from
/// one release to the next, so a program should decide by [`Error::kind`].
#[derive(Debug)]
pub struct Error(Box<Details>);

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an argument is broken or ambiguous.
    Invalid,
    /// The input is sound, but its format, rule or edges are not ones that we run.
    Unsupported,
    /// A size, a coordinate or the generation is past its limit.
    TooLarge,
    /// The work is within the limits, but does not fit in memory.
    OutOfMemory,
    /// The progress callback asked to stop.
    Stopped,
    /// Reading or writing failed.
    Io(io::ErrorKind),
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    help: Option<String>,
    remedy: Option<Remedy>,
    place: Option<Place>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = printable(&cause.into());
        Self(Box::new(Details { kind, cause, help: None, remedy: None, place: None }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn unsupported(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    /// Replaces the help, as a program does to name its own flag for a [`Remedy`].
    #[must_use]
    pub fn advise(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(printable(help.as_ref()));
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(crate) fn without_remedy(mut self) -> Self {
        self.0.remedy = None;
        self
    }

    /// Blames a place in the input, unless one is blamed already or the input is not at fault.
    pub(crate) fn at(mut self, place: Place) -> Self {
        if matches!(self.kind(), ErrorKind::Invalid | ErrorKind::Unsupported | ErrorKind::TooLarge)
        {
            self.0.place.get_or_insert(place);
        }
        self
    }

    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line and column of the input that are at fault, both counted from 1.
    pub fn position(&self) -> Option<(u64, u64)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The change that the help asks for, if it is one that a program could offer.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// A message in the manner of rustc, which names `file` if the error came from one. It is safe
    /// to print: control characters are escaped.
    pub fn report(&self, file: Option<&str>) -> String {
        let Details { cause, help, place, .. } = &*self.0;
        let group = Group::with_title(Level::ERROR.primary_title(cause))
            .elements(place.iter().map(Place::snippet))
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        let mut report = Renderer::plain().render(&[group]);
        // The renderer would count the column from the start of the excerpt, not of the line.
        let origin = match (file.map(printable), self.position()) {
            (Some(file), Some((line, column))) => {
                format!("\n{:width$}--> {file}:{line}:{column}", "", width = line.to_string().len())
            }
            (Some(file), None) => format!("\n--> {file}"),
            (None, _) => String::new(),
        };
        report.insert_str(report.find('\n').unwrap_or(report.len()), &origin);
        report
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| {
            // Windows has a third code for a closed pipe, which Rust does not count as one.
            const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
            let is_closed = cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED);
            let kind = if is_closed { io::ErrorKind::BrokenPipe } else { error.kind() };
            Self::new(ErrorKind::Io(kind), error.to_string())
        })
    }
}

/// Returns the item of `all` that is displayed as `name`, or an error that lists all the names.
pub(crate) fn by_name<T: Copy + fmt::Display>(all: &[T], name: &str, what: &str) -> Result<T> {
    all.iter().copied().find(|one| one.to_string() == name).ok_or_else(|| {
        let names: Vec<String> = all.iter().map(T::to_string).collect();
        Error::invalid(format!("{} is not {what}", quote(name)))
            .advise(format!("write one of {}", names.join(", ")))
    })
}

/// An allocation failed. It takes no room, so that the hottest loops can return it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoMemory;

impl From<TryReserveError> for NoMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

impl From<NoMemory> for Error {
    fn from(_: NoMemory) -> Self {
        Self::new(ErrorKind::OutOfMemory, "there is not enough memory for this board")
    }
}
