//! Answers questions about a board by stepping copies of it. The board itself never changes.

mod activity;
mod apgcode;
mod cell_list;
mod census;
mod cycle;
mod ending;
mod explain;
mod fate;
mod judge;
mod nearness;
mod search;
mod trace;

pub use activity::Activity;
pub use census::Remains;
pub use cycle::Cycle;
pub use fate::{Fate, FateKind};
#[cfg(feature = "cli")]
pub use judge::common_mistakes;
pub use judge::{Answer, Mistake, Solution, Verdict};
