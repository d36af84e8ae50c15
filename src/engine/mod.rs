//! Stepping. Nothing here knows of text, files or terminals. `docs/engine.md` is the tour.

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
