//! The binaries, run from a shell as users run them.
#![cfg(unix)]

mod answers;
mod endless;
mod fates;
mod filter;
mod gol;
mod many;
mod messages;
mod output;
mod pictures;
mod pipes;
mod readme;
mod rules;
mod saved;
mod shapes;
mod shell;
mod terminal;
mod tester;
