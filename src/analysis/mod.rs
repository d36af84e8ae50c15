//! Questions about a board. They are answered by stepping copies of it, and change nothing.

mod cycle;
mod explain;
mod judge;

pub use cycle::Cycle;
pub use judge::{Answer, Mistake, Solution, Verdict};
