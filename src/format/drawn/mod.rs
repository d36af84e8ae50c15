//! Boards as people draw them: a row of characters, or of fields, for each row of cells.
//!
//! [`grammar`] defines the lines. A board is read a line at a time, so that its text is never whole
//! in memory: [`size`] and [`rectangle`] check that the lines fit together, and [`rows`] turns each
//! into bits. [`decoration`], [`layout`] and [`spaces`] deal with frames, comments and spaces.

pub mod alphabet;
pub mod csv;
pub mod decoration;
pub mod grammar;
pub mod grid;
pub mod headed;
pub mod json;
pub mod layout;
pub mod page;
pub mod rectangle;
pub mod rows;
mod size;
mod spaces;
#[cfg(test)]
mod tests;
