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
/// `Display` gives a message of one line. [`Error::report`] gives the full message, with an excerpt
/// of the input and advice. The wording may change from one release to the next, so a program
/// should test [`Error::kind`] and not the text.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an argument is broken or ambiguous.
    Invalid,
    /// The input is valid, but its format, rule or edges are not supported.
    Unsupported,
    /// A size, a coordinate or the generation exceeds its limit.
    TooLarge,
    /// The work is within the limits, but does not fit in memory.
    OutOfMemory,
    /// The progress callback asked to stop.
    Stopped,
    /// A search has used up the work that [`Stepper::limit_work`](crate::Stepper::limit_work) allows.
    GaveUp,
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

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, "the run was stopped")
    }

    pub(crate) fn gave_up() -> Self {
        Self::new(ErrorKind::GaveUp, "the search was given up")
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    /// Returns this error with `help` as its advice, in place of any earlier advice. A program can
    /// use this to name its own flag for a [`Remedy`].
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

    /// Records where in the input the error is. Does nothing if the error has a place already, or
    /// if the input is not the cause, as when memory runs out.
    pub(crate) fn at(mut self, place: Place) -> Self {
        if matches!(self.kind(), ErrorKind::Invalid | ErrorKind::Unsupported | ErrorKind::TooLarge)
        {
            self.0.place.get_or_insert(place);
        }
        self
    }

    /// Returns the broad cause of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the line and column of the error in the input, both counted from 1. Returns `None`
    /// if the error does not belong to one place in the input.
    pub fn position(&self) -> Option<(u64, u64)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    /// Returns advice on how to fix the error, or `None` if there is no advice.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Returns the change that would fix the error, so that a program can offer it to its user.
    /// Returns `None` if no [`Remedy`] applies.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// Returns the full message in the style of rustc: the cause, then the line of input and the
    /// advice if the error has them. Pass the name of the input as `file` to have it shown too.
    ///
    /// The message is safe to print, because control characters are escaped.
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

/// An allocation failed. This type has size zero, so that even the hottest loops can return it.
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
