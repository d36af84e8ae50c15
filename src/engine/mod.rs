//! Stepping. `docs/engine.md` is the tour.
//!
//! [`plain`] says what a step is, and three engines take it faster: [`packed`] for what is dense,
//! [`tiled`] for what is sparse, and [`hashlife`] for what is regular. They know the rule only as a
//! [`kernel`]. [`Stepper`] gives a board to [`finite`] or to [`open`], which choose among them by
//! the [`work`] that they do. Edges that twist or shift are left to [`bordered`].

mod bordered;
mod cycle;
mod finite;
mod handover;
mod hashlife;
mod instruction_set;
mod kernel;
mod open;
mod packed;
pub mod plain;
mod settings;
mod square;
mod stepper;
mod stepwise;
#[cfg(test)]
mod tests;
mod threads;
mod tiled;
mod work;

pub use stepper::Stepper;
