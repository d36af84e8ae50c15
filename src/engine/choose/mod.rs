//! Chooses the engine for a board, by comparing the [work](super::work) that each engine does.
//!
//! [`finite`] takes a finite board, and [`open`] a pattern on the open plane. Both move the cells
//! between the packed and the tiled engine when [`handover`] says so. Those two engines are called
//! *stepwise*, because they compute every step in turn. Only an open pattern can move to HashLife.

mod budget;
mod convert;
mod cycle_watch;
mod driver;
pub mod finite;
mod handover;
pub mod open;
mod trial;
