//! Rows drawn a character to a cell, as kata, grid, plaintext and Life 1.05 have them.

mod draw;
mod heading;
mod pack;
mod ragged;
mod rectangle;
mod rows;

pub use draw::draw;
pub use heading::{Ending, generation_line};
pub use ragged::Ragged;
pub use rectangle::read_rectangle;
use rows::Rows;
pub use rows::is_row;
