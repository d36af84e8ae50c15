//! Turns the bytes of a file into clean lines of text, in four stages:
//!
//! 1. [`decode`] undoes gzip and encodings;
//! 2. [`split`] finds the line ends, through a small buffer;
//! 3. [`line`](mod@line) removes what word processors, chat programs and web pages add;
//! 4. [`lines`] skips blank lines, and lets a reader look ahead.

mod decode;
mod line;
mod lines;
mod split;

pub use line::{Blank, Line};
pub use lines::Lines;
pub use split::BeforeWait;
