//! Questions about a board. They are answered by stepping copies of it, and change nothing.

mod apgcode;
mod cell_list;
mod census;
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
