//! The binaries, run from a shell as users run them.

mod answers;
#[cfg(unix)]
mod chains;
mod docs;
#[cfg(unix)]
mod endless;
mod fates;
mod filter;
mod gol;
mod many;
mod messages;
#[cfg(unix)]
mod output;
mod pictures;
#[cfg(unix)]
mod pipes;
mod platforms;
mod rules;
mod saved;
mod shapes;
mod shell;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tester;
