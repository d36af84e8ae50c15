//! Stepping. `docs/engine.md` is the tour.
//!
//! [`plain`] says what a step is, and the others take it faster. [`Stepper`] gives a finite board
//! to [`finite`], which runs [`packed`] on its bitmap. It gives the open plane to [`open`], which
//! chooses between that and [`hashlife`] on a tree. Both know the rule only as a [`kernel`].

mod finite;
mod growing;
mod hashlife;
mod kernel;
mod open;
mod packed;
pub mod plain;
mod settings;
mod stepper;
#[cfg(test)]
mod tests;
mod threads;

pub use stepper::Stepper;
