//! Questions about a board. They are answered by stepping copies of it, and change nothing.

mod cycle;

pub use cycle::Cycle;
