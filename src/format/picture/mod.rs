//! Rows drawn a character to a cell, as kata, grid, plaintext and Life 1.05 have them.

mod draw;
mod pack;
mod ragged;
mod rectangle;
mod rows;

pub use draw::draw;
pub use ragged::Ragged;
pub use rectangle::{Ending, generation_line, read_rectangle};
use rows::Rows;
pub use rows::is_row;
