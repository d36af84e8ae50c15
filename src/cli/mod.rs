//! What the three binaries share. This module is not part of the public API, and may change in
//! any release.

pub mod advice;
pub mod csv;
pub mod failure;
pub mod generate;
pub mod marks;
pub mod source;
pub mod values;

pub use crate::analysis::common_mistakes;
pub use crate::arithmetic::greatest_common_divisor;
pub use crate::engine::Threads;
pub use crate::error::{plural, printable};
pub use crate::format::apgcode::has_prefix as looks_like_an_apgcode;
pub use crate::format::{NEXT_BOARD, Template, TextBuffer};
pub use crate::limits::SEARCH_STEPS;
pub use crate::patterns::{name_of_apgcode, slug};
pub use crate::signals::ending_signals;

/// Makes the searches of a stepper give up on a board that has more live cells than this.
pub fn limit_population(stepper: &mut crate::Stepper, cells: u64) {
    stepper.max_population = cells.into();
}

/// Tells a stepper the total number of steps to come, which helps the stepper to choose its engine.
pub fn announce_series(stepper: &mut crate::Stepper, steps: u64) {
    stepper.end_of_series = stepper.board().generation().saturating_add(steps);
}
