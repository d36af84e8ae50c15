//! Turns the bytes of a file into clean lines of text, in three stages:
//!
//! 1. [`decode`] undoes gzip and UTF-16;
//! 2. [`lines`] finds the line ends, through a small buffer;
//! 3. [`line`](mod@line) removes what word processors, chat programs and web pages add.

mod decode;
mod line;
mod lines;

pub use line::{Line, Text, clean};
pub use lines::{Lines, Taken};
