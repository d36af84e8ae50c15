//! The code that steps a board. `docs/engine.md` gives an overview.
//!
//! [`Stepper`] is the entry point. [`plain`] defines a step, and runs tiny jobs. For any larger
//! job, [`choose`] picks among three faster engines: [`packed`] for dense boards, [`tiled`] for
//! sparse boards, and [`hashlife`] for regular patterns. These engines know the rule only as a
//! [`kernel`]. The [`unfolded`] board tells them which cells lie beyond an edge.

mod choose;
mod hashlife;
mod instruction_set;
mod kernel;
mod packed;
pub mod plain;
mod progress;
mod settings;
mod square;
mod stepper;
#[cfg(test)]
mod tests;
mod threads;
mod tiled;
mod unfolded;
mod work;

pub use stepper::Stepper;
#[cfg(feature = "cli")]
pub use threads::Threads;
pub use tiled::{Sum, Summing};
pub use work::Work;
