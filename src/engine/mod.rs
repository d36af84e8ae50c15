//! Stepping. `docs/engine.md` is the tour.
//!
//! [`Stepper`] gives a finite board to [`finite`] and the open plane to [`open`]. Those choose
//! between [`packed`], which steps a bitmap, and [`hashlife`], which steps a tree. Both know the
//! rule only as a [`kernel`].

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
