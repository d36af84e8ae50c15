//! Questions about a board. They are answered by stepping copies of it, and change nothing.

mod cell_list;
mod cycle;
mod ending;
mod explain;
mod fate;
mod judge;
mod search;

pub use cycle::Cycle;
pub use fate::{Fate, FateKind};
#[cfg(feature = "cli")]
pub use judge::common_mistakes;
pub use judge::{Answer, Mistake, Solution, Verdict};
