//! Fast paths that turn wide rows of characters into bits, and back, with vector instructions.

mod pack;
mod unpack;

pub use pack::{RowStyle, append_row};
pub use unpack::{Punctuation, draw};
