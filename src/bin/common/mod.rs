//! What the two binaries share.

pub mod failure;
pub mod generate;
#[path = "../../error/printable.rs"]
mod printable;
pub mod source;
pub mod values;
