//! From bytes as people save them to clean lines, in four stages:
//!
//! 1. [`decode`] undoes gzip and encodings;
//! 2. [`split`] finds the line ends, through a small buffer;
//! 3. [`line`](mod@line) takes off what word processors, chat programs and web pages add;
//! 4. [`lines`] passes over blank lines, and lets a reader look ahead.

mod decode;
mod line;
mod lines;
mod split;

pub use line::{Blank, Line};
pub use lines::Lines;
pub use split::BeforeWait;
