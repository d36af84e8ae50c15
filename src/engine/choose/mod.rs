//! Chooses the engine for a board, by comparing the [work](super::work) that each engine does.
//!
//! [`finite`] takes a finite board and [`open`] a pattern on the open plane. Both use [`stepwise`],
//! which switches between the packed and the tiled engine.

mod cycle_watch;
pub mod finite;
mod handover;
pub mod open;
pub mod stepwise;
