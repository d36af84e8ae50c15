//! Stepping. `docs/engine.md` is the tour.
//!
//! [`Stepper`] takes a board. [`plain`] defines a step, and takes the steps of a tiny job. For any
//! larger job, [`choose`] picks among three faster engines: [`packed`] for dense boards, [`tiled`]
//! for sparse ones, and [`hashlife`] for regular ones. Those engines know the rule only as a
//! [`kernel`]. They see what lies beyond an edge in the [`unfolded`] board.

mod choose;
mod hashlife;
mod instruction_set;
mod kernel;
mod packed;
pub mod plain;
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
