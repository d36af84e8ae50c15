//! Boards as people draw them: a line of characters, or of fields, for each row of cells.
//!
//! A [`Dialect`] says how a board is drawn. The dialect is guessed first, and the board is then
//! read in that dialect:
//!
//! 1. [`classify`] says what a single line could be, by the [`grammar`].
//! 2. [`sniff`] looks at a [`sample`] of the first lines, and makes the guesses.
//! 3. [`read`](mod@read) reads the heading, [`rows`] checks that the rows fit together, and [`row`]
//!    turns each row into bits. [`remarks`] reads the comments and the rulers, such as `+---+`.
//! 4. [`draw`](mod@draw) is the inverse: it writes any board in a dialect.
//!
//! Some things cannot be decided from a sample, because only the whole board shows them. One is
//! which of two characters is the live one, if the second appears late: see [`alphabet`]. Another
//! is what the spaces mean on a board that shows no dead character: see [`spaces`]. Likewise, only
//! the last row of a table shows whether a column of empty fields comes from an extra delimiter.
//!
//! [`json`] is read token by token instead.

mod alphabet;
pub mod classify;
pub mod dialect;
pub mod draw;
mod grammar;
pub mod json;
pub mod read;
mod remarks;
pub mod row;
mod rows;
mod sample;
mod sniff;
mod spaces;
#[cfg(test)]
mod tests;

pub use alphabet::Ink;
pub use dialect::Dialect;
pub use remarks::{Remarks, RowAppearance};
pub use sniff::data_frame_error;
